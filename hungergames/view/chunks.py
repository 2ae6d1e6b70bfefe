"""Encoded chunks, kept from round to round for as long as they are unchanged."""

from collections.abc import Mapping
from functools import lru_cache

from hungergames.core.geometry import BlockPos, ChunkPos
from hungergames.core.scenery import Grill, Light, Sign
from hungergames.maps.lighting import ChangingLight, neighbourhood
from hungergames.maps.map import Map
from hungergames.protocol.encoder import Encoder
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.view.map_entities import MapEntities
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
            return _encode(wire, map, chunk, found.sections if found else {}, map.light.get(chunk))

        self.encoded = encoded


class LevelChunks:
    def __init__(self, level: Level, unchanged: MapChunks) -> None:
        self.entities = MapEntities(level)
        self._level = level
        self._shared, self._own = unchanged, MapChunks(level.map)
        self._edited: dict[ChunkPos, tuple[object, EncodedPacket]] = {}
        self._light = ChangingLight(level.map)
        self._lit_revisions: dict[ChunkPos, int] = {}

    def encoded(self, wire: Encoder, chunk: ChunkPos) -> bytes:
        level = self._level
        if not level.revisions:
            return self._unchanged(wire, chunk)
        version = revision, light = level.revisions.get(chunk), self._light_of(chunk)
        if revision is None and light == level.map.light.get(chunk, Light()):
            return self._unchanged(wire, chunk)
        if chunk not in self._edited or self._edited[chunk][0] != version:
            shared = EncodedPacket(
                lambda wire: _encode(
                    wire,
                    level.map,
                    chunk,
                    level.sections(chunk),
                    light,
                    {**level.signs, **level.grills},
                )
            )
            self._edited[chunk] = version, shared
        return self._edited[chunk][1][wire]

    def _unchanged(self, wire: Encoder, chunk: ChunkPos) -> bytes:
        is_shared = self._own.map.chunks.get(chunk) is self._shared.map.chunks.get(chunk)
        return (self._shared if is_shared else self._own).encoded(wire, chunk)

    def _light_of(self, chunk: ChunkPos) -> Light:
        level = self._level
        for each in neighbourhood(chunk):
            if level.revisions.get(each) != self._lit_revisions.get(each):
                self._lit_revisions[each] = level.revisions[each]
                self._light.follow(each, level.sections(each))
        return self._light.of(chunk)


def _encode(
    wire: Encoder,
    map: Map,
    chunk: ChunkPos,
    sections: Sections,
    light: Light | None,
    changed: Mapping[BlockPos, Sign | Grill] | None = None,
) -> bytes:
    original = map.chunks.get(chunk)
    if original is None:
        return wire.chunk(*chunk, sections, "plains", changed, light)
    standing = {
        at: decoration
        for at, decoration in original.decorations.items()
        if sections[at.y >> 4].item(at.y & 15, at.z & 15, at.x & 15) == map.state_at(*at)
    }
    return wire.chunk(*chunk, sections, original.biome, {**standing, **(changed or {})}, light)
