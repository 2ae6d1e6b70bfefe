"""Filling and emptying buckets, by hand and from a dispenser."""

from collections.abc import Callable

from hungergames.api import events
from hungergames.core.geometry import MAX_Y, MIN_Y, BlockPos
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import crosshair, flow, placing, rights, sounds, updates
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.liquids import FULL, LAVA, WATER, Liquid, fill_of, state_of
from hungergames.world.blocks.states import waterlogged
from hungergames.world.blocks.table import one_of
from hungergames.world.combat import melee
from hungergames.world.fair_play import guesses
from hungergames.world.happenings import Sound
from hungergames.world.items import hands
from hungergames.world.player_parts import Using
from hungergames.world.state import Level, Player

_ANIMALS = ("cod", "salmon", "pufferfish", "tropical_fish", "axolotl", "tadpole")
CONTENTS = {"lava_bucket": LAVA} | {f"{name}_bucket": WATER for name in ("water", *_ANIMALS)}

_is_scooped = one_of("water lava bubble_column powder_snow")
_CAULDRONS = {
    "water_bucket": "water_cauldron[level=3]",
    "lava_bucket": "lava_cauldron",
    "powder_snow_bucket": "powder_snow_cauldron[level=3]",
}


def pour(player: Player, using: Using) -> None:
    level, liquid = player.level, CONTENTS[using.stack.item]
    if not player.may_build or (hit := crosshair.aimed_at(player, stops_at_sources=False)) is None:
        return
    can_waterlog = liquid is WATER and "waterlogged" in level.states[hit.block].properties
    is_inside = can_waterlog and not player.sneaking and poured(level.states[hit.block], liquid)
    target = hit.block if is_inside else hit.block.beside(hit.face)
    if not MIN_Y <= target.y <= MAX_Y or not (state := poured(level.states[target], liquid)):
        return
    guesses.note_placed(player, target, state)
    block = blocks.state(liquid.name).block
    is_allowed = (
        rights.may_place(player, target, block)
        and rights.spares_others(player, {target: state})
        and rights.listeners_allow(events.Placing, player, target, block)
    )
    if not is_allowed or player.inventory[using.hand] != using.stack:
        return
    if not empty_into(level, target, liquid, player, predicted_by=player):
        rights.refuse(player, "blocks.no_breaking")
        return
    hands.exchange(player, using.hand, ItemStack("bucket"))
    level.host.report(events.BlockPlaced(player.public, target, liquid.name))
    melee.move_arm(player, using.hand is EquipmentSlot.OFF_HAND)


def fill(player: Player, using: Using) -> None:
    level, hit = player.level, crosshair.aimed_at(player, stops_at_sources=True)
    if not (player.may_build and hit and rights.is_inside_border(level, hit.block)):
        return
    position, state = hit.block, level.states[hit.block]
    if not (name := contents_of(state)):
        return
    if not may_drain(level, position, player.rules.may_dig):
        rights.refuse(player, "blocks.no_breaking")
    elif (
        rights.spares_others(player, {position: _drained(state)})
        and rights.listeners_allow(events.Digging, player, position, blocks.state(name).block)
        and player.inventory[using.hand] == using.stack
        and scoop(level, position, player, predicted_by=player)
    ):
        hands.exchange(player, using.hand, ItemStack(f"{name}_bucket"))
        level.host.report(events.BlockBroken(player.public, position, name))
        melee.move_arm(player, using.hand is EquipmentSlot.OFF_HAND)


def place_snow(click: Click) -> bool:
    player, stack = click.player, click.stack
    is_placed = placing.place_held(click)
    if is_placed and click.stack != stack:
        hands.receive(player, click.hand, ItemStack("bucket"))
    return is_placed


def use_cauldron(click: Click) -> bool:
    player, stack = click.player, click.stack
    if stack is None or not stack.is_vanilla or not player.may_build:
        return False
    held = next((k for k, full in _CAULDRONS.items() if blocks.state(full) is click.state), None)
    if stack.item in _CAULDRONS:
        state, left, name = blocks.state(_CAULDRONS[stack.item]), "bucket", stack.item
    elif stack.item == "bucket" and held:
        state, left, name = blocks.state("cauldron"), held, held
    else:
        return False
    name = name.removesuffix("_bucket")
    if not rights.may_place(player, click.position, blocks.state(name).block):
        return True
    if updates.change(player.level, {click.position: state}, player):
        hands.exchange(player, click.hand, ItemStack(left))
        sounds.play(
            player.level, click.position, _sound("empty" if left == "bucket" else "fill", name)
        )
    return True


def poured(there: BlockState, liquid: Liquid) -> BlockState | None:
    """What a bucket makes of a block, if it has room."""
    if liquid is WATER and "waterlogged" in there.properties:
        return waterlogged(there) if waterlogged(there).has_water else None
    has_room = "replaceable" in there.block.tags or "washed_away_by_fluids" in there.block.tags
    return state_of(liquid, FULL, True) if has_room or there.name == "bubble_column" else None


def empty_into(
    level: Level,
    position: BlockPos,
    liquid: Liquid,
    by: Player | None,
    predicted_by: Player | None = None,
) -> bool:
    state = poured(level.states[position], liquid)
    if not state or (state.name == liquid.name and not flow.make_room(level, position, liquid, by)):
        return False
    if not updates.change(level, {position: state}, by, is_placed=True):
        return False
    sounds.play(level, position, _sound("empty", liquid.name), predicted_by=predicted_by)
    return True


def contents_of(state: BlockState) -> str | None:
    """What a bucket would take from the block."""
    if state.name == "powder_snow":
        return state.name
    fill = fill_of(state)
    is_takeable = _is_scooped(state.block) or "waterlogged" in state.properties
    return fill.liquid.name if fill and fill.is_source and is_takeable else None


def may_drain(level: Level, position: BlockPos, may_dig: Callable[[str], bool]) -> bool:
    """What was poured may always be taken back."""
    name = contents_of(level.states[position])
    return name != contents_of(blocks.by_id(level.map.state_at(*position))) or may_dig(str(name))


def scoop(
    level: Level, position: BlockPos, by: Player | None, predicted_by: Player | None = None
) -> bool:
    state = level.states[position]
    name = contents_of(state)
    if not (name and updates.change(level, {position: _drained(state)}, by)):
        return False
    level.show(Sound(_sound("fill", name), position.center, predicted_by=predicted_by))
    return True


def _drained(state: BlockState) -> BlockState:
    return blocks.state("air") if _is_scooped(state.block) else state.changed(waterlogged="false")


def _sound(event: str, contents: str) -> str:
    return f"item.bucket.{event}" + ("" if contents == "water" else f"_{contents}")
