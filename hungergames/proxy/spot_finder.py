"""Finds safe places to stand, by asking the back end about one block at a time."""

import math
from collections.abc import Iterator, Sequence

from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Location, Vec3
from hungergames.proxy import commands
from hungergames.proxy.console import Console
from hungergames.proxy.undo_log import UndoLog

SPACING = 3.0  # between neighbours, where the border leaves room for it
DETOURS = (0, 1, -1, 2, -2, 4, -4, 7, -7, 11, -11)  # from the circle, in blocks
MOST_CLIMB = 40  # from one spot to the next, so that nobody starts in a ravine


class NoRoom(Exception):
    pass


class SpotFinder:
    def __init__(self, console: Console, undo_log: UndoLog, center: Vec3) -> None:
        self._console = console
        self._undo_log = undo_log
        self._center = center
        self._level: int | None = None  # of the ground at the centre

    async def circle(
        self, count: int, radius: float, limit: float, pedestals: Sequence[Vec3] = ()
    ) -> list[Location]:
        """Facing the centre, and no further from it than `limit`."""
        if count <= len(pedestals):
            spots = [pedestals[index * len(pedestals) // count] for index in range(count)]
        else:
            radius = min(max(radius, count * SPACING / math.tau), limit)
            found: list[BlockPos] = []
            for index in range(count):
                columns = self._ray(math.tau * index / count, radius, limit)
                found.append(await self._first_safe(columns, found))
            spots = [each.floor for each in found]
        return [Location(spot, (self._center - spot).yaw) for spot in spots]

    async def near(self, point: Vec3, limit: float) -> BlockPos:
        offset = (point - self._center).horizontal
        angle, radius = math.atan2(offset.z, offset.x), min(offset.length, limit)
        turns = (angle + math.tau * turn / 5 for turn in range(5))
        return await self._first_safe(
            (column for each in turns for column in self._ray(each, radius, limit)), ()
        )

    async def middle(self) -> BlockPos | None:
        """Where one would stand at the centre, safely or not."""
        return await self._surface(self._center.block, MAX_Y - MIN_Y)

    def _ray(self, angle: float, radius: float, limit: float) -> Iterator[BlockPos]:
        way = Vec3(math.cos(angle), 0.0, math.sin(angle))
        distances = (radius + detour for detour in DETOURS)
        return ((self._center + way * each).block for each in distances if 0 <= each <= limit)

    async def _first_safe(self, columns: Iterator[BlockPos], taken: Sequence[BlockPos]) -> BlockPos:
        if self._level is None:
            middle = await self.middle()
            self._level = (middle or self._center.block).y
        for column in columns:
            start = column._replace(y=taken[-1].y if taken else self._level)
            feet = await self._surface(start, MOST_CLIMB)
            if feet and feet not in taken and await self._console.test(commands.has_footing(feet)):
                return feet
        raise NoRoom

    async def _surface(self, start: BlockPos, reach: int) -> BlockPos | None:
        """Follows the floor from a height, where a heightmap would find the roof of a hall."""
        start = start._replace(y=min(start.y, MAX_Y - 1))
        await self._undo_log.load(start)
        is_open = await self._console.test(commands.has_room(start))
        step = -1 if is_open else 1
        for y in range(start.y + step, start.y + step * reach, step):
            if not MIN_Y <= y < MAX_Y:
                break
            if await self._console.test(commands.has_room(start._replace(y=y))) != is_open:
                return start._replace(y=y + is_open)
        return None
