"""How much water or lava a block holds, and where its current runs."""

import math
from functools import cache
from typing import NamedTuple

from hungergames.core.geometry import ZERO, BlockPos, Vec3
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import has_full_face
from hungergames.world.blocks.states import SIDES
from hungergames.world.state import Entity, Level, Player
from hungergames.world.survival.surroundings import fluid_top

FULL = 8
SHALLOW = 0.4  # less deep than this, a current pushes in proportion
LIFT_THRUST, FASTEST_LIFT, SINK_THRUST, FASTEST_SINK = 0.06, 0.7, 0.03, 0.3  # of bubbles
SKIN = 1e-3


class Liquid(NamedTuple):
    name: str
    delay: int  # ticks for each block that it flows
    drop_off: int  # eighths that it loses with each block
    slope_range: int  # how far it looks for a way down
    thrust: float  # of its current, in blocks a tick on each tick


WATER = Liquid("water", delay=5, drop_off=1, slope_range=4, thrust=0.014)
LAVA = Liquid("lava", delay=30, drop_off=2, slope_range=2, thrust=0.007 / 3)


class Fill(NamedTuple):
    liquid: Liquid
    eighths: int
    is_source: bool

    @property
    def is_falling(self) -> bool:
        return self.eighths == FULL and not self.is_source


@cache
def fill_of(state: BlockState) -> Fill | None:
    if state.name not in ("water", "lava"):
        return Fill(WATER, FULL, True) if state.has_water else None
    depth = int(state.properties["level"])
    return Fill(WATER if state.has_water else LAVA, FULL - depth * (depth < FULL), depth == 0)


@cache
def state_of(liquid: Liquid, eighths: int, is_source: bool = False) -> BlockState:
    depth = 0 if is_source else FULL - eighths or FULL
    return blocks.state(f"{liquid.name}[level={depth}]")


def is_under(level: Level, point: Vec3) -> bool:
    """Below the surface of a liquid."""
    state = level.state_at(*point.block)
    return fill_of(state) is not None and point.y < fluid_top(level, point.block, state)


def carried(entity: Entity) -> Vec3:
    """Its velocity after one tick in the current or the bubbles around it."""
    x, y, z = entity.velocity + current_on(entity)
    inside = entity.level.state_at(*entity.position.block)
    if inside.name == "bubble_column":
        sinks = inside.properties["drag"] == "true"
        y = max(y - SINK_THRUST, -FASTEST_SINK) if sinks else min(y + LIFT_THRUST, FASTEST_LIFT)
    return Vec3(x, y, z)


def current_on(entity: Entity) -> Vec3:
    """What the water or lava around it adds to its velocity on each tick."""
    level, box = entity.level, entity.box.grown(-SKIN, -SKIN, -SKIN)
    total, count, depth, thrust = ZERO, 0, 0.0, 0.0
    for position, state in level.states_in(box):
        fill = fill_of(state)
        if fill and (height := fluid_top(level, position, state) - box.min_y) >= 0:
            depth, count, thrust = max(depth, height), count + 1, fill.liquid.thrust
            total += _current_at(level, position, fill) * (depth if depth < SHALLOW else 1)
    if not count:
        return ZERO
    return total * (thrust / count) if isinstance(entity, Player) else total.unit() * thrust


def _current_at(level: Level, position: BlockPos, fill: Fill) -> Vec3:
    """Towards where the liquid stands lower, with a length of 1 or 0."""
    states, (x, y, z) = level.states, position
    east = south = 0
    for _, _, dx, dz in SIDES:
        state, lower_by = states[x + dx, y, z + dz], 0
        other = fill_of(state)
        if other is None and "blocks_motion" not in state.block.tags:
            other, lower_by = fill_of(states[x + dx, y - 1, z + dz]), FULL
        if other and other.liquid is fill.liquid:
            fall = fill.eighths - other.eighths + lower_by
            east, south = east + dx * fall, south + dz * fall
    length = math.hypot(east, south)
    current = Vec3(east / length, 0.0, south / length) if length else ZERO
    if fill.is_falling and any(
        has_full_face(states[x + dx, y + dy, z + dz], way)
        for way, _, dx, dz in SIDES
        for dy in (0, 1)
    ):
        return current.above(-6).unit()
    return current
