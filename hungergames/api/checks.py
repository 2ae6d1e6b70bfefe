"""Checks the places and numbers that plugins pass to the API, alike for every backend."""

from collections.abc import Sequence

from hungergames.api.items import as_stack, one_stack
from hungergames.config import names
from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import CHEST_SLOTS, ItemStack
from hungergames.core.ticks import to_ticks
from hungergames.vanilla.effects import Effect

WORLD_EDGE = 29_999_984
DAY = 86400  # seconds
MAX_GIFT = 36 * 64
MAX_SIGHT = 4096  # blocks


def point(given: Vec3 | BlockPos) -> Vec3:
    """A plugin's NaN must stop here, with its line, and not in every client."""
    x, y, z = given.floor if isinstance(given, BlockPos) else given
    if not (abs(x) < WORLD_EDGE and abs(y) < WORLD_EDGE and abs(z) < WORLD_EDGE):
        raise ValueError(f"{given} is not a place in the world")
    if type(given) is Vec3 and type(x) is type(y) is type(z) is float:
        return given  # a game may move hundreds of entities on every tick
    return Vec3(float(x), float(y), float(z))


def block_at(given: Vec3 | BlockPos) -> BlockPos:
    x, y, z = given
    if type(given) is BlockPos and type(x) is type(y) is type(z) is int:
        return given
    return point(given).block


def location(given: Vec3 | Location, yaw: float = 0.0, pitch: float = 0.0) -> Location:
    position, yaw, pitch = given if isinstance(given, Location) else (given, yaw, pitch)
    return Location(point(position), number(yaw, -1e6, 1e6), number(pitch, -90, 90))


def number(given: float, low: float, high: float) -> float:
    if not low <= given <= high:  # true of NaN too
        raise ValueError(f"expected a number from {low:g} to {high:g}, not {given}")
    return float(given)


def ticks_in(seconds: float) -> int:
    return to_ticks(number(seconds, 0, DAY))


def gift(given: ItemStack | str) -> ItemStack:
    stack = as_stack(given)
    number(stack.count, 1, MAX_GIFT)
    return stack


def chest_slots(given: Sequence[ItemStack | None]) -> list[ItemStack | None]:
    if len(given) > CHEST_SLOTS:
        raise ValueError(f"one chest block has {CHEST_SLOTS} slots, not {len(given)}")
    return [one_stack(each) if each else None for each in given]


def effect(name: str, seconds: float, level: int) -> Effect:
    return Effect(names.effect(name), int(number(level, 1, 255)) - 1, ticks_in(seconds))


def sound(name: str, pitch: float, volume: float) -> tuple[str, float, float]:
    return names.sound(name), number(pitch, 0, 2), number(volume, 0, 100)


def border_size(given: float) -> float:
    return number(given, 1, 2 * WORLD_EDGE)
