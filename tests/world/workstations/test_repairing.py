"""Anvils, grindstones, smithing tables and stonecutters."""

from dataclasses import replace

import pytest

from hungergames.api.events import Died
from hungergames.core.geometry import BlockPos
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.text import Span, Text
from hungergames.vanilla import blocks, stonecutting
from hungergames.vanilla.anvil import offer
from hungergames.vanilla.repairing import grind, repair
from hungergames.world import windows
from hungergames.world.blocks import updates
from hungergames.world.inventory.menus import Mode
from tests.world.blocks.hands import SPOT, has, told
from tests.world.kit import Arena, stack
from tests.world.workstations.bench import Bench, in_orbs


def sword(damage=0, repair_cost=0, **enchantments):
    return replace(stack("iron_sword", **enchantments), damage=damage, repair_cost=repair_cost)


def book(**enchantments):
    return stack("enchanted_book", **enchantments)


def named(stack, name):
    return replace(stack, name=Text((Span(name, formats=frozenset({"italic"})),)))


@pytest.mark.parametrize(
    ("left", "right", "name", "expected"),
    [
        # An iron sword lasts 250: an ingot mends 62, and a second sword adds 30 to what it has.
        (sword(130), stack("iron_ingot", 5), None, (sword(0, 1), 3, 3)),
        (sword(130), stack("iron_ingot"), None, (sword(68, 1), 1, 1)),
        (sword(200), sword(150), None, (sword(70, 1), 2, 1)),
        (sword(sharpness=3), sword(sharpness=3), None, (sword(0, 1, sharpness=4), 4, 1)),
        (sword(sharpness=5), book(sharpness=5), None, (sword(0, 1, sharpness=5), 5, 1)),
        (
            sword(0, 3),
            sword(0, 1, fire_aspect=2),
            "A",
            (named(sword(0, 7, fire_aspect=2), "A"), 13, 1),
        ),
        (sword(), book(fire_aspect=2, power=5), None, (sword(0, 1, fire_aspect=2), 4, 1)),
        (
            book(power=1),
            book(thorns=1),
            None,
            (replace(book(power=1, thorns=1), repair_cost=1), 4, 1),
        ),
        (stack("bread", 9), None, "Cake", (named(stack("bread", 9), "Cake"), 1, 0)),
        (named(sword(0, 63), "A"), None, " ", (sword(0, 63), 39, 0)),
        (sword(9, 63), stack("iron_ingot"), None, (None, 64, 0)),
        (named(sword(), "A"), None, "A", (None, 0, 0)),
        (sword(), None, "", (None, 0, 0)),
        (sword(), stack("iron_ingot"), "A", (None, 0, 0)),
        (sword(9), stack("diamond"), None, (None, 0, 0)),
        (sword(9), ItemStack("iron_ingot", custom="a:coin"), None, (None, 0, 0)),
        (stack("bow", infinity=1), book(mending=1), None, (None, 0, 0)),
        (sword(), book(smite=1), None, (None, 0, 0)),
    ],
)
def test_an_anvil_makes_vanillas_result_at_vanillas_cost(left, right, name, expected):
    assert offer(left, right, name) == expected


def test_no_repair_gives_more_uses_than_an_item_was_made_with():
    lighter = ItemStack("flint_and_steel", max_damage=4, damage=1)
    for made in (repair([lighter] * 2), grind([lighter] * 2), offer(lighter, lighter, None).result):
        assert (made.max_damage, made.damage) == (4, 0)


@pytest.mark.parametrize(
    ("slot", "button", "mode"),
    [(2, 0, Mode.PICK_UP), (2, 0, Mode.SHIFT), (2, 4, Mode.SWAP), (2, 1, Mode.THROW)],
)
def test_every_way_to_take_the_result_is_paid_for(slot, button, mode):
    bench = Bench("anvil", level=1)
    bench.insert(sword(100), stack("iron_ingot", 3))
    windows.click(bench.user, slot, button, mode)
    assert bench.slots() == [sword(100), stack("iron_ingot", 3), sword(0, 1)]
    bench.user.experience.level = 2
    windows.click(bench.user, slot, button, mode)
    windows.close(bench.user)
    assert set(bench.pockets() + bench.on_ground()) == {sword(0, 1), stack("iron_ingot")}
    assert bench.user.experience.level == 0


@pytest.mark.parametrize(
    ("typed", "is_muted", "name"),
    [
        ("&6{name} §kx\n", False, "&6{name} kx"),
        ("x" * 50, False, "x" * 50),
        ("x" * 51, False, None),
        ("Hello", True, None),
    ],
)
def test_a_name_is_plain_short_and_subject_to_mutes(typed, is_muted, name):
    bench = Bench("anvil", level=1)
    bench.insert(sword())
    windows.rename(bench.user, typed, is_muted)
    assert bench.take(2) == (name and named(sword(), name))
    assert told(bench.user) == ["chat.muted"] * is_muted


def test_an_anvil_wears_out_in_about_twenty_five_uses_and_loses_nothing():
    uses = 0
    for seed in range(20):
        bench, stages = Bench("anvil[facing=east]", level=1000, seed=seed), {}
        while not has(bench, SPOT, "air"):
            stages[repr(bench.level.state_at(*SPOT))] = None
            bench.insert(stack("stick"))
            windows.rename(bench.user, "Wand")
            windows.click(bench.user, 2, 0, Mode.PICK_UP)
            bench.menu.carried = None if not has(bench, SPOT, "air") else bench.menu.carried
            uses += 1
        bench.tick()
        assert list(stages) == [
            f"{each}anvil[facing=east]" for each in ("", "chipped_", "damaged_")
        ]
        assert (bench.user.menu.kind, bench.pockets()) == (None, [named(stack("stick"), "Wand")])
    assert 20 < uses / 20 < 30


def drop_anvil(arena, height, by=None):
    updates.change(arena.level, {BlockPos(5, 64 + height, 5): blocks.state("anvil")}, by)
    arena.tick(60)


@pytest.mark.parametrize(("worn", "left"), [({}, 12), ({"head": "carved_pumpkin"}, 14)])
def test_a_falling_anvil_hurts_by_its_height(worn, left):
    arena = Arena()
    arena.allow(hunger=False)
    victim = arena.player(5.5, 5.5, **worn)
    victim.vitals.food = 10
    drop_anvil(arena, 5)
    assert victim.vitals.health == left
    assert victim.inventory[EquipmentSlot.HEAD] == (stack("carved_pumpkin") if worn else None)


def test_a_falling_anvil_is_a_trap_of_whoever_let_it_fall():
    arena = Arena()
    author, victim = arena.player(), arena.player(5.5, 5.5)
    arena.allow(traps=False)
    drop_anvil(arena, 20, author)
    assert victim.vitals.health == 20
    arena.allow(traps=True)
    drop_anvil(arena, 20, author)
    assert [(each.cause, each.killer) for each in arena.events(Died)] == [("falling_anvil", author)]
    assert has(arena, (5, 64, 5), "chipped_anvil")


@pytest.mark.parametrize(
    ("stacks", "expected"),
    [
        ([sword(5, 7, sharpness=2, vanishing_curse=1)], sword(5, 1, vanishing_curse=1)),
        ([sword(200), sword(150, knockback=1)], sword(88)),
        ([book(power=3)], stack("book")),
        ([sword(5)], None),
        ([sword(5), stack("bow")], None),
        ([book(power=3), book(power=3)], None),
    ],
)
def test_a_grindstone_makes_vanillas_result(stacks, expected):
    assert grind(stacks) == expected


def test_a_grindstone_gives_back_from_half_to_all_of_an_enchantments_worth():
    amounts = set()
    for seed in range(40):
        bench = Bench("grindstone", seed=seed)
        bench.insert(stack("bread"), sword(sharpness=2))  # which needs 12 levels
        assert (bench.take(2), bench.slots()) == (sword(), [None] * 3)
        amounts.add(in_orbs(bench))
    assert amounts == set(range(6, 12))


def test_an_upgrade_keeps_enchantments_and_wear():
    bench, old = Bench("smithing_table"), replace(stack("diamond_axe", efficiency=2), damage=9)
    bench.insert(stack("netherite_ingot", 2), old, stack("netherite_upgrade_smithing_template"))
    assert bench.take(3) == replace(old, item="netherite_axe")
    assert bench.slots() == [None, None, stack("netherite_ingot"), None]


def test_a_stonecutter_cuts_what_was_chosen_for_that_stone():
    bench = Bench("stonecutter")
    bench.insert(stack("stone", 40))
    for button in (stonecutting.cuts_of("stone").index(stack("stone_slab", 2)), -1, 99):
        windows.press(bench.user, button)
    windows.click(bench.user, 1, 0, Mode.SHIFT)
    assert sorted(each.count for each in bench.pockets()) == [16, 64]
    bench.insert(stack("granite"))
    assert (bench.slots(), bench.menu.data()) == ([stack("granite"), None], (-1,))
