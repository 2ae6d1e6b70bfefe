"""Litematica's `.litematic`, and the `.nbt` that a structure block saves."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import ZERO, BlockPos, Vec3
from hungergames.maps.importing import packed, palettes
from hungergames.maps.importing.nbt import Compound, Damaged
from hungergames.maps.importing.volumes import Layers, Size, Volume, with_air

_MAX_REGIONS = 1000


def structure(root: Compound) -> Volume:
    size = Size(*_triple(root, "size"))
    # A shipwreck has several palettes, of which the game picks one.
    first = next((each for each in root.entries("palettes") if isinstance(each, list)), [])
    entries = root.entries("palette") or first
    version = palettes.version_of(entries, root.number("DataVersion"))
    palette, air = with_air([palettes.saved_block(entry, version) for entry in entries])
    saved = [(_triple(each, "pos"), each) for each in root.compounds("blocks")]
    by_height: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for (x, y, z), each in saved:
        if not (0 <= x < size.width and 0 <= y < size.height and 0 <= z < size.length):
            raise Damaged("it has a block outside its size")
        if not 0 <= each.number("state") < air:
            raise Damaged("it has a block that its palette lacks")
        by_height[y][z * size.width + x] = each.number("state")

    def layers() -> Layers:
        for y in range(size.height):
            layer = np.full(size.area, air, np.uint16)
            layer[list(by_height[y])] = list(by_height[y].values())
            yield layer

    block_entities = ((at, each.compound("nbt")) for at, each in saved if "nbt" in each)
    entities = (
        (data, Vec3(*each.floats("pos", ZERO)) - Vec3(*data.floats("Pos", ZERO)))
        for each in root.compounds("entities")
        if (data := each.compound("nbt"))
    )
    return Volume(size, version, palette, air, layers(), block_entities, entities)


def litematic(root: Compound) -> Volume:
    listed = root.compound("Regions")
    if not 0 < len(listed) <= _MAX_REGIONS:
        raise Damaged(f"a Litematica file has 1 to {_MAX_REGIONS:,} regions, not {len(listed):,}")
    entries: list[object] = []
    regions = []
    for name in listed:
        regions.append(_Region(listed.compound(name), len(entries)))
        entries += regions[-1].entries
    low = BlockPos(*map(min, zip(*(each.low for each in regions), strict=True)))
    size = Size(*BlockPos(*map(max, zip(*(each.end for each in regions), strict=True))) - low)
    version = palettes.version_of(entries, root.number("MinecraftDataVersion"))
    palette, air = with_air([palettes.saved_block(entry, version) for entry in entries])

    def layers() -> Layers:
        for y in range(low.y, low.y + size.height):
            layer = np.full((size.length, size.width), air, np.uint16)
            for region in (each for each in regions if each.low.y <= y < each.end.y):
                (west, _, north), (east, _, south) = region.low - low, region.end - low
                own = region.layer(y)
                np.copyto(layer[north:south, west:east], own, where=palette.states[own] != 0)
            yield layer

    block_entities = (
        (region.low - low + BlockPos(*map(each.number, "xyz")), each.compound("TileNBT") or each)
        for region in regions
        for each in region.saved.compounds("TileEntities")
    )
    entities = (
        (each, Vec3(*region.anchor - low))
        for region in regions
        for each in region.saved.compounds("Entities")
    )
    return Volume(size, version, palette, air, layers(), block_entities, entities)


class _Region:
    """Its size is negative on an axis if its anchor is at the high end."""

    def __init__(self, saved: Compound, first_entry: int) -> None:
        self.saved = saved
        self.entries = saved.entries("BlockStatePalette")
        self.anchor, signed = _triple(saved, "Position"), _triple(saved, "Size")
        width, height, length = map(abs, signed)
        self.low = self.anchor + BlockPos(*(min(side + 1, 0) for side in signed))
        self.end = self.low + BlockPos(width, height, length)
        self._size = Size(width, height, length)
        self._first_entry = first_entry
        self._bits = max(2, (len(self.entries) - 1).bit_length())
        self._longs = saved.array(8, "BlockStates")
        if 64 * len(self._longs) < self._bits * self._size.area * height:
            raise Damaged("it has the wrong number of blocks")

    def layer(self, y: int) -> NDArray[np.uint16]:
        area = self._size.area
        places = packed.tight(self._longs, self._bits, (y - self.low.y) * area, area)
        if places.max() >= len(self.entries):
            raise Damaged("it has a block that its palette lacks")
        layer: NDArray[np.uint16] = places.reshape(self._size.length, -1) + self._first_entry
        return layer


def _triple(holder: Compound, key: str) -> BlockPos:
    """As a list, an array, or a compound of x, y and z."""
    listed = holder.entries(key) or holder.array(4, key).tolist()
    if len(listed) == 3 and all(isinstance(each, int) for each in listed):
        return BlockPos(*listed)
    return BlockPos(*map(holder.compound(key).number, "xyz"))
