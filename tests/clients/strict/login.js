// From the handshake to the start of configuration.
const crypto = require('node:crypto')
const { nameToMcOfflineUUID } = require('minecraft-protocol/src/datatypes/uuid')
const { readVarint, varint } = require('./codec')
const { KeyPair, sessionOf } = require('./exchange')
const { demand } = require('./rules')
const { checkedProfile } = require('./tablist')
const { plainText } = require('./text')

const SETTINGS = {
  locale: 'en_us',
  viewDistance: 12,
  chatFlags: 0,
  chatColors: true,
  skinParts: 0x7f,
  mainHand: 1,
  enableTextFiltering: false,
  enableServerListing: true,
  particleStatus: 'all'
}

const MAX_SERVER_NAME = 20
const SUCCESS_ID = 2
const ZLIB_HEADER = 0x78

class Login {
  profile = null
  encrypted = false
  #client
  #options
  #threshold = 0 // from 26.4, it and the keys wait for an options byte
  #session = null
  #hadKey = false
  #owed = null // the answer to an options byte, as { name, send }

  // `options.account` is { uuid, token, port }, where port is a session server's, on loopback.
  // `options.host` is the handshake's text, whatever it says; the connection is to loopback.
  // With `signature: 'wrong'` it spoils the signature of 26.4's key exchange.
  constructor (client, options) {
    this.#client = client
    this.#options = options
  }

  start () {
    const client = this.#client
    // From 26.4, a player who types strict@127.0.0.1 sends this query.
    const { name, port, account, host = client.version.since('26.4') ? '127.0.0.1?_id=strict' : '127.0.0.1' } = this.#options
    const address = { serverHost: host, serverPort: port }
    client.send('set_protocol', { protocolVersion: client.version.protocol, ...address, nextState: 2 })
    client.state = 'login'
    client.send('login_start', { username: name, playerUUID: account?.uuid ?? nameToMcOfflineUUID(name) })
  }

  tick () {
    const owed = this.#owed
    this.#owed = null
    owed?.send()
  }

  // Vanilla reads in the new way as soon as it has an options byte, but what came in the same read
  // in the old way. So a server that does not wait for the answer works only by luck.
  checkSilence (byteCount) {
    demand(!this.#owed || !byteCount, `the server did not wait for ${this.#owed?.name}`)
  }

  // Vanilla would take the length for a packet id, and fail. This names the cause.
  checkUncompressed (packet) {
    if (!this.#client.version.since('26.4') || this.#client.frames.threshold >= 0) return
    const { value: length, size } = readVarint(packet, 0)
    const isCompressed = length === 0 ? packet[size] === SUCCESS_ID : size > 1 && packet[size] === ZLIB_HEADER
    demand(!isCompressed, 'a login packet is compressed before an options byte said so')
  }

  disconnect ({ reason }) {
    this.#client.close(plainText(JSON.parse(reason)))
  }

  compress ({ threshold }) {
    if (this.#client.version.since('26.4')) this.#threshold = threshold
    else this.#client.frames.threshold = threshold
  }

  encryption_begin ({ serverId, publicKey, verifyToken, shouldAuthenticate }) {
    demand(serverId.length <= MAX_SERVER_NAME, 'the server id is too long')
    const key = crypto.createPublicKey({ key: publicKey, format: 'der', type: 'spki' })
    const seal = bytes => crypto.publicEncrypt({ key, padding: crypto.constants.RSA_PKCS1_PADDING }, bytes)
    const secret = crypto.randomBytes(16)
    const digest = crypto.createHash('sha1').update(serverId).update(secret).update(publicKey).digest('hex')
    this.#authenticate(shouldAuthenticate, BigInt.asIntN(160, `0x${digest}`).toString(16), () => {
      this.#client.send('encryption_begin', { sharedSecret: seal(secret), verifyToken: seal(verifyToken) })
      this.#client.frames.encrypt(secret)
      this.encrypted = true
    })
  }

  key ({ salt, serverName, publicKey, shouldAuthenticate }) {
    demand(!this.#hadKey, 'it came twice')
    demand(serverName.length <= MAX_SERVER_NAME, 'the server id is too long')
    this.#hadKey = true
    const own = new KeyPair()
    const session = sessionOf(own.secretWith(publicKey), {
      protocol: this.#client.version.protocol,
      salt: salt.valueOf(),
      shouldAuthenticate,
      server: { name: serverName, publicKey },
      player: { name: this.#options.name, publicKey: own.publicKey }
    })
    this.#authenticate(shouldAuthenticate, session.serverId, () => {
      const signature = Buffer.from(session.signature)
      if (this.#options.signature === 'wrong') signature[signature.length - 1] ^= 1
      this.#client.send('key', { publicKey: own.publicKey, signature })
      this.#session = session
    })
  }

  apply_options ({ options }) {
    this.#answerOptions(options, 'options_applied')
  }

  // With `options.velocity`, it answers as that proxy does. Otherwise it understands no channel.
  login_plugin_request ({ messageId, channel, data }) {
    const { name, velocity } = this.#options
    if (!velocity || channel !== 'velocity:player_info') return this.#client.send('login_plugin_response', { messageId })
    const text = value => [varint(Buffer.byteLength(value)), Buffer.from(value)]
    const claim = Buffer.concat([
      varint(data.length === 1 && data[0] >= 4 ? 4 : 1),
      ...text(velocity.address),
      Buffer.from(velocity.uuid.replaceAll('-', ''), 'hex'),
      ...text(name),
      varint(1), ...text('textures'), ...text(velocity.skin), Buffer.of(1), ...text('signed')
    ])
    const signature = crypto.createHmac('sha256', velocity.secret).update(claim).digest()
    this.#client.send('login_plugin_response', { messageId, data: Buffer.concat([signature, claim]) })
  }

  success ({ uuid, username, properties, options }) {
    this.profile = checkedProfile({ uuid, name: username, properties })
    if (options) {
      demand(!this.#hadKey || this.encrypted || options.encryption, 'keys were exchanged, and encryption was never turned on')
      this.#answerOptions(options, 'login_acknowledged', () => this.#startConfiguration())
    } else {
      this.#client.send('login_acknowledged')
      this.#startConfiguration()
    }
  }

  // The answer goes in the old way. It is held until the next tick, to catch a server that does not wait.
  #answerOptions ({ encryption, compression }, name, then) {
    const client = this.#client
    const session = this.#session
    demand(!encryption || session, 'encryption is turned on without keys')
    if (encryption) this.#session = null
    const send = () => {
      client.send(name)
      if (encryption) client.frames.encryptEach({ outbound: session.toServer, inbound: session.toClient })
      if (compression) client.frames.threshold = this.#threshold
      this.encrypted ||= encryption
      then?.()
    }
    this.#owed = { name, send }
    this.checkSilence(client.frames.unread)
  }

  #startConfiguration () {
    const client = this.#client
    client.state = 'configuration'
    const brand = Buffer.from('vanilla')
    client.send('custom_payload', { channel: 'minecraft:brand', data: Buffer.concat([varint(brand.length), brand]) })
    if (client.version.since('26.4')) client.send('custom_payload', { channel: 'minecraft:mod_list', data: varint(0) })
    client.send('settings', { ...SETTINGS, locale: this.#options.locale ?? SETTINGS.locale })
  }

  // With no account it carries on, as an impostor's client would.
  #authenticate (shouldAuthenticate, serverId, answer) {
    if (!shouldAuthenticate || !this.#options.account) return answer()
    this.#join(serverId).then(answer).catch(error => this.#client.fail(error))
  }

  async #join (serverId) {
    const { uuid, token, port } = this.#options.account
    const response = await fetch(`http://127.0.0.1:${port}/session/minecraft/join`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ accessToken: token, selectedProfile: uuid.replaceAll('-', ''), serverId })
    })
    demand(response.status === 204, `the session server answered ${response.status}`)
  }
}

module.exports = { Login }
