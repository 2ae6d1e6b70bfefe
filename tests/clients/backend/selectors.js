// Which players and entities a command's target names. An entity in an unloaded chunk is not found.
const { Scanner, matches } = require('./snbt')

const TYPE_TAGS = { '#impact_projectiles': /arrow$|^(snowball|egg|trident|firework_rocket)$/ }

function select (world, word, self) {
  const scanner = new Scanner(word)
  const players = [...world.players.values()]
  const kind = scanner.try(/@[aes]/)
  if (!kind) return players.filter(({ name }) => name === word)
  const option = () => [scanner.need(/\w+/), scanner.need(/=!?/) === '=!', scanner.try(/[#\w.+-]+/) ?? scanner.value()]
  const options = scanner.try(/\[/) ? scanner.until(/\]/, option) : []
  const given = Object.fromEntries(options.map(([key, , value]) => [key, Number(value)]))
  const isWithin = (axis, { Pos }) => {
    const offset = Pos['xyz'.indexOf(axis)] - given[axis]
    return offset >= 0 && offset < given[`d${axis}`] + 1
  }
  const passes = (entity, key, value) => {
    if (key === 'tag') return Boolean(entity.data.Tags?.includes(value))
    if (key === 'nbt') return matches(value, entity.data)
    if (key === 'type') return TYPE_TAGS[value]?.test(entity.type) ?? entity.type === known(world, value)
    if (['name', 'team'].includes(key)) return entity[key] === value
    if (['x', 'y', 'z'].includes(key)) return isWithin(key, entity.data)
    if (['dx', 'dy', 'dz', 'limit'].includes(key)) return true
    throw new Error(`there is no selector option ${key}`)
  }
  const loaded = () => world.state.entities.filter(({ data }) => world.isLoaded(data.Pos))
  const candidates = { '@s': () => [self], '@a': () => players, '@e': () => [...players, ...loaded()] }[kind]()
  return candidates.filter(entity => options.every(([key, isNegated, value]) => passes(entity, key, value) !== isNegated))
}

function known (world, type) {
  if (!world.backend.version.ids.entity_type.includes(type)) throw new Error(`there is no entity type ${type}`)
  return type
}

module.exports = { select }
