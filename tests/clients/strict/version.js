// What a vanilla client of each release is born knowing: its ids and its core data pack.
//
// 1.21.11 and 26.1 come from minecraft-data. Each later release's file in ids/ has its changes to the
// one before, worked out from ViaVersion's Mappings, and for 26.4 from BungeeOxide's lists of
// snapshot 10. ids/base.json holds the lists that minecraft-data lacks.
const minecraftData = require('minecraft-data')
const { simplify } = require('prismarine-nbt')
const { bare, demand, entryAt } = require('./rules')

const PROTOCOLS = { '1.21.11': 774, 26.1: 775, 26.2: 776, 26.3: 777, 26.4: 778 }
const CHANGES = { 26.2: require('./ids/26.2.json'), 26.3: require('./ids/26.3.json'), 26.4: require('./ids/26.4.json') }
const BLOCK_SOUNDS = ['break', 'step', 'place', 'hit', 'fall']
const AIR = new Set(['air', 'cave_air', 'void_air'])
const FLUID = new Set(['water', 'lava', 'kelp', 'kelp_plant', 'seagrass', 'tall_seagrass', 'bubble_column'])

const versions = new Map()

function versionNamed (name) {
  if (!versions.has(name)) versions.set(name, new Version(name))
  return versions.get(name)
}

class Version {
  #states = []
  #firstStates = new Map()

  constructor (name) {
    this.name = name
    this.protocol = demand(PROTOCOLS[name], `the strict client does not speak ${name}`)
    // The newest data that minecraft-data has and that is no newer than this release.
    this.base = minecraftData(name in CHANGES ? '26.1' : name)
    this.ids = baseIds(this.base)
    this.corePack = baseCorePack(this.base)
    this.entityFields = Object.fromEntries(this.base.entitiesArray.map(({ name, metadataKeys }) => [name, metadataKeys]))
    const blocks = { ...this.base.blocksByName }
    for (const [release, changes] of Object.entries(CHANGES)) {
      if (this.since(release)) this.#apply(changes, blocks)
    }
    for (const name of this.ids.block) {
      this.#firstStates.set(name, this.#states.length)
      this.#states.push(...statesOf(name, blocks[name]))
    }
    this.stateCount = this.#states.length
  }

  since (release) {
    return this.protocol >= PROTOCOLS[release]
  }

  // { name, properties, isAir, hasFluid, baseId }, where baseId is a state of the same shape in `base`.
  state (id) {
    return entryAt(this.#states, id, 'block state')
  }

  firstStateOf (name) {
    return this.#firstStates.get(name)
  }

  #apply ({ ids, blocksLike, blockProperties, blockSounds, entitiesLike = {}, entityFields = {}, corePack }, blocks) {
    for (const [registry, edits] of Object.entries(ids)) this.ids[registry] = edited(this.ids[registry], edits)
    if (blockSounds) this.ids.sound_event = withBlockSoundsLast(this.ids.sound_event, blockSounds)
    for (const [kind, fields] of Object.entries(this.entityFields)) this.entityFields[kind] = edited(fields, entityFields)
    for (const [model, kinds] of Object.entries(entitiesLike)) {
      for (const kind of kinds) this.entityFields[kind] = this.entityFields[model]
    }
    for (const [model, names] of Object.entries(blocksLike)) {
      for (const name of names) blocks[name] = blocks[model]
    }
    for (const [name, properties] of Object.entries(blockProperties)) {
      blocks[name] = { states: Object.entries(properties).map(([name, values]) => ({ name, values })) }
    }
    for (const [registry, names] of Object.entries(corePack)) {
      this.corePack[registry] ??= new Map()
      for (const name of names) this.corePack[registry].set(name, {})
    }
  }
}

// What comes after '' comes first.
function edited (names, { remove = [], after = {} }) {
  const kept = names.filter(name => !remove.includes(name))
  return ['', ...kept].flatMap(name => [name, ...after[name] ?? []]).slice(1)
}

function withBlockSoundsLast (sounds, { full, partial }) {
  const sets = [...full.map(set => [set, BLOCK_SOUNDS]), ...Object.entries(partial)]
  const last = sets.flatMap(([set, names]) => names.map(name => `block.${set}.${name}`))
  return [...edited(sounds, { remove: last }), ...last]
}

function baseIds (data) {
  const names = entries => entries.toSorted((a, b) => a.id - b.id).map(entry => entry.name)
  const snakeCase = name => name.replace(/\B[A-Z]/g, '_$&').toLowerCase().replace('bad_luck', 'unluck')
  return {
    ...require('./ids/base.json'),
    attribute: data.attributesArray.map(attribute => bare(attribute.resource)),
    block: names(data.blocksArray),
    data_component_type: Object.values(data.protocol.types.SlotComponentType[1].mappings),
    entity_type: names(data.entitiesArray),
    item: names(data.itemsArray),
    mob_effect: names(data.effectsArray).map(snakeCase),
    particle_type: names(data.particlesArray),
    sound_event: names(data.soundsArray)
  }
}

// registry -> entry name -> body
function baseCorePack (data) {
  return Object.fromEntries(Object.values(data.loginPacket.dimensionCodec).map(({ id, entries }) =>
    [bare(id), new Map(entries.map(({ key, value }) => [bare(key), simplify(value)]))]))
}

// States count through the properties like the digits of a number.
function statesOf (name, { states, minStateId }) {
  let combinations = [{}]
  for (const { name: property, values = ['true', 'false'] } of states) {
    combinations = combinations.flatMap(others => values.map(value => ({ ...others, [property]: value })))
  }
  return combinations.map((properties, index) => ({
    name,
    properties,
    isAir: AIR.has(name),
    hasFluid: FLUID.has(name) || properties.waterlogged === 'true',
    baseId: minStateId === undefined ? 1 : minStateId + index
  }))
}

module.exports = { RELEASES: Object.keys(PROTOCOLS), edited, versionNamed }
