"""The packet ids of each state of a connection."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from hungergames.protocol.tables import tables
from hungergames.protocol.wire import varint

ENCRYPTION_OPTION, COMPRESSION_OPTION = 1, 2  # of 26.4's login


class Intent(IntEnum):
    """What a handshake asks for."""

    STATUS = 1
    LOGIN = 2
    TRANSFER = 3


class State(NamedTuple):
    name: str
    serverbound: Mapping[int, str]
    clientbound: Mapping[str, bytes]


# These never change, which is how a client of any version can be listed and told what we serve.
HANDSHAKE = State("handshake", {0: "intention"}, {})
STATUS = State(
    "status",
    {0: "status_request", 1: "ping_request"},
    {"status_response": varint(0), "pong_response": varint(1)},
)
FOREIGN_LOGIN = State("login", {}, {"login_disconnect": varint(0)})


@cache
def state(protocol: int, name: str) -> State:
    packets = tables(protocol).packets[name]
    return State(
        name,
        {id: packet for packet, id in packets["serverbound"].items()},
        {packet: varint(id) for packet, id in packets["clientbound"].items()},
    )
