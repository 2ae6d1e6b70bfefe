"""What a grindstone makes, and two worn tools in a crafting grid."""

from collections.abc import Sequence
from dataclasses import replace

from hungergames.core.items import ItemStack
from hungergames.vanilla.enchantments import enchantment, is_curse
from hungergames.vanilla.items import durability_of, item

REPAIR_BONUS_PERCENT = 5


def repair(stacks: Sequence[ItemStack]) -> ItemStack | None:
    """In a crafting grid, two of a tool make one. Only curses stay on it."""
    if len(stacks) != 2 or stacks[0].item != stacks[1].item or not all(map(durability_of, stacks)):
        return None
    return replace(_merged(ItemStack(stacks[0].item), stacks), enchantments=_curses(stacks))


def is_grindable(stack: ItemStack) -> bool:
    return stack.is_vanilla and bool(durability_of(stack) or stack.enchantments)


def grind(stacks: list[ItemStack]) -> ItemStack | None:
    """One or two stacks. All enchantments but the curses come off."""
    if not stacks or any(stack.count > 1 for stack in stacks):
        return None
    made, other = stacks[0], stacks[-1]
    if len(stacks) == 1:
        if not made.enchantments:
            return None
    elif made.item == other.item and durability_of(made):
        made = _merged(made, stacks)
    elif made == other and item(made.item).max_stack > 1:
        made = replace(made, count=2)
    else:
        return None
    curses = _curses(stacks)
    name = "book" if made.item == "enchanted_book" and not curses else made.item
    return replace(made, item=name, enchantments=curses, repair_cost=2 ** len(curses) - 1)


def experience_in(stacks: list[ItemStack]) -> int:
    """What their enchantments are worth. A grindstone gives from half of it to nearly all."""
    return sum(
        enchantment(name).min_cost.at(level)
        for stack in stacks
        for name, level in stack.enchantments
        if not is_curse(name)
    )


def max_durability(stack: ItemStack) -> int:
    """Even if it is unbreakable."""
    return stack.max_damage or item(stack.item).durability


def _merged(base: ItemStack, stacks: Sequence[ItemStack]) -> ItemStack:
    """With the durability that is left in all the stacks, and a little more."""
    most = max(map(max_durability, stacks))
    left = sum(max_durability(each) - each.damage for each in stacks)
    damage = max(most - left - most * REPAIR_BONUS_PERCENT // 100, 0)
    return replace(
        base, damage=damage, max_damage=0 if most == item(base.item).durability else most
    )


def _curses(stacks: Sequence[ItemStack]) -> tuple[tuple[str, int], ...]:
    """Each at its highest level."""
    found = sorted(each for stack in stacks for each in stack.enchantments if is_curse(each[0]))
    return tuple(dict(found).items())
