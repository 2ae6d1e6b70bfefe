// A player in play. Packets wait for the next tick, as they do since 1.21.9; RCON does not.
const { text } = require('../selftest/script')
const { varint } = require('../strict/codec')
const { GAME_MODES } = require('../strict/level')
const { Chat } = require('./chat')
const mechanics = require('./mechanics')
const { keySlot, onWire, range, slotOf } = require('./slots')

const OVERWORLD = 'minecraft:overworld'
const FLOATING_TICKS = 80
const BLOW = 7
const ARMOR = ['head', 'chest', 'legs', 'feet'].map(slot => `armor.${slot}`)
const STORAGE = [...range(9, 36), ...range(0, 9)].map(slot => `container.${slot}`)
const NEW_PLAYER = {
  Pos: [100.5, 64, -40.5], Rotation: [0, 0], Dimension: OVERWORLD, playerGameType: 0, Health: 20, XpLevel: 0, XpP: 0, Inventory: [], equipment: {}, active_effects: [], Tags: [], scaling: {}, recipeBook: {}
}
const literal = (name, children = []) => ({ flags: { command_node_type: 1, has_command: 1 }, children, extraNodeData: { name } })
const nodesOf = version => [
  { flags: { command_node_type: 0 }, children: [1, 2] },
  literal('spawn'),
  literal('me', [3]),
  { flags: { command_node_type: 2, has_command: 1 }, children: [], extraNodeData: { name: 'action', parser: version.since('26.4') ? 'message' : 'minecraft:message' } }
]
const commandsOf = version => ({ nodes: nodesOf(version), rootIndex: 0 })

class Player {
  type = 'player'
  inbox = []
  chat = new Chat(this)
  hand = {} // holds the cursor's stack
  window = null
  #held = 0
  #teleports = 0
  #awaited = null
  #positionsThisTick = 0
  #isFloating = false
  #floatingTicks = 0
  #shown = {}

  constructor (world, connection, id) {
    Object.assign(this, { world, connection, id, ...connection.profile })
    this.data = structuredClone(world.state.files[this.uuid] ?? NEW_PLAYER)
  }

  get mode () { return GAME_MODES[this.data.playerGameType] }
  get team () { return Object.keys(this.world.state.teams).find(id => this.world.state.teams[id].members.includes(this.name)) }
  get slots () { return [...STORAGE, ...ARMOR, 'weapon.offhand'].map(name => slotOf(this.data, name)).concat(keySlot(this.hand, 'stack')) }

  get held () { return slotOf(this.data, `hotbar.${this.#held}`) }

  send (name, params) { this.connection.send(name, params) }

  enter () {
    const { world } = this
    const security = { onlineMode: false, enforcesSecureChat: world.backend.options.secureChat }
    this.send('login', { ...security, entityId: this.id, worldNames: [OVERWORLD], maxPlayers: 20, viewDistance: 2, simulationDistance: 2, worldState: this.#spawnInfo() })
    for (const other of world.players.values()) this.send('player_info', other.#info())
    world.broadcast('player_info', this.#info(), this)
    for (const other of world.players.values()) if (other !== this) other.#meet(this)
    for (const id of Object.keys(world.state.teams)) this.showTeam(id)
    this.send('scoreboard_objective', { name: 'sidebar', action: 0, displayText: text('Survival'), type: 0 })
    this.send('scoreboard_display_objective', { position: 1, name: 'sidebar' })
    this.#enterLevel()
  }

  leave () {
    const { world } = this
    if (world.players.get(this.name) !== this || world.isGone) return
    world.players.delete(this.name)
    this.on_close_window()
    this.save()
    world.broadcast('entity_destroy', { entityIds: [this.id] })
    world.broadcast('player_remove', { players: [this.uuid] })
  }

  save () {
    for (const { files } of [this.world.state, this.world.saved]) files[this.uuid] = structuredClone(this.data)
  }

  tick () {
    for (const [name, params] of this.inbox.splice(0)) if (this.world.players.get(this.name) === this) (this.chat[`on_${name}`] ? this.chat : this)[`on_${name}`]?.(params)
    this.#floatingTicks = this.#isFloating && this.mode !== 'spectator' ? this.#floatingTicks + 1 : 0
    if (this.#floatingTicks > FLOATING_TICKS) this.kick('Flying is not enabled on this server')
    if (this.world.ticks % 100 === 0) this.send('keep_alive', { keepAliveId: BigInt(this.world.ticks) })
    const { x, z, size, damage } = this.world.state.border
    const beyond = Math.max(Math.abs(this.data.Pos[0] - x), Math.abs(this.data.Pos[2] - z)) - size / 2 - 5
    if (beyond > 0 && damage && this.data.Dimension === OVERWORLD) this.hurt(Math.max(1, beyond * damage), 'outside_border')
    this.#show()
  }

  teleport (position, rotation = this.data.Rotation, dimension = this.data.Dimension) {
    const isElsewhere = dimension !== this.data.Dimension
    Object.assign(this.data, { Pos: position, Rotation: rotation, Dimension: dimension })
    if (isElsewhere) return this.#respawn()
    const [x, y, z] = position
    this.#awaited = ++this.#teleports
    this.send('position', { teleportId: this.#awaited, x, y, z, dx: 0, dy: 0, dz: 0, yaw: rotation[0], pitch: rotation[1], flags: {} })
    this.#showTerrain()
  }

  setMode (mode) {
    this.data.playerGameType = GAME_MODES.indexOf(mode)
    this.send('game_state_change', { reason: 'change_game_mode', gameMode: this.data.playerGameType })
    this.send('abilities', { flags: mode === 'spectator' ? 7 : 0, flyingSpeed: 0.05, walkingSpeed: 0.1 })
  }

  hurt (amount, type, attacker) {
    const { data, world } = this
    const resists = data.active_effects.some(({ id, amplifier }) => id === 'minecraft:resistance' && (amplifier & 0xff) >= 4)
    if (data.Health <= 0 || (type !== 'generic_kill' && (resists || ['spectator', 'creative'].includes(this.mode)))) return
    const sourceTypeId = [...world.backend.version.corePack.damage_type.keys()].indexOf(type) + 1
    const source = attacker ? attacker.id + 1 : 0
    world.broadcast('damage_event', { entityId: this.id, sourceTypeId, sourceCauseId: source, sourceDirectId: source })
    data.Health = Math.max(data.Health - amount, 0)
    if (data.Health > 0) return
    this.send('death_combat_event', { playerId: this.id, message: text('') })
    for (const slot of world.state.rules.keep_inventory ? [] : this.slots.filter(each => each.get())) {
      world.drop(slot.get(), data.Pos)
      slot.set(undefined)
    }
  }

  give (stack) {
    const free = range(0, 36).map(index => slotOf(this.data, `container.${index}`)).find(slot => !slot.get())
    if (free) free.set(stack)
    else this.world.drop(stack, this.data.Pos)
  }

  showBlock (position) {
    const [x, y, z] = position.map(Number)
    const { version } = this.world.backend
    let type = version.firstStateOf(this.world.blockAt(position).name)
    while (version.state(type).properties.waterlogged === 'true') type++
    if (this.#shown.chunks?.has(`${x >> 4},${z >> 4}`)) this.send('block_change', { location: { x, y, z }, type })
  }

  showTeam (team) {
    const look = { name: text(team), prefix: text(''), suffix: text(''), nameTagVisibility: 'always', collisionRule: 'always' }
    const colorless = this.world.backend.version.since('26.2') ? { flags: 0 } : { flags: {}, formatting: 21 }
    this.send('teams', { team, mode: 'add', ...look, ...colorless, players: this.world.state.teams[team].members })
  }

  on_teleport_confirm ({ teleportId }) {
    if (teleportId < 0) throw new Error("the proxy's own teleport was confirmed to the server")
    if (teleportId !== this.#teleports) return
    if (this.#awaited === null) this.kick('Invalid move player packet received')
    this.#awaited = null
  }

  on_position ({ x, y, z }) {
    if (++this.#positionsThisTick > 1 && this.world.backend.version.since('26.3')) this.kick('Two positions in one tick')
    if (this.#awaited !== null) return
    const hasSupport = [-0.3, 0.3].some(dx => [-0.3, 0.3].some(dz => this.world.blockAt([x + dx, y - 0.55, z + dz].map(Math.floor)).name !== 'air'))
    this.#isFloating = y - this.data.Pos[1] >= -1 / 32 && !hasSupport
    if (y < this.data.Pos[1]) mechanics.landed(this, [x, y, z])
    this.data.Pos = [x, y, z]
  }

  on_position_look (packet) { this.on_position(packet) }
  on_tick_end () { this.#positionsThisTick = 0 }
  on_held_item_slot ({ slotId }) { this.#held = slotId }

  on_client_command ({ actionId }) {
    if (actionId === 'request_stats') this.send('statistics', { entries: [] })
    if (actionId !== 'perform_respawn' || this.data.Health > 0) return
    if (!this.world.state.rules.keep_inventory) Object.assign(this.data, { Inventory: [], equipment: {}, XpLevel: 0, XpP: 0 })
    Object.assign(this.data, { Health: 20, active_effects: [], scaling: {}, Pos: NEW_PLAYER.Pos, Dimension: OVERWORLD })
    this.#respawn()
  }

  on_use_entity ({ target, mouse }) {
    if (mouse === 1) this.on_attack({ entityId: target })
  }

  on_attack ({ entityId }) {
    const { players, state } = this.world
    const victim = [...players.values()].find(({ id }) => id === entityId)
    const isMate = this.team && victim?.team === this.team && !state.teams[this.team].friendlyFire
    if (this.mode === 'spectator') return
    if (state.rules.pvp && !isMate) victim?.hurt(BLOW, 'player_attack', this)
    mechanics.struck(this.world, victim ?? state.entities.find(({ id }) => id === entityId))
  }

  on_use_item ({ sequence, rotation }) {
    if (this.mode !== 'spectator') mechanics.usedItem(this, rotation.x)
    this.#acknowledge(sequence)
  }

  on_block_place ({ location: { x, y, z }, direction, sequence }) {
    const { world } = this
    if (world.blockAt([x, y, z]).data) {
      this.window = world.halves([x, y, z])
      this.send('open_window', { windowId: 1, inventoryType: `generic_9x${3 * this.window.length}`, windowTitle: text('Chest') })
      delete this.#shown.window_items
      this.#show()
    } else if (this.mode !== 'spectator') {
      mechanics.clicked(this, [x, y, z], direction)
    }
    this.#acknowledge(sequence)
  }

  // Every block breaks at the first blow.
  on_block_dig ({ status, location: { x, y, z }, sequence }) {
    const { world, held } = this
    if (status === 0 && this.mode === 'survival') {
      for (const stack of world.blockAt([x, y, z]).data?.Items ?? []) world.drop(stack, [x, y, z])
      world.setBlock([x, y, z], 'air')
    } else if (status === (world.backend.version.since('26.3') ? 4 : 3) && held.get()) {
      const { Slot, ...stack } = held.get()
      world.drop(stack, this.data.Pos)
      held.set(undefined)
    }
    this.#acknowledge(sequence)
  }

  // A plain click swaps with the cursor, and a shift click takes.
  on_window_click ({ slot: index, mode }) {
    const slot = this.#windowSlots()[index]
    const stack = slot?.get()
    delete this.#shown.window_items
    if (!slot || this.mode === 'spectator') return
    slot.set(mode === 1 ? undefined : this.hand.stack)
    if (mode !== 1) this.hand.stack = stack
    else if (stack) this.give(stack)
  }

  on_close_window () {
    if (this.hand.stack) this.give(this.hand.stack)
    Object.assign(this, { hand: {}, window: null })
  }

  kick (reason) {
    this.world.backend.kicks.push(`${this.name}: ${reason}`)
    this.connection.close(reason)
    throw new Error(`${this.name} was kicked: ${reason}`)
  }

  #acknowledge (sequenceId) { this.send('acknowledge_player_digging', { sequenceId }) }

  #windowSlots () {
    const own = names => names.map(name => slotOf(this.data, name))
    if (!this.window) return [...Array(5).fill(undefined), ...own([...ARMOR, ...STORAGE, 'weapon.offhand'])]
    return [...this.window.flatMap(half => range(0, 27).map(index => slotOf(this.world.blockAt(half).data ?? {}, `container.${index}`))), ...own(STORAGE)]
  }

  #show () {
    const whenChanged = (name, state, send) => {
      if (this.#shown[name] !== JSON.stringify(state)) send()
      this.#shown[name] = JSON.stringify(state)
    }
    const { Pos: [x, y, z], Health: health } = this.data
    const stacks = this.#windowSlots().map(slot => slot?.get())
    whenChanged('health', health, () => this.send('update_health', { health, food: 20, foodSaturation: 5 }))
    whenChanged('position', [x, y, z], () => this.world.broadcast('sync_entity_position', { entityId: this.id, path: 'linear', x, y, z, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, headYaw: 0 }, this))
    whenChanged('window_items', stacks, () =>
      this.send('window_items', { windowId: this.window ? 1 : 0, stateId: 0, items: stacks.map(onWire), carriedItem: onWire(this.hand.stack) }))
  }

  #respawn () {
    this.send('respawn', { worldState: this.#spawnInfo(), copyMetadata: 0 })
    this.#enterLevel()
  }

  #enterLevel () {
    const { x, z, size, target, ticks } = this.data.Dimension === OVERWORLD ? this.world.state.border : { x: 0, z: 0, size: 6e7, target: 6e7, ticks: 0 }
    this.#shown = { chunks: new Set() }
    if (!this.world.backend.options.earlyCommands) this.send('declare_commands', commandsOf(this.world.backend.version))
    this.send('initialize_world_border', { x, z, oldDiameter: size, newDiameter: target, speed: ticks, portalTeleportBoundary: 29999984, warningBlocks: 5, warningTime: 300 })
    this.send('entity_update_attributes', { entityId: this.id, properties: [{ key: 'movement_speed', value: 0.1, modifiers: [{ uuid: 'plugin:boots', amount: 0.01, operation: 0 }] }] })
    this.send('game_state_change', { reason: 'level_chunks_load_start', gameMode: 0 })
    this.teleport(this.data.Pos)
    this.setMode(this.mode)
    for (const other of this.world.players.values()) if (other !== this) this.#meet(other)
    this.#show()
  }

  #meet ({ id, uuid, data: { Pos: [x, y, z] } }) {
    this.send('spawn_entity', { entityId: id, objectUUID: uuid, type: 'player', x, y, z, velocity: { x: 0, y: 0, z: 0 }, pitch: 0, yaw: 0, headPitch: 0, objectData: 0 })
  }

  #showTerrain () {
    const { version } = this.world.backend
    const [chunkX, , chunkZ] = this.data.Pos.map(each => each >> 4)
    const section = solid => Buffer.concat([Buffer.from([solid ? 16 : 0, 0, ...version.since('26.1') ? [0, 0] : [], 0]), varint(solid ? 1 : 0), Buffer.alloc(2)])
    const chunkData = Buffer.concat(range(0, 24).map(index => section(index < 8)))
    const mask = version.since('26.3') ? Buffer.alloc(0) : []
    const light = { skyLightMask: mask, blockLightMask: mask, emptySkyLightMask: mask, emptyBlockLightMask: mask, skyLight: [], blockLight: [] }
    const heightmaps = [{ type: 'motion_blocking', data: Array(37).fill(0n) }]
    this.send('update_view_position', { chunkX, chunkZ })
    this.#shown.chunks = new Set()
    for (const x of range(chunkX - 2, chunkX + 3)) {
      for (const z of range(chunkZ - 2, chunkZ + 3)) {
        this.#shown.chunks.add(`${x},${z}`)
        this.send('map_chunk', { x, z, heightmaps, chunkData, blockEntities: [], ...light })
      }
    }
    for (const position of Object.keys(this.world.state.blocks)) this.showBlock(position.split(','))
  }

  #info () {
    const action = { add_player: true, update_listed: true }
    return { action, data: [{ uuid: this.uuid, player: { name: this.name, properties: this.properties }, listed: true }] }
  }

  #spawnInfo () {
    return { dimension: 0, name: this.data.Dimension, hashedSeed: 0n, gamemode: this.mode, previousGamemode: this.world.backend.version.since('26.3') ? 'none' : 0, portalCooldown: 0, seaLevel: 63 }
  }
}

module.exports = { Player, commandsOf }
