// The configuration state: known packs, registries and tags.
const { bare, demand, entryAt } = require('./rules')

// PicoLimbo's registry_keys.rs and ViaVersion's steps name the registries that a client cannot
// join without: all but these.
const OPTIONAL = [
  'chat_type', 'enchantment', 'sulfur_cube_archetype', 'test_environment', 'test_instance', 'trim_pattern',
  'worldgen/block_state_provider'
]

// The client looks up entries of these by name, for its damage sources, its items' components and its
// blocks' sounds.
const COMPLETE = [
  'block_sound_set', 'block_transformer', 'chicken_variant', 'damage_type', 'decorated_pot_pattern',
  'dispense_behavior', 'jukebox_song', 'trim_material', 'world_clock'
]
const NEEDED_ENTRIES = { 'worldgen/biome': 'plains', instrument: 'ponder_goat_horn' }

const BANNER_ITEMS = 'bordure_indented creeper field_masoned flow flower globe guster mojang piglin skull'

// [since, registry, tag, a member that it must have]
const NEEDED_TAGS = [
  // The client's own swimming, climbing and digging.
  ['1.21.11', 'fluid', 'water', 'flowing_water'],
  ['1.21.11', 'fluid', 'lava', 'flowing_lava'],
  ['1.21.11', 'block', 'climbable', 'ladder'],
  ['1.21.11', 'block', 'mineable/axe', 'chest'],
  ['1.21.11', 'block', 'mineable/hoe', 'sculk'],
  ['1.21.11', 'block', 'mineable/pickaxe', 'deepslate'],
  ['1.21.11', 'block', 'mineable/shovel', 'mud'],
  ['1.21.11', 'item', 'arrows', 'tipped_arrow'],
  // The sun and the sky follow this timeline.
  ['1.21.11', 'timeline', 'in_overworld', 'day'],
  // Default item components: ViaVersion's Protocol1_21_11To26_1.
  ...['bypasses_shield', 'is_explosion', 'is_fire'].map(tag => ['26.1', 'damage_type', tag]),
  ...BANNER_ITEMS.split(' ').map(item => ['26.1', 'banner_pattern', `pattern_item/${item}`]),
  // Heightmaps, and what the block transformers of hoes and shovels name.
  ['26.3', 'block', 'blocks_motion_in_heightmap', 'stone'],
  ['26.3', 'block', 'blocks_motion_in_heightmap_no_leaves', 'stone'],
  ['26.3', 'block', 'turns_into_dirt_path', 'grass_block'],
  ['26.3', 'block', 'turns_into_farmland', 'grass_block']
]

const TOOLS = ['wooden', 'stone', 'copper', 'iron', 'diamond', 'gold', 'netherite']
const ARMOR = ['leather', 'copper', 'chain', 'iron', 'gold', 'diamond', 'netherite', 'wolf']
const newIn26_4 = (registry, ...tags) => tags.map(tag => ['26.4', registry, tag])

const TAGS_26_4 = [
  // The flowing fluids are gone.
  ['26.4', 'fluid', 'water', 'water'],
  ['26.4', 'fluid', 'lava', 'lava'],
  ['26.4', 'fluid', 'swimmable', 'water'],
  // Default item components throw without these: the game's Item, ToolMaterial, ShearsItem and Equippable.
  ...newIn26_4('block', 'sword_efficient', 'sword_instantly_mines', ...TOOLS.map(tool => `incorrect_for_${tool}_tool`)),
  ...newIn26_4('block', ...['extreme', 'major', 'minor'].map(speed => `shears_${speed}_breaking_speed`)),
  ...newIn26_4('item', ...TOOLS.map(tool => `${tool}_tool_materials`)),
  ...newIn26_4('item', 'repairs_turtle_helmet', ...ARMOR.map(armor => `repairs_${armor}_armor`)),
  ...newIn26_4('entity_type', 'can_equip_harness', 'can_equip_saddle', 'can_wear_horse_armor', 'can_wear_nautilus_armor')
]

// The rows that hold for one version.
function neededTags (version) {
  const rows = NEEDED_TAGS.filter(([release]) => version.since(release))
  return version.since('26.4') ? [...rows.filter(([, registry]) => registry !== 'fluid'), ...TAGS_26_4] : rows
}

// Built-in registries that have tags, and whose ids nothing here needs.
const UNLISTED = ['game_event', 'point_of_interest_type']

class Registries {
  #client
  #version
  #acceptsCorePack
  #hasCorePack = false
  #entries = {} // registry -> [{ name, body }]
  #tags = {} // registry -> tag -> ids

  // With `core: 'decline'` it knows no pack, as ViaVersion and bot libraries answer.
  constructor (client, { core = 'accept' }) {
    this.#client = client
    this.#acceptsCorePack = core === 'accept'
    this.#version = client.version
  }

  entry (registry, id) {
    return entryAt(this.#entries[registry], id, registry)
  }

  size (registry) {
    return this.#entries[registry].length
  }

  feature_flags ({ features }) {
    demand(features.map(bare).includes('vanilla'), 'the vanilla feature is off')
  }

  select_known_packs ({ packs }) {
    const known = packs.filter(({ namespace, id, version }) =>
      this.#acceptsCorePack && namespace === 'minecraft' && id === 'core' && version === this.#version.name)
    this.#hasCorePack = known.length > 0
    this.#client.send('select_known_packs', { packs: known })
  }

  registry_data ({ id, entries }) {
    const registry = bare(id)
    const pack = demand(this.#version.corePack[registry], `${registry} is not a synchronised registry`)
    const known = this.#entries[registry] ??= []
    for (const { key, value } of entries) {
      const name = bare(key)
      demand(!known.some(entry => entry.name === name), `${registry} has ${name} twice`)
      const body = value ?? (this.#hasCorePack && pack.get(name))
      known.push({ name, body: demand(body, `${registry} ${name} has no body, and is in no agreed pack`) })
    }
  }

  tags ({ tags }) {
    for (const { tagType, tags: members } of tags) {
      this.#tags[bare(tagType)] = new Map(members.map(({ tagName, entries }) => [bare(tagName), entries]))
    }
  }

  finish_configuration () {
    this.#checkEntries()
    this.#checkTagMembers()
    this.#checkNeededTags()
    this.#checkFluidTags()
    this.#checkTagsOfEntries()
    this.#client.send('finish_configuration')
    this.#client.state = 'play'
  }

  #names (registry) {
    return this.#version.ids[registry] ?? this.#entries[registry]?.map(({ name }) => name) ?? []
  }

  #checkEntries () {
    for (const [registry, pack] of Object.entries(this.#version.corePack)) {
      if (OPTIONAL.includes(registry)) continue
      const names = this.#names(registry)
      demand(names.length, `the registry ${registry} is missing`)
      for (const name of pack.keys()) {
        const needed = COMPLETE.includes(registry) || NEEDED_ENTRIES[registry] === name
        demand(!needed || names.includes(name), `${registry} lacks ${name}`)
      }
    }
  }

  #checkTagMembers () {
    for (const [registry, tags] of Object.entries(this.#tags)) {
      if (UNLISTED.includes(registry)) continue
      demand(this.#version.ids[registry] ?? this.#version.corePack[registry], `there are tags of ${registry}`)
      const names = this.#names(registry)
      for (const [tag, ids] of tags) ids.forEach(id => entryAt(names, id, `in the tag ${tag}, ${registry}`))
    }
  }

  #checkNeededTags () {
    for (const [, registry, tag, member] of neededTags(this.#version)) {
      const ids = demand(this.#tags[registry]?.get(tag), `the ${registry} tag ${tag} is missing`)
      demand(!member || ids.includes(this.#names(registry).indexOf(member)), `the tag ${tag} lacks ${member}`)
    }
  }

  // In vanilla, lava is in no tag but its own. In 26.4 it has the id that water had.
  #checkFluidTags () {
    for (const [tag, ids] of this.#tags.fluid) {
      for (const name of ids.map(id => this.#version.ids.fluid[id])) {
        demand(name.endsWith('lava') === (tag === 'lava'), `the fluid tag ${tag} has ${name}`)
      }
    }
  }

  // Loading an entry fails on a tag that was not sent: the core pack's own tags are not used.
  #checkTagsOfEntries () {
    for (const [registry, entries] of Object.entries(this.#entries)) {
      for (const { name, body } of entries) {
        const named = registry === 'sulfur_cube_archetype' ? [`${registry}/${name}`] : tagsNamedIn(body)
        for (const tag of named) {
          demand(Object.values(this.#tags).some(tags => tags.has(tag)), `${registry} ${name} needs the tag ${tag}`)
        }
      }
    }
  }
}

function tagsNamedIn (value) {
  if (typeof value === 'object') return Object.values(value).flatMap(tagsNamedIn)
  return typeof value === 'string' && value.startsWith('#minecraft:') ? [bare(value.slice(1))] : []
}

module.exports = { NEEDED_TAGS, Registries, neededTags, tagsNamedIn }
