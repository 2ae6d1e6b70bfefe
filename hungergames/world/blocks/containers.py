"""The items in blocks. Whatever changes them calls `changed`, for hoppers and furnaces."""

from hungergames.core.geometry import BlockPos, Face
from hungergames.core.items import ItemStack
from hungergames.vanilla.chests import chest_joint
from hungergames.world.blocks.handler import handler_of
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.inventory import Slots, count_of
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player

_WAYS_BACK = [(way.value, way.opposite.name) for way in Face]


def at(level: Level, position: BlockPos) -> Container | None:
    return handler_of(level, level.states[position]).container


def slots_at(level: Level, position: BlockPos) -> Slots:
    """The list that every window on that container shares."""
    container, slots = at(level, position), level.chests.setdefault(position, [])
    if container and len(slots) != container.size:  # it is new, or a map saved it with a chest's
        slots[:] = [*slots, *[None] * container.size][: container.size]
    return slots


def halves(level: Level, position: BlockPos) -> tuple[BlockPos, ...]:
    """In the order of the window's slots: the right half of a double chest first."""
    state = level.states[position]
    way = chest_joint(state)
    if way is None or chest_joint(level.states[position.beside(way)]) is not way.opposite:
        return (position,)
    other = position.beside(way)
    return (other, position) if state.properties["type"] == "left" else (position, other)


def insert(level: Level, position: BlockPos, stack: ItemStack, side: Face) -> ItemStack | None:
    """Puts it in through that side, as a hopper or a dropper does. Returns what did not fit."""
    container, left = at(level, position), stack.count
    if container is None:
        return stack
    indexes = container.entrances(side) if container.entrances else range(container.size)
    for half in halves(level, position):
        slots = slots_at(level, half)
        for index in indexes:
            if left and ((held := slots[index]) is None or held.stacks_with(stack)):
                moved = min(left, container.capacity(index, stack) - count_of(held))
                if moved > 0:
                    slots[index] = stack.with_count(count_of(held) + moved)
                    left -= moved
    if left == stack.count:
        return stack
    changed(level, position)
    return stack.with_count(left)


def take_one(level: Level, position: BlockPos, index: int) -> ItemStack | None:
    slots = slots_at(level, position)
    if (stack := slots[index]) is None:
        return None
    slots[index] = stack.with_count(stack.count - 1)
    changed(level, position)
    return stack.with_count(1)


def changed(level: Level, position: BlockPos) -> None:
    """Tells the container, the block below it, and those that point at it."""
    for half in halves(level, position):
        _wake(level, half)
        x, y, z = half
        for (dx, dy, dz), back in _WAYS_BACK:
            cell = x + dx, y + dy, z + dz
            if dy < 0 or level.states[cell].properties.get("facing") == back:
                _wake(level, BlockPos(*cell))
            if level.states[beyond := (x + 2 * dx, y + 2 * dy, z + 2 * dz)].name == "comparator":
                _wake(level, BlockPos(*beyond))


def spill(level: Level, position: BlockPos, _: Player | None = None) -> None:
    dropped.spill(level, position.center, level.chests.pop(position, ()))


def _wake(level: Level, position: BlockPos) -> None:
    if items_changed := handler_of(level, level.states[position]).items_changed:
        items_changed(level, position)
