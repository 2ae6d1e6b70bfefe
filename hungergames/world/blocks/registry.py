"""Vanilla's blocks. One that does something has one entry here."""

from collections.abc import Callable
from functools import partial

from hungergames.core.geometry import BlockPos
from hungergames.vanilla.blocks import BlockState
from hungergames.world import windows
from hungergames.world.blocks import (
    buckets,
    chests,
    circuits,
    containers,
    dispensers,
    doors,
    fire,
    flow,
    food,
    gravity,
    hoppers,
    pistons,
    redstone_dust,
    storage,
    switches,
    tripwires,
    unusable,
    updates,
)
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.handler import BlockHandler, Hazard, Landing
from hungergames.world.blocks.table import by_block
from hungergames.world.inventory.menus import CraftingMenu, Menu
from hungergames.world.items import signs
from hungergames.world.state import Player
from hungergames.world.workstations import (
    anvils,
    brewing_stands,
    campfires,
    enchanting_tables,
    falling_anvils,
    furnaces,
    grindstones,
    smithing_tables,
    stonecutters,
)

_BED = Landing(distance_factor=0.5)
_STALAGMITE = Landing(damage_factor=2.0, extra_distance=2.5, damage_type="stalagmite")


def _opens(
    menu: Callable[[Player, BlockPos], Menu], holds_items: bool = False
) -> Callable[[Click], bool]:
    """A `use` that opens a window. A block that holds items follows the rules for chests."""

    def use(click: Click) -> bool:
        if not holds_items or storage.may_open(click):
            windows.open_at(click.player, menu(click.player, click.position), (click.position,))
        return True

    return use


def _on_dripstone(state: BlockState) -> Landing:
    shape = state.properties["thickness"], state.properties["vertical_direction"]
    return _STALAGMITE if shape == ("tip", "up") else Landing()


_HANDLERS = {
    "chest trapped_chest #copper_chests": BlockHandler(
        use=chests.use, update=chests.update_pairing, remove=chests.remove, container=chests.CHEST
    ),
    "barrel": BlockHandler(use=chests.use, remove=chests.remove, container=chests.CHEST),
    "#shulker_boxes": BlockHandler(
        use=storage.open_box,
        place=storage.unpack_box,
        remove=storage.pack_box,
        container=storage.SHULKER_BOX,
        drops_itself=True,
    ),
    "dispenser dropper": BlockHandler(
        use=_opens(partial(storage.menu, "generic_3x3"), holds_items=True),
        remove=containers.spill,
        container=storage.DISPENSER,
        signal=dispensers.follow_signal,
    ),
    "hopper": BlockHandler(
        use=_opens(partial(storage.menu, "hopper"), holds_items=True),
        signal=updates.on_signal(hoppers.follow_signal),
        remove=containers.spill,
        items_changed=hoppers.wake,
        collect=hoppers.item_landed,
        container=hoppers.HOPPER,
    ),
    "crafting_table": BlockHandler(use=_opens(lambda player, _: CraftingMenu(player.inventory))),
    "*furnace smoker": BlockHandler(
        use=_opens(furnaces.FurnaceMenu, holds_items=True),
        remove=furnaces.remove,
        items_changed=furnaces.wake,
        container=furnaces.FURNACE,
    ),
    "brewing_stand": BlockHandler(
        use=_opens(brewing_stands.BrewingMenu, holds_items=True),
        remove=containers.spill,
        items_changed=brewing_stands.wake,
        container=brewing_stands.STAND,
    ),
    "enchanting_table": BlockHandler(use=_opens(enchanting_tables.EnchantingMenu)),
    "#anvil": BlockHandler(use=_opens(anvils.AnvilMenu), update=falling_anvils.fall_if_loose),
    "grindstone": BlockHandler(use=_opens(grindstones.GrindstoneMenu)),
    "smithing_table": BlockHandler(use=_opens(smithing_tables.SmithingMenu)),
    "stonecutter": BlockHandler(use=_opens(stonecutters.StonecutterMenu)),
    "iron_door iron_trapdoor": BlockHandler(signal=updates.on_signal(doors.follow_signal)),
    doors.DOORS: BlockHandler(use=doors.swing, signal=updates.on_signal(doors.follow_signal)),
    "#wooden_buttons": BlockHandler(use=switches.press_button, press=switches.press),
    "#buttons": BlockHandler(use=switches.press_button),
    "lever": BlockHandler(use=switches.pull_lever),
    "#pressure_plates": BlockHandler(press=switches.press),
    "tripwire": BlockHandler(press=tripwires.cross, update=tripwires.join_up, remove=tripwires.cut),
    "tripwire_hook": BlockHandler(update=tripwires.hook_update, remove=tripwires.unhook),
    "redstone_wire": BlockHandler(use=redstone_dust.toggle_dot, signal=redstone_dust.follow_signal),
    "redstone_torch redstone_wall_torch": BlockHandler(signal=circuits.torch_signal),
    "repeater": BlockHandler(use=circuits.adjust, signal=circuits.repeater_signal),
    "comparator": BlockHandler(
        use=circuits.adjust,
        signal=circuits.comparator_signal,
        items_changed=circuits.comparator_items_changed,
    ),
    "observer": BlockHandler(signal=circuits.observer_signal),
    "redstone_lamp": BlockHandler(signal=circuits.lamp_signal),
    "*copper_bulb": BlockHandler(signal=circuits.bulb_signal),
    "tnt": BlockHandler(signal=circuits.tnt_signal),
    "piston sticky_piston": BlockHandler(signal=pistons.follow_signal),
    "cake": BlockHandler(use=food.eat_cake),
    "sweet_berry_bush": BlockHandler(
        use=food.pick_berries,
        is_snare=True,
        hazard=Hazard("sweet_berry_bush", 1, needs_motion=True),
    ),
    "cobweb powder_snow": BlockHandler(is_snare=True),
    "#all_signs": BlockHandler(use=signs.use),
    "#flower_pots": BlockHandler(use=unusable.refuse),
    "#sand #concrete_powders *gravel": BlockHandler(update=gravity.fall_if_loose),
    "dragon_egg": BlockHandler(use=unusable.refuse, update=gravity.fall_if_loose),
    "water": BlockHandler(update=flow.wake),
    "lava": BlockHandler(update=flow.wake, hazard=Hazard("lava", 4, 15)),
    "*cauldron": BlockHandler(use=buckets.use_cauldron),
    "fire": BlockHandler(update=fire.update_shape, hazard=Hazard("in_fire", 1, 8)),
    "soul_fire": BlockHandler(hazard=Hazard("in_fire", 2, 8)),
    "campfire": BlockHandler(remove=campfires.remove, hazard=Hazard("campfire", 1)),
    "soul_campfire": BlockHandler(remove=campfires.remove, hazard=Hazard("campfire", 2)),
    "cactus": BlockHandler(hazard=Hazard("cactus", 1)),
    "magma_block": BlockHandler(hazard=Hazard("hot_floor", 1, is_underfoot=True)),
    "hay_block honey_block": BlockHandler(landing=lambda _: Landing(damage_factor=0.2)),
    "slime_block": BlockHandler(landing=lambda _: Landing(damage_factor=0.0)),
    "pointed_dripstone": BlockHandler(landing=_on_dripstone),
    "shelf_mushroom": BlockHandler(landing=lambda _: _BED),
    "#beds": BlockHandler(use=unusable.refuse, landing=lambda _: _BED),
    unusable.TAKE_CLICKS: BlockHandler(use=unusable.refuse),
    unusable.PASS_CLICKS: BlockHandler(use=unusable.refuse_and_pass),
}
vanilla_block = by_block(_HANDLERS, otherwise=BlockHandler())
