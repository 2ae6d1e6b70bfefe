"""Potion effects. A weaker one that lasts longer resumes when the stronger one ends."""

from collections.abc import Iterable

from hungergames.vanilla.effects import Effect, potion_effects
from hungergames.world.combat.damage import Damage, heal, hurt
from hungergames.world.state import Player
from hungergames.world.survival import hunger

PERIODS = {"regeneration": 50, "poison": 25, "wither": 40}  # ticks, halved by each further level
ABSORPTION_PER_LEVEL = 4.0
INSTANT = {"instant_health", "instant_damage"}
# Giving one of these counts as an attack.
HARMFUL = {"instant_damage", "poison", "wither", "slowness", "weakness"}
DAMAGING = {"poison", "wither"}  # the attack goes on for as long as these do


def is_harmful(potion: str) -> bool:
    return any(each.name in HARMFUL for each in potion_effects(potion))


def apply(player: Player, effect: Effect, source: Player | None = None, dose: float = 1.0) -> None:
    """`dose` scales an instant effect's strength, and any other's duration."""
    name, amplifier, ticks = effect
    if not player.is_active:  # the effect before this one may have killed
        return
    if name in HARMFUL - INSTANT:  # a blow takes its own blame, if it lands
        player.blame(source, effect=name if name in DAMAGING else None)
    if name == "instant_health":
        heal(player, int(dose * (4 << amplifier) + 0.5))
    elif name == "instant_damage":
        damage_type = "indirect_magic" if source else "magic"
        hurt(player, Damage(damage_type, int(dose * (6 << amplifier) + 0.5), source))
    else:
        ends = player.vitals.effects.setdefault(name, {})
        end = player.level.now + max(int(dose * ticks + 0.5), 1)
        ends[amplifier] = max(ends.get(amplifier, 0), end)
        if name == "absorption":
            hearts = ABSORPTION_PER_LEVEL * (amplifier + 1)
            player.vitals.absorption = max(player.vitals.absorption, hearts)


def cure(player: Player, names: Iterable[str]) -> None:
    for name in list(names):
        player.vitals.effects.pop(name, None)


def tick(player: Player) -> None:
    vitals, now = player.vitals, player.level.now
    if not (vitals.effects or vitals.absorption):
        return
    for name, ends in list(vitals.effects.items()):
        amplifier = max(ends)
        _act(player, name, amplifier, ends[amplifier] - now + 1)
        if player.vitals.effects.get(name) is not ends:  # death or a totem has ended them all
            return
        for expired in [each for each, end in ends.items() if end <= now]:
            del ends[expired]
        if not ends or (name == "absorption" and not vitals.absorption):
            vitals.effects.pop(name, None)
    if vitals.absorption:
        most = ABSORPTION_PER_LEVEL * player.effect_level("absorption")
        vitals.absorption = min(vitals.absorption, most)


def _act(player: Player, name: str, amplifier: int, ticks_left: int) -> None:
    if name in PERIODS and ticks_left % max(PERIODS[name] >> amplifier, 1):
        return
    match name:
        case "regeneration":
            heal(player, 1.0)
        case "poison" if player.vitals.health > 1:
            hurt(player, Damage("magic", 1.0))
        case "wither":
            hurt(player, Damage("wither", 1.0))
        case "hunger":
            player.vitals.exhaustion += 0.005 * (amplifier + 1)
        case "saturation":
            hunger.feed(player, amplifier + 1, 2.0 * (amplifier + 1))
