# How a round is played. Every key is optional, and the values here are the defaults.
# A time is a number of seconds, or 90s, 15m, 1h30m. /hg reload reads this file again.

# generated (hills, woods and ruins), flat (level ground, chests at the centre), or imported maps.
# Several take turns, unless players pick one with /hg vote.
maps: [generated]
seed: null # a whole number fixes terrain and loot; null: new terrain at each start, new loot each round
min_players: 2
auto_start: false # true starts a round by itself, lobby_wait after min_players are online
lobby_wait: 60s
team_size: 1 # 2 or more plays in teams, which players may pick with /hg team
countdown: 10s # players stand frozen on the circle
grace: 0s # no damage between players for this long after the release
duration: 15m # from the release until the border is 1 block wide
spawn_radius: 16 # in blocks; grows when the players would not fit
rejoin_window: 30s # a dropped player's body stays, and can be killed; 0 makes leaving elimination
refills: [] # times after the release, such as [5m, 10m]
supply_drops: [] # times at which an announced chest lands inside the border
results_time: 10s # then everyone is back in the lobby
combat: modern # modern has the attack cooldown; classic fights as 1.8 did

border:
  start_size: 256 # the width in blocks, 8 to 1024
  shrink_interval: 60s # each step is announced in chat, then the border glides to its next size
  damage: 1.0 # per second outside; 2 is one heart
  draw_after: 10s # how long the last players may share the final block

# A last fight at the centre, when few remain or `duration` is up. The border then stops at `size`
# until the deathmatch, which closes it. /hg deathmatch works even when this is not enabled.
deathmatch:
  enabled: false
  players: 3 # starts when this many players, or teams, remain; 0 waits for `duration`
  warning: 15s
  size: 40
  duration: 2m

# Players who keep together without fighting, or gang up, are warned, then glow and are reported.
teaming:
  enabled: true
  patience: 30s # of plain teaming until the warning, and as much again until they glow
  glow: 30s

# What players may break and place: all, none, or a list of blocks and "#tags" (in quotes), such as
#   break: ["#leaves", short_grass, cobweb, cake]
blocks:
  break: all
  place: all

prizes:
  # Permissions, kept in the database.
  participation: [hungergames.participant]
  winner: [hungergames.winner]
  # Commands for the prize_server of server.yml, with {name} and {uuid}, such as
  #   winner_commands: ["lp user {uuid} permission set hungergames.winner true"]
  participation_commands: []
  winner_commands: []
