# How 26.4 differs from 26.3, as of its second pre-release. docs/development/tables.md has the sources.

built_in:
  block:
    after:
      snow_block: [snow_bricks, snow_brick_slab, snow_brick_stairs, snow_brick_wall]
      packed_ice: &packed_ice
        [packed_ice_bricks, packed_ice_brick_slab, packed_ice_brick_stairs, packed_ice_brick_wall,
         chiseled_packed_ice]
      calcite: &calcite
        [calcite_pillar, calcite_slab, calcite_stairs, calcite_wall, polished_calcite,
         polished_calcite_slab, polished_calcite_stairs, polished_calcite_wall,
         polished_calcite_bricks, polished_calcite_brick_slab, polished_calcite_brick_stairs,
         polished_calcite_brick_wall]
      sculk_shrieker: [chiseled_soulshale]
      frosted_ice: [brittle_ice]
      amethyst_block: [ice_crystal]
      dripstone_block: [icicle]
  item:
    after:
      snow_block: [snow_bricks, snow_brick_stairs, snow_brick_slab, snow_brick_wall]
      packed_ice: *packed_ice
      calcite: *calcite
      sculk_shrieker: [chiseled_soulshale]
      blue_ice: [brittle_ice]
      snowball: [ice_ball]
      drowned_spawn_egg: [frostbite_spawn_egg]
      music_disc_far: [music_disc_flurry]
      amethyst_cluster: [ice_crystal, icicle]
  entity_type:
    after: {frog: [frostbite], husk: [ice_ball]}
  particle_type:
    remove: [item_snowball]
    after: {explosion: [freezing]}
  menu:
    after: {crafter_3x3: [jukebox]}
  data_component_type:
    after: {villager_food: [dispense_behavior]}
  fluid:
    remove: [flowing_water, flowing_lava]
  command_argument_type:
    rename:
      brigadier:bool: bool
      brigadier:double: double
      brigadier:float: float
      brigadier:integer: integer
      brigadier:long: long
      brigadier:string: word
    remove: [resource_key, resource_or_tag_key]
    after: {word: [greedy_string, quoted_string, pattern]}
    sort: true
  # Sounds were renumbered, so they are sent by name. The effect and the two potions of freezing
  # come last in their registries, and are left out because nothing here gives them.

packets:
  login:
    clientbound:
      rename: {hello: key, login_compression: setup_compression}
      insert: {6: apply_options}
    serverbound: {insert: {5: options_applied}}
  configuration:
    clientbound: {insert: {21: commands}}
  play:
    clientbound: {insert: {2: add_entity_motion}}

synced:
  worldgen/biome: [ice_caves]
  jukebox_song: [flurry]
  block_transformer: [honeycomb]
  sulfur_cube_archetype: [cold]
  dispense_behavior:
    [armor_stand, boat, bone_meal, brush, carved_pumpkin, chest, default, default_projectile,
     dropper, empty_bucket, equipment, filled_bucket, fire_charge, firework_rocket,
     flint_and_steel, glass_bottle, glowstone, honeycomb, minecart, potion, shears, shulker_box,
     spawn_egg, thrown_potion, tnt, wind_charge, wither_skeleton_skull]
  block_sound_set:
    [amethyst_block, amethyst_cluster, ancient_debris, anvil, azalea, azalea_leaves, bamboo,
     bamboo_sapling, bamboo_wood, bamboo_wood_hanging_sign, basalt, big_dripleaf, blue_ice,
     bone_block, brittle_ice, cactus_flower, calcite, candle, cave_vines, chain, cherry_leaves,
     cherry_sapling, cherry_wood, cherry_wood_hanging_sign, chiseled_bookshelf, chiseled_soulshale,
     cinnabar, cobweb, copper, copper_bulb, copper_golem_statue, copper_grate, coral_block,
     creaking_heart, crop, decorated_pot, decorated_pot_cracked, deepslate, deepslate_bricks,
     deepslate_tiles, dried_ghast, dripstone_block, fire, flowering_azalea, froglight, frogspawn,
     frosted_ice, fungus, gilded_blackstone, glass, glow_lichen, grass, gravel, hanging_roots,
     hanging_sign, hard_crop, heavy_core, honey_block, ice, ice_crystal, icicle, iron, ladder,
     lantern, large_amethyst_bud, leaf_litter, lily_pad, lodestone, mangrove_roots,
     medium_amethyst_bud, metal, moss, moss_carpet, mud, mud_bricks, muddy_mangrove_roots,
     nether_bricks, nether_gold_ore, nether_ore, nether_sprouts, nether_wart, nether_wood,
     nether_wood_hanging_sign, netherite_block, netherrack, nylium, packed_ice, packed_mud,
     pink_petals, pointed_dripstone, polished_deepslate, polished_tuff, poplar_leaves,
     potent_sulfur, powder_snow, red_shrub, resin, resin_bricks, rooted_dirt, roots, sand,
     scaffolding, sculk, sculk_catalyst, sculk_sensor, sculk_shrieker, sculk_vein, shelf,
     shelf_mushroom, shroomlight, slime_block, small_amethyst_bud, small_dripleaf, snow, soul_sand,
     soul_soil, spawner, sponge, spore_blossom, stem, stone, straw_bed, sulfur, sulfur_spike,
     suspicious_gravel, suspicious_sand, sweet_berry_bush, trial_spawner, tuff, tuff_bricks, vault,
     vine, wart_block, weeping_vines, wet_grass, wet_sponge, wood, wool]

# Below, keys and tag members are regular expressions for a whole name, and the first match wins.

# A new block or item has the states, tags, drops and components of this older one, and older
# clients see that one in its place.
like:
  snow_bricks|polished_calcite_bricks: quartz_bricks
  '(?:snow|polished_calcite)_brick_(slab|stairs)': 'quartz_\1'
  '(?:snow|.*calcite).*_wall': diorite_wall
  packed_ice_bricks|chiseled_packed_ice: prismarine_bricks
  'packed_ice_brick_(slab|stairs)': 'prismarine_brick_\1'
  packed_ice_brick_wall: prismarine_wall
  calcite_pillar: quartz_pillar
  '(.*)calcite(.*)': '\1diorite\2'
  chiseled_soulshale: chiseled_deepslate
  brittle_ice: frosted_ice
  ice_crystal: amethyst_cluster
  icicle: pointed_dripstone
  ice_ball: snowball
  frostbite_spawn_egg: drowned_spawn_egg
  music_disc_flurry: music_disc_far
items_like: {brittle_ice: ice}
drops_like: {brittle_ice|ice_crystal: glass}

# Properties that are true or false, and false by default.
new_flags:
  jukebox: [playlist_mode]
  icicle: [attached]

recipes_like:
  '(polished_)?andesite_(slab|stairs|wall)': {andesite: [calcite]}
  'stone_brick_(slab|stairs|wall)': {stone: [snow, packed_ice, polished_calcite]}

# Tags that 26.4 renamed are still sent under their old names too, which does no harm.
tags:
  fluid:
    swimmable: [water]
  block:
    face_occluding_ice_blocks: ['(brittle_|frosted_)?ice']
    ice_cave_ore_replaceables: []
    ice_crevasse_replaceables: []
    jukebox_containers: ['(trapped_|.*copper_)?chest']
    large_icicle_replaceable: []
    melts_icicle_above: [magma_block]
    mineable/pickaxe: [brittle_ice]
    pathfinding/avoid_in_air: []
    pathfinding/damage_cautious: []
    pathfinding/damaging: []
    pathfinding/drop_down: []
    pathfinding/leaves: []
    pathfinding/open: []
    pathfinding/powder_snow: []
    pathfinding/rails: []
    pathfinding/sticky: []
    triggers_ambient_ice_block_sounds: [ice]
    triggers_ambient_ice_crystal_sounds: [packed_ice]
    wall_side_shape_override: [honey_block]
  item:
    frostbite_preferred_weapons: []
    jukebox_containers: ['(trapped_|.*copper_)?chest']
    knocks_back_players_even_with_zero_damage: [snowball]
    sheep_wool_dyes: ['#dyes']
    sulfur_cube_archetype/cold: [blue_ice]
  entity_type:
    does_not_break_brittle_ice: [frostbite, stray]
    immune_to_freezing: ['#freeze_immune_entity_types']
    immune_to_poison: ['#ignores_poison_and_regen', '(zombie_)?nautilus', '(cave_)?spider']
    immune_to_regeneration: ['#ignores_poison_and_regen']
    immune_to_weakness: [parched]
    immune_to_wither: ['wither(_skeleton)?']
  damage_type:
    cannot_hurt_perching_ender_dragon: []
    no_hurt_sound: []
  worldgen/biome:
    generated_in_below_zero_retrogen: []
    is_cave: ['.*_caves']
    is_overworld: [ice_caves]
    spawns_cold_variants_underground: [ice_caves]
  block_sound_set:
    sounds_wooden: ['(nether_|cherry_|bamboo_)?wood', stem]

# Ids read from the game's own lists. The generator stops if the edits above give others.
expect:
  count: {block: 1311, state: 37840, item: 1686, entity_type: 163, particle_type: 128,
          data_component_type: 123, command_argument_type: 63, block_sound_set: 138,
          dispense_behavior: 27}
  state:  # each block's first
    {snow_bricks: 8599, jukebox: 9044, packed_ice_bricks: 15175, brittle_ice: 17651,
     ice_crystal: 27589, calcite_pillar: 31359, chiseled_soulshale: 33215, icicle: 35643,
     firefly_bush: 37839}
  item: {chainmail_helmet: 1099, bucket: 1151, ice_ball: 1156, green_cushion: 1207}
  particle_type: {freezing: 31, item_cobweb: 64, sweep_attack: 77, sulfur_cube_goo: 127}
  command_argument_type: {bool: 4, greedy_string: 20, long: 29, quoted_string: 42, word: 62}
  data_component_type: {dispense_behavior: 45}
  menu: {jukebox: 8}
  fluid: {water: 1, lava: 2}
