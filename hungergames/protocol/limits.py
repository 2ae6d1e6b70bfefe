"""What a peer may cost. docs/development/limits.md sets each beside a real client's needs."""

from hungergames.core.rate_limits import Rate

PROXY_HEADER_BYTES = 4 * 1024
LOGIN_PACKET_BYTES = 8 * 1024
PACKET_BYTES = 128 * 1024

# A client sends about 50 packets a second, and all of them at once after a spell of lag.
PACKETS_PER_SECOND = 500
PACKET_BURST = 5000
BYTES_COUNTED_AS_A_PACKET = 256
CONFIGURATION_PACKETS = 500
# Once a client's packets have taken this long in one tick, the rest wait for the next.
SECONDS_PER_TICK = 0.002

BACKLOG_BYTES = 4 * 1024 * 1024
RELAYED_PACKET_BYTES = 8 * 1024 * 1024  # from a back end, inflated

LOGIN_SECONDS = 30
CONFIGURATION_SECONDS = 180  # behind a proxy, where there may be a resource pack to fetch
SESSION_SERVER_SECONDS = 10
SESSION_SERVER_REPLY_BYTES = 32 * 1024
KEEP_ALIVE_INTERVAL_SECONDS = 5
KEEP_ALIVE_SECONDS = 30
LINGER_SECONDS = 2
EARLY_DROP_SECONDS = 10  # of play. A client that hangs up sooner may not have understood us

# server.yml says how many connections an address may have. Its rates follow from that number.
CONNECTS_FACTOR, CONNECTS_SECONDS = 4, 30
LOGINS_SECONDS = 120
UNVERIFIED_LOGIN_COST = 10
ACCOUNT_LOGINS = Rate(12, 60)
WAITING_CONNECTIONS = 1024
SESSION_SERVER_CALLS = 64
# With so many online, joins wait for the next tick once this tick's have met so many players.
JOINS_QUEUE_FROM, MEETINGS_PER_TICK = 100, 200

# Lines in the log about those who were turned away.
ADDRESS_LINES, ALL_LINES = Rate(20, 600), Rate(200, 600)
SUM_UP_SECONDS = 60
