"""Doors, trapdoors and gates."""

from hungergames.core.geometry import BlockPos, Face
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import rights, signals, sounds, updates
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import facing, flag, is_set, other_half
from hungergames.world.blocks.table import one_of
from hungergames.world.state import Level, Player

DOORS = "#doors #trapdoors #fence_gates"
is_door = one_of(DOORS)


def swing(click: Click) -> bool:
    player, position = click.player, click.position
    is_open = flag(not is_set(click.state, "open"))
    if rights.spares_others(player, {position: click.state.changed(open=is_open)}):
        updates.change(player.level, _swung_by(player, position), player)
    return True


def _swung_by(player: Player, position: BlockPos) -> dict[BlockPos, BlockState]:
    """Plays the sound, and returns the new states. A gate opens away from the player."""
    state, heading = player.level.state_at(*position), Face.of_yaw(player.yaw)
    changes = {"open": flag(not is_set(state, "open"))}
    is_closed_gate = "fence_gates" in state.block.tags and not is_set(state, "open")
    if is_closed_gate and facing(state) is heading.opposite:
        changes["facing"] = heading.name
    return _swung(player.level, position, changes, player)


def follow_signal(level: Level, position: BlockPos, _: Player | None) -> Changes:
    """Only a change of signal moves it, so a powered door can be shut by hand."""
    is_powered = any(signals.is_powered(level, part) for part in _parts(level, position))
    if is_powered == is_set(level.state_at(*position), "powered"):
        return {}
    return _swung(level, position, {"open": flag(is_powered), "powered": flag(is_powered)}, None)


def _swung(
    level: Level, position: BlockPos, changes: dict[str, str], player: Player | None
) -> dict[BlockPos, BlockState]:
    state = level.state_at(*position)
    if changes["open"] != state.properties["open"]:
        sound = sounds.of_moving(state.block, "close" if is_set(state, "open") else "open")
        sounds.play(level, position, sound, 1.0, level.random.uniform(0.9, 1.0), player)
    return {part: level.state_at(*part).changed(**changes) for part in _parts(level, position)}


def _parts(level: Level, position: BlockPos) -> tuple[BlockPos, ...]:
    state = level.state_at(*position)
    if half := other_half(state):
        other = position.beside(half[0])
        if level.state_at(*other).block is state.block:
            return position, other
    return (position,)
