"""Potions with effects of their own, which loot.yml cannot have."""

from collections.abc import Sequence

from hungergames.config import names
from hungergames.loot_import.loot import MAX_WEIGHT
from hungergames.loot_import.node import Node
from hungergames.vanilla import effects
from hungergames.vanilla.effects import Effect

# Before 1.20.2 an effect was its place here, counting from 1.
_NUMBERED = (
    *("speed", "slowness", "haste", "mining_fatigue", "strength", "instant_health"),
    *("instant_damage", "jump_boost", "nausea", "regeneration", "resistance", "fire_resistance"),
    *("water_breathing", "invisibility", "blindness", "night_vision", "hunger", "weakness"),
    *("poison", "wither", "health_boost", "absorption", "saturation", "glowing", "levitation"),
    *("luck", "unluck", "slow_falling"),
)


def effect(kind: Node, amplifier: Node, ticks: Node) -> list[Effect]:
    """One, or none if it is unknown."""
    numbered = {str(number): name for number, name in enumerate(_NUMBERED, 1)}
    name = numbered.get(kind.id()) or kind.known(names.effect)
    if name is None:
        return []
    duration = 1 if name.startswith("instant_") else ticks.whole(-1, MAX_WEIGHT)
    return [Effect(name, amplifier.whole(0, 255), duration)]


def variant(potion: Node, is_strong: bool, is_long: bool) -> str | None:
    name, prefix = potion.known(names.potion), "strong_" if is_strong else "long_" * is_long
    if name and prefix + name not in effects.potion_names():
        potion.note(f"there is no potion {prefix}{name}, so it becomes {name}")
        return name
    return name and prefix + name


def nearest(wanted: Sequence[Effect], custom: Node) -> str | None:
    """The vanilla potion that is most like the first of the custom effects."""
    singles = {
        potion: its_effects[0]
        for potion in effects.potion_names()
        if len(its_effects := effects.potion_effects(potion)) == 1
    }
    for goal in wanted:
        if alike := [(potion, each) for potion, each in singles.items() if each.name == goal.name]:
            potion, given = min(
                alike,
                key=lambda pair: (
                    abs(pair[1].amplifier - goal.amplifier),
                    abs(pair[1].ticks - goal.ticks),
                ),
            )
            if list(wanted) != [given]:
                was = " and ".join(map(_in_words, wanted))
                custom.note(f"{was} becomes the nearest potion, {potion}: {_in_words(given)}")
            return potion
    custom.note("is left out: no vanilla potion has any of these effects")
    return None


def _in_words(effect: Effect) -> str:
    return f"{effect.name} {effect.amplifier + 1} for {effect.ticks / 20:g}s"
