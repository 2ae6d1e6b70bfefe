"""What the plugins' files have in common: tiers, weights, trackers and kits' permissions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hungergames.config import permissions
from hungergames.loot_import.loot import MAX_WEIGHT, Loot, Stack
from hungergames.loot_import.node import Node


class Tier(NamedTuple):
    name: str
    low: int  # the plugin's default for the stacks in a chest
    high: int
    conditions: Mapping[str, object]


def weighted(entries: Sequence[tuple[Loot, int]]) -> Loot:
    total = sum(weight for _, weight in entries) or 1
    return Loot.one_of((loot, weight / total) for loot, weight in entries)


def weight_of(entry: Node) -> int:
    return entry.get("weight", 1).whole(0, MAX_WEIGHT)


def tracker(stack: Stack, entry: Node) -> Stack:
    entry.note(f"this {stack.item} is for finding players, so it becomes the `tracker` power-up")
    return Stack("compass", stack.count, power_up="tracker")


def permission(name: str, kit: Node) -> str:
    """A kit must not become everybody's because its permission cannot be written here."""
    try:
        return permissions.permission("_".join(name.split()))
    except ValueError:
        kit.fail(f"its permission, {name}, can only have a-z, digits, _, - and dots here")
