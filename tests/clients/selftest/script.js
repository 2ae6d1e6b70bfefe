// A scripted server for the strict client: a good stream of bytes, in which a test breaks one thing.
const nbt = require('prismarine-nbt')
const { StrictClient } = require('../strict/client')
const { codecOf, varint } = require('../strict/codec')
const { KeyPair, sessionOf } = require('../strict/exchange')
const { Frames } = require('../strict/frames')
const { neededTags, tagsNamedIn } = require('../strict/registries')
const { versionNamed } = require('../strict/version')

const SELF = { id: 1, uuid: '00000000-0000-3000-8000-000000000001' }
const OTHER = { id: 2, uuid: '00000000-0000-3000-8000-000000000002' }
const THRESHOLD = 256
const SECTIONS = 24
const GROUND_SECTION = 7 // just below y = 64

class Script {
  faults = []
  sent = [] // by the client, as { name, params }
  frames = new Frames()
  #edits

  // `edits` maps a packet's name to a function that changes its fields, or returns false to drop it.
  constructor (release, edits = {}, options = {}) {
    this.#edits = edits
    this.version = versionNamed(release)
    const socket = { write: bytes => this.#record(bytes), destroy: () => {} }
    const fault = error => this.faults.push(error.message)
    this.client = new StrictClient({ name: 'Alice', version: release, port: 1, ...options }, socket, fault)
  }

  // The first step of an online login in 26.4. It gives a function for the session, once the client has answered.
  offerKey (shouldAuthenticate = false) {
    const own = new KeyPair()
    const terms = { protocol: this.version.protocol, salt: -2n, shouldAuthenticate, server: { name: 'server', publicKey: own.publicKey } }
    this.send('key', { ...terms, serverName: 'server', publicKey: own.publicKey })
    return () => {
      const { publicKey } = this.last('key')
      return sessionOf(own.secretWith(publicKey), { ...terms, player: { name: 'Alice', publicKey } })
    }
  }

  encrypt ({ toClient, toServer }) {
    this.send('apply_options', { options: { encryption: true } })
    this.tick()
    this.frames.encryptEach({ outbound: toClient, inbound: toServer })
    return this
  }

  // The fields of the last such packet from the client.
  last (wanted) {
    return this.sent.findLast(({ name }) => name === wanted)?.params
  }

  join () {
    this.send('compress', { threshold: THRESHOLD })
    if (!this.version.since('26.4')) this.frames.threshold = THRESHOLD
    this.send('success', success())
    if (this.version.since('26.4')) this.tick()
    this.#configure()
    this.send('login', {
      entityId: SELF.id, worldNames: ['lobby', 'arena'], maxPlayers: 2, viewDistance: 2, simulationDistance: 2, worldState: spawnInfo('lobby')
    })
    this.showTerrain()
    return this.tick()
  }

  showTerrain () {
    this.send('position', { teleportId: 1, x: 8.5, y: 64, z: 8.5, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags: {} })
    this.send('game_state_change', { reason: 'level_chunks_load_start', gameMode: 0 })
    for (const x of [-1, 0, 1]) for (const z of [-1, 0, 1]) this.send('map_chunk', this.chunk({ x, z }))
  }

  spawn (type, { id, uuid } = OTHER) {
    const zero = { x: 0, y: 0, z: 0 }
    this.send('spawn_entity', { entityId: id, objectUUID: uuid, type, ...zero, velocity: zero, pitch: 0, yaw: 0, headPitch: 0, objectData: 0 })
  }

  listPlayer (name = 'Bob') {
    this.send('player_info', { action: { add_player: true }, data: [{ uuid: OTHER.uuid, player: { name, properties: [] } }] })
  }

  // Stone under y = 64, unless `ground` gives that section.
  chunk ({ ground = this.section({ solids: 4096, blocks: single(1) }), count = SECTIONS, ...fields } = {}) {
    const sections = Array.from({ length: count }, (_, index) => index === GROUND_SECTION ? ground : this.section({}))
    const masks = { skyLightMask: this.mask(1), blockLightMask: this.mask(), emptySkyLightMask: this.mask(), emptyBlockLightMask: this.mask() }
    const heightmaps = [{ type: 'motion_blocking', data: Array(37).fill(0n) }]
    const light = { ...masks, skyLight: [Buffer.alloc(2048)], blockLight: [] }
    return { x: 0, z: 0, heightmaps, chunkData: Buffer.concat(sections), blockEntities: [], ...light, ...fields }
  }

  section ({ solids = 0, fluids = 0, blocks = single(0), biomes = single(0) }) {
    const counts = this.version.since('26.1') ? [solids, fluids] : [solids]
    return Buffer.concat([...counts.map(count => Buffer.from([count >> 8, count])), blocks, biomes])
  }

  mask (...bits) {
    const bytes = Buffer.alloc(8)
    for (const bit of bits) bytes[bit >> 3] |= 1 << (bit & 7)
    return this.version.since('26.3') ? bytes : [bytes.reverse()]
  }

  send (name, params = {}) {
    if (this.client.closed === null && this.#edits[name]?.(params) !== false) this.sendBytes(this.encode(name, params))
  }

  encode (name, params) {
    return codecOf(this.version, this.client.state, 'toClient').encode(name, params)
  }

  sendBytes (packet) {
    this.client.receive(this.frames.wrap(packet))
  }

  tick (count = 1) {
    for (let tick = 0; tick < count; tick++) this.client.tick()
    return this
  }

  #configure () {
    this.send('select_known_packs', { packs: [{ namespace: 'minecraft', id: 'core', version: this.version.name }] })
    const { corePack, ids } = this.version
    for (const [id, entries] of Object.entries(corePack)) {
      this.send('registry_data', { id, entries: [...entries.keys()].map(key => ({ key })) })
    }
    const named = Object.values(corePack).flatMap(entries => [...entries.values()].flatMap(tagsNamedIn))
    const archetypes = [...corePack.sulfur_cube_archetype?.keys() ?? []].map(name => `sulfur_cube_archetype/${name}`)
    const all = [...[...named, ...archetypes].map(tag => ['', 'item', tag]), ...neededTags(this.version)]
    const tags = Object.entries(Object.groupBy(all, ([, registry]) => registry)).map(([tagType, rows]) => ({
      tagType, tags: rows.map(([, , tagName, member]) => ({ tagName, entries: member ? [(ids[tagType] ?? [...corePack[tagType].keys()]).indexOf(member)] : [] }))
    }))
    this.send('tags', { tags })
    this.send('finish_configuration')
  }

  #record (bytes) {
    const state = this.client?.state ?? (this.sent.length ? 'login' : 'handshaking')
    const codec = codecOf(this.version, state, 'toServer')
    for (const packet of this.frames.unwrap(bytes)) {
      const name = codec.nameOf(packet)
      this.sent.push({ name, params: codec.decode(packet), packet })
      if (name === 'login_acknowledged') this.frames.threshold = THRESHOLD
    }
  }
}

function success (properties = []) {
  return { uuid: SELF.uuid, username: 'Alice', properties, sessionId: SELF.uuid, options: { compression: true } }
}

function spawnInfo (name, dimension = 0) {
  return { dimension, name, hashedSeed: 0n, gamemode: 'survival', previousGamemode: 0, portalCooldown: 0, seaLevel: 63 }
}

const single = id => Buffer.concat([Buffer.from([0]), varint(id)])

// A container whose first entry is `first`, and all others 0.
function packed (bits, palette, first = 0) {
  const longs = Buffer.alloc(8 * Math.ceil(4096 / Math.floor(64 / bits)))
  longs.writeBigUInt64BE(BigInt(first))
  return Buffer.concat([Buffer.from([bits]), ...palette ? [palette.length, ...palette].map(varint) : [], longs])
}

// Nameless NBT by prismarine-nbt, whose strings are ordinary UTF-8.
function text (value) {
  const tag = value => {
    if (typeof value === 'string') return nbt.string(value)
    if (typeof value === 'number') return nbt.byte(value)
    if (Array.isArray(value)) return nbt.list({ type: 'string', value })
    return nbt.comp(Object.fromEntries(Object.entries(value).map(([key, each]) => [key, tag(each)])))
  }
  const named = nbt.writeUncompressed({ ...tag(value), name: '' })
  return Buffer.concat([named.subarray(0, 1), named.subarray(3)])
}

function stack (itemId, components = {}) {
  const added = Object.entries(components).map(([type, data]) => ({ type, data }))
  return { itemCount: 1, itemId, addedComponentCount: added.length, removedComponentCount: 0, components: added, removeComponents: [] }
}

module.exports = { OTHER, SELF, Script, packed, single, spawnInfo, stack, success, text }
