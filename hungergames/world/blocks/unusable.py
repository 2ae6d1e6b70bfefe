"""A block that would do something in vanilla, and does nothing here, says so."""

from hungergames.world.blocks import rights
from hungergames.world.blocks.click import Click
from hungergames.world.items.handler import ItemHandlers

# The client expects these to take every click, so nothing may be placed against them.
TAKE_CLICKS = (
    "cartography_table loom beacon crafter ender_chest decorated_pot *copper_golem_statue *_bed"
    " note_block daylight_detector"
)
PASS_CLICKS = (
    "jukebox lectern bell composter respawn_anchor chiseled_bookshelf #wooden_shelves vault"
    " *spawner *command_block #beehives lodestone end_portal_frame #candles #candle_cakes"
    " #cave_vines"
)


def refuse(click: Click) -> bool:
    rights.refuse(click.player, "blocks.unusable")
    return True


def refuse_and_pass(click: Click) -> bool:
    """Silent if the click is for the item in hand, or there is nothing to pick or put out."""
    stack, properties = click.stack, click.state.properties
    is_for_item = stack and click.player.level.system(ItemHandlers).of(stack).use_on
    if not is_for_item and "false" not in (properties.get("berries"), properties.get("lit")):
        refuse(click)
    return False
