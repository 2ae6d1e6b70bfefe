"""A refused hit does nothing at all, whatever the weapon."""

import pytest

from hungergames.core.geometry import BlockPos
from hungergames.core.players import GameMode
from hungergames.world.combat import explosions, melee
from hungergames.world.items import power_ups, using
from tests.world.combat.acts import MAIN, OFF, duel, hold, lost, potion, pushed, shoot
from tests.world.kit import allow, stack


def strike(arena, attacker, victim):
    attacker.sprinting = True
    melee.attack(attacker, victim)


def use_twice(arena, attacker, victim):
    hold(arena, attacker, 5)
    using.use(attacker, MAIN)


def loose(arena, attacker, victim):
    shoot(arena, attacker, 25)
    using.use(attacker, MAIN)


def blow_up(arena, attacker, victim):
    explosions.prime(arena.level, BlockPos(0, 64, 8), attacker, 1)


def light(arena, attacker, victim):
    arena.level.placers[arena.put(*victim.position.block, "fire")] = attacker


WEAPONS = {
    "sword": (stack("iron_sword", knockback=2, fire_aspect=2), strike),
    "bow": (stack("bow", punch=2, flame=1), loose),
    "crossbow": (stack("crossbow", piercing=1), loose),
    "snowball": ("snowball", use_twice),
    "rod": ("fishing_rod", use_twice),
    "harming": (potion("harming", "splash_potion"), use_twice),
    "poison": (potion("poison", "splash_potion"), use_twice),
    "tnt": (None, blow_up),
    "fire": (None, light),
}
REFUSALS = {
    "none": lambda level, victim: None,
    "grace": lambda level, victim: allow(level, pvp=False, traps=False),
    "round over": lambda level, victim: allow(level, damage=False),
    "teammate": lambda level, victim: level.teams.update(
        {player.uuid: "red" for player in level.players.values()}
    ),
    "frozen": lambda level, victim: setattr(victim, "frozen", True),
    "spectator": lambda level, victim: victim.reset(GameMode.SPECTATOR),
    "immune": lambda level, victim: vars(victim.fight).update(hurt_at=1000, hurt_by=100),
}
# As in vanilla, these are not blows, so a moment's immunity does not keep them off.
NOT_BLOWS = {"poison", "fire"}


@pytest.mark.parametrize("refusal", REFUSALS)
@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_refused_hit_leaves_no_trace(weapon, refusal):
    item, attack = WEAPONS[weapon]
    arena, attacker, victim = duel(item, combat="classic")
    attacker.inventory[OFF] = potion("slowness", "tipped_arrow")
    REFUSALS[refusal](arena.level, victim)
    attack(arena, attacker, victim)
    arena.tick(25)
    vitals = victim.vitals
    traces = lost(victim), pushed(victim), vitals.fire_ticks, vitals.effects, victim.fight.attacker
    lands = refusal == "none" or (refusal == "immune" and weapon in NOT_BLOWS)
    assert any(traces) == lands, traces


def test_a_splash_of_healing_is_no_attack():
    arena, thrower, friend = duel(potion("healing", "splash_potion"))
    arena.allow(pvp=False, traps=False)
    friend.vitals.health = 10
    hold(arena, thrower, 20)
    assert friend.vitals.health > 10


def test_grace_does_not_protect_from_ones_own_tnt():
    arena, attacker, _ = duel()
    arena.allow(pvp=False, traps=False)
    explosions.prime(arena.level, BlockPos(0, 64, -6), attacker, 1)
    arena.tick()
    assert lost(attacker) > 5


def test_a_hooked_player_who_can_no_longer_be_harmed_is_not_pulled():
    arena, angler, victim = duel("fishing_rod")
    hold(arena, angler, 5)
    arena.allow(damage=False)
    using.use(angler, MAIN)
    assert pushed(victim) is None


def test_power_ups_sense_neither_mates_nor_staff():
    arena, player, mate = duel()
    staff, rival = arena.player(z=3), arena.player(z=9)
    staff.set_game_mode(GameMode.CREATIVE)
    arena.level.teams = {player.uuid: "red", mate.uuid: "red"}
    player.sight_radius = player.sight_until = player.tracking_until = 100
    arena.tick(10)
    assert power_ups.revealed_to(player) == [rival]
    assert player.compass_target == rival.position.block
