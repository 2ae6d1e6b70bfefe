"""What a player can touch from where they stand."""

import itertools
import math
from collections.abc import Iterator

from hungergames.core.geometry import FULL_BLOCK, BlockPos, Box, Vec3
from hungergames.core.ticks import to_ticks
from hungergames.world import collision
from hungergames.world.fair_play import survey
from hungergames.world.fair_play.motion import HIDDEN_PER_TICK
from hungergames.world.player_parts import POSES
from hungergames.world.state import Entity, Player

# Vanilla's interaction ranges.
BLOCK_REACH, BLOCK_SLACK = 4.5, 1.0
ATTACK_REACH, ATTACK_SLACK = 3.0, 0.5
MOB_SLACK = 1.5
# A client shows others some ticks late, and one round trip can be far slower than the last.
SEEN_LATE_TICKS = 12
INSET = 0.02
SEAM = 1e-6


def reaches_block(player: Player, position: BlockPos) -> bool:
    """Chests, and other blocks that hold something, must also be in sight."""
    if not is_near_block(player, position):
        return False
    if player.level.state_at(*position).block.block_entity is None:
        return True
    return _sees_any(player, [FULL_BLOCK.moved(*position)], position)


def reaches_player(player: Player, target: Player) -> bool:
    """Where the target is, or anywhere that the player's client may still have shown them."""
    ticks = SEEN_LATE_TICKS + to_ticks(player.latency_ms / 1000)
    places = dict.fromkeys(
        (target.position, *itertools.islice(reversed(target.motion.trail), ticks))
    )
    # The client may not have seen the target crouch or dive yet.
    boxes = (Box.standing_at(place, target.width, POSES["standing"][0]) for place in places)
    eyes = list(_eyes(player))
    near = [
        box
        for box in boxes
        if any(math.dist(eye, box.nearest(eye)) <= ATTACK_REACH + ATTACK_SLACK for eye in eyes)
    ]
    return bool(near) and _sees_any(player, near[:: len(near) // 5 + 1])


def reaches_entity(player: Player, entity: Entity) -> bool:
    """A client shows a mob some ticks late, so it gets more slack."""
    is_near = player.eyes.distance(entity.box.nearest(player.eyes)) <= ATTACK_REACH + MOB_SLACK
    return is_near and _sees_any(player, [entity.box])


def is_near_block(player: Player, position: BlockPos) -> bool:
    return block_distance(player, position) <= BLOCK_REACH + BLOCK_SLACK


def block_distance(player: Player, position: BlockPos) -> float:
    return player.eyes.distance(FULL_BLOCK.moved(*position).nearest(player.eyes))


def _eyes(player: Player) -> Iterator[Vec3]:
    """The camera takes a few ticks to follow a crouch."""
    yield player.eyes
    if player.pose != "swimming":
        yield player.position.above(
            POSES["crouching" if player.pose == "standing" else "standing"][1]
        )


def _sees_any(player: Player, targets: list[Box], own_block: BlockPos | None = None) -> bool:
    """Finding that something is hidden takes long, so a client gets few such answers a tick."""
    hidden_at, now = player.motion.hidden_at, player.level.now
    if hidden_at.count(now) == HIDDEN_PER_TICK:
        return False
    if any(_sees(player, target, own_block) for target in targets):
        return True
    hidden_at.append(now)
    return False


def _sees(player: Player, target: Box, own_block: BlockPos | None) -> bool:
    target = target.grown(-INSET, -INSET, -INSET)
    for eye in _eyes(player):
        screens = _screens(player, eye, target, own_block)
        for point in _aims(player, eye, target):
            ray = point - eye
            hit = next((box for box in screens if collision.entry(eye, ray, box) is not None), None)
            if hit is None:
                return True
            screens.remove(hit)
            screens.insert(0, hit)  # it will most likely stop the next ray too
    return False


def _aims(player: Player, eye: Vec3, target: Box) -> Iterator[Vec3]:
    """The crosshair finds narrow gaps, but the server has it a tick late, so others are tried."""
    yield target.nearest(eye)
    gaze = player.gaze * (BLOCK_REACH + BLOCK_SLACK)
    if (fraction := collision.entry(eye, gaze, target)) is not None:
        yield eye + gaze * fraction
    spans = ((low, (low + high) / 2, high) for low, high in zip(target, target[3:], strict=False))
    yield from itertools.starmap(Vec3, itertools.product(*spans))


def _screens(player: Player, eye: Vec3, target: Box, own_block: BlockPos | None) -> list[Box]:
    """What surely hides things between the eye and the target."""
    level, screens = player.level, []
    between = Box(*map(min, eye, target[:3]), *map(max, eye, target[3:]))
    for position, state in level.states_in(between):
        if position == own_block or state.name in survey.VAGUE:
            continue
        former = level.edits.former(position, player.motion.lag.horizon)
        for box in state.boxes:
            if all(each.is_full or box in each.boxes for each in former):
                # A fence stops feet higher up than it stops the crosshair.
                screen = box._replace(max_y=min(box.max_y, 1.0)).moved(*position)
                screens.append(screen.grown(SEAM, SEAM, SEAM))
    return screens
