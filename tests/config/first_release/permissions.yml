# Who may do what, by name or UUID. /op on the console makes an admin too.
#
#   hungergames.admin    may start and end rounds, and use the other staff commands
#   hungergames.bypass   is left out of rounds, and may watch; admins play unless they have it too
#
# With online_mode off, these count only from the trusted_addresses of server.yml.

players:
  # Alice: [hungergames.admin]
  # Bob: [hungergames.admin, hungergames.bypass]
