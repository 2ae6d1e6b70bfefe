"""The survey of the blocks around a player."""

from hungergames.core.geometry import Vec3
from hungergames.world.fair_play.survey import Nearby
from hungergames.world.state import Player


def around(player: Player) -> Nearby:
    """The last move's survey, for as long as it holds."""
    near, position, level = player.motion.nearby, player.position, player.level
    if near and near.end is position and near.revision == level.edits.revision:
        return near
    if near and near.revision != level.edits.revision:
        west, _, north, east, _, south = near.bounds
        if not level.edits.has_changed(west, north, east, south, near.revision):
            near.revision = level.edits.revision
    if near is None or near.end != position or near.revision != level.edits.revision:
        near = player.motion.nearby = Nearby(level, position, position)
    return near


def as_seen(player: Player, start: Vec3, end: Vec3) -> Nearby:
    """With every block that the client may still have had there, however long it stalled."""
    return Nearby(player.level, start, end, player.motion.lag.horizon)
