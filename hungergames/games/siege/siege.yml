# The siege, "Abandon all hope" (/siege start). Every key is optional, and the values here are the
# defaults. After /hg reload the next siege has the new numbers; a running one keeps its own.
# Distances are in blocks. A chance, from 0 to 1, is for each zombie that is killed or trapped.

survivors:
  count: 5 # how many there are at the start
  speed: 3.5 # in blocks a second

horde:
  first_after: 15s # the time before the first horde
  rest: 15s # between one day's end and the next horde
  size: 12 # on the first day
  growth: 1.3 # each day's horde is this many times the last
  from_city: 0.8 # the share that comes from the day's city; the rest come from other directions
  sets_out_over: 10s # from a horde's first zombie to its last
  at_once: 300 # more wait their turn, and a horde of up to N times this hits walls N times as hard
  next_level: 1.5 # how much larger hordes get once a certain swordswoman has come

zombies:
  speed: 2.0 # in blocks a second
  attack_interval: 1s # between bites, and between hits on a wall

wall:
  cost: 1 # materials, for one layer of one block
  hits: 10 # that a layer takes; the last turns red at half of them
  layers: 3 # the most that a wall can have

trap:
  cost: 15 # in materials
  holds: 4 # zombies a day

materials:
  start: 60 # the first stock
  chance: 0.5 # that a zombie drops some
  drop: 1-2 # how many it then drops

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

countdown: 0s # the wait before the start
rejoin_window: 60s # with no player left online, the siege stands still this long before it ends
results_time: 10s # from the loss until everyone is back in the lobby

prizes:
  participation: [] # permissions for everyone who takes part
  participation_commands: [] # commands for them, as in game.yml
