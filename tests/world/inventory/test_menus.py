"""Each case is what vanilla's AbstractContainerMenu, and so the client's prediction, does."""

import pytest

from hungergames.core.items import ItemStack as Stack
from hungergames.world.inventory.inventory import Inventory
from hungergames.world.inventory.menus import OUTSIDE, ChestMenu, CraftingMenu, InventoryMenu, Mode

PICK_UP, SHIFT, SWAP, CLONE, THROW, DRAG, GATHER = Mode
CURSOR, THROWN = "cursor", "thrown"
HELMET, SHIELD, SWORD = Stack("iron_helmet"), Stack("shield"), Stack("iron_sword")
CURSED = Stack("iron_helmet", enchantments=(("binding_curse", 1),))
FULL = dict.fromkeys(range(9, 45), SWORD)


def counted(item):
    return lambda count=1: Stack(item, count)


dirt, log, planks, pearls, heads = map(
    counted, ("dirt", "oak_log", "oak_planks", "ender_pearl", "carved_pumpkin")
)


def chest(inventory):
    return ChestMenu(inventory, [[None] * 27])


def drag(button, *slots):
    over = [(slot, button * 4 + 1, DRAG) for slot in slots]
    return [(OUTSIDE, button * 4, DRAG), *over, (OUTSIDE, button * 4 + 2, DRAG)]


def play(window, before, clicks):
    """Sets a window up, clicks, and returns what it then shows, carries and has thrown."""
    menu = window(Inventory())
    for slot, stack in before.items():
        if slot != CURSOR:
            menu.carried = stack
            menu.click(slot, 0, PICK_UP)
    menu.carried = before.get(CURSOR)
    thrown = [stack for click in clicks for stack in menu.click(*click)]
    after = dict(enumerate(menu.stacks())) | {CURSOR: menu.carried, THROWN: thrown}
    return {place: stack for place, stack in after.items() if stack}


# fmt: off
OWN_WINDOW = {
    "left takes all": ({9: dirt(5)}, [(9, 0, PICK_UP)], {CURSOR: dirt(5)}),
    "right takes the greater half":
        ({9: dirt(5)}, [(9, 1, PICK_UP)], {9: dirt(2), CURSOR: dirt(3)}),
    "right puts one": ({CURSOR: dirt(5)}, [(9, 1, PICK_UP)], {9: dirt(), CURSOR: dirt(4)}),
    "merging stops at the item's stack size":
        ({9: pearls(10), CURSOR: pearls(10)}, [(9, 0, PICK_UP)],
         {9: pearls(16), CURSOR: pearls(4)}),
    "unlike stacks swap":
        ({9: SWORD, CURSOR: dirt(3)}, [(9, 1, PICK_UP)], {9: dirt(3), CURSOR: SWORD}),
    "outside throws one, then all":
        ({CURSOR: dirt(5)}, [(OUTSIDE, 1, PICK_UP), (OUTSIDE, 0, PICK_UP)],
         {THROWN: [dirt(), dirt(4)]}),
    "armour takes one": ({CURSOR: heads(3)}, [(5, 0, PICK_UP)], {5: heads(), CURSOR: heads(2)}),
    "armour takes no second one":
        ({5: heads(), CURSOR: heads(3)}, [(5, 0, PICK_UP)], {5: heads(), CURSOR: heads(3)}),
    "shift: storage to hotbar, like stacks first":
        ({9: dirt(10), 40: dirt(60)}, [(9, 0, SHIFT)], {36: dirt(6), 40: dirt(64)}),
    "shift: hotbar to storage": ({44: SWORD}, [(44, 1, SHIFT)], {9: SWORD}),
    "shift: armour on": ({36: HELMET}, [(36, 0, SHIFT)], {5: HELMET}),
    "shift: armour on from the off hand": ({45: HELMET}, [(45, 0, SHIFT)], {5: HELMET}),
    "shift: not on from the grid": ({1: HELMET}, [(1, 0, SHIFT)], {9: HELMET}),
    "shift: armour off": ({5: HELMET}, [(5, 0, SHIFT)], {9: HELMET}),
    "shift: spare armour": ({5: HELMET, 9: HELMET}, [(9, 0, SHIFT)], {5: HELMET, 36: HELMET}),
    "shift: one is worn and the rest move on":
        ({9: heads(3)}, [(9, 0, SHIFT)], {5: heads(), 36: heads(2)}),
    "shift: shield up": ({9: SHIELD}, [(9, 0, SHIFT)], {45: SHIELD}),
    "shift: shield down": ({45: SHIELD}, [(45, 0, SHIFT)], {9: SHIELD}),
    "number key": ({9: dirt(2), 38: SWORD}, [(9, 2, SWAP)], {9: SWORD, 38: dirt(2)}),
    "number key on its own slot": ({38: SWORD}, [(38, 2, SWAP)], {38: SWORD}),
    "off-hand key": ({9: dirt(2)}, [(9, 40, SWAP)], {45: dirt(2)}),
    "number key wears one of a stack":
        ({5: HELMET, 36: heads(3)}, [(5, 0, SWAP)], {5: heads(), 36: heads(2), 37: HELMET}),
    "throw one, then all":
        ({9: dirt(5)}, [(9, 0, THROW), (9, 1, THROW)], {THROWN: [dirt(), dirt(4)]}),
    "left drag shares":
        ({11: dirt(63), CURSOR: dirt(10)}, drag(0, 9, 10, 10, 11),
         {9: dirt(3), 10: dirt(3), 11: dirt(64), CURSOR: dirt(3)}),
    "right drag puts one, while there are any":
        ({CURSOR: dirt(2)}, drag(1, 9, 10, 11), {9: dirt(), 10: dirt()}),
    "drag skips slots that refuse":
        ({10: SWORD, CURSOR: dirt(4)}, drag(0, 0, 5, 9, 10, 11),
         {9: dirt(2), 10: SWORD, 11: dirt(2)}),
    "drag over one slot is a click":
        ({CURSOR: dirt(4)}, drag(1, 9), {9: dirt(), CURSOR: dirt(3)}),
    "double click takes part stacks first":
        ({9: dirt(64), 10: dirt(20), CURSOR: dirt()}, [(11, 0, GATHER)],
         {9: dirt(21), CURSOR: dirt(64)}),
    "double click leaves the result":
        ({1: log(), CURSOR: planks()}, [(9, 0, GATHER)],
         {0: planks(4), 1: log(), CURSOR: planks()}),
    "a result comes whole":
        ({1: log(2)}, [(0, 1, PICK_UP)], {0: planks(4), 1: log(), CURSOR: planks(4)}),
    "results pile up on the cursor while they fit":
        ({1: log(2), CURSOR: planks(57)}, [(0, 0, PICK_UP)] * 2,
         {0: planks(4), 1: log(), CURSOR: planks(61)}),
    "shift crafts all, into the hotbar's end":
        ({4: log(17)}, [(0, 0, SHIFT)], {44: planks(64), 43: planks(4)}),
    "shift stops when the recipe changes":
        ({1: planks(2), 3: planks()}, [(0, 0, SHIFT)],
         {0: Stack("oak_button"), 1: planks(), 44: Stack("stick", 4)}),
    "shift drops the part of a result that does not fit":
        (FULL | {9: planks(63), 1: log(2)}, [(0, 0, SHIFT)],
         FULL | {9: planks(64), 0: planks(4), 1: log(), THROWN: [planks(3)]}),
    "number key crafts once, into an empty slot only":
        ({1: log(2)}, [(0, 3, SWAP)] * 2, {0: planks(4), 1: log(), 39: planks(4)}),
    "throw crafts once": ({1: log(2)}, [(0, 0, THROW)],
                          {0: planks(4), 1: log(), THROWN: [planks(4)]}),
    "control-throw crafts all": ({1: log(2)}, [(0, 1, THROW)], {THROWN: [planks(4)] * 2}),
    "a remainder stays in an emptied slot":
        ({1: Stack("honey_bottle")}, [(0, 0, PICK_UP)],
         {1: Stack("glass_bottle"), CURSOR: Stack("sugar", 3)}),
    "a remainder does not take the number key's slot":
        ({1: Stack("honey_bottle", 2)}, [(0, 0, SWAP)],
         {0: Stack("sugar", 3), 1: Stack("honey_bottle"), 36: Stack("sugar", 3),
          37: Stack("glass_bottle")}),
}
NOTHING_HAPPENS = {
    "wrong armour": ({CURSOR: HELMET}, [(6, 0, PICK_UP)]),
    "wrong armour by key": ({5: HELMET, 36: SWORD}, [(5, 0, SWAP), (6, 0, SWAP)]),
    "a stack for worn armour": ({5: HELMET, CURSOR: heads(2)}, [(5, 0, PICK_UP)]),
    "binding curse": ({5: CURSED}, [(5, button, mode) for mode in Mode for button in (0, 1)]),
    "binding curse, with a helmet in hand": ({5: CURSED, CURSOR: HELMET}, [(5, 0, PICK_UP)]),
    "into the result": ({36: dirt(), CURSOR: dirt()}, [(0, 0, PICK_UP), (0, 0, SWAP)]),
    "clone": ({9: dirt()}, [(9, 2, CLONE)]),
    "middle drag": ({CURSOR: dirt(4)}, drag(2, 9, 10)),
    "drag without a start": ({CURSOR: dirt(4)}, drag(0, 9, 10)[1:]),
    "drag started twice": ({CURSOR: dirt(4)}, drag(0)[:1] + drag(0, 9, 10)),
    "interrupted drag":
        ({CURSOR: dirt(4)}, [*drag(0, 9, 10)[:-1], (11, 0, PICK_UP), drag(0)[-1]]),
    "throw with a full cursor": ({9: dirt(), CURSOR: SWORD}, [(9, 0, THROW)]),
    "double click on a full slot": ({9: dirt(), CURSOR: dirt()}, [(9, 0, GATHER)]),
    "power-ups are not ingredients":
        ({1: Stack("blaze_rod", power_up="strength")}, [(0, 0, PICK_UP)]),
    "nor are plugins' items": ({1: Stack("blaze_rod", custom="extras:wand")}, [(0, 0, PICK_UP)]),
    "nonsense": ({9: dirt(), 45: SWORD},
                 [(-1, 0, PICK_UP), (46, 0, SHIFT), (9, 9, SWAP), (9, -1, SWAP), (9, 0, 7)]),
}
OTHER_WINDOWS = {
    "chest to the hotbar's end": (chest, {0: HELMET}, [(0, 0, SHIFT)], {62: HELMET}),
    "into the chest": (chest, {3: dirt(60), 54: dirt(9)}, [(54, 0, SHIFT)],
                       {0: dirt(5), 3: dirt(64)}),
    "chest and number key": (chest, {0: SWORD}, [(0, 0, SWAP)], {54: SWORD}),
    "into the table's grid": (CraftingMenu, {10: dirt(2)}, [(10, 0, SHIFT)], {1: dirt(2)}),
    "past a full grid":
        (CraftingMenu, dict.fromkeys(range(1, 11), SWORD), [(10, 0, SHIFT)],
         dict.fromkeys([*range(1, 10), 37], SWORD)),
    "out of the grid": (CraftingMenu, {5: dirt()}, [(5, 0, SHIFT)], {10: dirt()}),
    "three by three":
        (CraftingMenu, {3: planks(), 6: planks(), 9: Stack("stick")}, [(0, 0, SHIFT)],
         {45: Stack("wooden_sword")}),
}
# fmt: on


@pytest.mark.parametrize("case", OWN_WINDOW)
def test_own_window(case):
    before, clicks, after = OWN_WINDOW[case]
    assert play(InventoryMenu, before, clicks) == after


@pytest.mark.parametrize("case", NOTHING_HAPPENS)
def test_nothing_happens(case):
    before, clicks = NOTHING_HAPPENS[case]
    assert play(InventoryMenu, before, clicks) == before


@pytest.mark.parametrize("case", OTHER_WINDOWS)
def test_other_windows(case):
    window, before, clicks, after = OTHER_WINDOWS[case]
    assert play(window, before, clicks) == after


def test_windows_have_vanillas_kinds_and_sizes():
    inventory, part = Inventory(), [None] * 27
    menus = [InventoryMenu(inventory), CraftingMenu(inventory)]
    menus += [ChestMenu(inventory, [part]), ChestMenu(inventory, [part, part[:]])]
    assert [(menu.kind, len(menu.stacks())) for menu in menus] == [
        (None, 46),
        ("crafting", 46),
        ("generic_9x3", 63),
        ("generic_9x6", 90),
    ]


def test_a_drag_skips_a_slot_that_the_other_viewer_has_filled():
    parts = [[None] * 27, [None] * 27]
    mine, theirs = ChestMenu(Inventory(), parts), ChestMenu(Inventory(), parts)
    mine.carried, theirs.carried = dirt(10), SWORD
    *clicks, release = drag(0, 0, 27)
    for click in clicks:
        mine.click(*click)
    theirs.click(27, 0, PICK_UP)
    mine.click(*release)
    assert (parts[0][0], parts[1][0], mine.carried) == (dirt(5), SWORD, dirt(5))


def test_closing_returns_the_cursor_first_and_drops_what_does_not_fit():
    inventory = Inventory()
    inventory.add(Stack("iron_sword", 35))
    menu = CraftingMenu(inventory)
    menu.carried = log(2)
    menu.click(5, 0, PICK_UP)
    menu.carried = dirt()
    assert menu.close() == [log(2)]
    assert (inventory.slots[35], menu.carried, menu.stacks()[:10]) == (dirt(), None, [None] * 10)
