"""Hitting a player or a mob with what is in hand."""

import math
from typing import NamedTuple

from hungergames.core.geometry import Vec3, direction
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla.items import Item
from hungergames.world import reach
from hungergames.world.combat import mace, shields, weapons
from hungergames.world.combat.damage import Damage, apply_thorns, hurt, ignite, knock_back
from hungergames.world.fair_play import physics
from hungergames.world.happenings import CriticalHit, Particles, Sound, Swung
from hungergames.world.items import equipment
from hungergames.world.mobs import Mob
from hungergames.world.state import Player
from hungergames.world.survival import falling, surroundings

HAND = EquipmentSlot.MAIN_HAND
FULL_CHARGE = 0.9
CRITICAL_FACTOR = 1.5
KNOCKBACK_PER_LEVEL = 0.5
SWEEP_KNOCKBACK = 0.4
SWEEP_RANGE = 3.0
FIRE_ASPECT_SECONDS = 4
EXHAUSTION = 0.1
SWING_TICKS = 3  # an arm does not start again in the first half of its swing


def swing(player: Player, off_hand: bool) -> None:
    if player.is_spectator:
        return
    if weapons.blade(player) and not off_hand:
        _stab(player)
        return
    player.fight.charging_since = player.level.now
    move_arm(player, off_hand)


def move_arm(player: Player, off_hand: bool = False) -> None:
    """From 26.3 a client tells only of the swings that are attacks."""
    fight, now = player.fight, player.level.now
    if now - fight.swung_at >= SWING_TICKS:
        fight.swung_at = now
        player.level.show(Swung(player, off_hand))


def tick(player: Player) -> None:
    """Taking up another item restarts the cooldown."""
    held = stack.item if (stack := player.inventory.held) else None
    if held != player.fight.weapon:
        player.fight.weapon, player.fight.charging_since = held, player.level.now


class Blow(NamedTuple):
    """What a click is worth, fixed when it is made."""

    held: ItemStack | None
    charge: float
    is_sprinting: bool
    is_critical: bool
    fall: float


def attack(player: Player, target: Player | Mob) -> None:
    """For the server's own bots. A client's click goes through `fair_play.hits`."""
    is_in_reach = may_attack(player, target) and reach.places_in_reach(player, target)
    if is_in_reach and (blow := wind_up(player)):
        land(player, target, blow)


def may_attack(player: Player, target: Player | Mob) -> bool:
    if not player.is_active or target is player or target.level is not player.level:
        return False
    return target.is_alive if isinstance(target, Mob) else target.may_be_hurt_by(player)


def wind_up(player: Player) -> Blow | None:
    """Spends the cooldown. None if the last stab is not over."""
    player.using = None  # nobody strikes from behind a raised shield
    tick(player)  # nor with an axe on the cooldown of what they held a packet ago
    charge = weapons.charge(player)
    if weapons.blade(player) and not _stab(player):
        return None
    player.fight.charging_since = player.level.now
    is_critical = charge > FULL_CHARGE and _is_critical(player)
    return Blow(player.held, charge, player.sprinting, is_critical, mace.smashing_fall(player))


def land(player: Player, target: Player | Mob, blow: Blow) -> None:
    """Up to a few ticks after the click, if the same weapon is still in hand."""
    held, then = player.held, blow.held
    if not may_attack(player, target) or (held and held.item) != (then and then.item):
        return
    if isinstance(target, Mob):
        _land_on_mob(player, target, blow)
    else:
        _land_on_player(player, target, blow)


def _land_on_player(player: Player, victim: Player, blow: Blow) -> None:
    level, weapon = player.level, weapons.weapon(player)
    held, charge, is_sprinting, is_critical, fall = blow
    is_charged = charge > FULL_CHARGE
    is_sprint_hit = is_charged and is_sprinting
    base = _base_damage(player, blow)
    enchanted = weapons.enchanted_damage(player) * charge
    if base + enchanted <= 0:
        return

    if is_sprint_hit:
        _play(player, "knockback")
    vitals = victim.vitals  # these outlast a death
    was_covered, health = shields.covers(victim, player.position), vitals.health
    if not hurt(victim, damage_by(player, base + enchanted, _kind(fall))):
        if was_covered and weapon.disables_shield_seconds:
            shields.disable(victim, weapon.disables_shield_seconds)
        _play(player, "nodamage")
        return

    add_knockback(player, victim, is_sprint_hit)
    may_sweep = "swords" in weapon.tags and player.on_ground and not weapons.is_classic(player)
    if is_critical:
        _play(player, "crit")
        level.show(CriticalHit(victim, magic=False))
    elif is_charged and may_sweep and not is_sprint_hit:
        _sweep(player, victim, base, charge)
    else:
        _play(player, "strong" if is_charged else "weak")
    if enchanted:
        level.show(CriticalHit(victim, magic=True))
    if (lost := health - vitals.health) > 2:
        middle = victim.position.above(victim.height / 2)
        level.show(Particles("damage_indicator", middle, int(lost / 2), Vec3(0.1, 0.0, 0.1), 0.2))
    after_hit(player, victim, weapon)
    if fall:
        mace.follow_through(player, held, victim, fall)


def _land_on_mob(player: Player, mob: Mob, blow: Blow) -> None:
    held, charge, is_sprinting, is_critical, fall = blow
    weapon, is_charged = weapons.weapon(player), charge > FULL_CHARGE
    base = _base_damage(player, blow)
    amount = base + weapons.enchanted_damage(player) * charge
    if not mob.hurt(amount, _kind(fall), player, player.position):
        _play(player, "nodamage")
        return
    levels = equipment.enchantment_in(player, HAND, "knockback") + (is_charged and is_sprinting)
    if levels:
        mob.knock_back(direction(player.yaw), KNOCKBACK_PER_LEVEL * levels)
    if is_critical:
        player.level.show(CriticalHit(mob, magic=False))
    _play(player, "crit" if is_critical else "strong" if is_charged else "weak")
    equipment.wear(player, HAND, weapon.damage_per_attack)
    if fall:
        mace.follow_through(player, held, mob, fall)


def _base_damage(player: Player, blow: Blow) -> float:
    """Without Sharpness."""
    base = charged_damage(player, blow.charge) + mace.bonus(blow.held, blow.fall)
    return base * CRITICAL_FACTOR if blow.is_critical else base


def charged_damage(player: Player, charge: float) -> float:
    return weapons.attack_damage(player) * (0.2 + 0.8 * charge**2)


def after_hit(player: Player, victim: Player, weapon: Item) -> None:
    _apply_enchantments(player, victim)
    equipment.wear(player, HAND, weapon.damage_per_attack)
    player.vitals.exhaustion += EXHAUSTION


def _stab(player: Player) -> bool:
    """Starts one, hit or miss, unless the last is not over."""
    blade = weapons.blade(player)
    if blade is None or weapons.charge(player) < 1:
        return False
    player.fight.charging_since = player.level.now
    player.level.show(
        Swung(player, False, blade.stab_ticks, player.held.model if player.held else None)
    )
    return True


def _apply_enchantments(player: Player, victim: Player) -> None:
    ignite(victim, FIRE_ASPECT_SECONDS * equipment.enchantment_in(player, HAND, "fire_aspect"))
    apply_thorns(victim, player)


def damage_by(player: Player, amount: float, kind: str = "player_attack") -> Damage:
    breach = equipment.enchantment_in(player, HAND, "breach")
    return Damage(kind, amount, player, origin=player.position, breach=breach)


def _kind(smashing_fall: float) -> str:
    return "mace_smash" if smashing_fall else "player_attack"


def _is_critical(player: Player) -> bool:
    return (
        falling.is_falling(player)
        and physics.is_hop_seen(player)
        and (weapons.is_classic(player) or not player.sprinting)
        and not player.effect_level("blindness")
        and not surroundings.is_climbing(player)
        and not surroundings.in_water(player)
    )


def add_knockback(player: Player, victim: Player, is_sprint_hit: bool) -> None:
    levels = equipment.enchantment_in(player, HAND, "knockback") + is_sprint_hit
    if not levels:
        return
    player.sprinting = False
    strength = KNOCKBACK_PER_LEVEL * levels
    if not weapons.is_classic(player):
        knock_back(victim, direction(player.yaw), strength)
    elif victim.is_active:
        victim.push(victim.velocity + (direction(player.yaw) * strength).above(0.1))


def _sweep(player: Player, victim: Player, base: float, charge: float) -> None:
    edge = equipment.enchantment_in(player, HAND, "sweeping_edge")
    amount = (1 + base * edge / (edge + 1) + weapons.enchanted_damage(player)) * charge
    arc, forwards = victim.box.grown(1.0, 0.25, 1.0), direction(player.yaw)
    here, everyone = player.position, player.level.players.values()
    for other in [each for each in everyone if math.dist(each.position, here) < SWEEP_RANGE]:
        is_swept = other not in (player, victim) and other.is_active and arc.overlaps(other.box)
        if is_swept and hurt(other, damage_by(player, amount)):
            knock_back(other, forwards, SWEEP_KNOCKBACK)
            _apply_enchantments(player, other)
    _play(player, "sweep")
    player.level.show(Particles("sweep_attack", player.position.above(0.9) + forwards))


def _play(player: Player, kind: str) -> None:
    if not weapons.is_classic(player):  # 1.8 has none of these sounds
        player.level.show(Sound(f"entity.player.attack.{kind}", player.position))
