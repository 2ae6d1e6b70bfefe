# Rounds on a Paper server, which only the proxy can reach. See docs/hosting/reference/proxy.md. In this folder:
#   printf 'HG_RCON_PASSWORD=%s\nHG_BACKEND_SECRET=%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) > .env
#   echo EULA=true >> .env   # only if you accept https://aka.ms/MinecraftEULA
#   docker compose up -d --build

services:
  proxy:
    build: ../..
    restart: unless-stopped
    init: true
    stdin_open: true # the admin console
    stop_grace_period: 45s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      HG_RCON_PASSWORD: "${HG_RCON_PASSWORD:?set it in .env}"
      HG_BACKEND_SECRET: "${HG_BACKEND_SECRET:?set it in .env}"
      HG_DISCORD_WEBHOOK: "${HG_DISCORD_WEBHOOK:-}"
    ports:
      - "25565:25565"
      - "127.0.0.1:8080:8080"
    volumes:
      - ../../config:/config:ro
      - ./server.yml:/config/server.yml:ro
      - data:/data
    depends_on: [paper] # so that it stops first, and can give players their things back

  paper: # no ports: whoever reaches them is not checked with Mojang
    image: itzg/minecraft-server
    restart: unless-stopped
    stop_grace_period: 60s
    environment:
      EULA: "${EULA:?accept Mojang's EULA yourself, with EULA=true in .env}"
      TYPE: PAPER
      VERSION: "26.2"
      MEMORY: 4G
      ONLINE_MODE: "false"
      MAX_PLAYERS: "100"
      SPAWN_PROTECTION: "0"
      ENABLE_RCON: "true"
      BROADCAST_RCON_TO_OPS: "false"
      RCON_PASSWORD: "${HG_RCON_PASSWORD:?set it in .env}"
      PAPER_VELOCITY_SECRET: "${HG_BACKEND_SECRET:?set it in .env}"
      COPY_CONFIG_DEST: /data # the image copies /config there, but for files that are newer
    volumes:
      - ./files:/config:ro
      - paper:/data

volumes:
  data:
  paper:
