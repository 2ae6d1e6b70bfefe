// The ways in which a player changes the world, each in its plainest form and under vanilla's conditions.
const FACES = [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]]
const MOBS = ['cow', 'chicken', 'wolf', 'villager']
const UNHURT = ['item', 'item_display', 'arrow', 'snowball', 'ender_pearl']
const COMPONENTS = { consumable: /bread|apple|^potion/, equippable: /helmet|elytra/, blocks_attacks: /shield/, weapon: /sword|trident/, tool: /pickaxe/ }
const ARROW_SPEED = 3
const ARROW_TICKS = 40
const PEARL_TICKS = 60
const PEARL_RANGE = 20
const NEVER = 32767

const bare = id => id.replace('minecraft:', '')
const distance = (one, other) => Math.hypot(...one.map((each, axis) => each - other[axis]))
const moved = (position, step, times = 1) => position.map((each, axis) => each + step[axis] * times)

function componentsOf (id) {
  const own = Object.keys(COMPONENTS).filter(name => COMPONENTS[name].test(bare(id)))
  return { 'minecraft:item_model': id, ...Object.fromEntries(own.map(name => [`minecraft:${name}`, {}])) }
}

// As the game reads an entity's data and writes it again: with defaults, and without what does not apply.
function reloaded (entity) {
  const { type, data } = entity
  data.Invulnerable ??= 0
  if (type === 'item') Object.assign(data, { PickupDelay: data.PickupDelay ?? 0, Age: data.Age ?? 0 })
  if (!data.NoAI || !MOBS.includes(type)) delete data.NoAI
  for (const key of ['Tags', 'data']) if (!Object.keys(data[key] ?? {}).length) delete data[key]
  return entity
}

function spend ({ held }) {
  held.set({ ...held.get(), count: held.get().count - 1 })
}

// Doors and levers work in adventure mode too.
function clicked (player, position, face) {
  const { world, held } = player
  const { name, properties } = world.blockAt(position)
  const item = bare(held.get()?.id ?? 'air')
  if (/_door$|lever/.test(name)) return world.setBlock(position, name, { open: String(properties.open !== 'true') })
  const placed = item === 'flint_and_steel' ? 'fire' : item
  if (player.mode !== 'survival' || placed === 'air' || !world.backend.version.ids.block.includes(placed)) return
  world.setBlock(moved(position, FACES[face]), placed)
  spend(player)
}

// So do boats and eggs.
function usedItem (player, yaw) {
  const { world, held, uuid, data: { Pos } } = player
  const item = bare(held.get()?.id ?? 'air')
  const ahead = [-Math.sin(yaw * Math.PI / 180), 0, Math.cos(yaw * Math.PI / 180)]
  const Owner = [0, 4, 8, 12].map(at => Buffer.from(uuid.replaceAll('-', ''), 'hex').readInt32BE(at))
  if (item === 'bow') return world.spawn('arrow', Pos, { Owner, Motion: ahead.map(each => each * ARROW_SPEED), life: 0 })
  if (item === 'ender_pearl') world.spawn(item, moved(Pos, ahead, PEARL_RANGE), { Owner, thrower: player.name, life: 0 })
  else if (item === 'snowball') world.spawn(item, Pos, { Owner })
  else if (item === 'egg') world.spawn('chicken', Pos)
  else if (item === 'oak_boat') world.spawn(item, Pos)
  else if (item === 'lava_bucket' && player.mode === 'survival') world.setBlock(moved(Pos, ahead, 2).map(Math.floor), 'lava')
  else return
  spend(player)
}

function landed ({ world, mode, data }, [x, y, z]) {
  const below = [x, y - 0.2, z].map(Math.floor)
  const scale = Object.values(data.scaling).reduce((product, change) => product * (1 + change), 1)
  if (mode !== 'spectator' && world.blockAt(below).name === 'farmland' && 0.6 * 0.6 * 1.8 * scale ** 3 > 0.512) world.setBlock(below, 'dirt')
}

// A sword's sweep reaches all that stands near its target.
function struck (world, target) {
  if (target) hurtAround(world, target.data.Pos)
}

function hurtAround (world, position) {
  for (const entity of world.state.entities) {
    if (!UNHURT.includes(entity.type) && !entity.data.Invulnerable && distance(entity.data.Pos, position) < 2) world.remove(entity)
  }
}

function tickEntities (world) {
  for (const entity of world.state.entities) if (world.isLoaded(entity.data.Pos)) TICKS[entity.type]?.(world, entity)
}

const TICKS = {
  arrow (world, { data }) {
    if (data.life++ >= ARROW_TICKS) return
    data.Pos = moved(data.Pos, data.Motion)
    hurtAround(world, data.Pos)
  },

  // It lands where it is. One without a thrower is in stasis.
  ender_pearl (world, entity) {
    const { data } = entity
    if (!data.thrower || data.life++ < PEARL_TICKS) return
    world.remove(entity)
    world.players.get(data.thrower)?.teleport(data.Pos)
  },

  item (world, entity) {
    const { data } = entity
    const hopper = world.blockAt(moved(data.Pos, [0, -0.5, 0]).map(Math.floor)).data
    const taker = [...world.players.values()].find(each => each.mode !== 'spectator' && each.data.Health > 0 && distance(each.data.Pos, data.Pos) < 1)
    if (data.PickupDelay % NEVER) data.PickupDelay--
    if (hopper?.TransferCooldown === 0) hopper.Items.push({ ...data.Item, Slot: hopper.Items.length })
    else if (taker && !data.PickupDelay) taker.give(data.Item)
    else return
    world.remove(entity)
  }
}

module.exports = { clicked, componentsOf, landed, reloaded, struck, tickEntities, usedItem }
