"""Vanilla's items. One that does something has one entry here."""

from functools import cache

from hungergames.core.items import ItemStack
from hungergames.vanilla.items import item
from hungergames.world.blocks import buckets, fire, placing
from hungergames.world.items import bows, eating, equipment, power_ups
from hungergames.world.items.handler import ItemHandler
from hungergames.world.projectiles import fishing, thrown

_POWER_UP = ItemHandler(power_ups.use)
_HANDLERS = {
    "shield": ItemHandler(lambda player, using: True),
    "spyglass": ItemHandler(lambda player, using: True),
    "bow": ItemHandler(bows.draw, release=bows.loose),
    "crossbow": ItemHandler(bows.fire_or_wind, hold=bows.wind),
    "fishing_rod": ItemHandler(fishing.cast_or_reel),
    **dict.fromkeys(thrown.THROWS, ItemHandler(thrown.throw)),
    "bucket": ItemHandler(buckets.fill, use_on=buckets.note_click),
    "powder_snow_bucket": ItemHandler(use_on=buckets.place_snow),
    **dict.fromkeys(buckets.CONTENTS, ItemHandler(buckets.pour, use_on=buckets.note_click)),
    **dict.fromkeys(fire.LIGHTERS, ItemHandler(use_on=fire.light)),
}


def vanilla_item(stack: ItemStack) -> ItemHandler:
    return _POWER_UP if stack.power_up else _HANDLERS.get(stack.item) or _by_kind(stack.item)


@cache
def _by_kind(name: str) -> ItemHandler:
    facts = item(name)
    use_on = placing.place_held if facts.block else None
    if facts.consumable:
        return ItemHandler(eating.start, eating.chew, use_on=use_on)
    return ItemHandler(equipment.put_on, use_on=use_on)
