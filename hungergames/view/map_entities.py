"""A map's paintings, frames, stands and displays, which come and go with their chunk."""

from collections import defaultdict
from collections.abc import Set
from functools import cache

from hungergames.core.geometry import ChunkPos
from hungergames.protocol.encoder import Encoder
from hungergames.world.map_entities import FIRST_ID
from hungergames.world.state import Level


class MapEntities:
    def __init__(self, level: Level) -> None:
        entities, self._removed = level.map.entities, level.removed_entities
        self._ids: defaultdict[ChunkPos, list[int]] = defaultdict(list)
        for id, entity in enumerate(entities, FIRST_ID):
            self._ids[entity.position.chunk].append(id)

        @cache
        def encoded(wire: Encoder, id: int) -> bytes:
            return wire.map_entity(id, entities[id - FIRST_ID])

        self._encoded = encoded

    def ids(self, chunk: ChunkPos) -> list[int]:
        return self._ids.get(chunk, [])

    def ids_in(self, chunks: Set[ChunkPos]) -> list[int]:
        return [id for chunk in self._ids.keys() & chunks for id in self._ids[chunk]]

    def encoded(self, wire: Encoder, chunk: ChunkPos) -> bytes:
        standing = (id for id in self.ids(chunk) if id not in self._removed)
        return b"".join(self._encoded(wire, id) for id in standing)
