"""The packet ids of the versions that the generator speaks, by Mojang's names."""

import re
from functools import cache

from hungergames.protocol.tables import RELEASES, tables
from hungergames.protocol.wire import varint

PROTOCOLS = (774, 775, 776, 777)  # fixed, so that runs of different releases can be compared
SQUID_PROTOCOL = 769  # 1.21.4, the newest that flying-squid serves
_SQUID_PLAY = {
    "serverbound": {
        "accept_teleportation": 0,
        "client_tick_end": 11,
        "keep_alive": 26,
        "move_player_pos_rot": 29,
        "move_player_rot": 30,
        "player_loaded": 42,
    },
    "clientbound": {
        "disconnect": 29,
        "keep_alive": 39,
        "level_chunk_with_light": 40,
        "login": 44,
        "move_entity_pos": 47,
        "move_entity_pos_rot": 48,
        "player_position": 66,
    },
}


class Dialect:
    def __init__(self, protocol):
        self.protocol = protocol
        if protocol == SQUID_PROTOCOL:  # the ids before play have not changed since
            self._packets = {**tables(min(RELEASES)).packets, "play": _SQUID_PLAY}
        else:
            self._packets = tables(protocol).packets
        self.names = {
            state: {id: name for name, id in directions.get("clientbound", {}).items()}
            for state, directions in self._packets.items()
        }

    def has(self, name):
        return name in self._packets["play"]["serverbound"]

    def packet(self, state, name, *fields):
        return varint(self._packets[state]["serverbound"][name]) + b"".join(fields)


@cache
def dialect(protocol):
    return Dialect(protocol)


@cache
def skipper(protocol, wanted):
    """Matches a run of short frames that hold no wanted packet.

    A crowd is sent a million packets a second, which a loop in Python could not even step over.
    """
    ids = bytes(id for id, name in dialect(protocol).names["play"].items() if name in wanted)
    other = b"\\x00[^" + re.escape(ids) + b"]"
    frames = (re.escape(bytes([size])) + other + b".{%d}" % (size - 2) for size in range(2, 128))
    return re.compile(b"(?:" + b"|".join(frames) + b")*+", re.DOTALL).match
