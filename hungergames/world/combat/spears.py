"""The spear's charge: held out, it hurts by the speed at which it meets someone."""

import math
from typing import NamedTuple

from hungergames.core.geometry import ZERO, Vec3, direction
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.world import mobs
from hungergames.world.combat import melee, shields, weapons
from hungergames.world.combat.damage import Damage, hurt, ignite, knock_back, retaliate
from hungergames.world.fair_play.physics import AIR_DRAG
from hungergames.world.fair_play.traits import PLAIN_FRICTION
from hungergames.world.happenings import Sound, Status, StatusShown
from hungergames.world.items import equipment
from hungergames.world.player_parts import LONG_AGO, Using
from hungergames.world.state import Entity, Player
from hungergames.world.vehicles import boats


class Charge(NamedTuple):
    """After the delay, it does each thing for so many ticks."""

    delay: int
    unseats_for: int
    knocks_back_for: int
    hurts_for: int
    unseating_speed: float  # blocks a second
    damage_per_speed: float


# The `kinetic_weapon` components of the game's data.
CHARGES = {
    "wooden_spear": Charge(15, 100, 200, 300, 14.0, 0.7),
    "stone_spear": Charge(14, 90, 180, 275, 13.0, 0.82),
    "copper_spear": Charge(13, 80, 165, 250, 12.0, 0.82),
    "iron_spear": Charge(12, 50, 135, 225, 11.0, 0.95),
    "golden_spear": Charge(14, 70, 170, 275, 13.0, 0.7),
    "diamond_spear": Charge(10, 60, 130, 200, 10.0, 1.075),
    "netherite_spear": Charge(8, 50, 110, 175, 9.0, 1.2),
}
KNOCKBACK_SPEED = 5.1  # the holder's own
HURTING_SPEED = 4.6  # at which the two close
KNOCKBACK = 0.4
CONTACT_TICKS = 10
FRESH_TICKS = 3  # moves arrive unevenly


def lower(player: Player, using: Using) -> bool:
    player.fight.speared_at.clear()
    family = "item.spear_wood" if using.stack.item == "wooden_spear" else "item.spear"
    player.level.show(Sound(f"{family}.use", player.position, predicted_by=player))
    return True


def charge(player: Player, using: Using) -> None:
    level, facts, speared_at = player.level, CHARGES[using.stack.item], player.fight.speared_at
    ticks = level.now - using.since - facts.delay
    if not 0 <= ticks <= facts.hurts_for:
        return
    onwards, has_hit = _stride(player).dot(player.gaze), False
    targets: list[Entity] = [*level.active_players(), *mobs.living(level)]
    for target in melee.in_line(player, targets, further=max(onwards, 0.0)):
        is_sore = level.now - speared_at.get(target.id, LONG_AGO) < CONTACT_TICKS
        if target is not player and not is_sore and equipment.in_use(player):
            speared_at[target.id] = level.now
            has_hit |= _meet(player, using, target, ticks, onwards * TICKS_PER_SECOND)
    if has_hit:
        level.show(StatusShown(player, Status.SPEAR_HIT))


def _meet(player: Player, using: Using, target: Entity, ticks: int, speed: float) -> bool:
    facts, spear = CHARGES[using.stack.item], using.stack
    closing = speed - _stride(target).dot(player.gaze) * TICKS_PER_SECOND
    hurts = closing >= HURTING_SPEED
    amount = weapons.BARE_HAND.attack_damage + math.floor(closing * facts.damage_per_speed)
    amount += weapons.enchanted_damage(player, using.hand)
    if isinstance(target, mobs.Mob):
        has_hit = hurts and target.hurt(amount, "spear", player, player.position)
    elif isinstance(target, Player) and target.may_be_hurt_by(player):
        knocks_back = ticks <= facts.knocks_back_for and speed >= KNOCKBACK_SPEED
        if hurts:
            has_hit = hurt(target, Damage("spear", amount, player, origin=player.position))
        else:
            has_hit = knocks_back and not shields.covers(target, player.position)
        if has_hit and ticks <= facts.unseats_for and speed >= facts.unseating_speed:
            boats.leave(target)
        if has_hit and knocks_back:
            extra = melee.KNOCKBACK_PER_LEVEL * spear.level_of("knockback")
            knock_back(target, direction(player.yaw), KNOCKBACK + extra)
            target.blame(player)
        if has_hit and hurts:
            ignite(target, melee.FIRE_ASPECT_SECONDS * spear.level_of("fire_aspect"))
            retaliate(target, player)
    else:
        has_hit = False
    if has_hit:
        equipment.wear(player, using.hand, 1)
        player.vitals.exhaustion += melee.EXHAUSTION
    return has_hit


def _stride(entity: Entity) -> Vec3:
    """Its last move, unless it has stopped since. A spurt that fair play forgave adds nothing."""
    if not isinstance(entity, Player):
        return entity.velocity.horizontal
    stride, trail = entity.motion.stride, entity.motion.trail
    if len(trail) >= FRESH_TICKS and trail[-FRESH_TICKS] == entity.position:
        return ZERO
    fastest = entity.motion.momentum / (AIR_DRAG * PLAIN_FRICTION)
    if entity.vehicle or stride.horizontal.length <= fastest:
        return stride
    return (stride.horizontal.unit() * fastest).above(stride.y)
