"""Brewing stands. One is ticked only while it brews."""

from dataclasses import dataclass
from functools import partial

from hungergames.core.geometry import BlockPos, Face
from hungergames.core.items import ItemStack
from hungergames.vanilla import brewing
from hungergames.vanilla.recipes import crafting_remainder
from hungergames.world.blocks import containers, sounds
from hungergames.world.blocks.states import flag
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.inventory import Slots
from hungergames.world.inventory.slots import Slot
from hungergames.world.inventory.workstation_menu import WorkstationMenu, stack_limit_if
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player

BOTTLES, INGREDIENT, FUEL = range(3), 3, 4
BREWING_TICKS = 400
BREWS_PER_FUEL = 20
_ENTRANCES = {Face.up: [INGREDIENT], Face.down: [*BOTTLES, INGREDIENT]}


def _capacity(index: int, stack: ItemStack) -> int:
    if index in BOTTLES:
        return min(stack_limit_if(stack.item in brewing.BOTTLES, stack), 1)
    accepted = brewing.ingredients() if index == INGREDIENT else (brewing.FUEL,)
    return stack_limit_if(stack.item in accepted, stack)


STAND = Container(
    5,
    _capacity,
    entrances=lambda side: _ENTRANCES.get(side, [*BOTTLES, FUEL]),
    releases=lambda index, stack: index in BOTTLES or stack.item == "glass_bottle",
)


@dataclass
class Stand:
    ticks_left: int = 0
    brews_left: int = 0
    ingredient: str | None = None  # that the brew began with


class BrewingMenu(WorkstationMenu):
    kind, title = "brewing_stand", "container.brewing"

    def __init__(self, player: Player, position: BlockPos) -> None:
        super().__init__(player.inventory, STAND, containers.slots_at(player.level, position))
        self._stand = _stand_at(player.level, position)

    def data(self) -> tuple[int, ...]:
        return self._stand.ticks_left, self._stand.brews_left, BREWING_TICKS, BREWS_PER_FUEL

    def _shift_targets(self, source: Slot, stack: ItemStack) -> list[list[Slot]]:
        if source in self._own:
            return [self._player_slots[::-1]]
        groups = [self._own[FUEL]], [self._own[INGREDIENT]], self._own[:INGREDIENT]
        fitting = [group for group in groups if group[0].capacity(stack)]
        return fitting or [self._player_slot_targets(source)]


def wake(level: Level, position: BlockPos) -> None:
    if not level.has_timer(position):
        level.after_at(position, 1, partial(_tick, level, position))


def _tick(level: Level, position: BlockPos) -> None:
    stand, slots = _stand_at(level, position), containers.slots_at(level, position)
    before = slots.copy()
    if not stand.brews_left and (fuel := slots[FUEL]) and fuel.item == brewing.FUEL:
        stand.brews_left, slots[FUEL] = BREWS_PER_FUEL, fuel.with_count(fuel.count - 1)
    ingredient = slots[INGREDIENT]
    name = ingredient.item if ingredient else ""
    can_brew = any(brewing.brewed(slots[index], name) for index in BOTTLES)
    if stand.ticks_left and not (can_brew and name == stand.ingredient):
        stand.ticks_left = 0
        wake(level, position)  # another ingredient may begin a brew of its own
    elif stand.ticks_left:
        stand.ticks_left -= 1
        if ingredient and not stand.ticks_left:
            _finish(level, position, slots, ingredient)
    elif can_brew and stand.brews_left:
        stand.ticks_left, stand.ingredient = BREWING_TICKS, name
        stand.brews_left -= 1
    state = level.states[position]
    shown = state.changed(**{f"has_bottle_{index}": flag(bool(slots[index])) for index in BOTTLES})
    if shown is not state:
        level.set_state(position, shown)
    if slots != before:
        containers.changed(level, position)
    if stand.ticks_left:
        wake(level, position)


def _finish(level: Level, position: BlockPos, slots: Slots, ingredient: ItemStack) -> None:
    for index in BOTTLES:
        slots[index] = brewing.brewed(slots[index], ingredient.item) or slots[index]
    slots[INGREDIENT] = ingredient.with_count(ingredient.count - 1)
    if remainder := crafting_remainder(ingredient.item):
        if slots[INGREDIENT]:
            dropped.spill(level, position.center, [ItemStack(remainder)])
        else:
            slots[INGREDIENT] = ItemStack(remainder)
    sounds.play(level, position, "block.brewing_stand.brew")


def _stand_at(level: Level, position: BlockPos) -> Stand:
    stand: Stand = level.block_data.setdefault(position, Stand())
    return stand
