# Who may do what, by name or UUID. /op on the console makes an admin too.
#
#   hungergames.admin          may start and end rounds, and use the other staff commands
#   hungergames.command.NAME   may use one staff command, such as mute, or start for /hg start
#   group.NAME                 has all that the group has; a group may name another
#   hungergames.bypass         is left out of rounds, and may watch; staff play unless they have it
#
# With online_mode off, these count only from the trusted_addresses of server.yml.

groups:
  # moderator:
  #   prefix: "&9[Mod] "
  #   permissions: [hungergames.command.mute, hungergames.command.kick, hungergames.command.reports]
  # referee:
  #   prefix: "&6[Ref] "
  #   permissions: [group.moderator, hungergames.command.pause, hungergames.command.resume]

players:
  # Alice: [hungergames.admin]
  # Bob: [hungergames.admin, hungergames.bypass]
  # Carol: [group.moderator]
