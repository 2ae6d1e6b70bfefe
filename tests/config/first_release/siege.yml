# The siege, "Abandon all hope" (/siege start). Every key is optional, and the values here are the
# defaults. After /hg reload the next siege has the new numbers; a running one keeps its own.
# Distances are in blocks, speeds in blocks a second. A chance, from 0 to 1, is for each zombie.

survivors:
  count: 5 # 1 to 8
  speed: 3.5

horde:
  first_after: 15s # at most 20s
  rest: 15s # between one day's end and the next horde
  size: 12 # on the first day
  growth: 1.3 # each day's horde is this many times the last
  from_city: 0.8 # the share that comes from the day's city; the rest come from other directions
  sets_out_over: 10s
  at_once: 300 # more wait their turn, and a horde of N times this hits walls N times as hard
  next_level: 1.5 # how much larger hordes get once a certain swordswoman has come

zombies:
  speed: 2.0
  attack_interval: 1s # between bites, and between hits on a wall

wall:
  cost: 1 # materials, for one layer of one block
  hits: 10 # that a layer takes; the last turns red at half of them
  layers: 3

trap:
  cost: 15
  holds: 4 # zombies a day

materials:
  start: 60
  chance: 0.5
  drop: 1-2

# `start` is how many the survivors begin with, and `chance` that of a zombie dropping one.
firearms:
  pistol: {reach: 12, reload: 2.5s, start: 2, chance: 0.03, bullets: 20, bullet_chance: 0.1, bullet_drop: 1-3}
  rifle: {reach: 24, reload: 3s, start: 0, chance: 0.02, bullets: 0, bullet_chance: 0.08, bullet_drop: 1-3}
  machine_gun: {reach: 10, reload: 0.4s, start: 0, chance: 0.01, bullets: 0, bullet_chance: 0.03, bullet_drop: 4-10}

melee:
  knife: {reach: 2, reload: 3s} # there is always one for everybody
  axe: {reach: 2.5, reload: 1.5s, start: 0, chance: 0.03}
  spear: {reach: 3.5, reload: 2s, start: 1, chance: 0.03}
  katana: {reach: 3.5, reload: 0.5s, start: 0, chance: 0}

rejoin_window: 60s # with no player left online, the siege stands still this long before it ends
results_time: 10s # then everyone is back in the lobby

# For everyone who takes part, as in game.yml.
prizes:
  participation: []
  participation_commands: []
