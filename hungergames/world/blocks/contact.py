"""Tells blocks of the players who touch them or stand on them."""

from hungergames.world.blocks.handler import BlockHandlers
from hungergames.world.fair_play import nearby
from hungergames.world.state import Player
from hungergames.world.survival import surroundings


def tick(player: Player) -> None:
    handlers = player.level.system(BlockHandlers)
    if not player.is_active or nearby.around(player).states.isdisjoint(handlers.felt_states):
        return
    for position, state in surroundings.touched(player):
        if touch := handlers.of(state.block).touch:
            touch(player, position)
    for position, state in surroundings.supports(player) if player.is_active else ():
        if step := handlers.of(state.block).step:
            step(player, position)
