"""Whatever two players click, items appear and vanish only by recipes."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from hungergames.core.items import ARMOR_SLOTS, ItemStack
from hungergames.vanilla.items import item
from hungergames.vanilla.recipes import craft, crafting_remainder
from hungergames.vanilla.repairing import repair
from hungergames.world.inventory.inventory import Inventory
from hungergames.world.inventory.menus import OUTSIDE, ChestMenu, CraftingMenu, InventoryMenu, Mode

KINDS = (
    *map(ItemStack, ("oak_log", "oak_planks", "honey_bottle", "iron_block", "blaze_rod")),
    *map(ItemStack, ("ender_pearl", "shield", "iron_boots", "carved_pumpkin")),
    ItemStack("blaze_rod", power_up="strength"),
    ItemStack("iron_helmet", enchantments=(("binding_curse", 1),)),
)


class Player:
    def __init__(self, random):
        self.inventory = Inventory()
        self.inventory.slots[9:45] = loot(random, 36)
        self.menu = InventoryMenu(self.inventory)

    def grid(self):
        width = {None: 2, "crafting": 3}.get(self.menu.kind, 0)
        return self.menu.stacks()[1 : 1 + width**2], width

    def stacks(self):
        table = self.grid()[0] if self.menu.kind == "crafting" else []
        return [*self.inventory.slots, self.menu.carried, *table]


def loot(random, count):
    fullness = random.choice((0.3, 0.8, 1))
    kinds = random.choices(KINDS, k=count)
    stacks = [kind.with_count(random.randint(1, item(kind.item).max_stack)) for kind in kinds]
    return [stack if random.random() < fullness else None for stack in stacks]


def tally(stacks):
    counts = Counter()
    for stack in filter(None, stacks):
        counts[stack.kind] += stack.count
    return counts


def gesture(random):
    def slot():
        anywhere = random.randrange(-2, 95)
        return random.choice((0, random.randint(1, 9), random.randrange(46), anywhere, OUTSIDE))

    if random.random() < 0.15:
        button = random.randrange(3) * 4
        over = [(slot(), button + 1, Mode.DRAG) for _ in range(random.randrange(6))]
        return [(OUTSIDE, button, Mode.DRAG), *over, (OUTSIDE, button + 2, Mode.DRAG)]
    button = random.choice((0, 0, 1, 1, random.randrange(9), 40, random.randint(-128, 127)))
    return [(slot(), button, random.choice((0, 0, 0, *range(-1, 8))))]


def start_crafting(random):
    """Chance alone seldom lays out a recipe and then clicks its result."""
    fetch = (random.randint(1, 4), random.randrange(9), Mode.SWAP)
    return [fetch, *((0, random.randrange(2), random.choice(list(Mode))) for _ in range(3))]


def after_crafting(counts, grid, width):
    """Every total that crafting this grid once or more can leave."""
    names = [stack and stack.item for stack in grid]
    made = craft(names, width)
    made = ItemStack(*made) if made else repair(list(filter(None, grid)))
    if not made or any(stack and not stack.is_vanilla for stack in grid):
        return
    used = tally(replace(stack, count=1) for stack in grid if stack)
    remainders = filter(None, (crafting_remainder(name) for name in names if name))
    gained = tally([made, *map(ItemStack, remainders)])
    for _ in range(min(stack.count for stack in grid if stack)):
        counts = counts - used + gained
        yield counts


def play(random):
    """Returns how many clicks crafted something."""
    parts = [loot(random, 27), loot(random, 27)]
    players = [Player(random), Player(random)]
    pending = {player: [] for player in players}  # so that one's drag spans the other's clicks
    windows = (InventoryMenu, CraftingMenu, lambda inventory: ChestMenu(inventory, parts))

    def everything():
        return list(
            filter(None, [*parts[0], *parts[1], *players[0].stacks(), *players[1].stacks()])
        )

    crafts, before = 0, tally(everything())
    for _ in range(400):
        player, roll, slot = random.choice(players), random.random(), None
        grid = player.grid()
        if roll < 0.04:
            dropped = player.inventory.take_all() if roll < 0.002 else []
            dropped += player.menu.close()
            player.menu = random.choice(windows)(player.inventory)
            pending[player] = start_crafting(random)
        else:
            pending[player] = pending[player] or gesture(random)
            slot, button, mode = pending[player].pop(0)
            dropped = player.menu.click(slot, button, mode)

        stacks = everything()
        if (after := tally(stacks + dropped)) != before:
            assert slot == 0
            assert after in after_crafting(before, *grid)
            crafts += 1
        assert all(0 < stack.count <= item(stack.item).max_stack for stack in stacks + dropped)
        for part in ARMOR_SLOTS:
            worn = player.inventory[part]
            assert worn is None or (worn.count, item(worn.item).slot) == (1, part)
        before = after - tally(dropped)
    return crafts


@pytest.mark.parametrize("seed", range(4))
def test_no_clicks_create_or_destroy_an_item(seed):
    random = Random(seed)
    crafts = sum(play(random) for _ in range(15))
    assert crafts > 25
