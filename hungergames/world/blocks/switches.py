"""Buttons, levers and pressure plates."""

import math
from functools import cache

from hungergames.core.geometry import BlockPos, Box, Vec3
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.mobs import mob_names
from hungergames.world.blocks import contact, signals, sounds
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.states import mount, with_flag
from hungergames.world.blocks.table import by_block, one_of
from hungergames.world.blocks.ticks import BlockTicks
from hungergames.world.state import Entity, Level, Player

PLATE_SENSOR = Box(1 / 16, 0, 1 / 16, 15 / 16, 1 / 4, 15 / 16)
BUTTON_DEPTH, BUTTON_HALF = 2 / 16, 3 / 16
ARROWS = ("arrow", "spectral_arrow", "trident")

_ticks_down = by_block({"#wooden_buttons": 30, "*_weighted_pressure_plate": 10}, otherwise=20)
_full_load = by_block({"light_weighted_*": 15, "heavy_weighted_*": 150}, otherwise=1)
_needs_a_creature = one_of("#stone_pressure_plates")


def press_button(click: Click) -> bool:
    if not signals.is_on(click.state):
        _set_load(click.player.level, click.position, 1, click.player, predicted_by=click.player)
    return True


def pull_lever(click: Click) -> bool:
    level, is_on = click.player.level, not signals.is_on(click.state)
    sounds.play(level, click.position, "block.lever.click", 0.3, 0.6 if is_on else 0.5)
    signals.switch(level, click.position, with_flag(click.state, "powered", is_on), click.player)
    level.system(BlockTicks).run_pending(click.player)
    return True


def press(entity: Entity, position: BlockPos) -> None:
    """Something has moved at a plate or a wooden button."""
    level = entity.level
    state = level.states[position]
    if not (_can_press(entity, state) and contact.visit(entity, position, _sensor(state))):
        return
    if not level.system(BlockTicks).is_scheduled(position, _recount):
        _set_load(level, position, 1, contact.spring(entity, position))


def _recount(level: Level, position: BlockPos, by: Player | None) -> None:
    count = contact.count_visitors(level, position, _sensor(level.states[position]))
    _set_load(level, position, count, by)


def _set_load(
    level: Level,
    position: BlockPos,
    count: int,
    by: Player | None,
    predicted_by: Player | None = None,
) -> None:
    ticks, old = level.system(BlockTicks), level.states[position]
    if "power" in old.properties:
        share = min(count / _full_load(old.block), 1)
        new = old.changed(power=str(math.ceil(share * signals.FULL - 1e-9)))
    else:
        new = with_flag(old, "powered", count > 0)
    if count:
        ticks.schedule(position, _ticks_down(old.block), _recount, by)
    if signals.is_on(old) != signals.is_on(new):
        sound = sounds.of_moving(old.block, "click_on" if count else "click_off")
        sounds.play(level, position, sound, predicted_by=predicted_by)
    if new is not old:
        signals.switch(level, position, new, by)
        ticks.run_pending(by)


def _can_press(entity: Entity, state: BlockState) -> bool:
    if "buttons" in state.block.tags:
        return entity.kind in ARROWS
    is_alive = isinstance(entity, Player) or entity.kind in mob_names()
    return is_alive or not _needs_a_creature(state.block)


@cache
def _sensor(state: BlockState) -> Box:
    if "buttons" not in state.block.tags:
        return PLATE_SENSOR
    way = Vec3(*mount(state).value)
    middle = Vec3(0.5, 0.5, 0.5) + way * (0.5 - BUTTON_DEPTH / 2)
    return Box(*middle, *middle).grown(*(BUTTON_DEPTH / 2 if part else BUTTON_HALF for part in way))
