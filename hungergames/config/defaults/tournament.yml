# Every key is optional, and the values here are the defaults. A tournament keeps the points that
# stood here at /hg tournament start, and gives the prizes that stand here at its end.

points:
  places: [10, 6, 5, 4, 3, 2, 1, 1] # for first, second and so on
  kill: 1
  multipliers: [] # by round, such as [1, 1, 2]; the last goes on for any later rounds

teams: null # true ranks teams and false players; null ranks teams if team_size is above 1

prizes:
  champion: [hungergames.champion] # permissions
  champion_commands: [] # for the prize_server of server.yml, with {name} and {uuid}
