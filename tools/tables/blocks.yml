# What neither Mojang's reports nor minecraft-data say about blocks. Keys are regular expressions
# for a whole name, and the first match wins.

# Blocks that are newer than minecraft-data: an older one, and what differs from it. Without `like`,
# it is the one that older clients see.
newer:
  '.*_poplar_leaves': {like: oak_leaves}
  '(.*)poplar(.*)': {like: '\1birch\2'}
  '.*_wool_(slab|stairs)': {like: 'oak_\1', hardness: 0.8, blast_resistance: 0.8}
  '.*_concrete_(slab|stairs)': {like: 'stone_\1', hardness: 1.8, blast_resistance: 1.8}
  red_shrub: {like: bush}
  straw_bed:
    like: yellow_bed
    facing_north:  # boxes in sixteenths, by the other properties that matter
      part=foot: [[0, 0, 0, 16, 4, 16]]
      part=head: [[0, 0, 0, 16, 4, 16], [0, 4, 0, 16, 5, 8]]
  shelf_mushroom:
    like: brown_mushroom
    facing_north:
      age=0: [[3, 9, 9, 13, 11, 16], [5, 8, 12, 11, 9, 16]]
      age=1: [[1, 8, 6, 15, 11, 16], [4, 6, 10, 12, 8, 16]]
  sulfur_spike: {like: pointed_dripstone}
  '.*(?:sulfur|cinnabar).*_(slab|stairs|wall)': {like: 'andesite_\1'}
  '.*(sulfur|cinnabar).*': {like: andesite}
  'snow_brick.*': {hardness: 0.6, blast_resistance: 0.6}
  '.*packed_ice.*|brittle_ice|icicle': {hardness: 0.5, blast_resistance: 0.5}
  '.*calcite.*': {hardness: 0.75, blast_resistance: 0.75}
  chiseled_soulshale: {hardness: 2.0, blast_resistance: 6.0, needs_tool: false}

# The client shifts these sideways by up to a quarter of a block, depending on where they stand.
# minecraft-data has the shift at the origin built in; the table has none.
centered: [bamboo, pointed_dripstone]

friction:
  '(packed_|frosted_|brittle_)?ice': 0.98
  blue_ice: 0.989
  slime_block: 0.8

# The item of a block whose name is not an item's.
placed_by:
  '(.*)wall_(torch|sign|hanging_sign|banner|head|skull|fan)': '\1\2'
  '.*_cauldron': cauldron
  big_dripleaf_stem: big_dripleaf
  beetroots: beetroot_seeds
  carrots: carrot
  cave_vines: glow_berries
  cocoa: cocoa_beans
  melon_stem: melon_seeds
  pitcher_crop: pitcher_pod
  potatoes: potato
  powder_snow: powder_snow_bucket
  pumpkin_stem: pumpkin_seeds
  redstone_wire: redstone
  sweet_berry_bush: sweet_berries
  torchflower_crop: torchflower_seeds
  tripwire: string
  wheat: wheat_seeds

# The block of an item that does not place the block of its own name. Keys are plain names.
places:
  beetroot_seeds: beetroots
  carrot: carrots
  cocoa_beans: cocoa
  glow_berries: cave_vines
  melon_seeds: melon_stem
  pitcher_pod: pitcher_crop
  potato: potatoes
  powder_snow_bucket: powder_snow
  pumpkin_seeds: pumpkin_stem
  redstone: redstone_wire
  string: tripwire
  sweet_berries: sweet_berry_bush
  torchflower_seeds: torchflower_crop
  wheat: null
  wheat_seeds: wheat

# Beds have one only up to 26.1, and those clients do not draw a bed without it.
block_entities:
  '(.*copper_)?chest': chest
  '.*_hanging_sign': hanging_sign
  '.*_(sign|banner|bed|shelf)': '\1'
  '(?!piston).*_(head|skull)': skull
  '.*(shulker_box|command_block|campfire|copper_golem_statue)': '\1'
  'bee_nest|beehive': beehive
  'suspicious_.*': brushable_block
  moving_piston: piston
  spawner: mob_spawner
  '((?:trapped|ender)_chest|(?:blast_)?furnace|smoker|barrel|hopper|dispenser|dropper|crafter)': '\1'
  '((?:calibrated_)?sculk_sensor|sculk_catalyst|sculk_shrieker|creaking_heart|potent_sulfur)': '\1'
  '(jukebox|brewing_stand|enchanting_table|beacon|conduit|lectern|bell|decorated_pot)': '\1'
  '(chiseled_bookshelf|daylight_detector|comparator|trial_spawner|vault)': '\1'
  '(end_portal|end_gateway|jigsaw|structure_block|test_block|test_instance_block)': '\1'
