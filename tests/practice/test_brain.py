from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest

from hungergames.api.backend import PowerUpUsed
from hungergames.core.geometry import Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.practice import bots, senses
from hungergames.practice.body import Body
from hungergames.vanilla.effects import Effect
from hungergames.world import reach
from hungergames.world.blocks import chests
from hungergames.world.combat import melee, weapons
from hungergames.world.items import dropped
from hungergames.world.survival import effects
from tests.practice.kit import GROUND, Field
from tests.world.kit import stack

SMALL = 16  # in a border this wide, every bot fights whoever it sees
SWORD = ["stone_sword"]


def items_of(player):
    return sorted(each.item for each in player.inventory.slots if each)


def test_loots_what_is_of_use_and_equips_the_best():
    field = Field()
    chest = field.put(9, GROUND, 9, "chest")
    field.level.map = replace(field.level.map, chests=frozenset([chest]))
    loot = ["iron_sword", "wooden_sword", "iron_helmet", "leather_boots", "stick", "bread"]
    chests.fill(field.level, chest, [stack(each) for each in loot])
    bot = field.bot(carrying=SWORD, head="leather_helmet", feet="iron_boots")
    field.until(lambda: bot.menu_blocks, 10)
    field.tick(100)
    assert bot.held.item == "iron_sword"
    assert bot.inventory[EquipmentSlot.HEAD].item == "iron_helmet"
    left = [each.item for each in field.level.chests[chest] if each]
    assert left == ["wooden_sword", "leather_boots", "stick"]


def test_arms_itself_before_it_picks_a_fight_even_in_a_small_arena():
    field = Field(size=SMALL)
    chest = field.put(-3, GROUND, -3, "chest")
    field.level.map = replace(field.level.map, chests=frozenset([chest]))
    chests.fill(field.level, chest, [stack("iron_sword")])
    bot, victim = field.bot(), field.player(z=2.5)
    field.until(lambda: victim.fight.attacker, 20)
    assert bot.held.item == "iron_sword"


def test_never_opens_a_chest_through_a_wall():
    field = Field(blocks={"break": "none"})
    field.fill((3, 5), (GROUND, GROUND + 2), (3, 5), "glass")
    field.put(4, GROUND + 1, 4, "air")
    field.level.map = replace(field.level.map, chests=frozenset([field.put(4, GROUND, 4, "chest")]))
    field.bot()
    field.tick(300)
    assert field.level.chests == {}


def test_fetches_a_dropped_weapon():
    field = Field()
    dropped.spill(field.level, field.put(-7, GROUND, 6, "air").center, [stack("iron_axe")])
    bot = field.bot()
    field.until(lambda: bot.held == stack("iron_axe"), 5)


def test_throws_out_junk_when_its_pockets_are_full():
    field = Field()
    bot = field.bot(carrying=[*["wooden_hoe"] * 34, "bread", "iron_sword"])
    field.until(lambda: items_of(bot) == ["bread", "iron_sword"], 5)


def test_eats_good_food_when_hungry_and_a_golden_apple_only_when_hurt():
    field = Field()
    bot = field.bot(carrying=["rotten_flesh", "golden_apple", "cooked_beef"])
    bot.vitals.food = 8
    field.tick(100)
    assert (bot.vitals.food, items_of(bot)) == (16, ["golden_apple", "rotten_flesh"])
    bot.vitals.health = 6
    field.until(lambda: bot.vitals.absorption, 15)


def test_uses_a_power_up_before_a_fight():
    field = Field(size=SMALL)
    field.bot(z=-5.5, carrying=[*SWORD, ItemStack("blaze_powder", power_up="strength")])
    victim = field.player(z=6.5)
    field.until(lambda: victim.fight.attacker, 10)
    assert [event.power_up for event in field.events(PowerUpUsed)] == ["strength"]


@pytest.mark.parametrize("combat", ["modern", "classic"])
def test_kills_someone_who_does_nothing(combat):
    field = Field(size=SMALL, combat=combat)
    field.bot(z=-5.5, carrying=["bread", *SWORD])
    victim = field.player(z=3.5)
    field.until(lambda: victim.is_spectator, 20)


def test_hits_with_some_arrows_and_misses_with_others():
    hits = shots = 0
    for seed in range(10):
        field = Field(seed, size=24)
        bot = field.bot(z=-5.5, carrying=[*SWORD, "bow", stack("arrow", 9)])
        victim = field.player(z=11.5)
        victim.vitals.absorption = 1000
        for _ in range(200):
            field.tick()
            hits += victim.fight.hurt_at == field.level.now and bot.held.item == "bow"
        shots += 9 - next(
            each.count for each in bot.inventory.slots if each and each.item == "arrow"
        )
    assert 0 < hits < shots


def test_an_error_in_one_bot_is_logged_once_and_stops_no_other(monkeypatch):
    monkeypatch.setattr(bots, "log", Mock())
    field = Field()
    broken, sound = field.bot(), field.bot(x=20.5)
    broken.inventory.slots[9] = ItemStack("no_such_item")
    field.tick(100)
    assert sound.position.distance(Vec3(20.5, GROUND, 0.5)) > 3
    bots.log.exception.assert_called_once()


def test_does_not_even_swing_in_the_grace_period(monkeypatch):
    field, swings = Field(size=SMALL), []
    monkeypatch.setattr(melee, "swing", lambda *args, **_: swings.append(args))
    field.allow(pvp=False, traps=False)
    field.bot(carrying=SWORD), field.bot(z=2.5, carrying=SWORD)
    field.tick(200)
    assert not swings
    field.allow(pvp=True, traps=True)
    field.until(lambda: swings, 20)


def test_never_tries_a_blow_through_a_wall(monkeypatch):
    field, blows = Field(size=SMALL), []
    monkeypatch.setattr(melee, "attack", lambda *args: blows.append(args))
    field.fill((-1, 1), (GROUND, GROUND + 2), (2, 4), "stone")
    field.fill(0, (GROUND, GROUND + 1), 3, "air")
    bot, hidden = field.bot(carrying=SWORD), field.player(z=3.5)
    effects.apply(hidden, Effect("glowing", 0, 1000))
    assert senses.sees(bot, hidden)
    field.tick(400)
    assert not blows


@pytest.mark.parametrize(
    ("z", "is_invisible", "gear", "is_noticed"),
    [
        (30, False, {}, True),
        (45, False, {}, False),
        (-20, False, {}, False),
        (-4, False, {}, True),
        (5, True, {}, False),
        (2, True, {}, True),
        (8, True, {"head": "iron_helmet"}, True),
        (15, True, {"holding": "iron_sword"}, False),
    ],
)
def test_whom_it_notices(z, is_invisible, gear, is_noticed):
    field = Field()
    bot, other = field.bot(), field.player(z=z, **gear)
    if is_invisible:
        effects.apply(other, Effect("invisibility", 0, 100))
    assert (senses.nearest_rival(bot, 100, set()) is other) == is_noticed


def test_a_team_mate_is_no_rival():
    field = Field()
    bot, mate, rival = field.bot(), field.player(z=3.5), field.player(x=4.5, z=9.5)
    field.level.teams = {bot.uuid: "1", mate.uuid: "1", rival.uuid: "2"}
    assert senses.nearest_rival(bot, 100, set()) is rival


def test_does_not_see_behind_a_wall():
    field = Field()
    field.fill((-2, 2), (GROUND, GROUND + 2), 4, "stone")
    bot, _ = field.bot(), field.player(z=8.5)
    assert senses.nearest_rival(bot, 100, set()) is None


def test_does_not_chase_anyone_into_lava():
    field = Field(size=SMALL)
    field.fill((-4, 4), GROUND - 1, (2, 4), "lava")
    bot, victim = field.bot(z=-2.5, carrying=SWORD), field.player(z=7.5)
    field.until(lambda: victim.fight.attacker, 15)
    assert bot.fight.hurt_at < 0


def test_moves_in_before_the_border_does():
    field = Field(duration=600, border={"start_size": 100})  # ten blocks a step
    bot = field.bot(x=49.5)
    field.until(lambda: abs(bot.position.x) < 45, 3)


def test_comes_back_from_outside_the_border():
    field = Field(size=20)
    bot = field.bot(x=30.5)
    field.until(lambda: field.level.border.contains(bot.position, 0), 6)


@pytest.mark.parametrize("combat", ["modern", "classic"])
def test_a_steady_player_usually_wins_an_even_duel_but_gets_hurt(combat):
    """The player is a script: it walks up, clicks at full charge, and misses one click in five."""
    wins = hurt = 0
    for seed in range(10):
        field, random = Field(seed, SMALL, combat=combat), Random(seed)
        bot = field.bot(z=-5.5, carrying=SWORD, chest="iron_chestplate")
        player = field.player(z=5.5, yaw=180, holding="stone_sword", chest="iron_chestplate")
        body = Body(player)
        while bot.is_active and player.is_active:
            assert field.level.now < 2400
            field.world.tick(field.level)
            distance = player.eyes.distance(bot.box.nearest(player.eyes))
            is_ready = weapons.charge(player) == 1 and field.level.now % 3 == 0
            if is_ready and distance < reach.ATTACK_REACH:
                if random.random() < 0.8:
                    melee.attack(player, bot)
                melee.swing(player, off_hand=False)
            field.bots.tick()
            body.look_at(bot.eyes)
            if distance > 2.5:
                body.walk(bot.position - player.position, sprint=True)
            body.tick()
            field.world.forget_happenings()
        wins += player.is_active
        hurt += player.fight.attacker is bot or not player.is_active
    assert wins >= 7
    assert hurt >= 7
