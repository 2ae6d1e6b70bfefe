"""MCEdit's `.schematic`, and Sponge's `.schem` in versions 1 to 3."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import ZERO, BlockPos, Vec3
from hungergames.maps.importing import biomes, legacy, packed, palettes
from hungergames.maps.importing.draft import Draft
from hungergames.maps.importing.nbt import Compound, Damaged
from hungergames.maps.importing.volumes import MAX_PALETTE, Layers, Size, Volume, with_air
from hungergames.maps.map import MapError

_MAX_VARINT_BYTES = 3


class Schematic:
    def __init__(self, root: Compound) -> None:
        root = self._root = root.compound("Schematic") or root
        self._size = Size(*(root.number(key) & 0xFFFF for key in ("Width", "Height", "Length")))
        if root.text("Materials", default="Alpha") not in ("Alpha", "Classic"):
            raise MapError("it is a schematic for Bedrock Edition")

    def volume(self) -> Volume:
        root, size = self._root, self._size
        container = root.compound("Blocks") or root
        names, data = _names(container.compound("Palette")), container.array(1, "BlockData", "Data")
        version, palette, air = 0, legacy.palette(), 0
        if len(root.array(1, "Blocks")):
            layers = self._numeric_layers()
        elif names:
            version = palettes.version_of(names, root.number("DataVersion"))
            palette, air = with_air([palettes.saved_block(name, version) for name in names])
            layers = self._varint_layers(data, size.height, len(names))
        else:  # Sponge 1 may leave the palette out, and then means the game's old numbers
            layers = self._varint_layers(data, size.height, len(palette.states))
        block_entities = (
            (_position(each), each.compound("Data") or each)
            for each in container.compounds("BlockEntities", "TileEntities")
        )
        return Volume(size, version, palette, air, layers, block_entities, self._entities())

    def origins(self) -> list[Vec3]:
        """Where its corner may have been: in its world, or from the point that it is pasted at."""
        root, metadata = self._root, self._root.compound("Metadata")
        found = [
            root.array(4, "Offset").tolist(),
            metadata.compound("WorldEdit").array(4, "Origin").tolist(),
            *(
                [holder.number(prefix + axis) for axis in "XYZ"]
                for holder in (root, metadata)
                for prefix in ("WEOrigin", "WEOffset")
            ),
        ]
        offset, origin, *others = (Vec3(*each) if len(each) == 3 else ZERO for each in found)
        return list(dict.fromkeys([ZERO, offset, origin + offset, *others]))

    def add_biomes(self, draft: Draft) -> None:
        """Where they vary with height, the top ones are taken."""
        root, container, size = self._root, self._root.compound("Biomes"), self._size
        names = _names(container.compound("Palette") or root.compound("BiomePalette"))
        name_of: Callable[[int], str] = names.__getitem__ if names else legacy.biome
        if names and container:
            layers = self._varint_layers(container.array(1, "Data"), size.height, len(names))
        elif names:
            layers = self._varint_layers(root.array(1, "BiomeData"), 1, len(names))
        elif len(root.array(1, "Biomes")) == size.area:
            layers = iter([root.array(1, "Biomes")])
        else:
            return
        top = deque(layers, maxlen=1)[0].reshape(size.length, size.width)
        top = np.pad(top, (0, 15), "edge")
        for (x, z), chunk in draft.chunks.items():
            columns = top[z * 16 : z * 16 + 16, x * 16 : x * 16 + 16]
            chunk.biome = biomes.of_columns(columns, name_of)

    def _entities(self) -> Iterator[tuple[Compound, Vec3]]:
        """WorldEdit gave them their world's coordinates until Sponge 3; other editors did not."""
        saved = [Compound(e.compound("Data") | e) for e in self._root.compounds("Entities")]
        positions = [Vec3(*each.floats("Pos", ZERO)) for each in saved]
        origin = max(self.origins(), key=lambda o: sum(self._size.holds(p - o) for p in positions))
        return ((each, ZERO - origin) for each in saved)

    def _numeric_layers(self) -> Layers:
        ids, data, extra = (self._root.array(1, key) for key in ("Blocks", "Data", "AddBlocks"))
        area = self._size.area
        if not len(ids) == len(data) == area * self._size.height:
            raise Damaged("it has the wrong number of blocks")
        for start in range(0, len(ids), area):
            end = start + area
            layer = ids[start:end].astype(np.uint16) << 4 | data[start:end] & 15
            # As in WorldEdit, the blocks past the end of a short array have nothing added.
            high = packed.nibbles(extra[start // 2 : (end + 1) // 2])[start % 2 :][:area]
            layer[: len(high)] |= high.astype(np.uint16) << 12
            yield layer

    def _varint_layers(self, data: NDArray[np.uint8], count: int, palette_size: int) -> Layers:
        area = self._size.area
        for _ in range(count):
            ends = np.flatnonzero(data[: _MAX_VARINT_BYTES * area] < 0x80)[:area]
            if len(ends) < area:
                raise Damaged("it has the wrong number of blocks")
            layer, sizes = data[ends].astype(np.int32), np.diff(ends, prepend=-1)
            for back in range(1, _MAX_VARINT_BYTES):
                longer = np.flatnonzero(sizes > back)
                layer[longer] = layer[longer] << 7 | data[ends[longer] - back] & 0x7F
            if layer.max() >= palette_size:
                raise Damaged("it has a block that its palette lacks")
            data = data[ends[-1] + 1 :]
            yield layer


def _position(block_entity: Compound) -> BlockPos:
    listed = block_entity.array(4, "Pos").tolist()
    return BlockPos(*(listed if len(listed) == 3 else map(block_entity.number, "xyz")))


def _names(palette: Compound) -> list[str]:
    """Sponge maps each name to its number, and may skip numbers."""
    names = {palette.number(name, default=-1): name for name in palette}
    if not all(0 <= number < MAX_PALETTE for number in names):
        raise Damaged("its palette has a number out of range")
    return [names.get(number, "air") for number in range(max(names, default=-1) + 1)]
