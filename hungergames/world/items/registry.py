"""Vanilla's items. One that does something has one entry here."""

from functools import cache

from hungergames.core.items import ItemStack
from hungergames.vanilla import cooking, playable
from hungergames.vanilla.items import item
from hungergames.world.blocks import buckets, crosshair, fire, placing
from hungergames.world.blocks.click import Click
from hungergames.world.combat import shields, spears
from hungergames.world.items import bows, compasses, eating, equipment, power_ups, signs, unusable
from hungergames.world.items.handler import ItemHandler
from hungergames.world.projectiles import fishing, rockets, thrown, tridents, wind_charges
from hungergames.world.vehicles import riding
from hungergames.world.workstations import bottles, campfires

_POWER_UP = ItemHandler(power_ups.use)
_HANDLERS = {
    "shield": ItemHandler(lambda player, using: True),
    "spyglass": ItemHandler(lambda player, using: True),
    "bow": ItemHandler(bows.draw, release=bows.shoot_bow),
    "crossbow": ItemHandler(bows.fire_or_load, hold=bows.load),
    "fishing_rod": ItemHandler(fishing.cast_or_reel),
    "trident": ItemHandler(tridents.wind_up, release=tridents.let_go),
    "wind_charge": ItemHandler(wind_charges.throw),
    "firework_rocket": ItemHandler(use_on=rockets.set_off),
    "compass": ItemHandler(compasses.use),
    **dict.fromkeys(spears.CHARGES, ItemHandler(spears.lower, hold=spears.charge)),
    **dict.fromkeys(thrown.THROWS, ItemHandler(thrown.throw)),
    "bucket": ItemHandler(buckets.fill, use_on=crosshair.note_click),
    "glass_bottle": ItemHandler(bottles.fill, use_on=bottles.fill_from_cauldron),
    "powder_snow_bucket": ItemHandler(use_on=buckets.place_snow),
    **dict.fromkeys(buckets.CONTENTS, ItemHandler(buckets.pour, use_on=crosshair.note_click)),
    **dict.fromkeys(fire.LIGHTERS, ItemHandler(use_on=fire.light)),
}


def vanilla_item(stack: ItemStack) -> ItemHandler:
    return _POWER_UP if stack.power_up else _HANDLERS.get(stack.item) or _by_kind(stack.item)


@cache
def _by_kind(name: str) -> ItemHandler:
    facts = item(name)
    if "swords" in facts.tags:
        return ItemHandler(shields.raise_sword)
    if "boats" in facts.tags:
        return ItemHandler(riding.launch)
    if facts.tags & {"signs", "hanging_signs"}:
        return ItemHandler(use_on=signs.place)
    if not facts.tags.isdisjoint(unusable.WORKS_ON):
        return ItemHandler(use_on=unusable.use_tool_on)
    if playable.does_nothing(name):
        return ItemHandler(unusable.use, use_on=unusable.use_on)
    use_on = placing.place_held if facts.block else None
    if name in cooking.recipes("campfire"):
        use_on = _cook_or_plant
    if facts.consumable:
        return ItemHandler(eating.start, eating.tick, use_on=use_on)
    return ItemHandler(equipment.put_on, use_on=use_on)


def _cook_or_plant(click: Click) -> bool:
    return campfires.put_on(click) or placing.place_held(click)
