"""Hunger and natural healing, as on vanilla's normal difficulty."""

import math

from hungergames.core.geometry import Vec3
from hungergames.world.combat.damage import Damage, heal, hurt
from hungergames.world.player_parts import MAX_FOOD, MAX_HEALTH
from hungergames.world.state import Player

EXHAUSTION_PER_POINT = 4.0
FAST_HEAL_TICKS = 10
SLOW_TICKS = 80
HEALING_FOOD = 18
HEALING_COST = {"modern": 6.0, "classic": 3.0}


def feed(player: Player, nutrition: int, saturation: float) -> None:
    vitals = player.vitals
    vitals.food = min(vitals.food + nutrition, MAX_FOOD)
    vitals.saturation = min(vitals.saturation + saturation, vitals.food)


def spend_on_moving(player: Player, step: Vec3, jumped: bool) -> None:
    if jumped:
        player.vitals.exhaustion += 0.2 if player.sprinting else 0.05
    if player.pose == "swimming":
        player.vitals.exhaustion += 0.01 * step.length
    elif player.sprinting and player.on_ground:
        player.vitals.exhaustion += 0.1 * math.hypot(step.x, step.z)


def tick(player: Player) -> None:
    vitals, combat = player.vitals, player.level.rules.combat
    if vitals.exhaustion > EXHAUSTION_PER_POINT:
        vitals.exhaustion -= EXHAUSTION_PER_POINT
        if vitals.saturation > 0:
            vitals.saturation = max(vitals.saturation - 1, 0.0)
        elif player.rules.hunger:
            vitals.food = max(vitals.food - 1, 0)
    # A full stomach heals faster than the border hurts, so it does not heal out there.
    can_heal = vitals.health < MAX_HEALTH and not vitals.ticks_outside
    if can_heal and combat == "modern" and vitals.food == MAX_FOOD and vitals.saturation > 0:
        if _is_due(player, FAST_HEAL_TICKS):
            spent = min(vitals.saturation, HEALING_COST[combat])
            heal(player, spent / HEALING_COST[combat])
            vitals.exhaustion += spent
    elif can_heal and vitals.food >= HEALING_FOOD:
        if _is_due(player, SLOW_TICKS):
            heal(player, 1.0)
            vitals.exhaustion += HEALING_COST[combat]
    elif vitals.food == 0:
        if _is_due(player, SLOW_TICKS) and vitals.health > 1:
            hurt(player, Damage("starve", 1.0))
    else:
        vitals.food_timer = 0


def _is_due(player: Player, period: int) -> bool:
    player.vitals.food_timer += 1
    if player.vitals.food_timer < period:
        return False
    player.vitals.food_timer = 0
    return True
