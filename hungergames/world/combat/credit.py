"""Who gets the kill. `Player.blame` starts a claim to it, and this ends one."""

from hungergames.core.geometry import MIN_Y
from hungergames.world.fair_play import nearby
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.player_parts import LONG_AGO
from hungergames.world.state import Player
from hungergames.world.survival import surroundings


def killer(victim: Player) -> Player | None:
    """The latest attacker who is still blamed."""
    return next((each.attacker for each in reversed(victim.fight.blames.values())), None)


def tick(victim: Player) -> None:
    # By the victim's own clock, which a stall stops: pulling the cable outlasts no blame.
    fight, now = victim.fight, victim.motion.lag.horizon + LAG_TICKS
    if now <= fight.blames_stand_until or not (blames := fight.blames):
        return
    fight.blames_stand_until = min(LONG_AGO if e.effects else e.until for e in blames.values())
    over = []
    for attacker, blame in blames.items():
        if blame.effects:
            blame.effects.intersection_update(victim.vitals.effects)
        if now > blame.until and not blame.effects:
            over.append(attacker)
    if over and not _is_in_peril(victim):
        for attacker in over:
            del blames[attacker]


def _is_in_peril(victim: Player) -> bool:
    """Whether something that began while the blame ran has yet to end."""
    vitals = victim.vitals
    is_burning = vitals.fire_ticks or vitals.ticks_in_flames
    return bool(
        victim.is_away
        or _is_falling(victim)
        or (is_burning and not victim.effect_level("fire_resistance"))
        or (surroundings.eyes_in_water(victim) and not victim.effect_level("water_breathing"))
    )


def _is_falling(victim: Player) -> bool:
    if victim.vitals.fall_distance or victim.motion.is_overdue or victim.position.y < MIN_Y:
        return True
    # Slow Falling counts no distance.
    return victim.velocity.y < 0 and not (victim.on_ground or nearby.around(victim).lift)
