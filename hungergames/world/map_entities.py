"""A map's paintings, frames and stands in play. They can only be knocked down, and drop nothing."""

from functools import partial

from hungergames.core.geometry import BlockPos, Face
from hungergames.core.map_entities import ArmorStand, Hanging
from hungergames.world.happenings import MapEntityRemoved, Sound
from hungergames.world.state import Level, Player

FIRST_ID = 1 << 30  # the rest follow in the map's order, far above those that levels give out
REACH = 7  # to the middle of the largest painting from in front of its corner
WALL_CHECK_TICKS = 100  # as in vanilla


def hit(player: Player, id: int) -> None:
    """Whoever may break any block may break these, since one can hide a chest."""
    level = player.level
    if id in level.removed_entities or not 0 <= id - FIRST_ID < len(level.map.entities):
        return
    entity = level.map.entities[id - FIRST_ID]
    has_body = isinstance(entity, Hanging) or (
        isinstance(entity, ArmorStand) and not entity.is_marker
    )
    may_break = player.may_build and player.rules.dig
    if has_body and may_break and player.eyes.distance(entity.position) <= REACH:
        _remove(level, id)


def watch_walls(level: Level) -> None:
    """From now on, what hangs on a block that is gone falls."""
    walls = {
        id: each.block.beside(Face[each.facing].opposite)
        for id, each in enumerate(level.map.entities, FIRST_ID)
        if isinstance(each, Hanging)
    }
    if walls := {id: wall for id, wall in walls.items() if level.map.state_at(*wall)}:
        _check_walls(level, walls)


def _check_walls(level: Level, walls: dict[int, BlockPos]) -> None:
    for id, wall in walls.items():
        may_be_gone = wall.chunk in level.revisions and id not in level.removed_entities
        if may_be_gone and level.state_at(*wall).is_air:
            _remove(level, id)
    level.after(WALL_CHECK_TICKS, partial(_check_walls, level, walls))


def _remove(level: Level, id: int) -> None:
    entity = level.map.entities[id - FIRST_ID]
    level.removed_entities.add(id)
    level.show(MapEntityRemoved(id, entity.position.chunk))
    level.show(Sound(f"entity.{entity.kind}.break", entity.position))
