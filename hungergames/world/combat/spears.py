"""The spear's jab, and its charge: held out, it hurts by the speed at which it meets someone."""

import math
from typing import NamedTuple, TypeVar

from hungergames.core.geometry import ZERO, Vec3, direction
from hungergames.core.ticks import TICKS_PER_SECOND, to_ticks
from hungergames.world import collision, mobs
from hungergames.world.combat import melee, shields, weapons
from hungergames.world.combat.damage import Damage, apply_thorns, hurt, ignite, knock_back
from hungergames.world.fair_play.physics import AIR_DRAG
from hungergames.world.fair_play.traits import PLAIN_FRICTION
from hungergames.world.happenings import Sound, Status, StatusShown, Swung
from hungergames.world.items import equipment
from hungergames.world.player_parts import LONG_AGO, Using
from hungergames.world.state import Entity, Player
from hungergames.world.survival import surroundings
from hungergames.world.vehicles import boats

EntityT = TypeVar("EntityT", bound=Entity)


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
JAB_FROM, JAB_TO, JAB_MARGIN = 2.0, 4.5, 0.125  # from the eyes
JAB_EARLY_TICKS = 5
LUNGE_SPEED, LUNGE_EXHAUSTION, LUNGE_FOOD = 0.458, 4.0, 7  # the first two for each level
KNOCKBACK_SPEED = 5.1  # the holder's own
HURTING_SPEED = 4.6  # at which the two close
KNOCKBACK = 0.4
CONTACT_TICKS = 10
FRESH_TICKS = 3  # moves arrive unevenly


def jab(player: Player) -> None:
    """A spear goes through everyone in line, but for those who are too close."""
    melee.tick(player)
    level, fight, spear = player.level, player.fight, weapons.weapon(player)
    is_ready = weapons.charge(player, JAB_EARLY_TICKS) >= 1
    if not (player.is_active and "spears" in spear.tags and is_ready):
        return
    strength = weapons.charge(player)
    amount = melee.charged_damage(player, strength) + weapons.enchanted_damage(player) * strength
    sound = _sound_of(spear.name)
    player.using, fight.charging_since, fight.swung_at = None, level.now, level.now
    level.show(Swung(player, False, to_ticks(1 / spear.attack_speed)))
    level.show(Sound(f"{sound}.attack", player.position, predicted_by=player))
    for mob in _in_line(player, mobs.living(level)):
        mob.hurt(amount, "player_attack", player, player.position)
    for victim in _in_line(player, level.active_players()):
        if amount > 0 and hurt(victim, melee.damage_by(player, amount)):
            level.show(Sound(f"{sound}.hit", player.position))
            melee.add_knockback(player, victim, is_sprint_hit=False)
            melee.after_hit(player, victim, spear)
    _lunge(player)


def lower(player: Player, using: Using) -> bool:
    player.fight.speared_at.clear()
    sound = _sound_of(using.stack.item)
    player.level.show(Sound(f"{sound}.use", player.position, predicted_by=player))
    return True


def charge(player: Player, using: Using) -> None:
    level, facts, speared_at = player.level, CHARGES[using.stack.item], player.fight.speared_at
    ticks = level.now - using.since - facts.delay
    if not 0 <= ticks <= facts.hurts_for:
        return
    onwards, has_hit = _stride(player).dot(player.gaze), False
    targets: list[Entity] = [*level.active_players(), *mobs.living(level)]
    for target in _in_line(player, targets, further=max(onwards, 0.0)):
        is_sore = level.now - speared_at.get(target.id, LONG_AGO) < CONTACT_TICKS
        if target is not player and not is_sore and equipment.in_use(player):
            speared_at[target.id] = level.now
            has_hit |= _meet(player, using, target, ticks, onwards * TICKS_PER_SECOND)
    if has_hit:
        level.show(StatusShown(player, Status.SPEAR_HIT))


def _lunge(player: Player) -> None:
    rank = equipment.enchantment_in(player, melee.HAND, "lunge")
    is_able = player.is_active and player.vitals.food >= LUNGE_FOOD and not player.vehicle
    if rank and is_able and not surroundings.in_water(player):
        player.impel(player.gaze.horizontal * (LUNGE_SPEED * rank))
        player.vitals.exhaustion += LUNGE_EXHAUSTION * rank
        player.level.show(Sound(f"item.spear.lunge_{min(rank, 3)}", player.position))
        equipment.wear(player, melee.HAND, 1)


def _in_line(player: Player, others: list[EntityT], further: float = 0.0) -> list[EntityT]:
    """Those whom a spear's point goes through."""
    eyes, gaze, tip = player.eyes, player.gaze, JAB_TO + further
    others = [other for other in others if eyes.distance(other.position) < tip + other.height + 1]
    wall = collision.cast(player.level, eyes, eyes + gaze * tip) if others else None
    length = (eyes.distance(wall.point) if wall else tip) - JAB_FROM
    if length <= 0:
        return []
    start, shaft, margin = eyes + gaze * JAB_FROM, gaze * length, (JAB_MARGIN,) * 3
    return [
        other
        for other in others
        if collision.entry(start, shaft, other.box.grown(*margin)) is not None
    ]


def _sound_of(spear: str) -> str:
    return "item.spear_wood" if spear == "wooden_spear" else "item.spear"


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
            apply_thorns(target, player)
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
