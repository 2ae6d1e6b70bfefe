# How a round is played. Every key is optional, and the values here are the defaults.
# A time is a number of seconds, or 90s, 15m, 1h30m. /hg reload reads this file again.

# generated (cliffs, caves and ruins), flat (level ground, chests at the centre), or imported maps.
# Several take turns, unless players pick one with /hg vote.
maps: [generated]
seed: null # a whole number fixes terrain and loot; null: new terrain at each start, new loot each round
theme: null # of generated: forest, desert, snow, jungle or ruined_city; null leaves it to the seed
min_players: 2
max_tributes: null # in one round; null is everyone
max_arenas: 1 # rounds at once, of any game
lobby: null # an imported map to wait on; null is the built-in one
lobby_items: true # the hotbar's menus; false leaves the lobby's inventories free
spectators: true # false keeps latecomers and the dead in the lobby
auto_start: false # true starts a round by itself, lobby_wait after min_players are online
queues: [] # the games that start so; [] is Hunger Games with one arena, and all games with more
lobby_wait: 60s
idle_after: 3m # auto_start leaves out whoever has done nothing for so long; 0 leaves out nobody
team_size: 1 # 2 or more plays in teams, which players may pick with /hg team
countdown: 10s # players stand frozen on the circle
grace: 0s # no damage between players for this long after the release
duration: 15m # from the release until the border is 1 block wide
spawn_radius: 16 # in blocks; grows when the players would not fit
rejoin_window: 30s # a dropped player's body stays, and can be killed; 0 makes leaving elimination
refills: [] # times after the release, such as [5m, 10m]
supply_drops: [] # times at which an announced chest lands inside the border
review_time: 60s # a ban or disqualification that would decide a round pauses it for so long
results_time: 10s # then everyone is back in the lobby
combat: modern # modern has the attack cooldown; classic fights as 1.8 did

border:
  start_size: 256 # the width in blocks, 8 to 1024
  shrinks: true # false is the classic game: it stands still until a deathmatch at `duration`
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
  max_height: null # such as 12: towers end so many blocks above the ground

prizes:
  # Permissions, kept in the database.
  participation: [hungergames.participant]
  winner: [hungergames.winner]
  # Commands for the prize_server of server.yml, with {name} and {uuid}, such as
  #   winner_commands: ["lp user {uuid} permission set hungergames.winner true"]
  participation_commands: []
  winner_commands: []
