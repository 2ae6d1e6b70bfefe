"""The protocol's primitive types: writers return bytes, and `Reader` refuses what is malformed."""

import math
import struct
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.players import Profile, Property

T = TypeVar("T")

NO = b"\x00"  # false, absent, zero, and an empty list
YES = b"\x01"

_SMALL_VARINTS = tuple(bytes((value,)) for value in range(0x80))
_MAX_PACKED_COMPONENT = 2**34 - 1
_PACKED_STEPS = 32766
_compiled = cache(struct.Struct)
_TWO_BYTES = struct.Struct("BB").pack


class BadPacket(Exception):
    """The peer broke the protocol. The message names the cause and quotes none of its text."""


class Reader:
    """Reads the fields of one packet."""

    __slots__ = ("_at", "_data")

    def __init__(self, data: bytes, start: int = 0) -> None:
        self._data = data
        self._at = start

    @property
    def whole(self) -> bytes:
        return self._data

    @property
    def is_finished(self) -> bool:
        return self._at == len(self._data)

    def take(self, count: int) -> bytes:
        start, self._at = self._at, self._at + count
        if self._at > len(self._data):
            raise BadPacket("it ends early")
        return self._data[start : self._at]

    def rest(self) -> bytes:
        return self.take(len(self._data) - self._at)

    def finish(self) -> None:
        if self._at != len(self._data):
            raise BadPacket(f"{len(self._data) - self._at} bytes are left over")

    def unpack(self, layout: str) -> tuple[Any, ...]:
        compiled, start = _compiled(layout), self._at
        self._at = start + compiled.size
        if self._at > len(self._data):
            raise BadPacket("it ends early")
        return compiled.unpack_from(self._data, start)

    def byte(self) -> int:
        try:
            value = self._data[self._at]
        except IndexError:
            raise BadPacket("it ends early") from None
        self._at += 1
        return value

    def varint(self) -> int:
        value = self.byte()
        if value < 0x80:
            return value
        value &= 0x7F
        for shift in (7, 14, 21, 28):
            byte = self.byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return _signed(value, 32)
        raise BadPacket("a varint is longer than 5 bytes")

    def count(self, limit: int) -> int:
        count = self.varint()
        if not 0 <= count <= limit:
            raise BadPacket(f"a length of {count} is not from 0 to {limit}")
        return count

    def choice(self, options: Sequence[T]) -> T:
        index = self.varint()
        if not 0 <= index < len(options):
            raise BadPacket(f"a choice of {index} is not from 0 to {len(options) - 1}")
        return options[index]

    def blob(self, limit: int) -> bytes:
        return self.take(self.count(limit))

    def string(self, limit: int) -> str:
        try:
            text = self.blob(limit * 3).decode()
        except UnicodeDecodeError:
            raise BadPacket("a string is not UTF-8") from None
        if len(text) > limit:
            raise BadPacket(f"a string is longer than {limit} characters")
        return text

    def uuid(self) -> UUID:
        return UUID(bytes=self.take(16))

    def game_profile(self) -> Profile:
        uuid, name, properties = self.uuid(), self.string(16), []
        for _ in range(self.count(16)):
            key, value = self.string(64), self.string(32767)
            properties.append(Property(key, value, self.string(1024) if self.byte() else None))
        return Profile(uuid, name, tuple(properties))

    def block_pos(self) -> BlockPos:
        bits = int.from_bytes(self.take(8))
        return BlockPos(_signed(bits >> 38, 26), _signed(bits, 12), _signed(bits >> 12, 26))

    def skip_packed_vector(self) -> None:
        if first := self.byte():
            self.take(5)
            if first & 4:
                self.varint()


def varint(value: int) -> bytes:
    """Also writes a varlong that is not negative."""
    if 0 <= value < 0x80:
        return _SMALL_VARINTS[value]
    if 0 <= value < 0x4000:
        return bytes((value & 0x7F | 0x80, value >> 7))
    if value < 0:
        value += 1 << 32
    written = bytearray()
    while value > 0x7F:
        written.append(value & 0x7F | 0x80)
        value >>= 7
    written.append(value)
    return bytes(written)


def boolean(value: bool) -> bytes:
    return YES if value else NO


def fraction(value: float) -> bytes:
    """A float, brought within 0 to 1. NaN is 0."""
    return struct.pack(">f", min(value, 1) if value > 0 else 0)


def blob(data: bytes) -> bytes:
    return varint(len(data)) + data


def string(text: str) -> bytes:
    return blob(text.encode())


def identifier(name: str) -> bytes:
    return string(name if ":" in name else f"minecraft:{name}")


def array(items: Collection[bytes]) -> bytes:
    return varint(len(items)) + b"".join(items)


def optional(value: bytes | None) -> bytes:
    return NO if value is None else YES + value


def block_pos(position: BlockPos) -> bytes:
    x, y, z = position
    return ((x & 0x3FFFFFF) << 38 | (z & 0x3FFFFFF) << 12 | y & 0xFFF).to_bytes(8)


def angle(degrees: float) -> int:
    """In 256ths of a turn."""
    return math.floor(degrees * (256 / 360)) & 0xFF


def angles(yaw: float, pitch: float) -> bytes:
    return _TWO_BYTES(math.floor(yaw * (256 / 360)) & 0xFF, math.floor(pitch * (256 / 360)) & 0xFF)


def packed_vector(vector: Vec3) -> bytes:
    """A whole-number scale, and each component as a 15-bit fraction of it."""
    longest = min(max(map(abs, vector)), _MAX_PACKED_COMPONENT)
    if longest < 1 / _PACKED_STEPS:
        return NO
    scale = math.ceil(longest)
    x, y, z = [int((max(-1, min(c / scale, 1)) + 1) / 2 * _PACKED_STEPS + 0.5) for c in vector]
    continues = scale > 3
    bits = scale & 3 | continues << 2 | x << 3 | y << 18 | z << 33
    packed = (bits & 0xFFFF).to_bytes(2, "little") + (bits >> 16).to_bytes(4)
    return packed + varint(scale >> 2) if continues else packed


def game_profile(profile: Profile) -> bytes:
    properties = [
        string(each.name)
        + string(each.value)
        + optional(None if each.signature is None else string(each.signature))
        for each in profile.properties
    ]
    return profile.uuid.bytes + string(profile.name) + array(properties)


def _signed(bits: int, width: int) -> int:
    sign = 1 << width - 1
    return (bits & sign - 1) - (bits & sign)
