"""Hoppers. One that has nothing to move costs nothing, and the rest take turns under a budget."""

from functools import partial
from itertools import islice

from hungergames.core.geometry import BlockPos, Box, Face
from hungergames.world.blocks import containers, signals
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import facing, flag, is_set
from hungergames.world.inventory.container import Container
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.state import Entity, Level, Player

HOPPER = Container(5)
COOLDOWN = 8
TURNS_PER_TICK = 20
REACH = Box(0, 11 / 16, 0, 1, 2, 1)  # for dropped items


class Hoppers:
    """Those of one level that wait for a turn, the longest waiting first."""

    def __init__(self) -> None:
        self.waiting: dict[BlockPos, None] = {}
        self.is_scheduled = False


def wake(level: Level, position: BlockPos) -> None:
    if level.has_timer(position):  # it gets a turn when its cooldown ends
        return
    hoppers = level.system(Hoppers)
    hoppers.waiting[position] = None
    _schedule(level, hoppers)


def follow_signal(level: Level, position: BlockPos, _: Player | None) -> Changes:
    wake(level, position)
    state = level.states[position]
    new = state.changed(enabled=flag(not signals.is_powered(level, position)))
    return {} if new is state else {position: new}


def item_landed(entity: Entity, position: BlockPos) -> None:
    if isinstance(entity, DroppedItem):
        _lying_on(entity.level, position)[entity] = None
        wake(entity.level, position)


def _schedule(level: Level, hoppers: Hoppers) -> None:
    if hoppers.waiting and not hoppers.is_scheduled:
        hoppers.is_scheduled = True
        level.after(1, partial(_give_turns, level, hoppers))


def _give_turns(level: Level, hoppers: Hoppers) -> None:
    for position in list(islice(hoppers.waiting, TURNS_PER_TICK)):
        state = level.states[position]
        is_due = state.name == "hopper" and not level.has_timer(position)
        if is_due and is_set(state, "enabled"):
            has_pushed = _push(level, position, facing(state))
            if _pull(level, position) or has_pushed:
                _cool_down(level, position)
        del hoppers.waiting[position]
    hoppers.is_scheduled = False
    _schedule(level, hoppers)


def _cool_down(level: Level, position: BlockPos) -> None:
    level.after_at(position, COOLDOWN - 1, partial(wake, level, position))


def _push(level: Level, position: BlockPos, way: Face) -> bool:
    target = position.beside(way)
    was_idle = level.states[target].name == "hopper" and not any(level.chests.get(target, ()))
    for index, stack in enumerate(containers.slots_at(level, position)):
        one = stack and stack.with_count(1)
        if one and containers.insert(level, target, one, way.opposite) is None:
            containers.take_one(level, position, index)
            if was_idle:  # or an item would cross a line of hoppers at one a tick
                _cool_down(level, target)
            return True
    return False


def _pull(level: Level, position: BlockPos) -> bool:
    """A chest of the map that nobody has opened has no loot in it yet."""
    above = position.beside(Face.up)
    if (source := containers.at(level, above)) is None:
        return _collect(level, position)
    refused = set()
    for half in containers.halves(level, above):
        for index, stack in enumerate(level.chests.get(half, ())):
            if stack and source.releases(index, stack) and stack.kind not in refused:
                one = stack.with_count(1) or stack
                if containers.insert(level, position, one, Face.up) is None:
                    containers.take_one(level, half, index)
                    return True
                refused.add(stack.kind)
    return False


def _collect(level: Level, position: BlockPos) -> bool:
    lid = level.states[position.beside(Face.up)]
    if lid.is_full and "does_not_block_hoppers" not in lid.block.tags:
        return False
    lying, reach = _lying_on(level, position), REACH.moved(*position)
    for entity in list(lying):
        if entity.id not in level.entities or not reach.overlaps(entity.box):
            del lying[entity]
        elif (left := containers.insert(level, position, entity.stack, Face.up)) is None:
            level.despawn(entity)
            return True
        elif left is not entity.stack:
            entity.stack = left
            entity.revision += 1
            return True
    return False


def _lying_on(level: Level, position: BlockPos) -> dict[DroppedItem, None]:
    found: dict[DroppedItem, None] = level.block_data.setdefault(position, {})
    return found
