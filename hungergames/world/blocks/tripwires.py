"""String between two hooks. Crossing it powers them, and so does cutting it without shears."""

from hungergames.core.geometry import HORIZONTAL, BlockPos, Box, Face
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import contact, signals, sounds
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import facing, is_set, with_flag
from hungergames.world.blocks.ticks import SEARCH, BlockTicks
from hungergames.world.state import Entity, Level, Player

LONGEST = 40
CHECK_TICKS = 10
SENSOR = Box(0, 1 / 16, 0, 1, 2.5 / 16, 1)


def cross(entity: Entity, position: BlockPos) -> None:
    level = entity.level
    if contact.visit(entity, position, SENSOR) and not is_set(level.states[position], "powered"):
        by = contact.spring(entity, position)
        _check_crossing(level, position, by)
        level.system(BlockTicks).run_pending(by)


def join_up(level: Level, position: BlockPos, by: Player | None) -> Changes:
    state = joined = level.states[position]
    for way in HORIZONTAL:
        other = level.states[position.beside(way)]
        joined = with_flag(joined, way.name, other.name == "tripwire" or _is_hook(other, way))
    _schedule_hooks(level, position, by)
    return {} if joined is state else {position: joined}


def cut(level: Level, position: BlockPos, by: Player | None) -> None:
    has_shears = by and by.held and by.held.item == "shears"
    for hook in _hooks_of(level, position):
        if is_set(level.states[hook], "attached") and not has_shears:
            _set_hook(level, hook, True, True, by)
            level.system(BlockTicks).schedule(hook, CHECK_TICKS, _update_hooks, by)
        else:
            level.system(BlockTicks).schedule_first(hook, _update_hooks, by)


def unhook(level: Level, position: BlockPos, by: Player | None) -> None:
    if far_hook := _follow(level, position, facing(level.states[position]))[1]:
        level.system(BlockTicks).schedule_first(far_hook, _update_hooks, by)


def hook_update(level: Level, position: BlockPos, by: Player | None) -> Changes:
    level.system(BlockTicks).schedule_first(position, _update_hooks, by)
    return {}


def _check_crossing(level: Level, position: BlockPos, by: Player | None) -> None:
    state = level.states[position]
    is_tripped = contact.count_visitors(level, position, SENSOR) > 0
    if is_tripped:
        level.system(BlockTicks).schedule(position, CHECK_TICKS, _check_crossing, by)
    if is_tripped != is_set(state, "powered"):
        signals.switch(level, position, with_flag(state, "powered", is_tripped), by)
        _schedule_hooks(level, position, by)


def _schedule_hooks(level: Level, string: BlockPos, by: Player | None) -> None:
    for hook in _hooks_of(level, string):
        level.system(BlockTicks).schedule_first(hook, _update_hooks, by)


def _hooks_of(level: Level, string: BlockPos) -> list[BlockPos]:
    return [hook for way in HORIZONTAL if (hook := _follow(level, string, way)[1])]


def _update_hooks(level: Level, hook: BlockPos, by: Player | None) -> None:
    if level.system(BlockTicks).is_scheduled(hook, _update_hooks):  # its string has just been cut
        return
    strings, far_hook = _follow(level, hook, facing(level.states[hook]))
    is_attached = bool(strings and far_hook)
    for string in strings:
        if is_set(level.states[string], "attached") != is_attached:
            level.system(BlockTicks).spend(SEARCH)
            level.set_state(string, with_flag(level.states[string], "attached", is_attached))
    is_tripped = any(is_set(level.states[string], "powered") for string in strings)
    for end in filter(None, (hook, far_hook)):
        _set_hook(level, end, is_attached, is_attached and is_tripped, by)


def _set_hook(
    level: Level, hook: BlockPos, is_attached: bool, is_on: bool, by: Player | None
) -> None:
    old = level.states[hook]
    new = with_flag(with_flag(old, "attached", is_attached), "powered", is_on)
    if is_on != is_set(old, "powered"):
        sounds.play(level, hook, f"block.tripwire.click_{'on' if is_on else 'off'}", 0.4, 0.6)
    elif new is not old:
        sounds.play(
            level, hook, f"block.tripwire.{'attach' if is_attached else 'detach'}", 0.4, 0.7
        )
    if new is not old:
        signals.switch(level, hook, new, by)


def _follow(level: Level, start: BlockPos, way: Face) -> tuple[list[BlockPos], BlockPos | None]:
    """The unbroken string that way, and the hook that ends it."""
    strings, cell = list[BlockPos](), start.beside(way)
    while level.states[cell].name == "tripwire" and len(strings) < LONGEST:
        strings.append(cell)
        cell = cell.beside(way)
    level.system(BlockTicks).spend(len(strings) // 8)
    return strings, cell if _is_hook(level.states[cell], way) else None


def _is_hook(state: BlockState, way: Face) -> bool:
    return state.name == "tripwire_hook" and facing(state) is way.opposite
