apiVersion: v1
kind: ConfigMap
metadata:
  name: hungergames
data:
  server.yml: |
    name: fleet # the same for all, so that any of them sends a finished server's prize commands
    max_players: 50
    shutdown_wait: 20m
    forwarding:
      mode: velocity
      secret_file: /secret/forwarding.secret
      hub: lobby
    web:
      port: 8081 # Agones's sidecar has 8080
    replays:
      max_megabytes: 0 # a pod ends with its game, so nobody could watch them
  game.yml: |
    auto_start: true
