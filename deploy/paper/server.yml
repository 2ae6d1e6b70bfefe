web:
  host: 0.0.0.0 # compose publishes it on the host's loopback only

backend:
  host: paper
  port: 25565
  center: [0, 64, 0] # choose dry, open land; `hungergames check` looks at it
