# What no report says of the mobs and particles that every release has.

mobs_left_out:
  - ender_dragon  # it flies by its phase, and is hit through its parts
  - shulker  # it snaps to a block, and does not turn
  # These tremble in the overworld unless a field says that they stay as they are.
  - hoglin
  - piglin
  - piglin_brute

mobs_changed:
  # With no field for its size, each is drawn at its smallest.
  magma_cube: {health: 1}
  slime: {health: 1}
  pufferfish: {width: 0.35, height: 0.35}
  # The game draws their health from 15 to 30 when they spawn.
  donkey: {health: 22}
  horse: {health: 22}
  llama: {health: 22}
  mule: {health: 22}
  trader_llama: {health: 22}

# In any release. From the game's ParticleTypes, as of 26.4's snapshot 9.
particles_with_options:
  [block, block_crumble, block_marker, bubble_column_up, current_down, dragon_breath, dust,
   dust_color_transition, dust_pillar, effect, entity_effect, falling_dust, flash, geyser,
   geyser_base, geyser_plume, geyser_poof, instant_effect, item, sculk_charge, shriek,
   tinted_leaves, trail, vibration]
