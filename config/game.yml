# How a round is played. Every key is optional, and the values here are the defaults.
# A time is a number of seconds, or 90s, 15m, 1h30m. /hg reload reads this file again.

# Any of `generated` (cliffs, caves and ruins), `flat` (level ground, chests at the centre) and your
# imported maps. Several take turns, unless players pick one with `/hg vote`.
maps: [generated]
# A 64-bit whole number fixes the terrain and the loot. With null, the terrain is new at each start
# of the server, and the loot in each round.
seed: null
# The look of `generated`: `forest`, `desert`, `snow`, `jungle` or `ruined_city`. With null, the seed chooses.
theme: null
min_players: 2 # the fewest that a round starts with
max_tributes: null # the most in one round, for those who came to the lobby first; null is everyone
max_arenas: 1 # rounds at once, of any game
lobby: null # an imported map to wait on, which is never played on; null is the built-in lobby
lobby_items: true # the hotbar's menus; with false, players open them with `/hg menu`
spectators: true # with false, latecomers and the dead stay in the lobby; staff can still watch
auto_start: false # starts a round by itself, `lobby_wait` after `min_players` are in its queue
# The games that start by themselves, the usual one first. Empty is Hunger Games with one arena, and
# every game with more.
queues: []
lobby_wait: 60s # the wait for more players; a full round waits 10 seconds at most
# `auto_start` leaves out whoever has done nothing for so long, or since their last round began.
# 0 leaves out nobody.
idle_after: 3m
team_size: 1 # 2 or more plays in teams, which players may pick in the lobby
countdown: 10s # how long players stand frozen on the circle
grace: 0s # no damage between players for this long after the release; shorter than `duration`
duration: 15m # from the release until the border is 1 block wide
spawn_radius: 16 # the starting circle's radius; it must fit in the border, and grows for a crowd
rejoin_window: 30s # the time that a dropped player has to come back; with 0, leaving is elimination
refills: [] # times after the release at which chests get loot again, such as `[5m, 10m]`
supply_drops: [] # times at which an announced chest lands inside the border
review_time: 60s # a ban or disqualification that would decide a round pauses it for so long
results_time: 10s # from the result until everyone is back in the lobby
combat: modern # `modern` has the attack cooldown; `classic` fights as 1.8 did

border:
  start_size: 256 # the width in blocks
  shrinks: true # false is the classic game: it stands still until a deathmatch at `duration`
  shrink_interval: 60s # the time from one step to the next; each is announced in chat
  damage: 1.0 # per second outside; 2 is one heart
  draw_after: 10s # the round is a draw this long after the border reaches 1 block

deathmatch:
  enabled: false # a last fight, when few remain or `duration` is up; `/hg deathmatch` works without it
  players: 3 # it is called when a death leaves this many players, or teams; 0 waits for `duration`
  warning: 15s # from the call until the living are moved there
  size: 40 # the border's width at its start; the ordinary border stops at that
  duration: 2m # until the border is 1 block wide

teaming:
  enabled: true # rivals who keep together without fighting, or gang up, are warned and then reported
  patience: 30s # how long they may team until the warning, and as long again until they glow
  glow: 30s # how long they glow

blocks:
  # What players may break: `all`, `none`, or a list of blocks and of tags in quotes, such as
  # `["#leaves", short_grass, cobweb, cake]`.
  break: all
  # What they may place, in the same way. Buckets place `water` and `lava`, and flint and steel `fire`.
  place: all
  max_height: null # how many blocks above the ground they may build

prizes:
  participation: [hungergames.participant] # permissions for everyone who plays
  winner: [hungergames.winner] # permissions for the winner
  # Commands that the `prize_server` of server.yml runs for everyone who plays. Each is one line of
  # at most 1,000 bytes, and may use `{name}` and `{uuid}`.
  participation_commands: []
  # The same for the winner, such as `["lp user {uuid} permission set hungergames.winner true"]`.
  winner_commands: []
