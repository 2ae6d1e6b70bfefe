# The secret comes from PAPER_VELOCITY_SECRET.
proxies:
  velocity:
    enabled: true
    online-mode: true # as online_mode in our server.yml, or Paper refuses everyone's chat
