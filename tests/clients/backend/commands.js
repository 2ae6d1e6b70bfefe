// The vanilla commands that the proxy uses, with vanilla's replies where the proxy reads them.
const { componentsOf } = require('./mechanics')
const { select } = require('./selectors')
const { range, slotOf } = require('./slots')
const { Scanner, locate, matches, parse, parseItem, parsePredicate, print } = require('./snbt')

const BLOCK_TAGS = {
  replaceable: /^(air|water|lava|short_grass|fire)$/,
  fire: /fire$/,
  leaves: /leaves$/,
  campfires: /campfire/,
  fences: /fence$/,
  walls: /wall$/,
  copper_chests: /copper_chest/,
  doors: /_door$/,
  trapdoors: /trapdoor$/,
  fence_gates: /fence_gate$/,
  buttons: /button$/,
  beds: /_bed$/
}
const MAX_FORCED_AT_ONCE = 256
const DIMENSIONS = ['minecraft:overworld', 'minecraft:the_nether']
const TAKEN_BY_PLUGINS = ['clear', 'give', 'gamemode', 'kill']

// What vanilla would answer with an error. Any other exception is a fault.
class Failure extends Error {}

function check (condition, reply) {
  if (!condition) throw new Failure(reply)
  return condition
}

function run (world, line) {
  try {
    return new Invocation(world, line, { origin: [0, 0, 0], dimension: DIMENSIONS[0] }).attempt()
  } catch (error) {
    throw new Error(`${line}: ${error.message}`, { cause: error })
  }
}

class Invocation {
  result = 1
  #source // { origin, dimension, self, store, isForked }

  constructor (world, line, source) {
    Object.assign(this, { world, state: world.state, scanner: new Scanner(line) })
    this.#source = source
  }

  get #origin () { return this.#source.origin }
  get #dimension () { return this.#source.dimension }

  // Past a condition, `as` or `at`, a failure says nothing.
  attempt (step = () => this.run()) {
    try {
      return step()
    } catch (error) {
      if (!(error instanceof Failure)) throw error
      this.#source.store?.(0)
      return this.#source.isForked ? '' : error.message
    }
  }

  run () {
    const { paper } = this.world.backend.options
    const verb = this.#word()
    check(paper || !verb.includes(':'), 'Unknown or incomplete command. See below for error')
    if (paper && TAKEN_BY_PLUGINS.includes(verb)) throw new Error("a plugin's command ran")
    const reply = this[verb.replace('minecraft:', '').replace('-', '_')]()
    if (verb.endsWith('execute')) return reply
    this.scanner.need(/$/)
    this.#source.store?.(this.result)
    return reply
  }

  execute () {
    for (const source = this.#source; ;) {
      const word = this.#word()
      if (word === 'run') return this.run()
      if (word === 'in') {
        const name = this.#word()
        source.dimension = check(DIMENSIONS.find(each => each === name || each === `minecraft:${name}`), `Unknown dimension '${name}'`)
      } else if (word === 'positioned') {
        source.origin = this.#point()
      } else if (word === 'store') {
        const [, target, key] = [this.scanner.need(/result /), this.#target(), this.#word(), this.scanner.need(/int 1 /)]
        source.store = value => { target[key] = value }
      } else if (word === 'as' || word === 'at') {
        const branch = entity => word === 'as' ? { self: entity } : { origin: entity.data.Pos }
        const branches = this.#entities().map(entity => new Invocation(this.world, this.scanner.rest, { ...source, ...branch(entity), isForked: true }))
        return branches.map(each => each.attempt(() => each.execute())).join('')
      } else {
        const [isIf, count] = [{ if: true, unless: false }[word], this.#condition()]
        const passes = Boolean(count) === isIf
        const counted = typeof count === 'number' && count ? `. Count: ${count}` : ''
        if (!this.scanner.rest) return check(passes, `Test failed${counted}`) && `Test passed${counted}`
        if (!passes) return ''
        source.isForked = true
      }
    }
  }

  data () {
    const action = this.#word()
    const target = this.#target()
    const path = this.#word()
    if (action === 'get') {
      const [parent, key] = check(locate(target, path)[0], `Found no elements matching ${path}`)
      return `Storage hungergames:players has the following contents: ${print(parent[key], key)}`
    }
    check(!target.Inventory, 'Unable to modify player data')
    if (action === 'merge') {
      Object.assign(target, parse(path))
    } else if (action === 'remove') {
      const places = locate(target, path).reverse()
      check(places.length, 'Nothing changed')
      for (const [parent, key] of places) Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]
    } else {
      this.scanner.need(/set /)
      const value = structuredClone(this.#word() === 'value' ? parse(this.#word()) : this.#copied())
      for (const [parent, key] of locate(target, path, true)) parent[key] = structuredClone(value)
    }
    this.world.reloadEntities()
    return 'Modified data'
  }

  item () {
    this.scanner.need(/replace /)
    const slot = slotOf(this.#target(), this.#word())
    slot.set(this.#word() === 'with' ? this.#stack() : slotOf(this.#target(), this.#word()).get())
    return 'Replaced a slot'
  }

  give () {
    this.#players()[0].give(this.#stack())
    return 'Gave it'
  }

  clear () {
    const [player] = this.#players()
    const isWanted = parsePredicate(this.#word() || '*', componentsOf)
    const most = Number(this.#word() || Infinity)
    const slots = player.slots.filter(slot => isWanted(slot.get()))
    for (const slot of slots.slice(0, most)) slot.set({ ...slot.get(), count: Math.max(slot.get().count - most, 0) })
    return check(slots.length && 'Removed item(s)', 'No items were found')
  }

  summon () {
    const [type, Pos, data] = [this.#word(), this.#point(), parse(this.#word())]
    if (type !== 'firework_rocket') this.world.spawn(type, Pos, data)
    return 'Summoned'
  }

  kill () {
    const victims = this.#entities()
    for (const victim of victims) victim.hurt?.(Infinity, 'generic_kill')
    this.state.entities = this.state.entities.filter(each => !victims.includes(each))
    return check(victims.length && 'Killed', 'No entity was found')
  }

  damage () {
    this.#players()[0].hurt(Number(this.#word()), this.#word())
    return 'Applied damage'
  }

  teleport () {
    const [player] = this.#players()
    player.teleport(this.#point(0.5), this.scanner.rest ? [this.#word(), this.#word()].map(Number) : undefined, this.#dimension)
    return 'Teleported'
  }

  gamemode () {
    const mode = this.#word()
    this.#players()[0].setMode(mode)
    return 'Set game mode'
  }

  tag () {
    const [entities, action, tag] = [this.#entities(), this.#word(), this.#word()]
    for (const { data } of entities) data.Tags = (data.Tags ?? []).filter(each => each !== tag).concat(action === 'add' ? tag : [])
    this.world.reloadEntities()
    return check(entities.length && 'Changed tag', 'No entity was found')
  }

  attribute () {
    const [[{ data }], , action, id] = [this.#players(), this.scanner.need(/minecraft:scale modifier /), this.#word(), this.#word()]
    if (action === 'remove') delete data.scaling[id]
    else [data.scaling[id]] = [Number(this.#word()), this.scanner.need(/add_multiplied_total/)]
    return 'Changed the modifier'
  }

  effect () {
    const [action, players, name] = [this.#word(), this.#players(), this.#word().replace('minecraft:', '')]
    const [seconds, amplifier] = [this.#word(), Number(this.#word()), this.#word()]
    const id = `minecraft:${name}`
    for (const player of players) {
      const { data } = player
      const ended = data.active_effects.filter(each => !name || each.id === id)
      const packet = ({ id }) => ({ entityId: player.id, effectId: id.replace('minecraft:', '') })
      for (const each of ended) player.send('remove_entity_effect', packet(each))
      data.active_effects = data.active_effects.filter(each => !ended.includes(each))
      if (name === 'instant_health' && data.Health) data.Health = 20
      if (action === 'clear' || ['instant_health', 'saturation'].includes(name)) continue
      const duration = seconds === 'infinite' ? -1 : seconds * 20
      data.active_effects.push({ id, duration, ...amplifier && { amplifier: amplifier << 24 >> 24 } })
      player.send('entity_effect', { ...packet({ id }), amplifier, duration, flags: 0 })
    }
    return 'Changed effects'
  }

  experience () {
    this.scanner.need(/set /)
    const [[{ data }], amount, unit] = [this.#players(), Number(this.#word()), this.#word()]
    const needed = data.XpLevel >= 30 ? 112 + (data.XpLevel - 30) * 9 : data.XpLevel >= 15 ? 37 + (data.XpLevel - 15) * 5 : 7 + data.XpLevel * 2
    if (unit === 'levels') data.XpLevel = amount
    else data.XpP = check(amount < needed, 'Cannot set experience points above the maximum') && amount / needed
    return 'Set experience'
  }

  team () {
    const { world, state: { teams } } = this
    const action = this.#word()
    const team = action === 'leave' ? undefined : this.#word()
    check(action === 'leave' || (action === 'add') !== (team in teams), 'Unknown team, or it exists already')
    if (action === 'add') {
      teams[team] = { members: [], friendlyFire: true }
      for (const player of world.players.values()) player.showTeam(team)
    } else if (action === 'remove') {
      delete teams[team]
      world.broadcast('teams', { team, mode: 'remove' })
    } else if (action === 'modify') {
      teams[team][this.#word()] = parse(this.#word())
    } else {
      const [{ name }] = this.#players()
      for (const [id, { members }] of Object.entries(teams).filter(([, each]) => each.members.includes(name))) {
        members.splice(members.indexOf(name), 1)
        world.broadcast('teams', { team: id, mode: 'leave', players: [name] })
      }
      if (team && teams[team].members.push(name)) world.broadcast('teams', { team, mode: 'join', players: [name] })
    }
    return 'Changed teams'
  }

  gamerule () {
    const [{ rules }, name, value] = [this.state, this.#word(), this.#word()]
    if (!(name in rules)) throw new Error('there is no such rule')
    if (value && typeof JSON.parse(value) !== typeof rules[name]) throw new Error('the value is of the wrong type')
    if (value) rules[name] = JSON.parse(value)
    this.result = Number(rules[name])
    return `Game rule ${name} is ${value ? 'now' : 'currently'} set to ${rules[name]}`
  }

  worldborder () {
    const { world, state: { border } } = this
    const action = this.#word()
    if (action === 'get') return `The world border is currently ${border.size.toFixed(0)} block(s) wide`
    if (action === 'damage') {
      border.damage = Number(this.scanner.need(/amount /) && this.#word())
    } else if (action === 'center') {
      [border.x, border.z] = [this.#word(), this.#word()].map(word => Number(word) + (word.includes('.') ? 0 : 0.5))
      world.broadcast('world_border_center', border)
    } else {
      const [target, time] = [Number(this.#word()), this.#word()]
      check(target >= 1, 'The world border cannot be smaller than 1 block wide')
      const ticks = (parseFloat(time) || 0) * (time.endsWith('s') ? 20 : 1)
      Object.assign(border, { target, ticks }, !ticks && { size: target })
      if (ticks) world.broadcast('world_border_lerp_size', { oldDiameter: border.size, newDiameter: target, speed: ticks })
      else world.broadcast('world_border_size', { diameter: target })
    }
    return 'Set the world border'
  }

  forceload () {
    const { state } = this
    const column = () => [this.#word() >> 4, this.#word() >> 4]
    const action = this.#word()
    if (action === 'query') {
      this.result = this.scanner.rest ? Number(check(state.forced.includes(String(column())), 'Chunk is not marked for force loading')) : state.forced.length
      return 'Chunks are marked for force loading'
    }
    const first = column()
    const last = this.scanner.rest ? column() : first
    const chunks = range(first[0], last[0] + 1).flatMap(x => range(first[1], last[1] + 1).map(z => `${x},${z}`))
    check(chunks.length <= MAX_FORCED_AT_ONCE, 'Too many chunks in the specified area')
    if (action === 'remove') state.forced = state.forced.filter(each => !chunks.includes(each))
    else for (const chunk of chunks) if (!state.forced.includes(chunk)) this.world.force(chunk)
    return 'Changed force loading'
  }

  setblock () {
    const position = this.#block()
    this.world.setBlock(position, ...blockState(this.#word()))
    this.scanner.try(/strict/)
    return 'Changed the block'
  }

  tick () {
    this.world.isFrozen = this.scanner.need(/(un)?freeze/) === 'freeze'
    return 'Changed the game'
  }

  save_all () {
    if (this.scanner.try(/flush/)) this.world.save() // without it, storage is written later
    return 'Saving the game (this may take a moment!)Saved the game'
  }

  // A number, where vanilla reports a count.
  #condition () {
    const kind = this.#word()
    if (kind === 'entity') return this.#entities().length
    if (kind === 'data') return locate(this.#target(), this.#word()).length
    if (kind === 'loaded') return this.world.isLoaded(this.#point())
    if (kind === 'items') {
      const [stack, isWanted] = [slotOf(this.#target(), this.#word()).get(), parsePredicate(this.#word(), componentsOf)]
      return isWanted(stack) ? stack.count : 0
    }
    const block = this.world.blockAt(this.#block())
    const [name, properties] = blockState(this.#word())
    const isNamed = name.startsWith('#') ? BLOCK_TAGS[name.slice(1)].test(block.name) : name === block.name
    if (!name.startsWith('#') && !this.world.backend.version.ids.block.includes(name)) throw new Error(`there is no block ${name}`)
    return isNamed && matches(properties, block.properties)
  }

  #word () { return this.scanner.word() }

  #point (shift = 0) {
    return this.#origin.map((origin, axis) => {
      const word = this.#word()
      return word[0] === '~' ? origin + Number(word.slice(1)) : Number(word) + (word.includes('.') || axis === 1 ? 0 : shift)
    })
  }

  #block () {
    const position = this.#point().map(Math.floor)
    return check(this.world.isLoaded(position), 'That position is not loaded') && position
  }

  #stack () {
    const stack = { ...parseItem(this.#word()), count: Number(this.#word() || 1) }
    const { item, data_component_type: known } = this.world.backend.version.ids
    const isKnown = (names, id) => names.includes(id.replace('minecraft:', ''))
    if (!isKnown(item, stack.id) || !Object.keys(stack.components ?? {}).every(id => isKnown(known, id))) throw new Error('unknown item or component')
    return stack
  }

  #target () {
    const kind = this.#word()
    if (kind === 'storage') return (this.state.storage[this.#word()] ??= {})
    if (kind === 'block') return check(this.world.blockAt(this.#block()).data, 'The target block is not a block entity')
    return check(this.#entities()[0], 'No entity was found').data
  }

  #copied () {
    const target = this.#target()
    if (!this.scanner.rest) return target
    const [parent, key] = check(locate(target, this.#word())[0], 'Found no elements')
    return parent[key]
  }

  #players () {
    const found = this.#entities()
    return check(found.length, 'No player was found') && found
  }

  #entities () {
    return select(this.world, this.#word(), this.#source.self)
  }
}

function blockState (word) {
  const [name, properties] = word.replace(']', '').split('[')
  return [name, Object.fromEntries(properties?.split(',').map(pair => pair.split('=')) ?? [])]
}

module.exports = { run }
