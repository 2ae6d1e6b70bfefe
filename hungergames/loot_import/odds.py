"""Discrete probability distributions."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

T = TypeVar("T", bound=Hashable)
Odds = Mapping[T, float]


def summed(pairs: Iterable[tuple[T, float]]) -> Odds[T]:
    totals: dict[T, float] = defaultdict(float)
    for outcome, amount in pairs:
        if amount > 0:
            totals[outcome] += amount
    return dict(totals)


def uniform(low: int, high: int) -> Odds[int]:
    span = range(low, max(low, high) + 1)
    return dict.fromkeys(span, 1 / len(span))


def mean(odds: Odds[int]) -> float:
    return sum(number * p for number, p in odds.items())
