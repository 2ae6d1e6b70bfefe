"""Placing a block: it happens whole and takes one item, or it does not happen."""

from hungergames.api import events
from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos, Face
from hungergames.maps.map import holds_loot
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import Block, BlockState
from hungergames.vanilla.items import item
from hungergames.world.blocks import orienting, rights, sounds, support, updates
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.handler import handler_of
from hungergames.world.blocks.orienting import Aim
from hungergames.world.blocks.states import flag, is_replaceable, other_half
from hungergames.world.items import equipment

PITCH = 0.8
# Properties that count how many of an item lie in one block.
_AMOUNTS = ("layers", "candles", "pickles", "eggs", "flower_amount", "segment_amount")


def place_held(click: Click) -> bool:
    name = click.stack and item(click.stack.item).block
    return bool(name) and place(click, blocks.state(str(name)).block)


def place(click: Click, block: Block) -> bool:
    player, level = click.player, click.player.level
    aims = (Aim(click, click.position), Aim(click, click.position.beside(click.face)))
    aim = next((aim for aim in aims if _has_room(aim, block)), None)
    if aim is None or not (parts := _parts(aim, block)):
        return False
    for position, state in parts.items():
        if not rights.may_place(player, position, state.block):
            return False
        if not MIN_Y <= position.y <= MAX_Y:
            return rights.refuse(player, "blocks.height_limit")
        if updates.is_in_a_player(level, position, state):
            return False
    stack = click.stack
    if not rights.spares_others(player, parts):
        return False
    is_allowed = rights.listeners_allow(events.Placing, player, aim.target, block)
    if not is_allowed or click.stack != stack:
        return False
    equipment.use_up(player, click.hand)
    updates.change(level, parts, player, is_placed=True)
    level.placers[aim.target] = player
    if stack and (on_place := handler_of(level, level.state_at(*aim.target)).place):
        on_place(level, aim.target, stack)
    level.host.report(events.BlockPlaced(player.public, aim.target, block.name))
    if holds_loot(block.default):
        level.host.report(events.ChestPlaced(aim.target))
    sounds.play(level, aim.target, sounds.of_placing(block), 1.0, PITCH, player)
    return True


def _has_room(aim: Aim, block: Block) -> bool:
    there = aim.beside()
    if there.block is block:
        return _added_to(there, aim) is not None
    return is_replaceable(there)


def _parts(aim: Aim, block: Block) -> dict[BlockPos, BlockState]:
    """Empty if the block cannot stand there."""
    there = aim.beside()
    if there.block is block and (more := _added_to(there, aim)):
        return {aim.target: more}
    fitting = (s for s in orienting.choices(block, aim) if support.is_supported(s, aim.beside))
    if (state := next(fitting, None)) is None:
        return {}
    parts = {aim.target: updates.shaped(state, aim.beside)}
    if half := other_half(state):
        if not is_replaceable(aim.beside(half[0])):
            return {}
        parts[aim.target.beside(half[0])] = half[1]
    for position, part in parts.items():
        old = aim.click.player.level.state_at(*position)
        is_wet = old.has_water and old.properties.get("level", "0") == "0"
        if "waterlogged" in part.properties:
            parts[position] = part.changed(waterlogged=flag(is_wet))
        elif part.has_water and not is_wet:
            return {}
    return parts


def _added_to(state: BlockState, aim: Aim) -> BlockState | None:
    """What one more of its own item makes of a block, if this click adds to it."""
    face = aim.click.face
    if "slabs" in state.block.tags:
        half = state.properties["type"]
        is_from_above = face is Face.up or (face is not Face.down and aim.point.y > 0.5)
        misses = aim.replaces_clicked and is_from_above != (half == "bottom")
        if half == "double" or misses:
            return None
        return state.changed(type="double", waterlogged="false")
    key = next((key for key in _AMOUNTS if key in state.properties), None)
    if key is None or state.properties[key] == state.block.choices[key][-1]:
        return None
    if key == "layers":
        misses = aim.replaces_clicked and face is not Face.up
    else:
        misses = aim.click.player.sneaking
    return None if misses else state.changed(**{key: str(int(state.properties[key]) + 1)})
