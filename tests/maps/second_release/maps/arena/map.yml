# Settings of the map arena. A position is [x, y, z] in the coordinates of the world that it came
# from: where a player's feet are, as F3 shows them. `hungergames map info arena` checks this file.

# What players read in place of arena, and the most who play on it at once.
# display_name: The Old Town
# max_tributes: 24

# The middle of the starting circle and of the border. Guessed (sure: a ring of chests).
center: [0, 4, 0]

# The border's width at the start. Remove it to use border.start_size from game.yml.
# Guessed (likely: where the ground ends).
border_size: 30

# Where players start. Any more players stand between them. With none, all start on a circle.
# Guessed (unsure: two pads).
pedestals:
  - [8, 4, 0]
  - [-8, 4, 0]

# Where players wait for the round, instead of in the built-in lobby.
# lobby: [0, 4, 0]

# The time stands still at day, noon, sunset, night, midnight, sunrise, or 0 to 23999 as in /time.
# time: noon

# clear, rain or thunder.
# weather: clear

# true: no shadows, so that caves and rooms are as bright as the open air.
# full_bright: true

# true: chests and barrels keep the items that they were saved with, instead of getting loot.

keep_contents: true
display_name: The Yard
max_tributes: 12
time: night
weather: rain
full_bright: true
