"""The soil, rock and plants that cover a generated arena's land."""

from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import ChunkPos, Face
from hungergames.maps.canvas import Canvas
from hungergames.maps.generating import city, cover
from hungergames.maps.generating.terrain import WATER_Y, Terrain, beside, grown
from hungergames.maps.generating.themes import Theme
from hungergames.maps.map import Field, Mask, States
from hungergames.vanilla.blocks import AIR, state

REGION_WIDTH = 60
COVER_SPACING = 5
VARIANTS = 6  # of each shape
TREE_LINE = 100
SNOW_LINE = 102
SOIL_DEPTH = 2
HILLSIDE = 0.27  # blocks up for each block along
HEADROOM = 3  # no vine hangs lower
FERTILE = ("grass_block", "podzol", "moss_block", "coarse_dirt")
DRY_PLANTS, DRY_SOILS = ("dead_bush", "short_dry_grass"), ("sand", "red_sand")


class Surface:
    """Which region each column is in. Make it once the land has its final shape."""

    def __init__(self, terrain: Terrain, theme: Theme, random: Random) -> None:
        self._terrain = terrain
        self._theme = theme
        self._random = random
        # Warped squares, dealt so that every kind shows up nearby and no like squares touch.
        column, row = (
            (steps + 11 * terrain.noise(90) + 1.5 * terrain.patches) // REGION_WIDTH
            for steps in (terrain.x, terrain.z)
        )
        count = len(theme.regions)
        shuffled = np.array(random.sample(range(count), count), np.uint8)
        self._kinds: NDArray[np.uint8] = shuffled[(column + 2 * row).astype(np.int32) % count]
        self._kinds[terrain.distance <= terrain.clearing + 4 + terrain.patches] = 0

        north, south, west, east = (other - terrain.heights for other in beside(terrain.heights))
        # Soil would show its sides here, and look like a flight of steps.
        self._is_bare: Mask = (north * south < 0) | (west * east < 0)
        self._is_steep: Mask = self._is_bare | (np.minimum.reduce([north, south, west, east]) < -1)
        # A cactus breaks beside a block.
        self._is_level: Mask = np.maximum.reduce([north, south, west, east]) <= 0
        self._is_paved: Mask = terrain.trails

    def biome_of(self, chunk: ChunkPos) -> str:
        kind: int = self._kinds[
            self._terrain.around(chunk[0] * 16 + 8, chunk[1] * 16 + 8, 0)
        ].item()
        return self._theme.regions[kind].biome

    def lay_ground(self, canvas: Canvas) -> None:
        theme, heights = self._theme, self._terrain.heights
        lowest = int(heights.min()) - SOIL_DEPTH
        canvas.blocks[: lowest - canvas.bottom] = state("stone").id
        canvas.layer(canvas.bottom)[:] = state("bedrock").id
        for y in range(lowest, int(heights.max()) + 1):
            layer = canvas.layer(y)
            if y <= WATER_Y:
                layer[:] = state("ice" if theme.is_frozen and y == WATER_Y else "water").id
            np.copyto(layer, state("stone").id, where=heights >= y)

        z, x = np.indices(heights.shape, sparse=True)
        canvas.blocks[heights - canvas.bottom, z, x] = self._top_blocks()
        for depth in range(1, SOIL_DEPTH + 1):
            canvas.blocks[heights - depth - canvas.bottom, z, x] = state(theme.soil).id
        self._cover_cliffs_in_rock(canvas)

    def add_cover(self, canvas: Canvas) -> None:
        terrain, regions, random = self._terrain, self._theme.regions, self._random
        shapes = {
            name: [cover.shape(name, random) for _ in range(VARIANTS)]
            for name in sorted({name for region in regions for name in region.cover})
        }
        is_free = ~grown(terrain.claimed, 3) & ~grown(self._is_steep | self._is_paved, 2)
        is_free &= (terrain.heights >= WATER_Y) & (terrain.heights <= TREE_LINE)
        corners = np.arange(cover.RADIUS, 2 * terrain.reach - 2 * cover.RADIUS, COVER_SPACING)
        z, x = np.meshgrid(corners, corners) + terrain.rng.integers(
            3, size=(2, *[len(corners)] * 2)
        )
        shares = np.array([region.cover_share for region in regions])[self._kinds[z, x]]
        is_chosen = is_free[z, x] & (terrain.rng.random(z.shape) < shares)
        for row, column in zip(z[is_chosen].tolist(), x[is_chosen].tolist(), strict=True):
            name = random.choice(regions[self._kinds.item(row, column)].cover)
            foot = column - terrain.reach, terrain.heights.item(row, column), row - terrain.reach
            shape = random.choice(shapes[name])
            # Leaves against a cliff would make pockets to fall into.
            is_clear = not terrain.cliffs[terrain.around(*foot[::2], shape.shape[1] // 2 - 1)].any()
            if is_clear and (name != "cactus" or self._is_level[row, column]):
                canvas.stamp(foot, shape)

    def add_plants(self, canvas: Canvas) -> None:
        """Last of all, on the soil that is still open."""
        terrain, regions = self._terrain, self._theme.regions
        chance, beds = terrain.chance(), terrain.patches.T
        # Grass takes the blows meant for whoever stands in it, so the clearing has little.
        thickness: Field = np.where(terrain.claimed, 0.15, 1)
        grass = self._each(region.grass for region in regions)
        share = np.where(np.isin(grass, _ids(DRY_PLANTS)), 0.025, 0.14)
        plants = np.where(chance < share * thickness, grass, AIR)
        for index, (low, high) in enumerate(((0.9, 1.5), (-9, -1.2), (1.5, 9))):
            kinds = (each.flowers or ("air",) for each in regions)
            bed = (low < beds) & (beds <= high) & (chance > 1 - 0.12 * thickness)
            plants[bed] = self._each(each[index % len(each)] for each in kinds)[bed]

        z, x = np.nonzero(plants)
        y, plants = terrain.heights[z, x] - canvas.bottom, plants[z, x]
        soil, is_dry = canvas.blocks[y, z, x], np.isin(plants, _ids(DRY_PLANTS))
        grows = np.isin(soil, _ids(FERTILE)) | (is_dry & np.isin(soil, _ids(DRY_SOILS)))
        grows &= canvas.blocks[y + 1, z, x] == AIR
        canvas.blocks[y[grows] + 1, z[grows], x[grows]] = plants[grows]
        z, x = np.nonzero((terrain.heights < WATER_Y - 1) & (chance < 0.12))
        canvas.blocks[terrain.heights[z, x] + 1 - canvas.bottom, z, x] = state("seagrass").id
        if self._theme.has_vines:
            self._hang_vines(canvas, chance)

    def _top_blocks(self) -> States:
        terrain, theme = self._terrain, self._theme
        heights, patchy = terrain.heights, terrain.patches
        top = self._each(region.ground for region in theme.regions)
        is_patch = (patchy > 1) & ~terrain.claimed
        top[is_patch] = self._each(region.patches for region in theme.regions)[is_patch]
        # From below, a hillside shows only the sides of its blocks, and those of grass are dirt.
        is_hillside = np.hypot(*np.gradient(_blurred(heights))) > HILLSIDE
        top[is_hillside & np.isin(top, _ids(FERTILE))] = state(theme.hillside).id
        top[grown(heights < WATER_Y, 3) & (heights <= WATER_Y) & (patchy > -1)] = state(
            theme.shore
        ).id
        top[terrain.trails & (terrain.chance() < 0.8)] = state(theme.trail).id
        if theme.has_streets:
            self._pave_streets(top)
        top[heights < WATER_Y] = state("sand").id
        top[heights + patchy < WATER_Y - 2.5] = state("gravel").id
        if theme.peaks:
            top[heights - patchy > SNOW_LINE] = state(theme.peaks).id
        return top

    def _pave_streets(self, top: States) -> None:
        terrain = self._terrain
        east, south = city.to_street(terrain.x), city.to_street(terrain.z)
        away, along = np.minimum(east, south), np.maximum(east, south)
        is_town = (terrain.heights - terrain.lowland < 1) & (terrain.distance > terrain.clearing)
        is_whole = is_town & (terrain.patches + terrain.chance() < 1.9)
        for block, where in (
            ("smooth_stone", away == city.HALF_STREET + 1),
            ("gray_concrete", away <= city.HALF_STREET),
            ("white_concrete", (away == 0) & (along > 3) & (along % 4 < 2)),
        ):
            top[where & is_whole] = state(block).id
        self._is_paved = terrain.trails | (is_town & (away < city.HALF_STREET))

    def _cover_cliffs_in_rock(self, canvas: Canvas) -> None:
        terrain, rock = self._terrain, _ids(self._theme.rock)
        z, x = np.nonzero(self._is_steep)
        top = terrain.heights[z, x] - ~self._is_bare[z, x]
        foot = np.minimum.reduce(beside(terrain.heights))[z, x]
        warp = np.rint(0.7 * terrain.patches[z, x]).astype(int)
        for depth in range(int((top - foot).max(initial=0)) + 1):
            shows = top - depth >= foot
            z, x, top, foot, warp = z[shows], x[shows], top[shows], foot[shows], warp[shows]
            canvas.blocks[top - depth - canvas.bottom, z, x] = rock[
                (top - depth + warp) % len(rock)
            ]

    def _hang_vines(self, canvas: Canvas, chance: Field) -> None:
        heights, rock = self._terrain.heights, _ids(self._theme.rock)
        sides = Face.north, Face.south, Face.west, Face.east
        for face, wall in zip(sides, beside(heights), strict=True):
            east, _, south = face.value
            z, x = np.nonzero((wall - heights > HEADROOM) & (chance < 0.5))
            for rise in range(HEADROOM, 8):
                y = heights[z, x] + rise - canvas.bottom
                holds = np.isin(canvas.blocks[y, z + south, x + east], rock)
                hangs = holds & (canvas.blocks[y, z, x] == AIR)
                canvas.blocks[y[hangs], z[hangs], x[hangs]] = state(f"vine[{face.name}=true]").id

    def _each(self, blocks: Iterable[str]) -> States:
        """For every column, the block that is listed for its region."""
        return _ids(blocks)[self._kinds]


def _blurred(heights: NDArray[np.int16]) -> Field:
    blurred = heights.astype(np.float32)
    for _ in range(3):
        blurred = np.add.reduce([blurred, *beside(blurred)]) / 5
    return blurred


def _ids(blocks: Iterable[str]) -> States:
    return np.array([state(block).id for block in blocks], np.uint16)
