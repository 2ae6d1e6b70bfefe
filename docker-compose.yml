# The server and its MariaDB. See docs/hosting/docker.md. To start:
#   echo "HG_DATABASE_PASSWORD=$(openssl rand -hex 24)" > .env
#   docker compose up -d --build

services:
  server:
    build: . # the health check is in the Dockerfile
    restart: unless-stopped
    init: true
    stdin_open: true # the admin console
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      HG_DATABASE_URL: "mariadb://hungergames:${HG_DATABASE_PASSWORD:?set it in .env}@database/hungergames"
      HG_RCON_PASSWORD: "${HG_RCON_PASSWORD:-}"
      HG_DISCORD_WEBHOOK: "${HG_DISCORD_WEBHOOK:-}"
      HG_WEB_HOST: 0.0.0.0 # a published port cannot reach the container's loopback
    ports:
      - "25565:25565"
      - "127.0.0.1:8080:8080"
    volumes:
      - ./config:/config:ro
      - data:/data
    # Not until it is healthy: the game runs without it, and results wait in the journal.
    depends_on: [database]

  database:
    image: mariadb:10.11
    restart: unless-stopped
    environment:
      MARIADB_DATABASE: hungergames
      MARIADB_USER: hungergames
      MARIADB_PASSWORD: "${HG_DATABASE_PASSWORD:?set it in .env}"
      # Root works only inside this container. A random password would be printed in the log.
      MARIADB_ROOT_HOST: localhost
      MARIADB_ROOT_PASSWORD: "${HG_DATABASE_PASSWORD:?set it in .env}"
    volumes:
      - database:/var/lib/mysql
    healthcheck:
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]
      interval: 10s
      timeout: 5s
      start_period: 30s

volumes:
  data:
  database:
