# The server's addresses and accounts. Every key is optional, and the values here are the defaults.
# `hungergames check` finds mistakes. docs/configuration.md describes every key.

name: main # stored with each round, to tell servers that share a database apart
host: 0.0.0.0 # the address to listen on; 0.0.0.0 is every IPv4 address of this machine
port: 25565
max_players: 100
view_distance: 8 # in chunks, 2 to 32

# The text in the server list. For a picture, put a 64x64 server-icon.png beside this file.
motd: "&6&lHunger Games"

# true checks each player's account with Mojang. With false, anyone can join under any name...
online_mode: true
# ...so a name's permissions then count only from these, such as [127.0.0.1, 192.168.1.0/24].
trusted_addresses: []
session_server: https://sessionserver.mojang.com

# What one address may cost; see docs/limits.md. A school of 200 behind one address fits.
limits:
  connections_per_address: 256
  exempt: [] # free of those limits, such as a tunnel that all players come through: [127.0.0.1]

# Behind a Velocity proxy, which then checks the accounts. See docs/fleets.md.
forwarding:
  mode: none # or velocity, which refuses direct connections
  secret_file: null # Velocity's forwarding.secret; a relative path starts in this folder
  hub: null # a server of velocity.toml that everyone goes back to after a game
# Load balancers that send the PROXY protocol's header, such as [10.0.0.5].
proxy_protocol: []
# How long a running game may go on after SIGTERM. Docker or systemd must wait 30s longer than this.
shutdown_wait: 0s

# null keeps results in SQLite, in the data folder. For MariaDB, give
# mysql+pymysql://USER:PASSWORD@HOST/DATABASE. The environment variable HG_DATABASE_URL wins over
# this key, and keeps the password out of this file.
database: null

# A read-only site with the live round and the leaderboard.
web:
  enabled: true
  host: 127.0.0.1 # 0.0.0.0 opens it to other machines
  port: 8080

# The Minecraft server that runs the prize commands of game.yml, over RCON. For example:
# prize_server:
#   host: 127.0.0.1
#   rcon_port: 25575
#   rcon_password: "..." # or leave it out, and set HG_RCON_PASSWORD
prize_server: null

# Posts each round's result to a Discord channel: https://discord.com/api/webhooks/ID/TOKEN. Anyone
# who has the URL can post there, so prefer the environment variable HG_DISCORD_WEBHOOK, which wins.
discord_webhook: null

# null plays in the built-in world. To run rounds on your own vanilla or Paper server instead, with
# players joining through this one, read docs/proxy.md first. For example:
# backend:
#   host: 127.0.0.1
#   port: 25566
#   rcon_port: 25575
#   rcon_password: "..." # or leave it out, and set HG_RCON_PASSWORD
#   center: [0, 64, 0] # the middle of the arena, where players may dig and burn
#   dimension: overworld
backend: null
