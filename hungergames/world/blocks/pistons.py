"""Pistons. For the two ticks of a stroke, `moving_piston` holds the place of each block."""

from functools import partial

from hungergames.core.geometry import BlockPos, Face
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks import (
    attacks,
    breaking,
    piston_loads,
    piston_strokes,
    rights,
    signals,
    sounds,
    updates,
)
from hungergames.world.blocks.handler import handler_of
from hungergames.world.blocks.piston_loads import Load
from hungergames.world.blocks.states import facing, is_replaceable, is_set, with_flag
from hungergames.world.blocks.ticks import SEARCH, SOUND, BlockTicks
from hungergames.world.happenings import PistonMoved
from hungergames.world.state import Level, Player

STROKE_TICKS = 2
RETRY_TICKS = 20
LATE, LAST = 1, 2  # among the work of one tick


def follow_signal(level: Level, position: BlockPos, by: Player | None) -> None:
    ticks, state = level.system(BlockTicks), level.states[position]
    if not ticks.is_preserved and _is_powered(level, position) != is_set(state, "extended"):
        ticks.schedule(position, 0, _start, by, LATE)


def _is_powered(level: Level, position: BlockPos) -> bool:
    """As in vanilla, what would power the block above counts too."""
    front, above = facing(level.states[position]), position.beside(Face.up)
    return signals.is_powered(level, position, front) or signals.is_powered(level, above, Face.down)


def _start(level: Level, position: BlockPos, by: Player | None, may_pull: bool = True) -> None:
    state, extends = level.states[position], _is_powered(level, position)
    if position in level.block_data or extends == is_set(state, "extended"):
        return
    level.system(BlockTicks).spend(SEARCH)
    front, load = facing(state), Load()
    if extends:
        pushed = piston_loads.pushed(level, position, front)
        if pushed is None or not _is_allowed(level, position, pushed, front):
            return
        load = pushed
    elif may_pull and state.name == "sticky_piston":
        pulled = piston_loads.pulled(level, position, front)
        load = pulled if _is_allowed(level, position, pulled, front.opposite) else load
    if not _move(level, position, load, extends, signals.owner_of_trap(level, position, by)):
        level.system(BlockTicks).schedule(position, RETRY_TICKS, follow_signal, by)


def _is_allowed(level: Level, piston: BlockPos, load: Load, way: Face) -> bool:
    """The map's own pistons do as they were built to. A player's obeys the rules for building."""
    if piston not in level.placers:
        return True
    rules, disturbed = level.rules, (load.moved | load.broken).items()
    raised = (piston, *load.moved) if way is not Face.down else ()
    return all(
        cell in level.placers or is_replaceable(state) or rules.may_dig(state.name)
        for cell, state in disturbed
    ) and not any(rights.is_too_high(level, cell.beside(way), rules.max_height) for cell in raised)


def _move(level: Level, position: BlockPos, load: Load, extends: bool, by: Player | None) -> bool:
    """False if it would harm someone whom `by` may not hurt."""
    state, air = level.states[position], blocks.by_id(blocks.AIR)
    front = facing(state)
    way, head = front if extends else front.opposite, position.beside(front)
    arriving = {head: _head_of(state) if extends else air}
    if not extends and level.states[head].name != "piston_head":
        arriving = {}  # a map's piston that has lost its head
    arriving |= {cell.beside(way): _after_move(each) for cell, each in load.moved.items()}
    vacated = {cell: air for cell in load.moved if cell not in arriving}
    stroke = piston_strokes.Stroke(level, arriving, way, by)
    if stroke.is_refused() or not attacks.attempt(level, arriving | vacated, by):
        return False
    level.show_in_order(
        PistonMoved(
            position,
            state.name,
            front,
            "extend" if extends else "pull" if load.moved else "retract",
        )
    )
    level.system(BlockTicks).spend(SOUND)
    sound = "block.piston.extend" if extends else "block.piston.contract"
    sounds.play(level, position, sound, 0.5, level.random.uniform(0.6, 0.8))
    for cell in load.broken:
        breaking.destroy(level, cell, 1.0, by)
    for cell, each in load.moved.items():
        if level.states[cell].block is not each.block:  # it stood on one of those, and has dropped
            arriving[cell.beside(way)] = air
    placers = {
        cell.beside(way): placer
        for cell, each in load.moved.items()
        if (placer := level.placers.get(cell, by if handler_of(level, each).hazard else None))
    }
    moving = blocks.state(f"moving_piston[facing={way.name}]")
    base = {position: with_flag(state, "extended", True)} if extends else {}
    updates.force(level, dict.fromkeys(arriving, moving) | vacated | base, by)
    # What clients show there meanwhile, for the checks on their moves.
    for cell, shown in (arriving | dict.fromkeys(vacated, moving)).items():
        level.edits.record(cell, shown, level.now)
    level.block_data[position] = stroke
    finish = partial(_finish, stroke, placers, extends)
    level.system(BlockTicks).schedule_for_any_block(position, STROKE_TICKS, finish, by, LAST)
    return True


def _finish(
    stroke: piston_strokes.Stroke,
    placers: dict[BlockPos, Player],
    extends: bool,
    level: Level,
    position: BlockPos,
    by: Player | None,
) -> None:
    stroke.finish()
    arrived = {
        at: new for at, new in stroke.blocks.items() if level.states[at].name == "moving_piston"
    }
    is_standing = level.block_data.get(position) is stroke
    if is_standing:
        del level.block_data[position]
        arrived[position] = with_flag(level.states[position], "extended", extends)
    updates.force(level, arrived, by)
    for cell in (at for at, new in arrived.items() if new.name == "observer"):
        level.block_data[cell] = None  # so that it fires for whatever it faces now
    level.placers.update((cell, placers[cell]) for cell in arrived.keys() & placers)
    if is_standing and extends and level.states[position].block is arrived[position].block:
        _start(level, position, by, may_pull=False)  # so short a pulse leaves the block behind


def _head_of(piston: BlockState) -> BlockState:
    kind = "sticky" if piston.name == "sticky_piston" else "normal"
    return blocks.state(f"piston_head[facing={piston.properties['facing']},type={kind}]")


def _after_move(state: BlockState) -> BlockState:
    """An observer arrives unlit, or it would stay so."""
    if state.name == "observer":
        return with_flag(state, "powered", False)
    return with_flag(state, "waterlogged", False) if state.has_water else state
