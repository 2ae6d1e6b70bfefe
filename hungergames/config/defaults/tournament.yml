# Every key is optional, and the values here are the defaults. A tournament keeps the points that
# stood here at /hg tournament start, and gives the prizes that stand here at its end.

points:
  places: [10, 6, 5, 4, 3, 2, 1, 1] # for first, second and so on; all who share a place get its points
  kill: 1 # for each kill
  # For the first round, the second and so on, such as `[1, 1, 2]`. The last goes on for any later
  # rounds. Heats that share no player are one round.
  multipliers: []

teams: null # true ranks teams and false players; null ranks teams if `team_size` is above 1

prizes:
  champion: [hungergames.champion] # permissions for the champion
  champion_commands: [] # for the `prize_server` of server.yml, with `{name}` and `{uuid}`
