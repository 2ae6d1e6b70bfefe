"""Buckets. The client does not say at which block it uses one, so its gaze is followed."""

from collections.abc import Callable
from typing import NamedTuple

from hungergames.api import events
from hungergames.core.geometry import FULL_BLOCK, MAX_Y, MIN_Y, BlockPos, Box, Face, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world import collision, reach
from hungergames.world.blocks import flow, liquids, placing, rights, sounds, updates
from hungergames.world.blocks.aim import Click
from hungergames.world.blocks.liquids import FULL, LAVA, WATER, Liquid, fill_of, state_of
from hungergames.world.blocks.states import waterlogged
from hungergames.world.blocks.table import one_of
from hungergames.world.combat import melee
from hungergames.world.fair_play import guesses
from hungergames.world.happenings import Sound
from hungergames.world.items import dropped, equipment
from hungergames.world.player_parts import Using
from hungergames.world.state import Level, Player

_ANIMALS = ("cod", "salmon", "pufferfish", "tropical_fish", "axolotl", "tadpole")
CONTENTS = {"lava_bucket": LAVA} | {f"{name}_bucket": WATER for name in ("water", *_ANIMALS)}
CREATIVE_REACH = 5.0
CLICK_TICKS = 2  # the two packets of one click may arrive this far apart

_is_unaimed = one_of("#air water lava bubble_column light moving_piston")
_is_scooped = one_of("water lava bubble_column powder_snow")
_CAULDRONS = {
    "water_bucket": "water_cauldron[level=3]",
    "lava_bucket": "lava_cauldron",
    "powder_snow_bucket": "powder_snow_cauldron[level=3]",
}


class Hit(NamedTuple):
    block: BlockPos
    face: Face


def note_click(click: Click) -> bool:
    """Grass or a torch stops the client's crosshair, though the server knows no shape for it."""
    click.player.motion.clicked = click.player.level.now, click.position, click.face
    return False


def pour(player: Player, using: Using) -> None:
    level, liquid = player.level, CONTENTS[using.stack.item]
    if not player.may_build or (hit := aimed_at(player, stops_at_sources=False)) is None:
        return
    soaks = liquid is WATER and "waterlogged" in level.states[hit.block].properties
    is_inside = soaks and not player.sneaking and poured(level.states[hit.block], liquid)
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
    _exchange(player, using.hand, "bucket")
    level.host.report(events.BlockPlaced(player.public, target, liquid.name))
    melee.move_arm(player, using.hand is EquipmentSlot.OFF_HAND)


def fill(player: Player, using: Using) -> None:
    level, hit = player.level, aimed_at(player, stops_at_sources=True)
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
        _exchange(player, using.hand, f"{name}_bucket")
        level.host.report(events.BlockBroken(player.public, position, name))
        melee.move_arm(player, using.hand is EquipmentSlot.OFF_HAND)


def place_snow(click: Click) -> bool:
    player, stack = click.player, click.stack
    is_placed = placing.place_held(click)
    if is_placed and click.stack != stack:
        hand_over(player, click.hand, ItemStack("bucket"))
    return is_placed


def use_cauldron(click: Click) -> bool:
    player, stack = click.player, click.stack
    if stack is None or stack.custom or not player.may_build:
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
        _exchange(player, click.hand, left)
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
    fill, has_tap = fill_of(state), _is_scooped(state.block) or "waterlogged" in state.properties
    return fill.liquid.name if fill and fill.is_source and has_tap else None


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


def _exchange(player: Player, hand: EquipmentSlot, name: str) -> None:
    before = player.inventory[hand]
    equipment.use_up(player, hand)
    if player.inventory[hand] != before:
        hand_over(player, hand, ItemStack(name))


def hand_over(player: Player, hand: EquipmentSlot, stack: ItemStack) -> None:
    if player.inventory[hand] is None:
        player.inventory[hand] = stack
    else:
        dropped.give(player, stack)


def aimed_at(player: Player, stops_at_sources: bool) -> Hit | None:
    level, eyes = player.level, player.eyes
    ray = player.gaze * (CREATIVE_REACH if player.is_creative else reach.BLOCK_REACH)
    clicked, player.motion.clicked = player.motion.clicked, None
    for position in collision.cells_along(eyes, ray):
        state = level.states[position]
        # A fence stops feet higher up than it stops the crosshair.
        boxes = [box._replace(max_y=min(box.max_y, 1.0)) for box in state.boxes]
        if stops_at_sources and (fill := fill_of(state)) and fill.is_source:
            boxes.append(FULL_BLOCK._replace(max_y=liquids.top(level, position, fill) - position.y))
        is_clicked = clicked and clicked[1] == position and level.now - clicked[0] <= CLICK_TICKS
        if clicked and is_clicked and not _is_unaimed(state.block):
            return Hit(position, clicked[2])
        if state.name == "powder_snow":
            boxes = [FULL_BLOCK]
        placed = (box.moved(*position) for box in boxes)
        hits = [(at, box) for box in placed if (at := collision.entry(eyes, ray, box)) is not None]
        if hits:
            fraction, box = min(hits)
            return Hit(position, _face_at(eyes + ray * fraction, box, ray))
    return None


def _face_at(point: Vec3, box: Box, ray: Vec3) -> Face:
    sides = (Face.west, Face.down, Face.north, Face.east, Face.up, Face.south)
    turned_to_us = (index for index in range(6) if ray.dot(Vec3(*sides[index].value)) < 0)
    return sides[min(turned_to_us, key=lambda index: abs(box[index] - point[index % 3]))]
