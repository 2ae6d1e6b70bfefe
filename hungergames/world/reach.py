"""What a player can touch from where they stand."""

import itertools
import math
from collections.abc import Iterator

from hungergames.core.geometry import FULL_BLOCK, BlockPos, Box, Face, Vec3
from hungergames.core.ticks import to_ticks
from hungergames.world import collision
from hungergames.world.fair_play import clients, flags, traits
from hungergames.world.fair_play.motion import HIDDEN_PER_TICK
from hungergames.world.player_parts import POSES
from hungergames.world.state import Entity, Player

# Vanilla's interaction ranges.
BLOCK_REACH, BLOCK_SLACK = 4.5, 1.0
ATTACK_REACH, ATTACK_SLACK = 3.0, 0.5
MOB_SLACK = 1.5
# A client shows others some ticks late, and one round trip can be far slower than the last.
SEEN_LATE_TICKS = 12
ONE_STEP = 0.4
INSET = 0.02
SEAM = 1e-6


def reaches_block(player: Player, position: BlockPos) -> bool:
    """Some of it is in range and in sight."""
    if not is_near_block(player, position):
        return False
    if _sees_any(player, player.position, [FULL_BLOCK.moved(*position)], position):
        return True
    _note_hidden(player, position)
    return False


def reaches_face(player: Player, position: BlockPos, face: Face, cursor: Vec3) -> bool:
    """Whether something can be put against that side of a block that is in reach."""
    if not player.level.state_at(*position).boxes:
        return True
    point, outwards = Vec3(*position) + cursor, Vec3(*face.value)
    beyond = point + outwards * (2 * INSET)
    if all(0 <= part <= 1 for part in cursor):
        for eye in _eyes(player, player.position):
            screens = _screens(player, eye, Box(*beyond, *beyond), None)
            is_clear = all(collision.entry(eye, beyond - eye, box) is None for box in screens)
            if is_clear and (eye - point).dot(outwards) > 0:
                return True
    # Bedrock and bots also build on a side that is turned away, if they see the place itself.
    place = position.beside(face)
    if _sees_any(player, player.position, [FULL_BLOCK.moved(*place)], place):
        return True
    _note_hidden(player, place)
    return False


def reaches_entity(player: Player, entity: Entity) -> bool:
    return bool(places_in_reach(player, entity))


def places_in_reach(player: Player, target: Entity) -> list[Box]:
    """Where the target is, or the player's client may still show it. Empty if all are hidden."""
    boxes = [target.box]
    if isinstance(target, Player):
        ticks = SEEN_LATE_TICKS + to_ticks(player.latency_ms / 1000)
        trail = itertools.islice(reversed(target.motion.trail), ticks)
        # The client may not have seen the target crouch or dive yet.
        size = target.width, POSES["standing"][0]
        boxes = [Box.standing_at(at, *size) for at in dict.fromkeys((target.position, *trail))]
    near = list(_in_range(player, player.position, target, boxes))
    is_seen = near and _sees_any(player, player.position, near[:: len(near) // 5 + 1])
    return near if is_seen else []


def reaches_from(
    player: Player, place: Vec3, former: Vec3, target: Entity, boxes: list[Box]
) -> bool:
    """Whether one of the places that were in reach from `former` is in reach from there too."""
    near = _in_range(player, place, target, boxes)
    if place.distance(former) <= ONE_STEP:  # too little to come round a corner unseen
        return any(near)
    return any(_sees(player, place, box, None) for box in itertools.islice(near, 0, None, 5))


def is_near_block(player: Player, position: BlockPos) -> bool:
    return block_distance(player, position) <= BLOCK_REACH + BLOCK_SLACK


def block_distance(player: Player, position: BlockPos) -> float:
    return player.eyes.distance(FULL_BLOCK.moved(*position).nearest(player.eyes))


def _in_range(player: Player, place: Vec3, target: Entity, boxes: list[Box]) -> Iterator[Box]:
    """A client shows a mob some ticks late, so it gets more slack."""
    most = ATTACK_REACH + (ATTACK_SLACK if isinstance(target, Player) else MOB_SLACK)
    eyes = list(_eyes(player, place))
    for box in boxes:
        for eye in eyes:
            if math.dist(eye, box.nearest(eye)) <= most:
                yield box
                break


def _note_hidden(player: Player, position: BlockPos) -> None:
    x, y, z = position
    flags.note_once(player, "hidden_block", f"reached through a wall to {x} {y} {z}")


def _eyes(player: Player, place: Vec3) -> Iterator[Vec3]:
    """The camera takes a few ticks to follow a crouch."""
    yield place.above(player.eye_height)
    if player.pose != "swimming":
        yield place.above(POSES["crouching" if player.pose == "standing" else "standing"][1])


def _sees_any(
    player: Player, place: Vec3, targets: list[Box], own_block: BlockPos | None = None
) -> bool:
    """Finding that something is hidden takes long, so a client gets few such answers a tick."""
    hidden_at, now = player.motion.hidden_at, player.level.now
    if hidden_at.count(now) == HIDDEN_PER_TICK:
        return False
    if any(_sees(player, place, target, own_block) for target in targets):
        return True
    hidden_at.append(now)
    return False


def _sees(player: Player, place: Vec3, target: Box, own_block: BlockPos | None) -> bool:
    target = target.grown(-INSET, -INSET, -INSET)
    for eye in _eyes(player, place):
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
    level, screens, since = player.level, [], clients.seen_until(player)
    dug = (
        player.motion.dug_early if player.digging and level.now <= player.digging.owed_until else ()
    )
    between = Box(*map(min, eye, target[:3]), *map(max, eye, target[3:]))
    for position, state in level.states_in(between):
        if position == own_block or state.name in traits.VAGUE or position in dug:
            continue
        former = level.edits.former(position, since)
        for box in state.boxes:
            if all(each.is_full or box in each.boxes for each in former):
                # A fence stops feet higher up than it stops the crosshair.
                screen = box._replace(max_y=min(box.max_y, 1.0)).moved(*position)
                screens.append(screen.grown(SEAM, SEAM, SEAM))
    return screens
