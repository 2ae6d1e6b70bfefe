# The zombie event (/zombieevent). Every key is optional, and the values here are the defaults.
# After /hg reload the next event has the new numbers; a running one keeps its own.

map: null # null is the first of the maps in game.yml
arena_size: 96 # the border's width, in blocks; never more than in a Hunger Games round
build_time: 2m30s
attack_time: 2m30s
announce_every: 30s # the time left
reveal_for: 30s # builders glow for this long at the end, so that hiding does not win
results_time: 10s # then everyone is back in the lobby

build_points: 100 # for each builder

# Range is in blocks and damage in half hearts. A punch has a knockback of 0.4.
structures:
  turret: {cost: 10, range: 8, reload: 1s, damage: 1.5, knockback: 0.15}
  tank: {cost: 30, range: 13, reload: 2.5s, damage: 6, knockback: 0.6}
  cannon: {cost: 25, range: 20, reload: 5s, damage: 8, knockback: 1.1}

zombies:
  speed: 1.3 # times a builder's
  respawn_time: 3s
  protection: 2s # nothing harms a respawned zombie until this long after it leaves its spawn

# As in game.yml.
prizes:
  participation: []
  winner: []
  participation_commands: []
  winner_commands: []
