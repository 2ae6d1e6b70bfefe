# The settings of plugins/NAME.py. Every key is optional. /hg reload reads this file again.

# duration: 1m
# radius: 12

# Every game has these, which mean what they do in game.yml.
# countdown: 10s
# rejoin_window: 30s
# results_time: 10s
# prizes:
#   winner_commands: ["eco give {name} 100"]
