// What the player sees, in the form that mineflayer.js gives too. docs/development/testing.md describes it.

function viewOf ({ hud, sky, entities, windows: { open } }) {
  const others = [...entities.byId.values()].filter(entity => entity !== entities.self)
  return {
    bossBars: [...hud.bossBars.values()],
    rain: sky.rain,
    thunder: sky.thunder,
    time: sky.time,
    camera: entities.watched?.id ?? null,
    entities: others.map(({ id, kind, position, name, data }) => (
      { id, kind, position, name: name ?? data.custom_name ?? null, text: data.text ?? null, health: data.health ?? null }
    )),
    window: open?.filled ? { title: open.title, slots: open.slots.map(slotOf) } : null
  }
}

function slotOf (stack) {
  if (!stack) return null
  const { name: item, count, components } = stack
  return { item, count, name: components.custom_name ?? components.item_name ?? null }
}

module.exports = { viewOf }
