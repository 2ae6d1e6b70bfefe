"""Writes tables as loot.yml has them: one pool each, with ranges and weights."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

import yaml

from hungergames.config.item_values import Wear
from hungergames.config.values import Range
from hungergames.core.items import CHEST_SLOTS
from hungergames.loot_import.loot import Kit, Stack, Table
from hungergames.loot_import.odds import Odds, mean, uniform
from hungergames.loot_import.styles import with_codes

KIT_SLOTS = 36
TOTAL_WEIGHT = 1000  # where whole weights that add up to less cannot be exact


def written_kit(kit: Kit) -> str:
    """As one key of `kits`, but not indented."""
    stacks = [
        each for loot in kit.items for each, n in loot.stacks.items() for _ in range(round(n))
    ]
    if len(stacks) > KIT_SLOTS:
        kit.source.note(f"has {len(stacks)} stacks, and only the first {KIT_SLOTS} are kept")
    lines = [f"{_flow(kit.name)}:"]
    if kit.permission:
        kit.source.note(f"needs the permission {kit.permission}; give it in permissions.yml")
        lines.append(f"  permission: {_flow(kit.permission)}")
    lines.append("  items:" if stacks else "  items: []")
    for stack in stacks[:KIT_SLOTS]:
        lines.append(f"    - {_flow(_entry(stack, Range(stack.count, stack.count), 0))}")
    return "\n".join(lines) + "\n"


def written(tables: Iterable[Table]) -> str:
    """Only ASCII, which survives any shell's redirection."""
    lines = ["tables:"]
    for table in tables:
        lines.append(f"  {_flow(table.name)}:")
        lines += (f"    {key}: {_flow(value)}" for key, value in table.conditions.items())
        lines += [f"    rolls: {_range(_rolls(table))}", "    items:"]
        entries = list(_entries(table.loot.stacks))
        weights = _weights([share for _, _, share in entries])
        for (stack, amount, _), weight in zip(entries, weights, strict=True):
            lines.append(f"      - {_flow(_entry(stack, amount, weight))}")
    return "\n".join(lines) + "\n"


def _rolls(table: Table) -> Range:
    """The range nearest in its average; of those, the one most like the source's spread."""
    sizes = table.loot.sizes
    average = mean(sizes)

    def overlap(rolls: Range) -> float:
        return sum(min(p, sizes.get(size, 0)) for size, p in uniform(*rolls).items())

    def misfit(rolls: Range) -> tuple[float, bool, float]:
        is_outside = rolls.low < min(sizes) or rolls.high > max(sizes)
        return round(abs(sum(rolls) / 2 - average), 6), is_outside, -overlap(rolls)

    ranges = (Range(low, high) for high in range(1, CHEST_SLOTS + 1) for low in range(high + 1))
    best = min(ranges, key=misfit)
    if not math.isclose(overlap(best), 1):
        before = _range(Range(min(sizes), max(sizes)))
        table.source.note(
            f"a chest had {before} stacks, {average:.2f} on average; "
            f"`rolls: {_range(best)}` is the nearest, with {sum(best) / 2:g}"
        )
    if (wanted := sum(table.loot.stacks.values())) > average + 0.05:
        table.source.note(f"gives {wanted:.1f} stacks on average, and a chest holds {CHEST_SLOTS}")
    return best


def _entries(stacks: Mapping[Stack, float]) -> Iterator[tuple[Stack, Range, float]]:
    """Joins neighbouring counts that are equally likely into one entry."""
    kinds: dict[Stack, dict[int, float]] = defaultdict(dict)
    for stack, share in stacks.items():
        kinds[replace(stack, count=1)][stack.count] = share
    for stack, shares in kinds.items():
        for amount in _runs(shares):
            yield stack, amount, shares[amount.low] * (amount.high - amount.low + 1)


def _runs(shares: Odds[int]) -> list[Range]:
    runs: list[Range] = []
    for count in sorted(shares):
        if math.isclose(shares[count], shares.get(count - 1, 0)):
            runs[-1] = runs[-1]._replace(high=count)
        else:
            runs.append(Range(count, count))
    return runs


def _weights(shares: list[float]) -> list[float]:
    total = sum(shares)
    exact = [share / total for share in shares]
    fractions = [Fraction(share).limit_denominator(TOTAL_WEIGHT) for share in exact]
    scale = math.lcm(*(fraction.denominator for fraction in fractions))
    if scale <= TOTAL_WEIGHT and all(map(math.isclose, exact, fractions)):
        return [int(fraction * scale) for fraction in fractions]
    return [max(float(f"{share * TOTAL_WEIGHT:.4g}"), 1e-6) for share in exact]


def _entry(stack: Stack, amount: Range, weight: float) -> dict[str, object]:
    entry = {
        "power_up" if stack.power_up else "item": stack.power_up or stack.item,
        "weight": weight,
        "amount": amount != (1, 1) and _range(amount),
        "name": stack.name and with_codes(stack.name),
        "lore": [with_codes(line) for line in stack.lore],
        "enchants": dict(stack.enchantments),
        "potion": stack.potion,
        "enchant_levels": stack.enchant_levels and _range(stack.enchant_levels),
        "treasure": stack.treasure,
        "dye": stack.dye is not None and f"#{stack.dye:06x}",
        "wear": stack.wear and _wear(stack.wear),
        "uses": stack.max_damage,
        "unbreakable": stack.unbreakable,
    }
    return {key: value for key, value in entry.items() if value}


def _wear(wear: Wear) -> int | str:
    amount = _range(Range(wear.low, wear.high))
    return f"{amount}%" if wear.is_percent else amount


def _range(numbers: Range) -> int | str:
    return numbers.low if numbers.low == numbers.high else f"{numbers.low}-{numbers.high}"


def _flow(value: object) -> str:
    return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=10**9)[1:-2]
