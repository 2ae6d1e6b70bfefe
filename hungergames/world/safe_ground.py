"""Where a player can be put down, after all that has been dug, built and lit."""

import math
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import product

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.maps.footing import HAZARDS
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import updates
from hungergames.world.blocks.doors import is_door
from hungergames.world.combat.explosions import POWER, Tnt
from hungergames.world.state import Level
from hungergames.world.terrain import Cell, Terrain

DETOUR, CLIMB = 12, 4  # how far to look, sideways and up or down
ROOMY = 150  # whoever can walk to this many blocks is not shut in
BLAST_REACH = 2 * POWER + 1  # lit TNT hops a little
LOW = 0.5  # a slab or a carpet is walked over


class SafeGround:
    """A survey of a level as it is now, for one placing. A cell is where the feet are."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._unedited = Terrain(level.map)
        self._fuses = [each.position for each in level.entities.values() if isinstance(each, Tnt)]
        self._shut_in: dict[Cell, bool] = {}
        self._last_open: Cell | None = None
        self._taken: set[Cell] = set()
        self._crowded: set[Cell] = set()
        self._is_walkable = cache(self._find_walkable)
        self._is_safe = cache(self._find_safe)

    def is_unspoilt(self, position: Vec3) -> bool:
        """Whether it is as good a place as it is on the map."""
        level, cell, floor = self._level, position.block, position.above(-0.1).block
        has_swung = level.state_at(*floor).id != level.map.state_at(*floor)
        is_touched = has_swung or self._is_edited_near(cell)
        return not (is_touched or self._is_near_a_fuse(position) or self._is_shut_in(cell))

    def take(self, position: Vec3) -> Vec3:
        """Later places keep their distance from this one."""
        self._taken.add(position.block)
        self._crowded.update(_surroundings(position.block))
        return position

    def nearest(self, position: Vec3) -> Vec3:
        """Inside the border. If nothing near is safe, the map's own blocks are put back there."""
        level, (x, y, z), second_best = self._level, position.block, None
        for east, up, south in _detours():
            cell = x + east, y + up, z + south
            if cell in self._taken or not self._is_safe(cell):
                continue
            if second_best and (cell in self._crowded or self._is_shut_in(cell)):
                continue
            place = BlockPos(*cell).floor
            if not level.border.contains(place, level.now):
                continue
            if not (cell in self._crowded or self._is_near_a_fuse(place) or self._is_shut_in(cell)):
                return place
            second_best = second_best or place
        if second_best is None:
            self._repair(position.block)
        return second_best or position

    def _find_safe(self, cell: Cell) -> bool:
        state_at, (x, y, z) = self._level.state_at, cell
        floor = state_at(x, y - 1, z)
        if not floor.is_full or "leaves" in floor.block.tags or floor.name == "barrier":
            return False
        if any(each.boxes or each.has_water for each in (state_at(*cell), state_at(x, y + 1, z))):
            return False
        return not any(_is_trap(state_at(*each)) for each in _surroundings(cell))

    def _is_shut_in(self, start: Cell) -> bool:
        """By a pit, walls or fire that players have made. The map's own do not count."""
        if start not in self._shut_in:
            reached, is_shut_in = self._walk_from(start)
            self._shut_in |= dict.fromkeys(reached, is_shut_in)
            self._last_open = self._last_open if is_shut_in else start
        return self._shut_in[start]

    def _walk_from(self, start: Cell) -> tuple[set[Cell], bool]:
        """By single steps up or down, which can also be taken back.

        It heads for the last open place: on a circle of them, that is a few steps away.
        """
        reached, edge, goal = {start}, [(0.0, start)], self._last_open or start
        while edge:
            for there in self._steps_from(heappop(edge)[1]):
                if self._shut_in.get(there) is False or len(reached) >= ROOMY:
                    return reached, False
                if there not in reached:
                    reached.add(there)
                    heappush(edge, (math.dist(there, goal), there))
        return reached, any(map(self._is_edited_near, reached))

    def _steps_from(self, cell: Cell) -> Iterator[Cell]:
        x, y, z = cell
        for (east, south), up in product(((1, 0), (-1, 0), (0, 1), (0, -1)), (0, 1, -1)):
            there = x + east, y + up, z + south
            over_lower = (x, y + 2, z) if up > 0 else (x + east, y + 1, z + south)
            if self._is_walkable(there) and _lets_through(self._level.state_at(*over_lower)):
                yield there

    def _find_walkable(self, cell: Cell) -> bool:
        x, y, z = cell
        floor, feet, head = (self._level.state_at(x, y + up, z) for up in (-1, 0, 1))
        top = max((box.max_y for box in floor.boxes), default=0)
        is_held = (LOW < top <= 1 and floor.name not in HAZARDS) or feet.has_water
        return is_held and _lets_through(feet) and _lets_through(head)

    def _is_near_a_fuse(self, position: Vec3) -> bool:
        return any(position.distance(fuse) <= BLAST_REACH for fuse in self._fuses)

    def _is_edited_near(self, cell: Cell) -> bool:
        box = _box_around(cell)
        is_same = self._level.ids_in(*box) == self._unedited.ids_in(*box)  # which is quick
        return not is_same and any(map(self._is_edited, _surroundings(cell)))

    def _is_edited(self, cell: Cell) -> bool:
        """A door that was opened, or a fence that joined a new one, is still the map's own."""
        return self._level.state_at(*cell).block is not self._unedited.state_at(*cell).block

    def _repair(self, cell: Cell) -> None:
        level = self._level
        for each in map(BlockPos._make, _surroundings(cell)):
            state = self._unedited.state_at(*each)
            differs = state is not level.state_at(*each)
            if differs and not updates.is_in_a_player(level, each, state):
                level.set_state(each, state)


def _box_around(cell: Cell) -> tuple[int, int, int, int, int, int]:
    """The body, its floor, the TNT that may lie under that, and one block to each side."""
    x, y, z = cell
    return x - 1, y - 2, z - 1, x + 1, y + 1, z + 1


def _surroundings(cell: Cell) -> Iterator[Cell]:
    west, bottom, north, east, top, south = _box_around(cell)
    return product(range(west, east + 1), range(bottom, top + 1), range(north, south + 1))


def _lets_through(state: BlockState) -> bool:
    opens = is_door(state.block) and not state.name.startswith("iron")
    return state.name not in HAZARDS and (opens or all(box.max_y <= LOW for box in state.boxes))


def _is_trap(state: BlockState) -> bool:
    return state.name in HAZARDS or state.name == "tnt" or "pressure_plates" in state.block.tags


@cache
def _detours() -> list[Cell]:
    """Nearest first. Height counts double, so that a cave or a roof is the last choice."""
    across = range(-DETOUR, DETOUR + 1)
    offsets = product(across, range(-CLIMB, CLIMB + 1), across)
    return sorted(offsets, key=lambda each: math.hypot(each[0], each[2]) + 2 * abs(each[1]))
