"""One tick of a player's motion, with the numbers and in the order of vanilla's client."""

import math
from typing import NamedTuple

from hungergames.core.geometry import ZERO, Box, Vec3, direction
from hungergames.world import collision
from hungergames.world.blocks import liquids
from hungergames.world.navigation.walk_graph import STEP_HEIGHT
from hungergames.world.state import Player
from hungergames.world.survival import surroundings

GRAVITY = 0.08
JUMP_SPEED = 0.42
CLIMB_LIMIT = 0.15
LIQUID_DRAG = {"water": 0.8, "lava": 0.5}
LIQUID_GRAVITY = {"water": GRAVITY / 16, "lava": GRAVITY / 4}
WADING_DEPTH = 0.4
STICKY_FLOORS = {"soul_sand": 0.4, "honey_block": 0.4}
# What is left of a move across and of a move up or down, for someone caught in the block.
SNARES = {"cobweb": (0.25, 0.05), "sweet_berry_bush": (0.8, 0.75), "powder_snow": (0.9, 1.5)}


class Keys(NamedTuple):
    heading: Vec3 = ZERO  # level, and of length 1 or 0
    sprint: bool = False
    jump: bool = False


class Motion(NamedTuple):
    position: Vec3
    velocity: Vec3 = ZERO
    on_ground: bool = False
    bumped: bool = False  # against a wall
    in_liquid: bool = False


def advance(player: Player, motion: Motion, keys: Keys) -> Motion:
    liquid, depth, snare = None, 0.0, None
    for block, state in surroundings.touched(player):
        snare = SNARES.get(state.name, snare)
        if state.has_water or state.name == "lava":
            top = surroundings.fluid_top(player.level, block, state) - motion.position.y
            if top > depth:
                liquid, depth = "water" if state.has_water else "lava", top
    velocity = Vec3(*(0.0 if abs(part) < 0.003 else part for part in motion.velocity))
    if liquid:
        velocity += liquids.current_on(player)
    thrust = keys.heading * (0.98 * (0.2 if player.using else 1))
    if liquid and not (motion.on_ground and depth <= WADING_DEPTH):
        velocity = velocity.above(0.04)  # a bot never lets itself sink
    elif keys.jump and motion.on_ground:
        velocity = _jump(player, velocity)
    if liquid:
        return _swim(player, motion._replace(velocity=velocity + thrust * 0.02), liquid, snare)
    return _walk(player, motion._replace(velocity=velocity), thrust, keys.jump, snare)


def _jump(player: Player, velocity: Vec3) -> Vec3:
    is_stuck = player.level.state_at(*player.position.above(-0.01).block).name == "honey_block"
    lift = JUMP_SPEED * (0.5 if is_stuck else 1) + 0.1 * player.effect_level("jump_boost")
    lunge = direction(player.yaw) * 0.2 if player.sprinting else ZERO
    return velocity._replace(y=max(lift, velocity.y)) + lunge


def _walk(
    player: Player, motion: Motion, thrust: Vec3, jump: bool, snare: tuple[float, float] | None
) -> Motion:
    drag, push = 0.91, 0.02
    if motion.on_ground:
        floor = player.level.state_at(*motion.position.above(-0.500001).block).block
        drag *= floor.friction * STICKY_FLOORS.get(floor.name, 1)
        haste = player.speed * (1 + 0.2 * player.effect_level("speed"))
        haste *= max(1 - 0.15 * player.effect_level("slowness"), 0)
        push = 0.1 * haste * 0.216 / floor.friction**3
    x, y, z = motion.velocity + thrust * (push * (1.3 if player.sprinting else 1))
    is_climbing = surroundings.is_climbing(player)
    if is_climbing:
        x, z = (min(max(part, -CLIMB_LIMIT), CLIMB_LIMIT) for part in (x, z))
        y = max(y, -CLIMB_LIMIT)
    moved = _move(player, motion, Vec3(x, y, z), snare)
    x, y, z = moved.velocity
    if is_climbing and (jump or moved.bumped):
        y = 0.2
    y -= 0.01 if y <= 0 and player.effect_level("slow_falling") else GRAVITY
    return moved._replace(velocity=Vec3(x * drag, y * 0.98, z * drag))


def _swim(player: Player, motion: Motion, liquid: str, snare: tuple[float, float] | None) -> Motion:
    moved = _move(player, motion, motion.velocity, snare)
    velocity = (moved.velocity * LIQUID_DRAG[liquid]).above(-LIQUID_GRAVITY[liquid])
    if moved.bumped:
        box = player.box.moved(*(moved.position - motion.position).horizontal + velocity.above(0.6))
        is_wet = any(state.has_water for _, state in player.level.states_in(box))
        if not is_wet and collision.is_free(player.level, box):
            velocity = velocity._replace(y=0.3)  # out onto the bank
    return moved._replace(velocity=velocity, in_liquid=True)


def _move(
    player: Player, motion: Motion, wanted: Vec3, snare: tuple[float, float] | None
) -> Motion:
    if snare:
        wanted = Vec3(wanted.x * snare[0], wanted.y * snare[1], wanted.z * snare[0])
    box = player.box
    wanted = _within_border(player, box, wanted)
    step = collision.slide(player.level, box, wanted)
    has_landed = wanted.y < 0 and step.y != wanted.y
    stopped_rising = step.y != wanted.y
    if (has_landed or motion.on_ground) and step.horizontal != wanted.horizontal:
        higher = _stepping_up(player, box, wanted, step.y if has_landed else 0.0)
        if higher.horizontal.length > step.horizontal.length + collision.EPSILON:
            step = higher
    velocity = Vec3(
        wanted.x if step.x == wanted.x else 0.0,
        0.0 if stopped_rising else wanted.y,
        wanted.z if step.z == wanted.z else 0.0,
    )
    bumped = step.horizontal != wanted.horizontal
    return Motion(motion.position + step, ZERO if snare else velocity, has_landed, bumped)


def _stepping_up(player: Player, box: Box, wanted: Vec3, start: float) -> Vec3:
    level, box = player.level, box.moved(0, start, 0)
    over = collision.slide(level, box, wanted._replace(y=STEP_HEIGHT))
    down = collision.slide(level, box.moved(*over), Vec3(0.0, -over.y, 0.0))
    return over.above(start + down.y)


def _within_border(player: Player, box: Box, wanted: Vec3) -> Vec3:
    """From inside, the border is a wall, drawn out to whole blocks."""
    border = player.level.border
    half = border.size_at(player.level.now) / 2
    parts = list(wanted)
    for axis in (0, 2):
        low = math.floor(border.center[axis] - half) - box[axis]
        high = math.ceil(border.center[axis] + half) - box[axis + 3]
        if low < collision.EPSILON and high > -collision.EPSILON:
            parts[axis] = min(max(parts[axis], low), high)
    return Vec3(*parts)
