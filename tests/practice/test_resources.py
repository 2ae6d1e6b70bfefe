"""Bots that dig, build, and use shields, rods and buckets. None is ever set back."""

from dataclasses import replace

import pytest

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.world.border import Border
from hungergames.world.combat import melee, shields
from hungergames.world.combat.damage import ignite
from hungergames.world.items import using
from tests.practice.kit import GROUND, Field
from tests.world.kit import stack

SMALL = 16  # in a border this wide, every bot fights whoever it sees
G = GROUND


def with_chest(at, *fills, **rules):
    field = Field(**rules)
    for each in fills:
        field.fill(*each)
    field.level.map = replace(field.level.map, chests=frozenset([field.put(*at, "chest")]))
    return field


def carries(bot, name):
    return any(each and each.item == name for each in bot.inventory.slots)


SCENES = {
    "in a hut with no door": ((6, G, 6), ((3, 9), (G, G + 3), (3, 9), "oak_planks"),
                              ((4, 8), (G, G + 2), (4, 8), "air")),
    "buried": ((4, G - 4, 4), ((0, 8), (G - 6, G - 1), (0, 8), "dirt")),
    "under a block": ((4, G, 4), (4, G + 1, 4, "dirt")),
    "up a pole": ((4, G + 6, 4), ((-4, 8), G - 1, (-4, 8), "grass_block"),
                  (4, (G, G + 5), 4, "bedrock")),
    "beyond a chasm": ((0, G, 9), ((-5, 5), (G - 16, G - 1), (4, 14), "air"),
                       (0, G - 1, 9, "bedrock"), ((-9, 9), G - 1, (-4, 2), "dirt")),
}  # fmt: skip


@pytest.mark.parametrize("scene", SCENES)
def test_gets_to_a_chest_with_nothing_but_its_hands(scene):
    field = with_chest(*SCENES[scene])
    bot = field.bot()
    field.until(lambda: bot.menu_blocks, 60)
    assert bot.vitals.health == 20


def test_digs_with_its_best_tool_and_builds_with_what_it_carries():
    field = with_chest((4, G + 5, 4), ((2, 6), (G + 4, G + 7), (2, 6), "cobblestone"))
    bot = field.bot(carrying=["iron_pickaxe", stack("oak_planks", 9)])
    field.until(lambda: bot.menu_blocks, 30)
    assert bot.inventory.slots[36].damage > 0
    assert bot.inventory.slots[37].count < 9


@pytest.mark.parametrize(("scene", "rule"), [("buried", "break"), ("up a pole", "place")])
def test_keeps_to_the_block_rules(scene, rule):
    field = with_chest(*SCENES[scene], blocks={rule: "none"})
    edits, bot = dict(field.level.revisions), field.bot(carrying=[stack("dirt", 9)])
    for _ in range(300):
        field.tick()
        assert not bot.menu_blocks
    assert field.level.revisions == edits


def test_digs_out_of_a_cell_when_the_border_comes():
    field = Field()
    field.fill((19, 21), (G, G + 2), (-1, 1), "dirt")
    field.fill(20, (G, G + 1), 0, "air")
    bot = field.bot(x=20.5)
    field.level.border = Border(Vec3(0.5, G, 0.5), 44, 44)
    field.until(lambda: bot.position.x < 18, 20)


def test_puts_itself_out_and_keeps_the_water():
    field = Field()
    bot = field.bot(carrying=["water_bucket"])
    field.tick(5)
    ignite(bot, 10)
    field.until(lambda: not bot.vitals.fire_ticks, 2)
    field.until(lambda: carries(bot, "water_bucket"), 2)


@pytest.mark.parametrize(("carrying", "health"), [(["water_bucket"], 20), ([], 3)])
def test_breaks_a_fall_with_water(carrying, health):
    field = Field()
    bot = field.bot(y=G + 20, carrying=carrying)
    field.tick(28)
    assert (bot.position.y < G + 1, round(bot.vitals.health)) == (True, health)


def test_pours_lava_on_a_foe_and_stays_out_of_it():
    field = Field(size=SMALL)
    victim = field.player(z=5.5)
    bot = field.bot(carrying=["wooden_sword", "lava_bucket"])

    def is_alight():
        victim.vitals.health = 20.0
        if bot.position.distance(victim.position) < 2.5:  # backs away, as a person would
            victim.position = BlockPos(0, G, -3 if bot.position.z > 0 else 3).floor
        return victim.vitals.fire_ticks

    field.until(is_alight, 60)
    field.until(lambda: carries(bot, "lava_bucket"), 4)
    assert bot.vitals.health == 20


def test_reels_in_a_foe():
    field = Field(size=30)
    victim = field.player(z=9.5)
    bot = field.bot(carrying=["wooden_sword", "fishing_rod"])
    rod = bot.inventory.slots[37]

    def has_pulled():
        victim.vitals.health = 20.0
        bot.fight.attacker, bot.fight.attacked_at = victim, field.level.now
        if bot.position.distance(victim.position) < 3:
            victim.position = Vec3(0.5, G, bot.position.z + (-8 if bot.position.z > 0 else 8))
        return bot.inventory.slots[37].damage >= rod.damage + 5 and victim.velocity.z

    field.until(has_pulled, 40)


def test_takes_up_a_shield_and_stops_some_blows_and_an_arrow():
    field = Field(size=SMALL)
    bot = field.bot(z=-5.5, carrying=["wooden_sword", "shield"])
    field.until(lambda: bot.inventory[EquipmentSlot.OFF_HAND], 3)
    foe = field.player(z=7.5, holding="bow", offhand="arrow")
    bot.fight.attacker, bot.fight.attacked_at = foe, field.level.now
    using.use(foe, EquipmentSlot.MAIN_HAND)

    def is_covered():
        foe.yaw, foe.vitals.health = (bot.position - foe.position).yaw, 20.0
        return shields.covers(bot, foe.position)

    field.until(is_covered, 4)
    assert bot.position.distance(foe.position) > 4
    foe.using = None
    field.until(lambda: foe.fight.attacker, 10)
    field.until(is_covered, 20)
    melee.attack(foe, bot)
    assert bot.vitals.health == 20
