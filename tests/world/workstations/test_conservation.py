"""Whatever two players do at a block's window, items change only as that window said they would."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from hungergames.core.geometry import Face
from hungergames.core.items import ItemStack
from hungergames.vanilla.items import item
from hungergames.world import windows
from hungergames.world.blocks import breaking, containers
from hungergames.world.combat import death
from hungergames.world.inventory.menus import Mode
from tests.world.blocks.hands import SPOT, click
from tests.world.inventory.test_conservation import gesture
from tests.world.kit import Arena, stack

BOX = ItemStack("shulker_box", contents=(stack("bread", 3), *[None] * 26))
ANY = (stack("egg"), BOX, ItemStack("blaze_powder", power_up="strength"))
SWORD = replace(stack("iron_sword", sharpness=1), damage=200)
KINDS = {
    "red_shulker_box": (stack("arrow"),),
    "dispenser": (stack("arrow"),),
    "hopper": (stack("arrow"),),
    "smoker": (stack("beef"), stack("stick"), stack("bucket")),
    "brewing_stand": (ItemStack("potion", potion="water"), stack("blaze_powder"), stack("sugar")),
    "enchanting_table": (stack("book"), stack("bow"), stack("lapis_lazuli")),
    "anvil": (SWORD, stack("iron_ingot"), stack("enchanted_book", sharpness=1)),
    "grindstone": (SWORD, stack("enchanted_book", sharpness=1)),
    "stonecutter": (stack("stone"), stack("granite")),
    "smithing_table": tuple(
        map(stack, ("netherite_upgrade_smithing_template", "diamond_axe", "netherite_ingot"))
    ),
}
# What time may turn into what. All else that it may touch is only ever used up.
COOKED = {"beef": "beef", "cooked_beef": "beef", "potion": "potion"}
USED_UP = {"stick", "blaze_powder", "sugar"}


class One(str):
    """One of some stack. As a key it is far quicker than the stack."""

    stack: ItemStack


_ones = {}  # by the stack's id, with the stack to keep that in use


def one_of(stack):
    if id(stack) not in _ones:
        assert 0 < stack.count <= item(stack.item).max_stack
        unit = replace(stack, count=1, contents=())
        _ones[id(stack)] = key, _ = One(unit.kind), stack
        key.stack = unit
    return _ones[id(stack)][0]


def tally(stacks):
    counts = Counter()
    for each in filter(None, stacks):
        counts[one_of(each)] += each.count
        if each.contents:
            counts.update(tally(each.contents))
    return counts


def everything(arena, players):
    stacks = [*arena.on_ground(), *(each for part in arena.level.chests.values() for each in part)]
    for player in players:
        stacks += [*player.inventory.slots, player.menu.carried]
        if player.menu.kind and not containers.at(arena.level, SPOT):
            stacks += player.menu.stacks()[: player.menu.result_slot or -36]
    return tally(stacks)


def after_taking(block, counts, inputs, result):
    """Every total that taking the result, once or more, can leave."""
    first, *others = (each and each.with_count(1) for each in inputs)
    if block == "anvil":
        second = inputs[1]
        uses = [[inputs[0], second and second.with_count(n)] for n in range(5)]
    else:
        uses = [[first, *others]]
    for used in uses:
        left = counts
        for _ in range(inputs[0].count if block == "stonecutter" else 1):
            yield (left := left - tally(used) + tally([result]))


def check_time(before, after):
    def substance(counts):
        found = Counter()
        for one, count in counts.items():
            found[COOKED.get(one.stack.item) or one.stack] += count
        return found

    before, after = substance(before), substance(after)
    assert not after - before
    assert all(each.item in USED_UP and each.is_vanilla for each in before - after)


def check_press(block, before, after, paid):
    lost, gained = before - after, after - before
    if block == "enchanting_table" and paid:
        assert lost.pop(one_of(stack("lapis_lazuli"))) == paid
        [old], [new] = ([one.stack for one in each.elements()] for each in (lost, gained))
        assert (new.item.removeprefix("enchanted_"), bool(new.enchantments)) == (old.item, True)
    else:
        assert not (lost or gained or paid)


def play(block, seed):
    """Returns how often items were changed, or else moved by a hopper."""
    random, arena, changes = Random(seed), Arena(seed), 0
    players = [arena.player(), arena.player(1.5)]
    arena.put(*SPOT.beside(Face.down), "hopper" if seed % 2 else "stone")
    for player in players:
        player.experience.level = 60
        for index in random.sample(range(9, 45), (12, 36, 30)[seed]):
            kind = random.choice(KINDS[block] * 4 + ANY)
            player.inventory.slots[index] = kind.with_count(
                random.randint(1, item(kind.item).max_stack)
            )
    pending = {player: [] for player in players}
    before = everything(arena, players)
    for _ in range(150):
        player, roll = random.choice(players), random.random()
        menu, level = player.menu, player.experience.level
        shown, price, slot = menu.stacks(), menu.data()[:1], None
        if not menu.kind or roll < 0.02:
            if arena.level.state_at(*SPOT).is_air:
                arena.put(*SPOT, block)
            click(player, SPOT)
        elif roll < 0.1:
            arena.tick(random.choice((1, 9, 210 * (block in ("smoker", "brewing_stand")))))
        elif roll < 0.105:
            breaking.destroy(arena.level, SPOT, drop_chance=0)
            before += tally([stack(block)] * (block == "red_shulker_box"))
        elif roll < 0.108:
            death.die(player, "generic")
        elif roll < 0.25:
            windows.press(player, random.randrange(-1, 4))
            windows.rename(player, random.choice(("", "A", None)))
        else:
            fill = [(random.randrange(len(shown) - 36, len(shown)), 0, Mode.SHIFT)]
            aim = random.choice((len(shown) - 37, random.randrange(len(shown) - 36)))
            own = [(aim, random.randrange(2), random.choice((0, 1, 1, 2, 4, 6)))]
            pending[player] = pending[player] or random.choice((fill, fill, own, gesture(random)))
            slot, button, mode = pending[player].pop(0)
            windows.click(player, slot, button, mode)

        after, paid = everything(arena, players), level - player.experience.level
        if after != before:
            changes += 1
            if slot is not None:
                assert slot == menu.result_slot
                assert after in after_taking(block, before, shown[:slot], shown[slot])
                assert paid == (price[0] if block == "anvil" else 0)
            elif 0.108 <= roll < 0.25:
                check_press(block, before, after, paid)
            else:
                assert 0.02 <= roll < 0.1
                check_time(before, after)
        before = after
    return changes + any(arena.level.chests.get(SPOT.beside(Face.down), ()))


@pytest.mark.parametrize("block", KINDS)
def test_no_window_creates_or_destroys_an_item(block):
    changes = sum(play(block, seed) for seed in range(3))
    _ones.clear()
    assert changes > 0
