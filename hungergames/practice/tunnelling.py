"""Getting where no walk leads: by digging through, bridging over, or building up."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from hungergames.core.geometry import HORIZONTAL, BlockPos, Face, Vec3
from hungergames.practice import building, gear, walking
from hungergames.practice.bot_state import Activity, BotState
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import rights
from hungergames.world.blocks.states import is_replaceable
from hungergames.world.navigation.walk_graph import STEP_HEIGHT, Kind, Step

# Costs are in blocks of level ground.
DIG_COST, TICKS_PER_COST = 1.0, 30
BUILD_COST = 3.0
HEURISTIC_WEIGHT = (
    8.0  # or a search would use itself up on the ways round, which have already failed
)
TRIES = 4  # in a row that end no nearer
MOST_BLOCKS = 16
LEVEL, UP, DOWN = (0, 0, 0), (0, 1, 0), (0, -1, 0)


class Work(NamedTuple):
    """What must be done before a step can be taken."""

    to_dig: list[BlockPos]
    to_fill: BlockPos | None


def go(bot: BotState, goal: Vec3, has_arrived: Callable[[BlockPos], bool]) -> Activity[bool]:
    """Returns whether it got there."""
    player, least, tries = bot.player, math.inf, 0
    may_build = may_gather = player.rules.may_place("dirt")
    while tries < TRIES and player.may_build:
        dig_graph, start = _DigGraph(bot, may_build), bot.paths.graph.place_of(player.position)
        path = yield from bot.paths.search(
            player.position, goal, has_arrived, 0, dig_graph.steps, HEURISTIC_WEIGHT
        )
        if not path:
            return has_arrived(start)
        places = [start, *(step.place for step in path)]
        fills = sum(bool(w and w.to_fill) for w in map(dig_graph.work, places, places[1:]))
        if may_gather and (needed := min(fills, MOST_BLOCKS)) > gear.building_blocks(player):
            may_gather = yield from building.gather(bot, needed)
            may_build = gear.building_blocks(player) > 0
            continue
        if not (yield from _work_along(bot, dig_graph, start, path)):
            yield from walking.get_unstuck(bot)
        elif has_arrived(path[-1].place):
            return True
        left = player.position.distance(goal)
        least, tries = (left, 0) if left < least - 1 else (least, tries + 1)
    return False


class _DigGraph:
    """The walk graph, with the steps that digging and building would add to it."""

    def __init__(self, bot: BotState, may_build: bool) -> None:
        self._player, self._graph, self._may_build = bot.player, bot.paths.graph, may_build
        self._ticks: Callable[[BlockState], float] = cache(
            lambda state: building.ticks_to_dig(bot.player, state)
        )

    def steps(self, place: BlockPos) -> Iterator[Step]:
        walks = self._graph.steps(place)
        yield from walks
        if self._graph.cell(*place).kind in (Kind.WATER, Kind.LADDER):
            return
        walked = {step.place for step in walks}
        sides = [place.beside(face) for face in HORIZONTAL]
        ends = [place + UP, place + DOWN, *(s + way for s in sides for way in (LEVEL, UP, DOWN))]
        for end in ends:
            if end not in walked and (work := self.work(place, end)) and any(work):
                ticks = [self._ticks(self._player.level.state_at(*each)) for each in work.to_dig]
                cost = DIG_COST * len(ticks) + sum(ticks) / TICKS_PER_COST
                yield Step(end, end.y, 1 + cost + BUILD_COST * bool(work.to_fill))

    def is_walk(self, start: BlockPos, end: BlockPos) -> bool:
        return any(step.place == end for step in self._graph.steps(start))

    def work(self, start: BlockPos, end: BlockPos) -> Work | None:
        """None if it cannot be done, or not safely."""
        graph, level, floor = self._graph, self._player.level, end + DOWN
        rise, is_upright = end.y - start.y, (start.x, start.z) == (end.x, end.z)
        if abs(start.x - end.x) + abs(start.z - end.z) > 1 or abs(rise) > 1:
            return None
        to_fill = None
        if (is_upright and rise > 0) or graph.cell(*floor).top <= STEP_HEIGHT:
            is_supported = rise > 0 if is_upright else rise == 0
            is_free = floor == start or is_replaceable(level.state_at(*floor))
            if not (self._may_build and is_supported and is_free):
                return None
            if rights.is_too_high(level, floor, self._player.rules.max_height):
                return None
            to_fill = floor
        if is_upright:
            space = [end + UP if rise > 0 else end]
        else:
            headroom = [start + UP + UP] if rise > 0 else [end + UP + UP] if rise < 0 else []
            space = [*headroom, end + UP, end]
        kinds = [graph.cell(*each).kind for each in space]
        to_dig = [each for each, kind in zip(space, kinds, strict=True) if kind is not Kind.OPEN]
        if Kind.HARM in kinds or Kind.WATER in kinds or not all(map(self._may_dig, to_dig)):
            return None
        return Work(to_dig, to_fill) if rights.is_inside_border(level, end) else None

    def _may_dig(self, position: BlockPos) -> bool:
        is_soft = self._ticks(self._player.level.state_at(*position)) < math.inf
        return is_soft and building.is_safe_to_dig(self._player, position)


def _work_along(
    bot: BotState, dig_graph: _DigGraph, start: BlockPos, path: list[Step]
) -> Activity[bool]:
    """The plan took no account of its own holes, so each step is looked at afresh."""
    while path:
        legs = pairwise([start, *(step.place for step in path)])
        count = len(list(takewhile(lambda leg: dig_graph.is_walk(*leg), legs)))
        if not count and not (yield from _prepare(bot, dig_graph, start, path[0].place)):
            return False
        ahead, path = path[: count or 1], path[count or 1 :]
        if not (yield from walking.follow(bot, ahead, sprint=True)):
            return False
        start = ahead[-1].place
    return True


def _prepare(bot: BotState, dig_graph: _DigGraph, start: BlockPos, end: BlockPos) -> Activity[bool]:
    if (work := dig_graph.work(start, end)) is None or not (
        yield from walking.stand_on(bot, start)
    ):
        return False
    for position in work.to_dig:
        is_open = bot.paths.graph.cell(*position).kind is Kind.OPEN  # a door goes whole
        if not (is_open or (yield from building.dig(bot, position))):
            return False
    if work.to_fill == start:
        if bot.player.level.state_at(*start).boxes and not (yield from building.dig(bot, start)):
            return False
        return (yield from building.pillar(bot, start))
    if work.to_fill:
        return (yield from building.bridge(bot, work.to_fill, start.beside(Face.down)))
    return True
