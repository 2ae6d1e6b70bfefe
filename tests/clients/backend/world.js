// Flat stone under y = 64 in every dimension, and what a server saves.
const { reloaded, tickEntities } = require('./mechanics')
const { Player } = require('./player')

const GROUND = 64
const LOADED_CHUNKS = 2
const FIRST_ENTITY_ID = 10000
const RULES = {
  ...Object.fromEntries(`pvp locator_bar show_death_messages fall_damage fire_damage drowning_damage freeze_damage
    mob_griefing tnt_explodes projectiles_can_break_blocks spawn_mobs spawner_blocks_work spawn_wardens raids
    allow_entering_nether_using_portals ender_pearls_vanish_on_death`.split(/\s+/).map(name => [name, true])),
  keep_inventory: false,
  fire_spread_radius_around_player: 128,
  players_nether_portal_default_delay: 80
}
const NEW_WORLD = {
  blocks: {}, // "x,y,z" -> { name, properties, data }
  rules: RULES,
  border: { x: 0, z: 0, size: 59999968, target: 59999968, ticks: 0, damage: 0.2 }, // of the overworld
  forced: [], // "x,z" of chunks
  teams: {},
  storage: {},
  entities: [], // { id, type, data }
  spawned: 0,
  files: {} // of players, by UUID
}

class World {
  players = new Map()
  isFrozen = false
  ticks = 0
  #lastId = 0
  #loading = new Set()

  constructor (backend, saved = structuredClone(NEW_WORLD)) {
    Object.assign(this, { backend, saved, state: structuredClone(saved) })
  }

  join (connection) {
    const player = new Player(this, connection, ++this.#lastId)
    this.players.set(player.name, player)
    player.enter()
    return player
  }

  save () {
    for (const player of this.players.values()) player.save()
    this.saved = structuredClone(this.state)
  }

  tick () {
    this.ticks++
    this.#loading.clear()
    const { border } = this.state
    if (border.ticks && !this.isFrozen) border.size += (border.target - border.size) / border.ticks--
    for (const player of [...this.players.values()]) player.tick()
    if (!this.isFrozen) tickEntities(this)
  }

  broadcast (name, params, except) {
    for (const player of this.players.values()) if (player !== except) player.send(name, params)
  }

  force (chunk) {
    this.state.forced.push(chunk)
    this.#loading.add(chunk)
  }

  isLoaded ([x, , z]) {
    const chunk = `${x >> 4},${z >> 4}`
    const isNear = ({ data: { Pos } }) => Math.max(Math.abs((Pos[0] >> 4) - (x >> 4)), Math.abs((Pos[2] >> 4) - (z >> 4))) <= LOADED_CHUNKS
    return (this.state.forced.includes(chunk) && !this.#loading.has(chunk)) || [...this.players.values()].some(isNear)
  }

  blockAt (position) {
    return this.state.blocks[position] ?? { name: position[1] < GROUND ? 'stone' : 'air', properties: {} }
  }

  setBlock (position, name, properties = {}) {
    const isContainer = /chest|barrel|furnace|hopper/.test(name)
    const data = isContainer ? { id: `minecraft:${name}`, Items: [], ...name === 'hopper' && { TransferCooldown: 0 } } : undefined
    this.state.blocks[position] = { name, properties: { ...isContainer && { type: 'single', facing: 'north' }, ...properties }, data }
    if (name === 'air' && position[1] >= GROUND) delete this.state.blocks[position]
    for (const player of this.players.values()) player.showBlock(position)
  }

  // The right half comes first.
  halves (position) {
    const { type, facing } = this.blockAt(position).properties
    if (type === 'single') return [position]
    const [x, z] = { north: [1, 0], east: [0, 1], south: [-1, 0], west: [0, -1] }[facing].map(step => type === 'left' ? step : -step)
    const other = [position[0] + x, position[1], position[2] + z]
    return type === 'left' ? [other, position] : [position, other]
  }

  spawn (type, Pos, data = {}) {
    const entity = { id: FIRST_ENTITY_ID + this.state.spawned++, type, data: { ...data, Pos: [...Pos] } }
    this.state.entities.push(reloaded(entity))
    return entity
  }

  remove (entity) {
    this.state.entities = this.state.entities.filter(each => each !== entity)
  }

  reloadEntities () {
    this.state.entities.forEach(reloaded)
  }

  drop (stack, position) {
    this.spawn('item', position, { Item: stack, PickupDelay: 40 })
  }
}

module.exports = { World }
