"""Buttons, levers and pressure plates."""

from functools import partial

from hungergames.core.geometry import BlockPos, Box
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import signals, sounds, updates
from hungergames.world.blocks.aim import Click
from hungergames.world.blocks.states import flag
from hungergames.world.blocks.table import by_block
from hungergames.world.combat import explosions
from hungergames.world.state import Level, Player

PLATE_SENSOR = Box(1 / 16, 0, 1 / 16, 15 / 16, 1 / 4, 15 / 16)

_ticks_down = by_block({"#wooden_buttons": 30, "*_weighted_pressure_plate": 10}, otherwise=20)


def press_button(click: Click) -> bool:
    if not signals.is_on(click.state):
        _press(click.position, click.player, predicted_by=click.player)
    return True


def pull_lever(click: Click) -> bool:
    level, is_on = click.player.level, not signals.is_on(click.state)
    sounds.play(level, click.position, "block.lever.click", 0.3, 0.6 if is_on else 0.5)
    _switch(level, click.position, is_on, click.player)
    return True


def tread(player: Player, plate: BlockPos) -> None:
    state = player.level.state_at(*plate)
    if not signals.is_on(state) and PLATE_SENSOR.moved(*plate).overlaps(player.box):
        _press(plate, player, predicted_by=None)


def _press(position: BlockPos, player: Player, predicted_by: Player | None) -> None:
    level = player.level
    block = level.state_at(*position).block
    sounds.play(level, position, sounds.of_moving(block, "click_on"), predicted_by=predicted_by)
    level.after_at(position, _ticks_down(block), partial(_release, level, position, player))
    _switch(level, position, True, player)


def _release(level: Level, position: BlockPos, player: Player) -> None:
    state = level.state_at(*position)
    if _is_trodden(level, position, state):
        level.after_at(
            position, _ticks_down(state.block), partial(_release, level, position, player)
        )
    else:
        sounds.play(level, position, sounds.of_moving(state.block, "click_off"))
        _switch(level, position, False, player)


def _is_trodden(level: Level, position: BlockPos, state: BlockState) -> bool:
    if "pressure_plates" not in state.block.tags:
        return False
    sensor = PLATE_SENSOR.moved(*position)
    return any(sensor.overlaps(player.box) for player in level.active_players())


def _switch(level: Level, position: BlockPos, is_on: bool, player: Player) -> None:
    """Whoever works a button or lever answers for it. A plate is the trap of whoever laid it."""
    state = level.state_at(*position)
    if "power" in state.properties:
        state = state.changed(power=str(int(is_on)))
    else:
        state = state.changed(powered=flag(is_on))
    is_plate, placer = "pressure_plates" in state.block.tags, level.placers.get(position)
    updates.change(level, {position: state}, placer if is_plate and placer else player)
    if (
        is_on and level.rules.traps and level.rules.damage
    ):  # a trap is not spent while it can hurt nobody
        for near in signals.reached(position, state):
            if level.state_at(*near).name == "tnt" and signals.is_powered(level, near):
                trapper = placer or level.placers.get(near)
                player.blame(trapper)
                explosions.prime(level, near, trapper if is_plate and trapper else player)
