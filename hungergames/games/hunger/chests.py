"""Which table fills a chest, and with what."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from hungergames.config.settings import LootEntry, LootTable
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ItemStack


@dataclass(frozen=True)
class Chest:
    halves: tuple[BlockPos, ...]
    container: str = "chest"  # the block's name
    refills: int = 0
    is_supply_drop: bool = False


def table_for(chest: Chest, tables: Mapping[str, LootTable], center: Vec3) -> str:
    distance = min(math.hypot(*(half.floor - center).horizontal) for half in chest.halves)
    claimants = (
        name
        for name, table in tables.items()
        if table.has_conditions
        and table.supply_drop == chest.is_supply_drop
        and table.from_refill <= chest.refills
        and (table.within is None or distance <= table.within)
        and (table.beyond is None or distance > table.beyond)
        and (not table.at or any(half in table.at for half in chest.halves))
        and (not table.containers or _kind(chest.container) in table.containers)
    )
    return next(claimants, "default")


def roll(table: LootTable, slot_count: int, random: Random) -> list[ItemStack | None]:
    slots: list[ItemStack | None] = [None] * slot_count
    weights = [entry.weight for entry in table.items]
    stack_count = random.randint(table.rolls.low, table.rolls.high)
    for index in random.sample(range(slot_count), stack_count):
        slots[index] = draw(random.choices(table.items, weights)[0], random)
    return slots


def draw(entry: LootEntry, random: Random) -> ItemStack | None:
    return entry.stack.with_count(random.randint(entry.amount.low, entry.amount.high))


def _kind(container: str) -> str:
    return "copper_chest" if container.endswith("copper_chest") else container
