"""Furnaces, blast furnaces and smokers. One is ticked only while it burns or cools."""

import math
from dataclasses import dataclass
from functools import partial

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import ItemStack
from hungergames.vanilla import cooking
from hungergames.vanilla.items import item
from hungergames.vanilla.recipes import crafting_remainder
from hungergames.world import orbs
from hungergames.world.blocks import containers
from hungergames.world.blocks.states import flag
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.inventory import Slots, count_of
from hungergames.world.inventory.slots import Slot
from hungergames.world.inventory.workstation_menu import WorkstationMenu, stack_limit_if
from hungergames.world.state import Level, Player

INPUT, FUEL, OUTPUT = range(3)
COOLING = 2  # ticks of cooking lost in each without fire


def _capacity(index: int, stack: ItemStack) -> int:
    if index == INPUT:
        return item(stack.item).max_stack
    if index == FUEL and stack.item == "bucket":
        return 1
    return stack_limit_if(index == FUEL and item(stack.item).fuel_ticks > 0, stack)


FURNACE = Container(
    3,
    _capacity,
    entrances=lambda side: [INPUT if side is Face.up else FUEL],
    releases=lambda index, stack: (
        index == OUTPUT or (index == FUEL and stack.item in ("bucket", "water_bucket"))
    ),
)


@dataclass
class Furnace:
    fire_left: int = 0
    fire_total: int = 0
    cooked: int = 0
    cooking_total: int = 0
    cooking: object = None  # the kind of stack
    experience: float = 0.0  # for whoever next takes the output, or breaks the block


class FurnaceMenu(WorkstationMenu):
    def __init__(self, player: Player, position: BlockPos) -> None:
        level = player.level
        super().__init__(player.inventory, FURNACE, containers.slots_at(level, position))
        self.kind = self._block_name = level.states[position].name
        self.title = f"container.{self.kind}"
        self._player = player
        self._furnace = _furnace_at(level, position)

    def data(self) -> tuple[int, ...]:
        furnace = self._furnace
        return furnace.fire_left, furnace.fire_total, furnace.cooked, furnace.cooking_total

    def click(self, slot: int, button: int, mode: int) -> list[ItemStack]:
        ready = count_of(self._stacks[OUTPUT])
        thrown = super().click(slot, button, mode)
        if count_of(self._stacks[OUTPUT]) < ready:
            _award(self._player.level, self._furnace, self._player.position)
        return thrown

    def _shift_targets(self, source: Slot, stack: ItemStack) -> list[list[Slot]]:
        if source is self._own[OUTPUT]:
            return [self._player_slots[::-1]]
        return super()._shift_targets(source, stack)

    def _inputs_for(self, stack: ItemStack) -> list[Slot]:
        if cooking.recipe(self._block_name, stack):
            return [self._own[INPUT]]
        return [self._own[FUEL]] if cooking.fuel_ticks(self._block_name, stack) else []


def wake(level: Level, position: BlockPos) -> None:
    if not level.has_timer(position):
        level.after_at(position, 1, partial(_tick, level, position))


def remove(level: Level, position: BlockPos, _: Player | None) -> None:
    containers.spill(level, position)
    _award(level, _furnace_at(level, position), position.center)


def _tick(level: Level, position: BlockPos) -> None:
    state, furnace = level.states[position], _furnace_at(level, position)
    slots, was_lit = containers.slots_at(level, position), furnace.fire_left > 0
    before = slots.copy()
    _advance(furnace, state.name, slots)
    if was_lit != (furnace.fire_left > 0):
        level.set_state(position, state.changed(lit=flag(not was_lit)))
    if slots != before:
        containers.changed(level, position)
    if furnace.fire_left or furnace.cooked:
        wake(level, position)


def _advance(furnace: Furnace, cooker: str, slots: Slots) -> None:
    source, fuel, output = slots
    furnace.fire_left = max(furnace.fire_left - 1, 0)
    recipe = cooking.recipe(cooker, source)
    if furnace.cooking != (kind := source and source.kind):
        furnace.cooking, furnace.cooked = kind, 0
        furnace.cooking_total = recipe.ticks if recipe else 0
    if recipe and output and not _has_room(output, recipe.result):
        recipe = None
    if recipe and fuel and not furnace.fire_left and (ticks := cooking.fuel_ticks(cooker, fuel)):
        furnace.fire_left = furnace.fire_total = ticks
        remainder = crafting_remainder(fuel.item)
        slots[FUEL] = ItemStack(remainder) if remainder else fuel.with_count(fuel.count - 1)
    if not furnace.fire_left:
        furnace.cooked = max(furnace.cooked - COOLING, 0)
    elif not (recipe and source):
        furnace.cooked = 0
    elif furnace.cooked + 1 < recipe.ticks:
        furnace.cooked += 1
    else:
        furnace.cooked = 0
        furnace.experience += recipe.experience
        slots[INPUT] = source.with_count(source.count - 1)
        slots[OUTPUT] = ItemStack(recipe.result, count_of(output) + 1)
        if source.item == "wet_sponge" and slots[FUEL] == ItemStack("bucket"):
            slots[FUEL] = ItemStack("water_bucket")


def _has_room(output: ItemStack, name: str) -> bool:
    return output.count < item(name).max_stack and output.stacks_with(ItemStack(name))


def _award(level: Level, furnace: Furnace, position: Vec3) -> None:
    """The fraction of a point is a chance of one."""
    if earned := furnace.experience:
        furnace.experience = 0.0
        orbs.award(level, position, math.floor(round(earned, 6) + level.random.random()))


def _furnace_at(level: Level, position: BlockPos) -> Furnace:
    furnace: Furnace = level.block_data.setdefault(position, Furnace())
    return furnace
