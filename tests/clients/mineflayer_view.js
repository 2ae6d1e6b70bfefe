// What a mineflayer bot sees, in the form of strict/view.js. Apart from the camera, which mineflayer
// ignores, all of it is read from mineflayer's own state.

function keepView (bot) {
  let camera = null
  bot._client.on('camera', ({ cameraId }) => { camera = cameraId === bot.entity.id ? null : cameraId })
  bot._client.on('respawn', () => { camera = null })
  Object.defineProperty(bot, 'view', { get: () => ({ ...viewOf(bot), camera }) })
}

function viewOf (bot) {
  const ChatMessage = require('prismarine-chat')(bot.registry)
  const plain = component => component ? ChatMessage.fromNotch(component).toString() : null
  const entityOf = ({ id, name: kind, position, username, metadata }) => {
    const field = key => metadata[bot.registry.entitiesByName[kind].metadataKeys.indexOf(key)]
    return { id, kind, position, name: username ?? plain(field('custom_name')), text: plain(field('text')), health: field('health') ?? null }
  }
  const slotOf = stack => stack && {
    item: stack.name, count: stack.count, name: plain(stack.customName ?? stack.componentMap.get('item_name')?.data)
  }
  const open = bot.currentWindow
  return {
    bossBars: bot.bossBars.map(({ title, health, color }) => ({ title: String(title), progress: health, color })),
    rain: bot.rainState,
    thunder: bot.thunderState * bot.rainState,
    time: bot.time.timeOfDay,
    // It makes a nameless entity for any unknown id that a packet names.
    entities: Object.values(bot.entities).filter(entity => entity !== bot.entity && entity.name).map(entityOf),
    window: open ? { title: plain(open.title), slots: open.slots.slice(0, open.inventoryStart).map(slotOf) } : null
  }
}

module.exports = { keepView }
