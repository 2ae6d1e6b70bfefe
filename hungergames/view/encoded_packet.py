"""Packets that many players get, encoded once for each version that is asked for."""

from collections.abc import Callable

from hungergames.protocol.encoder import Encoder


class EncodedPacket(dict[Encoder, bytes]):
    __slots__ = ("_encode",)

    def __init__(self, encode: Callable[[Encoder], bytes]) -> None:
        self._encode = encode

    def __missing__(self, wire: Encoder) -> bytes:
        frames = self[wire] = self._encode(wire)
        return frames
