"""What worn and held items add up to, and how they wear out."""

from dataclasses import replace
from random import Random

from hungergames.core.items import ARMOR_SLOTS, EquipmentSlot, ItemStack
from hungergames.vanilla.items import Item, durability_of, item
from hungergames.world.happenings import CoolingDown, Sound, Status, StatusShown
from hungergames.world.inventory.inventory import ARMOR
from hungergames.world.player_parts import Using
from hungergames.world.state import Player

HANDS = (EquipmentSlot.MAIN_HAND, EquipmentSlot.OFF_HAND)


def worn(player: Player) -> list[tuple[EquipmentSlot, ItemStack, Item]]:
    pairs = zip(ARMOR_SLOTS, player.inventory.slots[ARMOR.start : ARMOR.stop], strict=True)
    return [(slot, stack, item(stack.item)) for slot, stack in pairs if stack]


def armor(player: Player) -> float:
    return sum(facts.armor for _, _, facts in worn(player))


def toughness(player: Player) -> float:
    return sum(facts.toughness for _, _, facts in worn(player))


def knockback_resistance(player: Player) -> float:
    return sum(facts.knockback_resistance for _, _, facts in worn(player))


def enchantment_in(player: Player, slot: EquipmentSlot, enchantment: str) -> int:
    stack = player.inventory[slot]
    return stack.level_of(enchantment) if stack else 0


def enchantment_worn(player: Player, enchantment: str) -> int:
    stacks = player.inventory.slots[ARMOR.start : ARMOR.stop]
    return sum([each.level_of(enchantment) for each in stacks if each and each.enchantments])


def in_use(player: Player) -> Using | None:
    """Follows the held-down stack as it wears or shrinks, and lets go if it is another item.

    Otherwise the time spent on one item would count for whatever is swapped into its place.
    """
    using = player.using
    if using and (stack := player.inventory[using.hand]) is not using.stack:
        is_same = stack and replace(stack, damage=using.stack.damage).stacks_with(using.stack)
        player.using = Using(using.hand, stack, using.since) if stack and is_same else None
    return player.using


def put_on(player: Player, using: Using) -> None:
    facts, inventory = item(using.stack.item), player.inventory
    if facts.slot not in ARMOR_SLOTS or facts.max_stack > 1 or not player.rules.move_items:
        return
    old = inventory[facts.slot]
    if not (inventory.drawn or (old and old.level_of("binding_curse"))):
        inventory[facts.slot], inventory[using.hand] = using.stack, old
        if facts.equip_sound:
            player.level.show(Sound(facts.equip_sound, player.position))


def cool_down(player: Player, name: str, ticks: int) -> None:
    player.cooldowns[name] = player.level.now + ticks
    player.notices.append(CoolingDown(name, ticks))


def use_up(player: Player, slot: EquipmentSlot) -> bool:
    """Takes one item. Returns False if it does not run out: in creative mode, or if drawn."""
    if player.is_creative or _is_drawn(player, slot):
        return False
    return player.inventory.take(player.inventory.index_of(slot), 1) is not None


def wear(player: Player, slot: EquipmentSlot, amount: int) -> None:
    stack = player.inventory[slot]
    if stack is None or _is_drawn(player, slot):
        return
    player.inventory[slot] = left = damaged(stack, amount, player.level.random, slot in ARMOR_SLOTS)
    if left is None:
        player.level.show(StatusShown(player, Status[f"{slot.name}_BROKE"]))


def damaged(
    stack: ItemStack, amount: int, random: Random, is_armor: bool = False
) -> ItemStack | None:
    """The stack after so much wear, less what Unbreaking spares it. None if it breaks."""
    if stack.blade or not (amount and (durability := durability_of(stack))):
        return stack
    unbreaking = stack.level_of("unbreaking")
    spared = unbreaking / (unbreaking + 1) * (0.4 if is_armor else 1)
    damage = stack.damage + sum(random.random() >= spared for _ in range(amount))
    return stack.with_damage(damage) if damage < durability else None


def _is_drawn(player: Player, slot: EquipmentSlot) -> bool:
    """Such an item never runs out, or it would take the one that it covers with it."""
    return slot is EquipmentSlot.MAIN_HAND and player.inventory.drawn is not None
