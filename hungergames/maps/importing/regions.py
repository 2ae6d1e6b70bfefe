"""The chunks in a world's region files."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from struct import Struct

import cramjam
import numpy as np

from hungergames.core.geometry import ChunkPos
from hungergames.maps.importing.nbt import Compound, Damaged, inflate, parse, too_large
from hungergames.maps.importing.sources import REGION_NAME, File

MAX_CHUNK_BYTES = 16 << 20

_SECTOR = 4096
_GZIP, _ZLIB, _UNCOMPRESSED, _LZ4, _IN_OWN_FILE = 1, 2, 3, 4, 128
_LZ4_HEADER = Struct("<8sBIII")  # lz4-java's: magic, method, both sizes and a checksum
_LZ4_STORED = 0x10


@dataclass
class Region:
    file: File
    folder: Mapping[str, File]
    sectors: dict[ChunkPos, int]  # where each chunk starts

    def chunk(self, position: ChunkPos) -> Compound:
        start = self.sectors[position] * _SECTOR
        length = int.from_bytes(self._content[start : start + 4])
        if start < 2 * _SECTOR or length < 1 or start + 4 + length > len(self._content):
            raise Damaged("it lies outside the file")
        method, data = self._content[start + 4], self._content[start + 5 : start + 4 + length]
        if method & _IN_OWN_FILE:
            name = "c.{}.{}.mcc".format(*position)
            if name not in self.folder:
                raise Damaged(f"its file, {name}, is missing")
            data = self.folder[name].read()
        return parse(_decompressed(method & ~_IN_OWN_FILE, data))

    @cached_property
    def _content(self) -> bytes:
        return self.file.read()


def regions(folder: Mapping[str, File], wanted: Callable[[ChunkPos], bool]) -> Iterator[Region]:
    """Reads only their headers."""
    for name, file in sorted(folder.items()):
        if not (match := REGION_NAME.fullmatch(name)):
            continue
        west, north = (int(coordinate) * 32 for coordinate in match.groups())
        header = np.frombuffer(file.start(_SECTOR).ljust(_SECTOR, b"\0"), ">u4")
        listed = {
            (west + slot % 32, north + slot // 32): int(header[slot]) >> 8
            for slot in np.flatnonzero(header).tolist()
        }
        yield Region(file, folder, {at: sector for at, sector in listed.items() if wanted(at)})


def _decompressed(method: int, data: bytes) -> bytes:
    if method in (_GZIP, _ZLIB):
        return inflate(data, MAX_CHUNK_BYTES)
    if method == _LZ4:
        return _from_lz4(data)
    if method == _UNCOMPRESSED:
        return data
    raise Damaged(f"its compression, number {method}, is none of zlib, gzip and LZ4")


def _from_lz4(data: bytes) -> bytes:
    content, at = bytearray(), 0
    while at + _LZ4_HEADER.size <= len(data):
        magic, method, packed_size, size, _ = _LZ4_HEADER.unpack_from(data, at)
        at += _LZ4_HEADER.size + packed_size
        if magic != b"LZ4Block" or size == 0:
            break
        if len(content) + max(size, packed_size) > MAX_CHUNK_BYTES:
            raise too_large(MAX_CHUNK_BYTES)
        block = data[at - packed_size : at]
        content += block if method & 0xF0 == _LZ4_STORED else _lz4_block(block, size)
    return bytes(content)


def _lz4_block(block: bytes, size: int) -> bytes:
    try:
        return bytes(cramjam.lz4.decompress_block(block, output_len=size))
    except cramjam.DecompressionError:
        raise Damaged("it cannot be decompressed") from None
