// A mineflayer bot that reports every packet it cannot read whole, with four of its faults corrected.
require('./lazy_codecs')
const { createBot } = require('mineflayer')
const { Vec3 } = require('vec3')
const { exactBody } = require('./body')
const { keepView } = require('./mineflayer_view')

function connect ({ name, version, port }, fault) {
  const bot = createBot({
    host: '127.0.0.1',
    port,
    username: name,
    version,
    auth: 'offline',
    logErrors: false,
    plugins: { takeKnockback, obeySpeed, sprintAsVanilla }
  })
  refuseUnreadBytes(bot._client)
  keepRecords(bot, fault)
  keepView(bot)
  bot.once('login', () => exactBody(bot.physics))
  return bot
}

// What host.js and the tests expect of either kind of bot.
function keepRecords (bot, fault) {
  Object.assign(bot, { ready: false, closed: null, heard: [], teleports: 0 })
  bot.once('spawn', () => bot.waitForChunksToLoad().then(() => { bot.ready = true }, () => {}))
  bot.on('messagestr', (text, position) => position === 'game_info' || bot.heard.push(text))
  bot.on('forcedMove', () => bot.teleports++)
  bot.on('kicked', reason => { bot.closed ??= JSON.stringify(reason) })
  bot.on('end', reason => { bot.closed ??= reason })
  bot.on('error', error => {
    if (error.syscall) bot.closed ??= error.message
    else fault(error)
  })
  bot.leave = () => bot._client.socket.destroy()
  bot.summary = () => ({
    closed: bot.closed,
    position: bot.entity?.position.toString(),
    gameMode: bot.game?.gameMode,
    health: bot.health,
    items: bot.inventory?.items().map(item => `${item.count} ${item.name}`),
    heard: bot.heard.slice(-8)
  })
}

function refuseUnreadBytes (client) {
  const guard = () => {
    const parse = client.deserializer.parsePacketBuffer.bind(client.deserializer)
    client.deserializer.parsePacketBuffer = buffer => {
      let packet
      try {
        packet = parse(buffer)
      } catch (error) {
        error.partialReadError = false // or the parser would skip the packet
        throw error
      }
      const { name } = packet.data
      const unread = buffer.length - packet.metadata.size
      if (typeof name !== 'string') throw new Error(`unknown packet ${name}`)
      if (unread) throw new Error(`${unread} unread bytes in ${name}`)
      return packet
    }
  }
  guard()
  client.on('state', guard)
}

// Since 1.21.9 velocities arrive in blocks a tick; mineflayer still divides them by 8,000.
function takeKnockback (bot) {
  if (bot.registry.version['<']('1.21.9')) return
  const correct = ({ entityId, velocity: { x, y, z } }) => {
    bot.entities[entityId].velocity.update(new Vec3(x, y, z))
  }
  bot._client.on('entity_velocity', correct)
  bot._client.on('spawn_entity', correct)
}

// The physics looks the attribute up under another name, and adds a sprint modifier of its own.
function obeySpeed (bot) {
  bot.on('entityAttributes', ({ attributes }) => {
    const speed = attributes['generic.movement_speed']
    if (!speed) return
    const modifiers = speed.modifiers.filter(({ uuid }) => !/^(minecraft:)?sprinting$/.test(uuid))
    attributes[bot.physics.movementSpeedAttribute] = { ...speed, modifiers }
  })
}

// mineflayer sends the numbers of before 1.21.6, which now start and stop a horse's jump.
function sprintAsVanilla (bot) {
  if (bot.registry.version['<']('1.21.6')) return
  const actions = { 3: 'start_sprinting', 4: 'stop_sprinting' }
  const write = bot._client.write.bind(bot._client)
  bot._client.write = (name, packet) => {
    const actionId = name === 'entity_action' && actions[packet.actionId]
    write(name, actionId ? { ...packet, actionId } : packet)
  }
}

module.exports = { connect }
