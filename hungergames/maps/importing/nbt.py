"""Reads NBT within limits, which the libraries for it lack: they believe any length and depth."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_DEPTH = 128
MAX_VALUES = 2_000_000

_NUMBERS = {tag: Struct(f">{code}") for tag, code in enumerate("bhiqfd", 1)}
_ARRAYS: dict[int, np.dtype[Any]] = {7: np.dtype("u1"), 11: np.dtype(">i4"), 12: np.dtype(">u8")}
_END, _BYTE, _SHORT, _INT, _STRING, _LIST, _COMPOUND = 0, 1, 2, 3, 8, 9, 10
_LARGEST_DECIMAL = 30_000_000  # the edge of the world
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Damaged(Exception):
    """The data is not what its format demands. The message completes "... is damaged: "."""


class Compound(dict[str, Any]):
    """As in vanilla, an entry of the wrong type counts as missing. Of several keys, any will do."""

    def number(self, *keys: str, default: int = 0) -> int:
        return int(self._first(keys, int, default))

    def flag(self, key: str) -> bool:
        return self.number(key) != 0

    def decimal(self, key: str, default: float) -> float:
        return float(self[key] if _is_decimal(self.get(key)) else default)

    def floats(self, key: str, default: Sequence[float]) -> list[float]:
        """As many as the default has."""
        found = self.entries(key)
        is_sound = len(found) == len(default) and all(map(_is_decimal, found))
        return [float(each) for each in (found if is_sound else default)]

    def text(self, *keys: str, default: str = "") -> str:
        return str(self._first(keys, str, default))

    def compound(self, *keys: str) -> Compound:
        found: Compound = self._first(keys, Compound, Compound())
        return found

    def entries(self, *keys: str) -> list[Any]:
        found: list[Any] = self._first(keys, list, [])
        return found

    def compounds(self, *keys: str) -> list[Compound]:
        return [entry for entry in self.entries(*keys) if isinstance(entry, Compound)]

    def array(self, item_size: int, *keys: str) -> NDArray[Any]:
        found: NDArray[Any] | None = self._first(keys, np.ndarray, None)
        if found is None or found.itemsize != item_size:
            return np.empty(0, f"u{item_size}")
        return found

    def _first(self, keys: tuple[str, ...], kind: type, default: object) -> Any:
        for key in keys:
            if isinstance(value := self.get(key), kind):
                return value
        return default


def parse(data: bytes) -> Compound:
    reader = _Reader(data)
    if reader.number(_BYTE) != _COMPOUND:
        raise Damaged("it is not NBT")
    reader.string()
    root: Compound = reader.value(_COMPOUND, 0)
    return root


def inflate(data: bytes, limit: int) -> bytes:
    inflater = zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        content = inflater.decompress(data, limit + 1)
    except zlib.error:
        raise Damaged("it cannot be decompressed") from None
    if len(content) > limit:
        raise too_large(limit)
    if not inflater.eof:
        raise Damaged("it ends early")
    return content


def too_large(limit: int) -> Damaged:
    return Damaged(f"it unpacks to more than the limit of {limit >> 20} MiB")


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0
        self._values_left = MAX_VALUES

    def value(self, tag: int, depth: int) -> Any:
        self._values_left -= 1
        if depth > MAX_DEPTH or self._values_left < 0:
            raise Damaged(f"it is past the limit of {MAX_VALUES:,} values, {MAX_DEPTH} levels deep")
        if tag == _STRING:
            return self.string()
        if tag in _NUMBERS:
            return self.number(tag)
        if tag == _COMPOUND:
            compound = Compound()
            while (inner := self._data[self._skip(1)]) != _END:
                key = self.string()
                compound[key] = self.value(inner, depth + 1)
            return compound
        if tag == _LIST:
            inner, count = self.number(_BYTE), self.number(_INT)
            return [_unwrapped(self.value(inner, depth + 1)) for _ in range(count)]
        if tag in _ARRAYS:
            kind, count = _ARRAYS[tag], self.number(_INT)
            return np.frombuffer(self._data, kind, count, self._skip(count * kind.itemsize))
        raise Damaged(f"it has a tag of unknown type {tag}")

    def number(self, tag: int) -> Any:
        layout = _NUMBERS[tag]
        return layout.unpack_from(self._data, self._skip(layout.size))[0]

    def string(self) -> str:
        start = self._skip(self.number(_SHORT) & 0xFFFF)
        data = self._data[start : self._at]
        if data.isascii():
            return data.decode()
        try:  # Java's modified UTF-8: two bytes for a zero, and UTF-16's surrogates one by one
            units = data.replace(b"\xc0\x80", b"\0").decode(errors="surrogatepass")
        except UnicodeDecodeError:
            raise Damaged("it has text that is not UTF-8") from None
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _skip(self, count: int) -> int:
        start, self._at = self._at, self._at + count
        if count < 0 or self._at > len(self._data):
            raise Damaged("it ends early")
        return start


def _is_decimal(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST_DECIMAL  # NaN is not


def _unwrapped(entry: Any) -> Any:
    """A list of mixed types holds each value in a compound, under an empty key."""
    return entry[""] if isinstance(entry, Compound) and entry.keys() == {""} else entry
