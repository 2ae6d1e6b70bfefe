"""Encoded chunks, kept from round to round for as long as they are unchanged."""

from functools import lru_cache

from hungergames.core.geometry import ChunkPos
from hungergames.maps.map import Map
from hungergames.protocol.encoder import Encoder
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.world.state import Level
from hungergames.world.terrain import Sections

# A 1,000-block map in two versions, or the default one in all four, with room to spare.
CACHED_CHUNKS = 10_000


class MapChunks:
    def __init__(self, map: Map) -> None:
        self.map = map

        @lru_cache(CACHED_CHUNKS)
        def encoded(wire: Encoder, chunk: ChunkPos) -> bytes:
            found = map.chunks.get(chunk)
            return _encode(wire, map, chunk, found.sections if found else {})

        self.encoded = encoded


class LevelChunks:
    def __init__(self, level: Level, unchanged: MapChunks) -> None:
        self._level = level
        self._unchanged = unchanged
        self._edited: dict[ChunkPos, tuple[int, EncodedPacket]] = {}

    def encoded(self, wire: Encoder, chunk: ChunkPos) -> bytes:
        level = self._level
        revision = level.revisions.get(chunk)
        if revision is None:
            return self._unchanged.encoded(wire, chunk)
        if chunk not in self._edited or self._edited[chunk][0] != revision:
            shared = EncodedPacket(
                lambda wire: _encode(wire, level.map, chunk, level.sections(chunk))
            )
            self._edited[chunk] = revision, shared
        return self._edited[chunk][1][wire]


def _encode(wire: Encoder, map: Map, chunk: ChunkPos, sections: Sections) -> bytes:
    original = map.chunks.get(chunk)
    if original is None:
        return wire.chunk(*chunk, sections, "plains")
    standing = {
        at: decoration
        for at, decoration in original.decorations.items()
        if sections[at.y >> 4].item(at.y & 15, at.z & 15, at.x & 15) == map.state_at(*at)
    }
    return wire.chunk(*chunk, sections, original.biome, standing)
