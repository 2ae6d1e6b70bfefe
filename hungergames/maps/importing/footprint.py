"""Where on a map something was built."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import ChunkPos
from hungergames.maps.map import AIR_SECTION, Chunk

_LEAST_FLAT_CHUNKS = 8


class Footprint:
    """The columns that hold any block, chunk by chunk. Untouched superflat does not count."""

    def __init__(self, chunks: Mapping[ChunkPos, Chunk]) -> None:
        flat = _superflat(chunks)
        rows = {at: row for at, chunk in chunks.items() if (row := _built(at, chunk, flat))}
        self.is_on_superflat = flat is not None
        self.is_bare = not rows
        rows = rows or {at: row for at, chunk in chunks.items() if (row := _built(at, chunk, None))}
        table, self._chunks = np.array(list(rows.values())), list(rows)
        self._low, self._high, self._areas = table[:, :2], table[:, 2:4], table[:, 4]

    def middle(self) -> tuple[int, int]:
        """Of the bulk: an explorer's stray chunks do not move it."""
        low, high = (
            np.quantile(values, share, axis=0, weights=self._areas, method="inverted_cdf")
            for values, share in ((self._low, 0.05), (self._high, 0.95))
        )
        x, z = ((low + high + 1) // 2).tolist()
        return x, z

    def nearest(self, point: tuple[int, int]) -> tuple[int, int]:
        closest = np.clip(point, self._low, self._high)
        x, z = closest[abs(closest - point).sum(1).argmin()].tolist()
        return x, z

    def corners(self, chunks: set[ChunkPos]) -> NDArray[Any]:
        """The x and z of two corners of what is built in each of these chunks."""
        wanted = [at in chunks for at in self._chunks]
        return np.concatenate([self._low[wanted], self._high[wanted]])


def _superflat(chunks: Mapping[ChunkPos, Chunk]) -> Chunk | None:
    examples = {chunk.blocks_key: chunk for chunk in chunks.values()}
    key, count = Counter(chunk.blocks_key for chunk in chunks.values()).most_common(1)[0]
    is_layered = all((each == each[:, :1, :1]).all() for each in examples[key].sections.values())
    return examples[key] if is_layered and count >= _LEAST_FLAT_CHUNKS else None


def _built(at: ChunkPos, chunk: Chunk, flat: Chunk | None) -> tuple[int, ...]:
    usual = flat.sections if flat else {}
    differences = [
        ((section != usual.get(y, AIR_SECTION)) & (section != 0)).any(0)
        for y, section in chunk.sections.items()
        if section is not usual.get(y)
    ]
    if not np.any(differences):
        return ()
    z, x = np.nonzero(np.any(differences, 0))
    x, z = x + at[0] * 16, z + at[1] * 16
    return x.min(), z.min(), x.max(), z.max(), len(x)
