"""Shulker boxes, dispensers and droppers, and the windows of these and of hoppers.

They never get loot: they hold what their map saved in them, and what players put there.
"""

from hungergames.api import events
from hungergames.core.geometry import FULL_BLOCK, BlockPos, Vec3
from hungergames.core.items import CHEST_SLOTS, ItemStack
from hungergames.core.text import Text
from hungergames.vanilla.items import item
from hungergames.world import windows
from hungergames.world.blocks import containers
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.states import facing
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.menus import ChestMenu
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player

LID_RISE = 0.5


def _box_capacity(_: int, stack: ItemStack) -> int:
    facts = item(stack.item)
    return 0 if "shulker_boxes" in facts.tags else facts.max_stack


SHULKER_BOX = Container(CHEST_SLOTS, capacity=_box_capacity)
DISPENSER = Container(9)


def may_open(click: Click) -> bool:
    """Asks the rules and the listeners, for any block that holds items."""
    player, block = click.player, click.state.block
    if not (player.may_build and player.rules.chests):
        return False
    is_allowed = player.level.host.fire(events.OpeningChest(player.public, click.position))
    return is_allowed and player.is_active and click.state.block is block


def menu(kind: str, player: Player, position: BlockPos) -> ChestMenu:
    """Shows the block's slots in vanilla's menu of that kind."""
    level = player.level
    slots, container = containers.slots_at(level, position), containers.at(level, position)
    made = ChestMenu(player.inventory, [slots], container)
    made.kind, made.title = kind, f"container.{level.states[position].name}"
    return made


def open_box(click: Click) -> bool:
    level, position = click.player.level, click.position
    way = Vec3(*facing(click.state).value)
    lid = FULL_BLOCK.moved(*position).moved(*way * LID_RISE).grown(-1e-3, -1e-3, -1e-3)
    is_stuck = any(
        box.moved(*at).overlaps(lid)
        for at, state in level.states_in(lid)
        for box in state.boxes
        if at != position
    )
    if not is_stuck and may_open(click):
        window = menu("shulker_box", click.player, position)
        window.title = _name_of(level, position) or "container.shulkerBox"
        windows.open_at(click.player, window, (position,))
    return True


def unpack_box(level: Level, position: BlockPos, box: ItemStack) -> None:
    level.chests[position] = list(box.contents)
    level.block_data[position] = box.name
    containers.changed(level, position)


def pack_box(level: Level, position: BlockPos, by: Player | None) -> None:
    """One that holds anything drops whatever the rules say, as a chest's contents do."""
    slots = level.chests.pop(position, [])
    rules = by.rules if by else level.rules
    if any(slots) or (rules.block_drops and not (by and by.is_creative)):
        name, contents = _name_of(level, position), tuple(slots) if any(slots) else ()
        box = ItemStack(level.state_at(*position).name, name=name, contents=contents)
        dropped.spill(level, position.center, [box])


def _name_of(level: Level, position: BlockPos) -> Text | None:
    name = level.block_data.get(position)
    return name if isinstance(name, Text) else None
