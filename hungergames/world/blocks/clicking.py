"""Right-clicks on a block. A block that does something has one entry here."""

from collections.abc import Callable

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla import blocks
from hungergames.vanilla.items import item
from hungergames.world import windows
from hungergames.world.blocks import chests, doors, fire, placing, rights, snacks, switches, updates
from hungergames.world.blocks.aim import Click
from hungergames.world.blocks.states import flag, is_intangible, is_set
from hungergames.world.blocks.table import by_block
from hungergames.world.combat import melee
from hungergames.world.inventory.menus import CraftingMenu
from hungergames.world.items import equipment, tools, using
from hungergames.world.player import Player

Use = Callable[[Click], bool]
"""Returns whether the block takes the click. If not, it goes to the item in hand."""


def click(
    player: Player, hand: EquipmentSlot, position: BlockPos, face: Face, cursor: Vec3
) -> None:
    event = Click(player, hand, position, face, cursor)
    if not rights.may_touch(player, position) or is_intangible(event.state.block):
        return
    spares_block = player.sneaking and any(player.inventory[each] for each in equipment.HANDS)
    if not spares_block and hand is EquipmentSlot.MAIN_HAND and _use(event.state.block)(event):
        melee.move_arm(player)
    elif player.has_tools and event.stack:
        tools.use(player, Vec3(*position) + cursor)
    elif player.may_build and event.stack:
        _apply(event, event.stack, spares_block)


def _apply(event: Click, stack: ItemStack, spares_block: bool) -> None:
    """A client that thinks its item acts on the block does not also ask to use that item."""
    facts, is_off_hand = item(stack.item), event.hand is EquipmentSlot.OFF_HAND
    if stack.power_up:
        if facts.block or stack.item in fire.LIGHTERS:
            using.use(event.player, event.hand)
    elif stack.item in fire.LIGHTERS:
        if event.state.name == "tnt" and not spares_block:
            fire.light_tnt(event)
        else:
            fire.strike(event)
        melee.move_arm(event.player, is_off_hand)
    elif facts.block:
        if placing.place(event, blocks.state(facts.block).block):
            melee.move_arm(event.player, is_off_hand)
        elif facts.consumable:  # a carrot, away from farmland
            using.use(event.player, event.hand)


def _open_chest(event: Click) -> bool:
    if event.player.may_build:
        chests.open_chest(event.player, event.position)
    return True


def _open_crafting_table(event: Click) -> bool:
    windows.open_at(event.player, CraftingMenu(event.player.inventory), (event.position,))
    return True


def _swing(event: Click) -> bool:
    player, position = event.player, event.position
    is_open = flag(not is_set(event.state, "open"))
    if rights.spares_others(player, {position: event.state.changed(open=is_open)}):
        updates.change(player.level, doors.swung_by(player, position), player)
    return True


def _refuse_unsupported(event: Click) -> bool:
    """The client expects these to take the click, so nothing may be placed against them."""
    rights.refuse(event.player, "blocks.unusable")
    return True


def _pass(_: Click) -> bool:
    return False


_USES: dict[str, Use] = {
    "chest trapped_chest #copper_chests barrel": _open_chest,
    "crafting_table": _open_crafting_table,
    "iron_door iron_trapdoor": _pass,
    doors.DOORS: _swing,
    "#buttons": switches.press_button,
    "lever": switches.pull_lever,
    "cake": snacks.eat_cake,
    "sweet_berry_bush": snacks.pick_berries,
    "#all_signs #flower_pots": lambda _: True,
    "*furnace smoker #anvil enchanting_table smithing_table cartography_table brewing_stand"
    " grindstone stonecutter loom beacon crafter ender_chest #shulker_boxes dispenser dropper"
    " hopper *_bed note_block repeater comparator daylight_detector"
    " dragon_egg": _refuse_unsupported,
}
_use = by_block(_USES, otherwise=_pass)
