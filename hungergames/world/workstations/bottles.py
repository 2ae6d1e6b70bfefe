"""Glass bottles, which are filled with water to brew with."""

from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla import blocks
from hungergames.world.blocks import crosshair, rights, updates
from hungergames.world.blocks.click import Click
from hungergames.world.combat import melee
from hungergames.world.happenings import Sound
from hungergames.world.items import equipment, hands
from hungergames.world.player_parts import Using
from hungergames.world.state import Player


def fill(player: Player, using: Using) -> None:
    level, hit = player.level, crosshair.aimed_at(player, stops_at_sources=True)
    if hit and level.states[hit.block].has_water and rights.is_inside_border(level, hit.block):
        level.show(Sound("item.bottle.fill", player.position, predicted_by=player))
        _exchange(player, using.hand)
        melee.move_arm(player, using.hand is EquipmentSlot.OFF_HAND)


def fill_from_cauldron(click: Click) -> bool:
    player, state = click.player, click.state
    if state.name != "water_cauldron":
        return crosshair.note_click(click)
    left = int(state.properties["level"]) - 1
    lower = state.changed(level=str(left)) if left else blocks.state("cauldron")
    if updates.change(player.level, {click.position: lower}, player):
        player.level.show(Sound("item.bottle.fill", click.position.center, category="block"))
        _exchange(player, click.hand)
    return True


def _exchange(player: Player, hand: EquipmentSlot) -> None:
    """Also for a player whose bottles do not run out."""
    equipment.use_up(player, hand)
    hands.receive(player, hand, ItemStack("potion", potion="water"))
