"""Who may change which block."""

from collections.abc import Callable

from hungergames.api import events
from hungergames.core.geometry import BlockPos
from hungergames.core.text import Message
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import Block
from hungergames.vanilla.items import item
from hungergames.world import reach
from hungergames.world.blocks import attacks
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import remains
from hungergames.world.blocks.ticks import BlockTicks
from hungergames.world.happenings import ActionBar
from hungergames.world.state import Level, Player

WOULD_HARM = "blocks.would_harm"

_ALMOST_HALF = 0.499


def may_touch(player: Player, position: BlockPos) -> bool:
    return (
        player.is_active
        and reach.reaches_block(player, position)
        and is_inside_border(player.level, position)
    )


def may_break(player: Player, position: BlockPos) -> bool:
    """If it is a rule that forbids it, or someone stands on it, the player is told."""
    if not player.may_build or not may_touch(player, position):
        return False
    level = player.level
    state = level.state_at(*position)
    is_listed = "fire" in state.block.tags or _is_listed(state.block, player.rules.may_dig)
    if is_listed or _builds_freely(player):
        return spares_others(player, {position: remains(state)})
    return refuse(player, "blocks.no_breaking")


def may_place(player: Player, position: BlockPos, block: Block) -> bool:
    """If it is a rule that forbids it, the player is told."""
    if not player.may_build or not is_inside_border(player.level, position):
        return False
    if not (_is_listed(block, player.rules.may_place) or _builds_freely(player)):
        return refuse(player, "blocks.no_placing")
    most = player.rules.max_height
    if (
        block.name != "fire"
        and not player.is_creative
        and is_too_high(player.level, position, most)
    ):
        player.notices.append(ActionBar(Message("blocks.too_high", blocks=most or 0)))
        return False
    return True


def is_too_high(level: Level, position: BlockPos, max_height: int | None) -> bool:
    """Too far above both the map's ground there and its centre, so a ravine can be bridged."""
    map, (x, y, z) = level.map, position
    if max_height is None or y < map.center.y + max_height:
        return False
    below = (blocks.by_id(map.state_at(x, y - depth, z)) for depth in range(max_height + 1))
    return not any(each.has_water or "blocks_motion" in each.block.tags for each in below)


def listeners_allow(
    kind: type[events.Digging | events.Placing], player: Player, position: BlockPos, block: Block
) -> bool:
    """False too if a listener has changed the block, or taken the player out of play."""
    level, before = player.level, player.level.state_at(*position)
    is_allowed = level.host.fire(kind(player.public, position, block.name))
    return is_allowed and player.may_build and level.state_at(*position) is before


def spares_others(player: Player, changes: Changes) -> bool:
    """False, and the player is told, if it would harm someone whom they may not hurt."""
    return not attacks.is_refused(player.level, changes, player) or refuse(player, WOULD_HARM)


def is_inside_border(level: Level, position: BlockPos) -> bool:
    """Any part of the block will do."""
    center, limit = level.border.center, level.border.size_at(level.now) / 2 + _ALMOST_HALF
    return abs(position.x + 0.5 - center.x) <= limit and abs(position.z + 0.5 - center.z) <= limit


def refuse(player: Player, reason: str) -> bool:
    player.notices.append(ActionBar(Message(reason)))
    return False


def _builds_freely(player: Player) -> bool:
    return player.is_creative and player.level.system(BlockTicks).is_preserved


def _is_listed(block: Block, allows: Callable[[str], bool]) -> bool:
    """An admin who writes `torch` means `wall_torch` too."""
    usual_form = block.item and item(block.item).block
    return allows(block.name) or bool(usual_form and allows(usual_form))
