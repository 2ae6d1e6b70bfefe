// A client that behaves as vanilla does, and reports a fault wherever vanilla would disconnect,
// hang, or silently drop what it was sent. It shares nothing with the server under test.
const net = require('node:net')
const { Actions } = require('./actions')
const { codecOf } = require('./codec')
const { Commands } = require('./commands')
const { Entities } = require('./entities')
const { Frames } = require('./frames')
const { Hud } = require('./hud')
const { Level } = require('./level')
const { Login } = require('./login')
const { Movement } = require('./movement')
const { Packs } = require('./packs')
const { Registries } = require('./registries')
const { demand } = require('./rules')
const { Sky } = require('./sky')
const { TabList } = require('./tablist')
const { Terrain } = require('./terrain')
const { plainText } = require('./text')
const { Vehicles } = require('./vehicles')
const { versionNamed } = require('./version')
const { viewOf } = require('./view')
const { Windows } = require('./windows')

const TICK_MS = 50
const SILENCE_TICKS = 30 * 20

function connect (options, fault) {
  const socket = net.connect({ host: '127.0.0.1', port: options.port, noDelay: true })
  const client = new StrictClient(options, socket, fault)
  const ticker = setInterval(() => client.tick(), TICK_MS)
  socket.on('data', bytes => client.receive(bytes))
  socket.on('error', error => client.close(error.message))
  socket.on('close', () => {
    client.close('connection lost')
    clearInterval(ticker)
  })
  return client
}

// Each part keeps one piece of the client's knowledge, and has a method for each packet that it
// reads, named as in minecraft-data. A packet that no part reads is a fault: give it its rules.
class StrictClient {
  state = 'handshaking'
  closed = null // or the reason
  ticks = 0
  pluginMessages = {} // the last on each channel
  frames = new Frames()
  #socket
  #fault
  #readers
  #lastHeard = 0
  #waiting = new Set()

  constructor (options, socket, fault) {
    this.#socket = socket
    this.#fault = fault
    this.version = versionNamed(options.version)
    this.registries = new Registries(this, options)
    this.level = new Level(this)
    this.sky = new Sky(this)
    this.terrain = new Terrain(this)
    this.tabList = new TabList()
    this.entities = new Entities(this)
    this.windows = new Windows(this)
    this.hud = new Hud()
    this.packs = new Packs(this, options)
    this.commands = new Commands(this)
    this.movement = new Movement(this)
    this.vehicles = new Vehicles(this)
    this.act = new Actions(this)
    this.login = new Login(this, options)

    const common = {
      keep_alive: packet => this.send('keep_alive', packet),
      ping: packet => this.send('pong', packet),
      custom_payload: ({ channel, data }) => { this.pluginMessages[channel] = data.toString('latin1') },
      disconnect: ({ reason }) => this.close(plainText(reason)),
      kick_disconnect: ({ reason }) => this.close(plainText(reason))
    }
    const { level, sky, terrain, tabList, entities, windows, hud, commands, movement, act } = this
    this.#readers = {
      login: [this.login],
      configuration: [common, this.registries, commands],
      play: [common, level, sky, terrain, tabList, entities, windows, hud, commands, movement, act, this.vehicles, this.packs]
    }
    this.login.start()
  }

  get ready () { return this.level.loaded }
  get entity () { return this.entities.self }
  get view () { return viewOf(this) }
  get heard () { return this.hud.chat }

  chat (text) {
    if (text.startsWith('/')) return this.send('chat_command', { command: text.slice(1) })
    const unsigned = { salt: 0n, offset: 0, acknowledged: Buffer.alloc(3), checksum: 1 }
    this.send('chat_message', { message: text, timestamp: BigInt(Date.now()), ...unsigned })
  }

  leave () {
    this.close('left')
  }

  summary () {
    return {
      closed: this.closed,
      state: this.state,
      level: this.level.name,
      loaded: this.level.loaded,
      gameMode: this.level.gameMode,
      position: this.entity?.position.toString(),
      health: this.level.health,
      items: this.windows.inventory.filter(Boolean).map(stack => `${stack.count} ${stack.name}`),
      heard: this.heard.slice(-8)
    }
  }

  send (name, params = {}) {
    if (this.closed !== null) return
    this.#socket.write(this.frames.wrap(codecOf(this.version, this.state, 'toServer').encode(name, params)))
  }

  receive (bytes) {
    this.#lastHeard = this.ticks
    this.guard(() => {
      this.login.checkSilence(bytes.length)
      for (const packet of this.frames.unwrap(bytes)) {
        if (this.closed === null) this.#read(packet)
      }
    })
  }

  tick () {
    this.guard(() => {
      demand(++this.ticks - this.#lastHeard < SILENCE_TICKS, 'the server has been silent for 30 s')
      this.login.tick()
      if (!this.level.name) return
      this.level.tick()
      if (!this.level.paused) this.sky.tick()
      this.act.tick()
      for (const check of this.#waiting) check()
      this.movement.tick()
      this.send('tick_end')
    })
  }

  // Resolves on the first tick on which `condition` is truthy.
  when (condition) {
    return new Promise(resolve => {
      const check = () => {
        const value = condition()
        if (value && this.#waiting.delete(check)) resolve(value)
      }
      this.#waiting.add(check)
    })
  }

  wait (ticks) {
    const end = this.ticks + ticks
    return this.when(() => this.ticks >= end)
  }

  guard (action) {
    try {
      if (this.closed === null) action()
    } catch (error) {
      this.fail(error)
    }
  }

  fail (error) {
    this.#fault(error)
    this.close(error.message)
  }

  close (reason) {
    this.closed ??= reason
    this.#socket.destroy()
  }

  #read (packet) {
    if (this.state === 'login') this.login.checkUncompressed(packet)
    const codec = codecOf(this.version, this.state, 'toClient')
    const name = codec.nameOf(packet)
    try {
      const params = codec.decode(packet)
      const readers = this.#readers[this.state]
      const reader = demand(readers.find(part => part[name]), 'the strict client has no rules for it')
      const needsLevel = this.state === 'play' && reader !== readers[0] && name !== 'login'
      demand(!needsLevel || this.level.name, 'it came before login')
      reader[name](params)
    } catch (error) {
      // protodef gives this error no message.
      const complaint = error.partialReadError ? 'the packet ends too soon' : error.message
      throw new Error(`${name}: ${complaint}`, { cause: error })
    }
  }
}

module.exports = { StrictClient, connect }
