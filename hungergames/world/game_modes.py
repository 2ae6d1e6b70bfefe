"""Changing a player's game mode, and what creative mode adds."""

from hungergames.api.events import Died
from hungergames.core.items import ItemStack
from hungergames.core.players import GameMode
from hungergames.vanilla.items import item, item_names
from hungergames.world import pausing, windows
from hungergames.world.blocks import digging
from hungergames.world.items import drawing, dropped
from hungergames.world.state import Player


def switch(player: Player, mode: GameMode) -> None:
    if mode is GameMode.SPECTATOR and not player.is_spectator:
        # Or a round would wait for someone who cannot be killed.
        player.level.host.report(Died(player.public, player.position, "removed", None))
    become(player, mode)
    player.frozen = pausing.must_freeze(player)
    player.relocate(player.location)


def become(player: Player, mode: GameMode) -> None:
    """They keep what they have, but stop whatever they were doing."""
    windows.close(player)
    digging.abort(player)
    drawing.put_away(player)
    player.using = None
    player.set_game_mode(mode)


def set_creative_slot(player: Player, slot: int, name: str | None, count: int) -> None:
    """The creative inventory, where a negative slot throws. Names and enchantments are not kept."""
    if not player.is_creative:
        return
    is_real = name is not None and name in item_names() and 0 < count <= item(name).max_stack
    stack = ItemStack(name, count) if name and is_real else None
    if slot < 0:
        dropped.throw(player, [stack])
    elif 0 < slot < len(player.inventory.slots):
        player.inventory.slots[slot] = stack
