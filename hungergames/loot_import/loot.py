"""What a source puts into a chest, worked out exactly rather than sampled."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from hungergames.config.item_values import Wear
from hungergames.config.values import Range
from hungergames.core.items import CHEST_SLOTS, ItemStack
from hungergames.loot_import.node import Node
from hungergames.loot_import.odds import Odds, mean, summed
from hungergames.vanilla import dyes, enchanting, items, playable

MAX_COUNT = CHEST_SLOTS * 64
MAX_WEIGHT = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Stack(ItemStack):
    """With what loot.yml draws at random each time."""

    enchant_levels: Range | None = None
    treasure: bool = False
    wear: Wear | None = None


@dataclass(frozen=True)
class Loot:
    stacks: Mapping[Stack, float] = field(default_factory=dict)  # how many of each, on average
    sizes: Odds[int] = field(default_factory=lambda: {0: 1.0})  # stacks in all, up to a full chest

    @classmethod
    def of(cls, stack: Stack, source: Node) -> Loot:
        """The count may be 0, or more than one slot holds."""
        stack = _without_invalid_data(stack, source)
        sample = enchanting.enchant(stack, 30, Random(0)) if stack.enchant_levels else stack
        for shortcoming in () if stack.power_up else playable.shortcomings(sample):
            source.note(f"is kept, but {shortcoming}")
        limit = items.item(stack.item).max_stack
        full, rest = divmod(max(stack.count, 0), limit)
        if stack.count > limit:
            source.note(f"a stack of {stack.item} holds {limit}, so more become separate rolls")
        parts = [(replace(stack, count=limit), full), (replace(stack, count=rest), bool(rest))]
        return cls(summed(parts), {min(full + bool(rest), CHEST_SLOTS): 1.0})

    @classmethod
    def one_of(cls, choices: Iterable[tuple[Loot, float]]) -> Loot:
        """Each comes with its probability. What they leave of 1 gives nothing."""
        choices = list(choices)
        rest = 1 - sum(chance for _, chance in choices)
        if rest > 1e-9:
            choices.append((Loot(), rest))
        return cls(
            summed((stack, n * p) for loot, p in choices for stack, n in loot.stacks.items()),
            summed((size, q * p) for loot, p in choices for size, q in loot.sizes.items()),
        )

    def __add__(self, other: Loot) -> Loot:
        stacks = summed([*self.stacks.items(), *other.stacks.items()])
        return Loot(stacks, _summed_sizes(self.sizes, other.sizes))

    def repeated(self, times: Odds[int]) -> Loot:
        sizes = [Loot().sizes]
        for _ in range(max(times)):
            sizes.append(_summed_sizes(sizes[-1], self.sizes))
        times = summed((max(count, 0), p) for count, p in times.items())
        average = mean(times)
        return Loot(
            summed((stack, n * average) for stack, n in self.stacks.items()),
            summed((size, q * p) for count, p in times.items() for size, q in sizes[count].items()),
        )


@dataclass(frozen=True)
class Table:
    name: str
    loot: Loot
    source: Node
    conditions: Mapping[str, object] = field(default_factory=dict)  # as in loot.yml


@dataclass(frozen=True)
class Kit:
    name: str
    items: Sequence[Loot]  # none of which is left to chance
    source: Node
    permission: str | None = None


def _summed_sizes(first: Odds[int], second: Odds[int]) -> Odds[int]:
    return summed(
        (min(a + b, CHEST_SLOTS), p * q) for a, p in first.items() for b, q in second.items()
    )


def _without_invalid_data(stack: Stack, source: Node) -> Stack:
    """Without what its item cannot have, which loot.yml would refuse."""
    if stack.potion and stack.item not in playable.POTION_HOLDERS:
        source.note(f"the potion is left out, as {stack.item} holds none")
        stack = replace(stack, potion=None)
    if stack.dye is not None and not dyes.is_dyeable(stack.item):
        source.note(f"the colour is left out, as {stack.item} cannot be dyed")
        stack = replace(stack, dye=None)
    if stack.enchant_levels and not enchanting.is_enchantable(stack.item):
        source.note(f"stays as it is, as a table does not enchant {stack.item}")
        stack = replace(stack, enchant_levels=None, treasure=False)
    if not items.item(stack.item).durability:
        if stack.max_damage:
            source.note(f"its durability is left out, as {stack.item} never wears out")
        return replace(stack, wear=None, max_damage=0, unbreakable=False)
    if stack.unbreakable:
        return replace(stack, wear=None, max_damage=0)
    if stack.wear and not stack.wear.is_percent:
        points = min(stack.wear.high, items.durability_of(stack) - 1)
        return replace(stack, wear=Wear(points, points) if points else None)
    return stack
