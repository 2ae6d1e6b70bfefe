# How 26.3 differs from 26.2 and from ViaVersion's id lists, which are of 26.3-snapshot-9.

built_in:
  item:
    rename:
      jungle_explorer_map: jungle_pyramid_map
      ocean_explorer_map: ocean_monument_map
      swamp_explorer_map: swamp_hut_map
      trial_explorer_map: buried_trial_chambers_map
      woodland_explorer_map: woodland_mansion_map
  command_argument_type:
    insert: {55: context_float_provider, 56: context_int_provider}

packets:
  configuration:
    clientbound: {insert: {10: post_effects}}
  play:
    clientbound: {insert: {37: add_transient_block, 83: post_effects, 123: swing_animation}}
    serverbound: {remove: [swing], insert: {46: punch}}

synced:
  worldgen/biome: [dappled_forest]
  block_transformer: [axe, hoe, shovel]
  decorated_pot_pattern:
    [angler, archer, arms_up, blade, brewer, burn, danger, explorer, flow, friend, guster, heart,
     heartbreak, howl, miner, mourner, plenty, prize, scrape, sheaf, shelter, skull, snort]
  worldgen/block_state_provider:
    [cave_vines_body, cave_vines_head, flower_flower_forest, flower_meadow, flower_plain,
     mangrove_propagule, podzol_beneath_tree, soil_beneath_tree]

# Sandstone has no usable list of these.
unchecked: [command_argument_type, worldgen/block_state_provider]

# Below, keys and tag members are regular expressions for a whole name, and the first match wins.

# A new item has the components and the tags of this older one.
items_like:
  '.*_poplar_leaves': birch_leaves
  '(?:stripped_)?poplar_(log|wood)': null
  '(.*)poplar(.*)': '\1birch\2'
components:
  'straw_bed|.*_cushion': {max_stack_size: 16}
  '(stripped_)?poplar_(log|wood)': {fuel_ticks: 300}

drops_like:
  '.*_poplar_leaves': birch_leaves
  '(.*)poplar(?!_wall)(.*)': '\1birch\2'
  '.*_(?:wool|concrete)_(slab|stairs)': 'oak_\1'
  red_shrub: bush
  straw_bed: yellow_bed
drops_instead: {birch_sapling: poplar_sapling}
loot:
  shelf_mushroom:
    pools:
      - rolls: 1
        entries:
          - type: item
            name: shelf_mushroom
            modifier: {type: set_count, count: 2, condition: {type: match_block, state: {age: "1"}}}

# Recipes are copied with one word replaced.
recipes_like:
  '.*birch.*': {birch: [poplar]}
  'andesite_(slab|stairs)': {andesite: ['{color}_wool', '{color}_concrete']}
colors: [white, orange, magenta, light_blue, yellow, lime, pink, gray, light_gray, cyan, purple,
         blue, brown, green, red, black]

# Block tags are not here: they are read whole from Nucleation.
tags:
  item:
    brewing_fuel: null
    brewing_potion_inputs: ['(splash_|lingering_)?potion', glass_bottle]
    clonable_maps: ['.*_map']
    concrete_slabs: ['.*_concrete_slab']
    concrete_stairs: ['.*_concrete_stairs']
    cushions: ['.*_cushion']
    douses_campfires: ['#shovels']
    extendable_maps: [filled_map]
    furnace_fuel_bottom_takeable: [water_bucket, bucket]
    logs_that_burn: ['#poplar_logs']
    mushrooms: ['(brown|red|shelf)_mushroom']
    ores: ['.*_ore']
    poplar_logs: ['(stripped_)?poplar_(log|wood)']
    slabs: ['#concrete_slabs', '#wool_slabs']
    stairs: ['#concrete_stairs', '#wool_stairs']
    wool_slabs: ['.*_wool_slab']
    wool_stairs: ['.*_wool_stairs']
  fluid:
    axolotl_tries_to_find: ['#water']
    dolphin_tries_to_find: ['#water']
    entity_floatable: ['#water']
    frog_tries_to_find_land_near: [water]
  entity_type:
    boat: [poplar_boat]
    cannot_be_dismounted_by_item_usage: [interaction]
  potion:
    douses_fire: [water]
    extinguishes_entities: [water]
    hurts_water_sensitive_entities: [water]
    rehydrates_axolotls: [water]
  damage_type:
    bypasses_cooldown: []
    no_wolf_retaliation: [sulfur_cube_hot]
  worldgen/biome:
    is_forest: [dappled_forest]
    is_overworld: [dappled_forest]
    has_structure/abandoned_camp_bamboo_jungle: [bamboo_jungle]
    has_structure/abandoned_camp_birch_forest: [birch_forest]
    has_structure/abandoned_camp_cherry_grove: [cherry_grove]
    has_structure/abandoned_camp_dappled_forest: [dappled_forest]
    has_structure/abandoned_camp_flower_forest: [flower_forest]
    has_structure/abandoned_camp_forest: [forest]
    has_structure/abandoned_camp_meadow: [meadow]
    has_structure/abandoned_camp_old_growth_birch_forest: [old_growth_birch_forest]
    has_structure/abandoned_camp_old_growth_pine_taiga: [old_growth_pine_taiga]
    has_structure/abandoned_camp_old_growth_spruce_taiga: [old_growth_spruce_taiga]
    has_structure/abandoned_camp_pale_garden: [pale_garden]
    has_structure/abandoned_camp_savanna: [savanna]
    has_structure/abandoned_camp_snowy_taiga: [snowy_taiga]
    has_structure/abandoned_camp_sparse_jungle: [sparse_jungle]
    has_structure/abandoned_camp_swamp: [swamp]
    has_structure/abandoned_camp_taiga: [taiga]
    has_structure/abandoned_camp_windswept_forest: [windswept_forest]
    has_structure/abandoned_camp_wooded_badlands: [wooded_badlands]
