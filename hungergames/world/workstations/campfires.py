"""Campfires, which cook four pieces of food and toss each out when it is done."""

from dataclasses import dataclass
from functools import partial

from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.core.scenery import Grill
from hungergames.vanilla import cooking
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.states import is_set
from hungergames.world.happenings import GrillChanged
from hungergames.world.items import dropped, equipment
from hungergames.world.state import Level, Player

PLACES = 4
STEP = 10  # ticks between updates
COOLING = 2  # ticks of cooking lost in each without fire


@dataclass
class Piece:
    raw: ItemStack
    recipe: cooking.Cooking
    cooked: int = 0


def put_on(click: Click) -> bool:
    """Returns whether it was food, on a campfire."""
    player, position, stack = click.player, click.position, click.stack
    level, recipe = player.level, cooking.recipe("campfire", stack)
    if not (stack and recipe and "campfires" in click.state.block.tags) or click.skips_block:
        return False
    pieces: list[Piece | None] = level.block_data.get(position) or [None] * PLACES
    if None in pieces and player.rules.move_items and not player.inventory.drawn:
        if not any(pieces):
            level.block_data[position] = pieces
            level.after(STEP, partial(_cook, level, position, pieces))
        pieces[pieces.index(None)] = Piece(stack.with_count(1) or stack, recipe)
        equipment.use_up(player, click.hand)
        _show(level, position, pieces)
    return True


def remove(level: Level, position: BlockPos, _: Player | None) -> None:
    pieces: list[Piece | None] = level.block_data.pop(position, [])
    dropped.spill(level, position.center, (piece.raw for piece in pieces if piece))


def _cook(level: Level, position: BlockPos, pieces: list[Piece | None]) -> None:
    if level.block_data.get(position) is not pieces:  # the campfire has gone
        return
    is_lit = is_set(level.state_at(*position), "lit")
    for index, piece in enumerate(pieces):
        if piece:
            piece.cooked = max(piece.cooked + (STEP if is_lit else -STEP * COOLING), 0)
            if piece.cooked >= piece.recipe.ticks:
                pieces[index] = None
                dropped.spill(level, position.center, [ItemStack(piece.recipe.result)])
                _show(level, position, pieces)
    if any(pieces):
        level.after(STEP, partial(_cook, level, position, pieces))


def _show(level: Level, position: BlockPos, pieces: list[Piece | None]) -> None:
    food = tuple(each.raw.item if each else None for each in pieces)
    grill = level.grills[position] = Grill(food)
    level.revise(position.chunk)
    level.show(GrillChanged(position, grill))
