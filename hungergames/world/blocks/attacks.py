"""Changing blocks so that another player falls, sticks or drowns is an attack on them.

Whatever a player causes goes through `updates.change`, which asks here. A block that hurts on
touch needs no asking: each touch is an attack by whoever placed it.
"""

import math
from collections.abc import Iterator

from hungergames.core.geometry import FULL_BLOCK, BlockPos, Box, Vec3
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks.handler import Changes, handler_of
from hungergames.world.blocks.ticks import SEARCH, BlockTicks
from hungergames.world.state import BLAME_SECONDS, Level, Player
from hungergames.world.survival import forecast, surroundings

HARMLESS_DROP = 0.6  # a step, which is walked back up
# A change just ahead of a running player counts against them too, for a shorter time.
TICKS_AHEAD = range(1, 11)
AHEAD_SECONDS = 2
RANGE = 5.5  # from a changed block, beyond which nobody counts as running towards it


def is_refused(level: Level, changes: Changes, by: Player | None) -> bool:
    return any(
        not victim.may_be_hurt_by(by, directly=False) for victim, _ in _victims(level, changes, by)
    )


def attempt(level: Level, changes: Changes, by: Player | None) -> bool:
    """Returns whether the changes may be made. If so, those whom they harm blame `by`."""
    victims = list(_victims(level, changes, by))
    if not all(victim.may_be_hurt_by(by, directly=False) for victim, _ in victims):
        return False
    for victim, seconds in victims:
        victim.blame(by, seconds)
    return True


def _victims(level: Level, changes: Changes, by: Player | None) -> Iterator[tuple[Player, float]]:
    if by is None or all(_is_harmless(level, *each) for each in changes.items()):
        return
    level.system(BlockTicks).spend(SEARCH)
    for player in _passing_over(level, changes):
        if player.uuid == by.uuid or player.may_fly or not (player.can_die or player.frozen):
            continue
        here, stride = player.position, player.motion.stride.horizontal
        ahead = (here + stride * ticks for ticks in TICKS_AHEAD if any(stride))
        if _harms(player, here, changes, HARMLESS_DROP) or _cuts_off_air(player, changes):
            yield player, BLAME_SECONDS
        elif any(_harms(player, place, changes, math.inf) for place in ahead):
            yield player, AHEAD_SECONDS


def _passing_over(level: Level, changes: Changes) -> Iterator[Player]:
    """Those who are above or below the changes, or running there. In a crowd, few are."""
    xs, _, zs = zip(*changes, strict=True)
    west, east, north, south = min(xs), max(xs) + 1, min(zs), max(zs) + 1
    half, ticks = Player.width / 2, TICKS_AHEAD[-1]
    for player in level.players_within(west - RANGE, east + RANGE, north - RANGE, south + RANGE):
        (x, _, z), (dx, _, dz) = player.position, player.motion.stride
        far_x, far_z = x + dx * ticks, z + dz * ticks
        is_in_line = min(x, far_x) - half < east and max(x, far_x) + half > west
        if is_in_line and min(z, far_z) - half < south and max(z, far_z) + half > north:
            yield player


def _is_harmless(level: Level, position: BlockPos, new: BlockState) -> bool:
    """A quick answer for flames, currents and signals, which change many blocks."""
    old = level.states[position]
    if old.block is new.block:
        return old.boxes == new.boxes and old.has_water == new.has_water
    if old.is_air:
        return not (new.boxes or handler_of(level, new).is_snare)
    return old.name == "fire" and new.is_air


def _harms(player: Player, place: Vec3, changes: Changes, harmless_drop: float) -> bool:
    reach, x, z = (1 + player.width) / 2, place.x - 0.5, place.z - 0.5
    cells = [cell for cell in changes if abs(cell.x - x) < reach and abs(cell.z - z) < reach]
    if not cells:
        return False
    player.level.system(BlockTicks).spend(2 * SEARCH)
    body = Box.standing_at(place, player.width, player.height)
    snares = (each for each in cells if handler_of(player.level, changes[each]).is_snare)
    if any(FULL_BLOCK.moved(*each).overlaps(body) for each in snares):
        return True
    before, after = forecast.of_drop(player, place), forecast.of_drop(player, place, changes)
    return after.damage > before.damage or before.y - after.y > harmless_drop


def _cuts_off_air(player: Player, changes: Changes) -> bool:
    """Whether it covers the water above a diving player."""
    x, y, z = player.eyes.block
    if not surroundings.eyes_in_water(player):
        return False
    while player.level.state_at(x, y, z).has_water:
        y += 1
        if (lid := changes.get(BlockPos(x, y, z))) and lid.boxes:
            return not player.level.state_at(x, y, z).boxes
    return False
