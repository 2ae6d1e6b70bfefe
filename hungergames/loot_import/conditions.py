"""Vanilla's loot conditions, as probabilities."""

import math

from hungergames.loot_import import number_providers
from hungergames.loot_import.node import Node


def chance(owner: Node) -> float:
    """The chance that the conditions of a pool, an entry or a function all hold."""
    conditions = owner.get("conditions", []).elements() + owner.get("condition", []).elements()
    return math.prod(map(_holds, conditions))


def _holds(condition: Node) -> float:
    is_reference = isinstance(condition.value, str)
    match kind := "reference" if is_reference else condition.either("condition", "type").id():
        case "random_chance" | "random_chance_with_looting":
            return number_providers.probability(condition["chance"])
        case "random_chance_with_enchanted_bonus":
            return number_providers.probability(condition["unenchanted_chance"])
        case "inverted":
            return 1 - _holds(condition["term"])
        case "all_of":
            return math.prod(map(_holds, condition["terms"].elements()))
        case "any_of" | "alternative":
            return 1 - math.prod(1 - _holds(term) for term in condition["terms"].elements())
        case "survives_explosion":
            return 1.0
    condition.note(f"the condition {kind} cannot be tested here, and is taken to hold")
    return 1.0
