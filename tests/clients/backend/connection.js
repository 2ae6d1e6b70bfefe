// One client, from the handshake to the start of play, on minecraft-protocol's codec.
const { createHmac, randomUUID } = require('node:crypto')
const { nameToMcOfflineUUID } = require('minecraft-protocol/src/datatypes/uuid')
const nbt = require('prismarine-nbt')
const { text } = require('../selftest/script')
const { codecOf, readVarint } = require('../strict/codec')
const { Frames } = require('../strict/frames')
const { neededTags, tagsNamedIn } = require('../strict/registries')
const { commandsOf } = require('./player')

const FORWARDING_ID = -1234567 // Paper's is random, and so may be negative

class Connection {
  inbound = 'handshaking'
  outbound = 'login'
  #backend
  #socket
  #asked
  #frames = new Frames()

  constructor (backend, socket) {
    this.#backend = backend
    this.#socket = socket
    socket.on('data', bytes => backend.guard(() => {
      for (const packet of this.#frames.unwrap(bytes)) this.#read(packet)
    }))
    socket.on('close', () => this.player?.leave())
  }

  // From 26.4, compression starts only after the login is acknowledged.
  get #hasOptions () { return this.#backend.version.since('26.4') }

  send (name, params = {}) {
    if (!this.#socket.writable) return
    this.#socket.write(this.#frames.wrap(codecOf(this.#backend.version, this.outbound, 'toClient').encode(name, params)))
  }

  close (reason) {
    if (this.outbound === 'login') this.send('disconnect', { reason: JSON.stringify(reason) })
    else this.send(this.outbound === 'play' ? 'kick_disconnect' : 'disconnect', { reason: text(reason) })
    this.#socket.end()
    this.player?.leave()
  }

  reconfigure () {
    this.player.leave()
    this.send('start_configuration')
    this.outbound = 'configuration'
  }

  #read (packet) {
    const codec = codecOf(this.#backend.version, this.inbound, 'toServer')
    const name = codec.nameOf(packet)
    if (!this.#socket.writable) return
    if (this.inbound === 'play' && name !== 'configuration_acknowledged') this.player.inbox.push([name, codec.decode(packet)])
    else this[`on_${name}`]?.(codec.decode(packet))
  }

  on_set_protocol ({ protocolVersion, nextState }) {
    const { version } = this.#backend
    this.#asked = protocolVersion
    this.inbound = this.outbound = nextState === 1 ? 'status' : 'login'
    if (nextState !== 1 && protocolVersion !== version.protocol) this.close(`Incompatible client! Please use ${version.name}`)
  }

  on_ping_start () {
    const { version, options } = this.#backend
    const { name, protocol } = options.oldest && this.#asked !== version.protocol ? options.oldest : version
    this.send('server_info', { response: JSON.stringify({ version: { name, protocol }, players: { max: options.maxPlayers, online: 0 }, enforcesSecureChat: options.secureChat }) })
  }

  on_login_start ({ username }) {
    const { onlineMode, secret } = this.#backend.options
    const blob = Buffer.alloc(4)
    if (onlineMode && this.#hasOptions) this.send('key', { salt: 0n, serverName: 'server', publicKey: blob, shouldAuthenticate: true })
    else if (onlineMode) this.send('encryption_begin', { serverId: '', publicKey: blob, verifyToken: blob, shouldAuthenticate: true })
    else if (secret) this.send('login_plugin_request', { messageId: FORWARDING_ID, channel: 'velocity:player_info', data: Buffer.from([4]) })
    else this.#admit({ uuid: nameToMcOfflineUUID(username), name: username, properties: [] })
  }

  on_login_plugin_response ({ messageId, data }) {
    if (messageId !== FORWARDING_ID || !data) return this.close('This server requires you to connect with Velocity.')
    const signature = createHmac('sha256', this.#backend.options.secret).update(data.subarray(32)).digest()
    if (!signature.equals(data.subarray(0, 32))) return this.close('Unable to verify player details')
    let at = 32
    const take = size => data.subarray(at, at += size)
    const varint = () => {
      const { value, size } = readVarint(data, at)
      at += size
      return value
    }
    const string = () => take(varint()).toString()
    const property = () => ({ name: string(), value: string(), signature: take(1)[0] ? string() : undefined })
    const [, address, uuid, name] = [varint(), string(), take(16).toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'), string()]
    this.#admit({ uuid, name, address, isForwarded: true, properties: Array.from({ length: varint() }, property) })
  }

  #admit (profile) {
    const { threshold, whitelist } = this.#backend.options
    if (whitelist) return this.close({ translate: 'multiplayer.disconnect.not_whitelisted' })
    this.#backend.player(profile.name)?.connection.close('You logged in from another location')
    this.profile = profile
    if (threshold >= 0) this.send('compress', { threshold })
    if (!this.#hasOptions) this.#frames.threshold = threshold
    const options = { encryption: false, compression: threshold >= 0 }
    this.send('success', { uuid: profile.uuid, username: profile.name, properties: profile.properties, sessionId: randomUUID(), options })
  }

  on_login_acknowledged () {
    this.#frames.threshold = this.#backend.options.threshold
    this.inbound = this.outbound = 'configuration'
    this.send('select_known_packs', { packs: [{ namespace: 'minecraft', id: 'core', version: this.#backend.version.name }] })
  }

  on_configuration_acknowledged () {
    this.on_login_acknowledged()
  }

  on_select_known_packs ({ packs }) {
    const { corePack, ids, base } = this.#backend.version
    const bodies = Object.values(base.loginPacket.dimensionCodec)
    for (const [registry, pack] of Object.entries(corePack)) {
      const id = `minecraft:${registry}`
      const body = key => nameless(bodies.find(each => each.id === id).entries.find(each => each.key === key).value)
      const entries = [...pack.keys()].map(name => `minecraft:${name}`).map(key => ({ key, value: packs.length ? undefined : body(key) }))
      // As a data pack would, which moves every id.
      if (registry === 'damage_type') entries.unshift({ key: 'aaa:custom', value: body('minecraft:generic') })
      this.send('registry_data', { id, entries })
    }
    const named = Object.values(corePack).flatMap(entries => [...entries.values()].flatMap(tagsNamedIn))
    const archetypes = [...corePack.sulfur_cube_archetype?.keys() ?? []].map(name => `sulfur_cube_archetype/${name}`)
    const rows = [...[...named, ...archetypes].map(tag => ['', 'item', tag]), ...neededTags(this.#backend.version)]
    const tag = ([, registry, tagName, member]) => ({ tagName, entries: member ? [(ids[registry] ?? [...corePack[registry].keys()]).indexOf(member)] : [] })
    const tags = Object.entries(Object.groupBy(rows, row => row[1])).map(([tagType, each]) => ({ tagType, tags: each.map(tag) }))
    this.send('tags', { tags })
    if (this.#backend.options.earlyCommands) this.send('declare_commands', commandsOf(this.#backend.version))
    this.send('finish_configuration')
  }

  on_finish_configuration () {
    this.inbound = this.outbound = 'play'
    this.player = this.#backend.world.join(this)
  }
}

function nameless (tag) {
  const named = nbt.writeUncompressed({ ...tag, name: '' })
  return Buffer.concat([named.subarray(0, 1), named.subarray(3)])
}

module.exports = { Connection }
