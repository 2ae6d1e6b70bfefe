# The server's addresses and accounts. Every key is optional, and the values here are the defaults.
# `hungergames check` finds mistakes. docs/hosting/reference/settings.md has each key's range.

name: main # stored with each round, to tell servers that share a database apart; up to 64 characters
host: 0.0.0.0 # the address to listen on; 0.0.0.0 is every IPv4 address of this machine
port: 25565 # the port that players join; 0 takes any free one
public_address: null # what players type to join, such as `play.example.org`; the site shows it
max_players: 100 # the most who can be online; admins get in beyond it
view_distance: 8 # how far players see, in chunks

# The text in the server list, up to 500 characters. `\n` in double quotes starts its second line.
# For a picture, put a 64x64 server-icon.png in the config folder.
motd: "&6&lHunger Games"

# Checks each player's account with Mojang. With false, anyone can join under any name.
online_mode: true
# With `online_mode` off, permissions count only from these, such as `[127.0.0.1, 192.168.1.0/24]`.
trusted_addresses: []
session_server: https://sessionserver.mojang.com # where accounts are checked

# Limits for each visitor's address. A school of 200 fits. See docs/hosting/reference/limits.md.
limits:
  connections_per_address: 256 # at once; an address's other limits grow with it
  exempt: [] # addresses or networks that are free of them, such as a tunnel that all players come through

# For a proxy in front, which then checks the accounts.
# See docs/hosting/reference/fleets.md and docs/hosting/old-clients.md.
forwarding:
  mode: none # or `velocity` or `bungeeguard`, which refuse direct connections
  secret_file: null # holds Velocity's secret or BungeeGuard's token; a path starts in the config folder
  hub: null # a server of velocity.toml that everyone goes back to after a game
# Addresses or networks of load balancers that send the PROXY protocol's header, such as `[10.0.0.5]`.
proxy_protocol: []
# How long a running game may go on after SIGTERM. Docker or systemd must wait 30s longer than this.
shutdown_wait: 0s

# Where results go. null is SQLite, in the data folder. MariaDB is `mariadb://USER:PASSWORD@HOST/DATABASE`.
# The environment variable HG_DATABASE_URL wins over this key, and keeps the password out of the file.
database: null

web:
  enabled: true # a read-only site with the live rounds, the results and their replays
  host: 127.0.0.1 # 0.0.0.0 opens it to other machines; the environment variable HG_WEB_HOST wins
  port: 8080 # must differ from the game's; 0 takes any free one
  # The site's address for links in chat, such as `https://games.example.com`. With null, players
  # who can reach `web.host` get a link to that.
  url: null

replays:
  max_megabytes: 1000 # of all replays together; the oldest are deleted first, and 0 records none

# The Minecraft server that runs prize commands, over RCON. See docs/hosting/prizes.md. For example:
# prize_server:
#   host: 127.0.0.1
#   rcon_port: 25575
#   rcon_password: "..." # or leave it out, and set HG_RCON_PASSWORD
# To use the example, remove the "# " before each of its lines, and delete the line below.
prize_server: null

# Posts each round's result to a Discord channel: `https://discord.com/api/webhooks/ID/TOKEN`. Anyone
# who has the URL can post there, so prefer the environment variable HG_DISCORD_WEBHOOK, which wins.
discord_webhook: null

# Runs rounds on your own vanilla or Paper server, with players joining through this one. null plays
# in the built-in world. Read docs/hosting/reference/proxy.md first. For example:
# backend:
#   host: 127.0.0.1
#   port: 25566
#   rcon_port: 25575
#   rcon_password: "..." # or leave it out, and set HG_RCON_PASSWORD
#   center: [0, 64, 0] # the middle of the arena; it has no default
#   disposable: false # true lets tributes dig, build and burn, in a world that you roll back
#   dimension: overworld
# To use the example, remove the "# " before each of its lines, and delete the line below.
backend: null
