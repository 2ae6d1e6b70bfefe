# The supported releases, oldest first, and where their facts come from. See docs/development/tables.md.

sources:  # each is an option of the command
  pico: a checkout of Quozul/PicoLimbo
  pumpkin: a checkout of Pumpkin-MC/Pumpkin
  via: a checkout of ViaVersion/Mappings
  minecraft_data: npm's minecraft-data, unpacked
  sandstone: npm's sandstone, unpacked
  nucleation: the source distribution of PyPI's nucleation, unpacked

# Mojang's reports do not give these. They are read for the newest release only.
block_facts: "{minecraft_data}/minecraft-data/data/pc/26.1"
entities: "{pumpkin}/assets/entities.json"
effects: "{pumpkin}/assets/effect.json"
potions: "{pumpkin}/assets/potion.json"
brewing: "{pumpkin}/assets/potion_brewing.json"
dyes: "{pumpkin}/assets/dye_colors.json"

releases:
  - protocol: 774
    names: ["1.21.11"]
    files:
      generated: "{pico}/data/generated/V1_21_11"
      packets: "{pico}/data/generated/V1_21_9/reports/packets.json"  # unchanged since then
      blocks: "{via}/mappings/mapping-1.21.11.json"
      pack: "{pumpkin}/assets/datapacks/1_21_11/data/minecraft"
      login_packet: "{minecraft_data}/minecraft-data/data/pc/1.21.11/loginPacket.json"
    adds_synced_registries:
      [worldgen/biome, chat_type, trim_pattern, trim_material, wolf_variant, wolf_sound_variant,
       pig_variant, frog_variant, cat_variant, cow_variant, chicken_variant,
       zombie_nautilus_variant, painting_variant, dimension_type, damage_type, banner_pattern,
       enchantment, jukebox_song, instrument, test_environment, test_instance, dialog, timeline]
    entity_data_types:
      [byte, int, long, float, string, component, optional_component, item_stack, boolean,
       rotations, block_pos, optional_block_pos, direction, optional_living_entity_reference,
       block_state, optional_block_state, particle, particles, villager_data,
       optional_unsigned_int, pose, cat_variant, cow_variant, wolf_variant, wolf_sound_variant,
       frog_variant, pig_variant, chicken_variant, zombie_nautilus_variant, optional_global_pos,
       painting_variant, sniffer_state, armadillo_state, copper_golem_state,
       weathering_copper_state, vector3, quaternion, resolvable_profile, humanoid_arm]

  - protocol: 775
    names: ["26.1", "26.1.1", "26.1.2"]
    files:
      generated: "{pico}/data/generated/V26_1"
      blocks: "{via}/mappings/mapping-26.1.json"
      pack: "{pumpkin}/assets/datapacks/26_1/data/minecraft"
      backwards: "{via}/mappings/diff/mapping-26.1to1.21.11.json"
      login_packet: "{minecraft_data}/minecraft-data/data/pc/26.1/loginPacket.json"
    adds_synced_registries:
      [pig_sound_variant, cat_sound_variant, cow_sound_variant, chicken_sound_variant, world_clock]
    entity_data_types:
      [byte, int, long, float, string, component, optional_component, item_stack, boolean,
       rotations, block_pos, optional_block_pos, direction, optional_living_entity_reference,
       block_state, optional_block_state, particle, particles, villager_data,
       optional_unsigned_int, pose, cat_variant, cat_sound_variant, cow_variant,
       cow_sound_variant, wolf_variant, wolf_sound_variant, frog_variant, pig_variant,
       pig_sound_variant, chicken_variant, chicken_sound_variant, zombie_nautilus_variant,
       optional_global_pos, painting_variant, sniffer_state, armadillo_state, copper_golem_state,
       weathering_copper_state, vector3, quaternion, resolvable_profile, humanoid_arm]

  - protocol: 776
    names: ["26.2"]
    files:
      generated: "{pico}/data/generated/V26_2"
      blocks: "{via}/mappings/mapping-26.2.json"
      pack: "{pumpkin}/assets/datapacks/26_2/data/minecraft"
      components: "{pumpkin}/assets/items.json"
      fuels: "{pumpkin}/assets/fuels.json"
      backwards: "{via}/mappings/diff/mapping-26.2to26.1.json"
    adds_synced_registries: [sulfur_cube_archetype]
    bodies_like:  # minecraft-data has none yet, and 26.1's differ little
      worldgen/biome: {sulfur_caves: dripstone_caves}
      damage_type: {sulfur_cube_hot: hot_floor}
      jukebox_song: {bounce: cat}
    backwards:
      biomes: {sulfur_caves: dripstone_caves}

  - protocol: 777
    names: ["26.3"]
    derived: changes-26.3
    files:
      ids: "{via}/mappings/mapping-26.3.json"
      names: "{sandstone}/src/arguments/generated/_registry"
      block_states: "{nucleation}/rust/data/blockpedia/prismarinejs_blocks.json.gz"
      block_tags: "{nucleation}/rust/data/blockpedia/block_semantics.json.gz"
      backwards: "{via}/mappings/diff/mapping-26.3to26.2.json"
    adds_synced_registries:
      [decorated_pot_pattern, block_transformer, worldgen/block_state_provider]
    adds_entity_data_types: [dye_color]
    backwards:  # where ViaVersion gives none, or one of another shape
      biomes: {dappled_forest: birch_forest}
      blockstates: {poplar_wall_sign: birch_wall_sign, poplar_wood: birch_wood}
      items:
        poplar_wood: birch_wood
        abandoned_camp_map: map
        buried_ancient_city_map: map
        buried_mineshaft_map: map
        buried_treasure_map: map
        buried_trial_chambers_map: map
        desert_pyramid_map: map
        desert_village_map: map
        jungle_pyramid_map: map
        ocean_monument_map: map
        plains_village_map: map
        savanna_village_map: map
        snowy_village_map: map
        swamp_hut_map: map
        taiga_village_map: map
        warm_ocean_ruins_map: map
        woodland_mansion_map: map

  - protocol: 778
    names: ["26.4"]
    derived: changes-26.4
    adds_synced_registries: [dispense_behavior, block_sound_set]
    backwards:
      biomes: {ice_caves: frozen_peaks}
