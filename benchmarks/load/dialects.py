"""The packet ids of the versions that the generator speaks, by Mojang's names."""

from functools import cache

from hungergames.protocol.tables import RELEASES, tables
from hungergames.protocol.wire import varint

PROTOCOLS = (774, 775, 776, 777)  # fixed, so that runs of different releases can be compared
SQUID_PROTOCOL = 769  # 1.21.4, the newest that flying-squid serves
_SQUID_PLAY = {
    "serverbound": {
        "accept_teleportation": 0,
        "chunk_batch_received": 9,
        "client_tick_end": 11,
        "keep_alive": 26,
        "move_player_pos_rot": 29,
        "move_player_rot": 30,
        "player_command": 40,
        "player_input": 41,
        "player_loaded": 42,
    },
    "clientbound": {
        "chunk_batch_finished": 12,
        "disconnect": 29,
        "entity_position_sync": 32,
        "keep_alive": 39,
        "level_chunk_with_light": 40,
        "login": 44,
        "move_entity_pos": 47,
        "move_entity_pos_rot": 48,
        "player_position": 66,
        "teleport_entity": 119,
    },
}


class Dialect:
    def __init__(self, protocol):
        self.protocol = protocol
        is_squid = protocol == SQUID_PROTOCOL  # the ids before play have not changed since
        known = tables(min(RELEASES) if is_squid else protocol)
        self._packets = known.packets | ({"play": _SQUID_PLAY} if is_squid else {})
        self.names = {
            state: {id: name for name, id in directions.get("clientbound", {}).items()}
            for state, directions in self._packets.items()
        }
        self.arrow = known.id("entity_type", "arrow")
        self.start_sprinting = 3 if is_squid else 1
        self.release_use = 6 if protocol >= 777 else 5
        self.accepts_with_position = protocol >= 777

    def has(self, name):
        return name in self._packets["play"]["serverbound"]

    def ids(self, *names):
        """Of those that it has of these packets from the server, in play."""
        return bytes(id for id, name in self.names["play"].items() if name in names)

    def packet(self, state, name, *fields):
        return varint(self._packets[state]["serverbound"][name]) + b"".join(fields)


@cache
def dialect(protocol):
    return Dialect(protocol)
