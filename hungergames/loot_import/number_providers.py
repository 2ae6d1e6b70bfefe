"""Vanilla's number providers: a constant, a uniform range or a binomial."""

import math

from hungergames.loot_import.loot import MAX_COUNT
from hungergames.loot_import.node import Node
from hungergames.loot_import.odds import Odds, mean, summed, uniform

MAX_TRIALS = 256


def whole_numbers(provider: Node) -> Odds[int]:
    match _kind(provider):
        case "number":
            return {math.floor(provider.number(-MAX_COUNT, MAX_COUNT) + 0.5): 1.0}  # as Java rounds
        case "constant":
            return whole_numbers(provider["value"])
        case "uniform":
            return uniform(_bound(provider["min"]), _bound(provider["max"]))
        case "binomial":
            n, p = _bound(provider["n"]), probability(provider["p"])
            if not 0 <= n <= MAX_TRIALS:
                provider["n"].fail(f"must be from 0 to {MAX_TRIALS}")
            odds = ((k, math.comb(n, k) * p**k * (1 - p) ** (n - k)) for k in range(n + 1))
            return summed(odds)
    provider.note("cannot be worked out here, and is taken as 1")
    return {1: 1.0}


def limits(provider: Node) -> tuple[float, float]:
    """The least and the most of a number that need not be whole."""
    match _kind(provider):
        case "number":
            return (provider.number(-MAX_COUNT, MAX_COUNT),) * 2
        case "constant":
            return limits(provider["value"])
        case "uniform":
            least = limits(provider["min"])[0]
            return least, max(least, limits(provider["max"])[1])
    provider.note("cannot be worked out here, and is taken as 1")
    return 1.0, 1.0


def probability(provider: Node) -> float:
    match _kind(provider):
        case "number":
            return min(max(provider.number(-MAX_COUNT, MAX_COUNT), 0), 1)
        case "constant":
            return probability(provider["value"])
        case "uniform":
            return (probability(provider["min"]) + probability(provider["max"])) / 2
    provider.note("cannot be worked out here, and is taken as 1")
    return 1.0


def _bound(provider: Node) -> int:
    odds = whole_numbers(provider)
    average = round(mean(odds))
    if len(odds) > 1:
        provider.note(f"is itself random, and is taken as {average}")
    return average


def _kind(provider: Node) -> str:
    if isinstance(provider.value, dict):
        return provider.get("type", "uniform").id()
    return "reference" if isinstance(provider.value, str) and ":" in provider.value else "number"
