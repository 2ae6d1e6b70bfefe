"""The part of a map that a round is played on: where players can get to, and have reason to."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from hungergames.core.geometry import BlockPos, ChunkPos
from hungergames.maps.footing import Floors
from hungergames.maps.map import Chunk, Field, Map, Mask
from hungergames.maps.spaces import Indices, Spaces, connected_components

JUMP = 1.25
SHORT_FALL, DEADLY_FALL = 6, 23
ARM = 4  # how far above or below their feet a player opens a chest
DEEP = 8  # blocks of earth overhead, past which a place is a mine or a cave
NEAR_THE_CENTER = 16
BRIDGE_SLOPE = 32  # how far above or below the centre players build their way to an island
SMALLEST_ISLAND, LARGEST_CAGE, LARGEST_PODIUM = 9, 36, 300
MOST_GROUND_FOR_A_CHEST = 2000

_BESIDE = np.array(list(product(range(-2, 3), repeat=2)))
_LEAST_GROUND = 24


class PlayArea:
    """A region is all the spaces between which players walk, climb and swim both ways.

    The regions in play are those that players start on, those that they can also come back from,
    and those with chests that they can drop or build their way to.
    """

    def __init__(self, map: Map, radius: int) -> None:
        self._map, self.center = map, map.center
        spaces = self.spaces = Spaces(map, map.center, radius)
        one, other = spaces.touching
        both_have_floors = spaces.has_floor[one] & spaces.has_floor[other]
        there = both_have_floors & (spaces.floor[other] <= spaces.climb_height[one] + JUMP)
        back = both_have_floors & (spaces.floor[one] <= spaces.climb_height[other] + JUMP)
        self.region = connected_components(len(spaces), one[there & back], other[there & back])
        # This, and other arrays by region, are indexed by the region's first space.
        self.region_size = np.bincount(self.region[spaces.has_floor], minlength=len(spaces))
        high, low = np.where(there, (one, other), (other, one))[:, there != back]
        falls = np.where(spaces.is_wet[low], 0, spaces.floor[high] - spaces.climb_height[low])
        survives = falls < DEADLY_FALL
        self._is_short_drop = falls[survives] <= SHORT_FALL
        self._drops = self.region[high[survives]], self.region[low[survives]]
        self._chests = np.array(sorted(map.chests), np.int64).reshape(-1, 3)
        self._chest_of, self._beside_chest = self._spaces_at_chests()
        pairs = np.unique([self.region[self._beside_chest], self._chest_of], axis=1)
        self._chest_counts = np.bincount(pairs[0], minlength=len(spaces))
        regions, self.has_islands = self._regions_in_play()
        self.in_play: Mask = regions[self.region] & spaces.has_floor

    def chests(self, among: Mask | None = None) -> list[BlockPos]:
        """Those that are opened from the spaces in play, or from the given ones."""
        is_reached = (self.in_play if among is None else among)[self._beside_chest]
        return list(
            map(BlockPos._make, self._chests[np.unique(self._chest_of[is_reached])].tolist())
        )

    def richest_region(self) -> Mask:
        """The spaces of the one with the most chests, in play or not."""
        found: Mask = (self.region == self._chest_counts.argmax()) & self.spaces.has_floor
        return found

    def in_the_open(self) -> Mask:
        """In play, without the caves that wander off under the map's edge."""
        shallow: Mask = self.in_play & (self.spaces.cover <= DEEP)
        middle = self.spaces.nearest(self._map.center, self.in_play)
        return shallow if middle is not None and shallow[middle] else self.in_play

    def leads_out(self) -> Mask:
        """False in a shaft, and in or on a cage."""
        regions = (self.region_size > LARGEST_CAGE) | (self._chest_counts > 0)
        high, low = (each[self._is_short_drop] for each in self._drops)
        found: Mask = _reachable(regions, low, high)[self.region] & self.spaces.has_floor
        return found

    def landmasses(self) -> Indices:
        """For each space, the first of all that are joined to it without a chasm between."""
        spaces, (one, other) = self.spaces, self.spaces.touching
        is_land = spaces.has_floor & (spaces.climb_height > self.center.y - DEADLY_FALL)
        stacked = np.flatnonzero((np.diff(spaces.x) == 0) & (np.diff(spaces.z) == 0))
        one, other = np.append(one, stacked), np.append(other, stacked + 1)
        is_joined = is_land[one] & is_land[other]
        return connected_components(len(spaces), one[is_joined], other[is_joined])

    def floors(self) -> dict[Chunk, Field]:
        """Each chunk's floors, as `Floors` gives them, without those that are out of play."""
        of_chunk, spaces = Floors(self._map, self._map.center).of_chunk, self.spaces
        if np.count_nonzero(self.in_play) < _LEAST_GROUND:  # the centre is in no fit place
            return {chunk: of_chunk(chunk) for chunk in self._map.chunks.values()}
        floors = dict.fromkeys(self._map.chunks.values(), np.full((16, 16), np.nan, np.float32))
        south, east = np.indices((16, 16))
        for x, z in self.chunks_of(self.in_play) & self._map.chunks.keys():
            heights = of_chunk(chunk := self._map.chunks[x, z])
            found = spaces.under(16 * x + east, np.nan_to_num(heights) + 0.01, 16 * z + south)
            floors[chunk] = np.where((found >= 0) & self.in_play[found], heights, np.nan)
        return floors

    def chunks_of(self, among: Mask) -> set[ChunkPos]:
        x, z = self.spaces.x[among] >> 4, self.spaces.z[among] >> 4
        is_new = np.diff(x, prepend=x[:1] - 1) | np.diff(z, prepend=0) != 0
        return set(zip(x[is_new].tolist(), z[is_new].tolist(), strict=True))

    def _spaces_at_chests(self) -> tuple[Indices, Indices]:
        """Pairs of a chest and a space from which it is in arm's reach."""
        spaces, (x, y, z) = self.spaces, self._chests.T[:, :, None]
        found = np.hstack(
            [spaces.under(x + _BESIDE[:, 0], y + up, z + _BESIDE[:, 1]) for up in (0, ARM / 2)]
        )
        chest, way = np.nonzero(found >= 0)
        space = found[chest, way]
        is_near = spaces.has_floor[space] & (
            spaces.climb_height[space] >= self._chests[chest, 1] - ARM
        )
        return chest[is_near], space[is_near]

    def _regions_in_play(self) -> tuple[Mask, bool]:
        """And whether any are islands that players must build their way to."""
        chests = self._chest_counts
        # One village does not make the plain below a floating arena part of it.
        is_stocked = (chests > 0) & (
            (self.region_size <= MOST_GROUND_FOR_A_CHEST * chests)
            | (4 * chests >= len(self._chests))
        )

        def on_foot_from(starts: Mask) -> Mask:
            fallen_to = _reachable(starts, *self._drops)
            return fallen_to & (_reachable(starts, *self._drops[::-1]) | is_stocked)

        home = on_foot_from(middle := self._middle())
        regions = on_foot_from(middle | self._under_pedestals())
        far = _reachable(self._across_chasms(regions | self._round_the_center()), *self._drops)
        islands = far & (is_stocked if len(self._chests) else self._is_level_island()) & ~home
        at_home, in_all = (len(self.chests(each[self.region])) for each in (home, home | islands))
        # A far rock with a chest on it does not make a map one that is played by bridging.
        has_islands = bool(islands.any()) and 2 * in_all >= 3 * at_home
        return regions | islands & has_islands, has_islands

    def _is_level_island(self) -> Mask:
        is_level = abs(self.spaces.climb_height - self.center.y) <= 2 * ARM
        return is_level & (self.region_size >= SMALLEST_ISLAND)

    def _middle(self) -> Mask:
        """The centre may be on a podium or in a showcase, so the ground round it counts too."""
        spaces, center = self.spaces, self._map.center
        starts = np.zeros(len(spaces), np.bool_)
        if (middle := spaces.nearest(center, spaces.has_floor)) is None:
            return starts
        starts[self.region[middle]] = True
        if self.region_size[self.region[middle]] > LARGEST_PODIUM:
            return starts
        is_near = spaces.has_floor & (spaces.distances(center) <= NEAR_THE_CENTER)
        is_near &= abs(spaces.climb_height - center.y) <= 2 * ARM
        fallen_to = _reachable(starts, *self._drops)
        if self.region_size[fallen_to].sum() >= _LEAST_GROUND:
            is_near &= fallen_to[self.region]
        if is_near.any():
            starts[np.bincount(self.region[is_near]).argmax()] = True
        return starts

    def _round_the_center(self) -> Mask:
        """For a centre that is inside its island, where players dig their way in."""
        spaces, found = self.spaces, np.zeros(len(self.spaces), np.bool_)
        is_near = spaces.has_floor & (spaces.distances(self.center) <= NEAR_THE_CENTER)
        found[
            self.region[is_near & (abs(spaces.climb_height - self.center.y) <= NEAR_THE_CENTER)]
        ] = True
        return found

    def _under_pedestals(self) -> Mask:
        spaces, starts = self.spaces, np.zeros(len(self.spaces), np.bool_)
        for x, y, z in (pedestal.position.block for pedestal in self._map.pedestals):
            if (space := int(spaces.under(x, y + 2, z))) >= 0 and spaces.floor[space] >= y - 2:
                starts[self.region[space]] = True
        return starts

    def _across_chasms(self, regions: Mask) -> Mask:
        """The regions at the far sides of the deadly drops that these have at their edges."""
        spaces, level = self.spaces, self._map.center.y
        is_chasm = (spaces.climb_height <= level - DEADLY_FALL) & (spaces.ceiling > level)
        is_shore = spaces.has_floor & (abs(spaces.climb_height - level) <= BRIDGE_SLOPE) & ~is_chasm
        one, other = spaces.touching
        inside = is_chasm[one] & is_chasm[other]
        chasm = connected_components(len(spaces), one[inside], other[inside])
        edge = is_chasm[one] & is_shore[other] | is_shore[one] & is_chasm[other]
        one, other = one[edge], other[edge]
        gap, shore = np.where(is_chasm[one], (one, other), (other, one))
        chasms, shores = chasm[gap], self.region[shore]
        found = np.zeros(len(spaces), np.bool_)
        found[shores[np.isin(chasms, chasms[regions[shores]])]] = True
        return found


def _reachable(starts: Mask, sources: NDArray[np.intp], targets: NDArray[np.intp]) -> Mask:
    reached = starts.copy()
    while len(new := targets[reached[sources] & ~reached[targets]]):
        reached[new] = True
    return reached
