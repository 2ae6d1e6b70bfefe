// Stands in for a vanilla or Paper server behind the proxy. It enforces the rules of theirs that a
// proxy can break, and reports a fault for a command that it does not know. host.js runs it.
const net = require('node:net')
const { versionNamed } = require('../strict/version')
const { signatureOf } = require('./chat')
const { run } = require('./commands')
const { Connection } = require('./connection')
const { serveRcon } = require('./rcon')
const { World } = require('./world')

const TICK_MS = 50
const DEFAULTS = { password: 'rcon-pass', threshold: 256, maxPlayers: 100, alsoOn: [] }

// Other options: paper, secret, onlineMode, whitelist, secureChat (Paper's default with a secret),
// earlyCommands (sent before play, as 26.4 may),
// and oldest, the { name, protocol } with which a server of many versions answers a ping for one that it lacks.
function connect (options, fault) {
  return new Backend({ ...DEFAULTS, ...options }, fault)
}

class Backend {
  closed = null
  port = 0
  rconPort = 0
  commands = [] // as they came over RCON
  kicks = []
  intercept = () => undefined // a test's own answer to a command
  garble = reply => reply // what another RCON client does to vanilla's one reply buffer
  #listeners = []
  #sockets = new Set()
  #ticker

  constructor (options, fault) {
    options.secureChat ??= Boolean(options.secret)
    Object.assign(this, { options, fault, version: versionNamed(options.version) })
    this.world = new World(this)
  }

  async start () {
    const accept = socket => new Connection(this, socket)
    this.port = await this.#listen('127.0.0.1', this.port, accept)
    for (const host of this.options.alsoOn) await this.#listen(host, this.port, accept)
    this.rconPort = await this.#listen('127.0.0.1', this.rconPort, socket => serveRcon(this, socket))
    this.#ticker = setInterval(() => this.guard(() => this.world.tick()), TICK_MS)
    return [this.port, this.rconPort]
  }

  // All that was not saved is lost.
  crash () {
    const { saved } = this.world
    this.world.isGone = true
    this.leave()
    this.world = new World(this, saved)
  }

  // As /stop does, up to the point where RCON closes too.
  kickEveryone () {
    for (const player of [...this.world.players.values()]) player.connection.close('Server closed')
  }

  dropRcon () {
    for (const socket of this.#sockets) if (socket.localPort === this.rconPort) socket.destroy()
  }

  // For a test to sign a client's nth message with, counting from 0.
  signature (index, text) {
    return [...signatureOf(index, text)]
  }

  command (line) {
    return run(this.world, line)
  }

  player (name) {
    return this.world.players.get(name)
  }

  guard (action) {
    try {
      return action()
    } catch (error) {
      this.fault(error)
    }
  }

  leave () {
    clearInterval(this.#ticker)
    for (const listener of this.#listeners.splice(0)) listener.close()
    for (const socket of this.#sockets) socket.destroy()
  }

  summary () {
    return { kicks: this.kicks, players: [...this.world.players.keys()], commands: this.commands.slice(-8) }
  }

  #listen (host, port, accept) {
    const listener = net.createServer({ noDelay: true }, socket => {
      this.#sockets.add(socket)
      socket.on('close', () => this.#sockets.delete(socket)).on('error', () => {})
      accept(socket)
    })
    this.#listeners.push(listener)
    return new Promise((resolve, reject) =>
      listener.on('error', reject).listen(port, host, () => resolve(listener.address().port)))
  }
}

module.exports = { connect }
