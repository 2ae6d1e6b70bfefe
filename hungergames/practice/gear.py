"""What items are worth to a bot, and how it gets them into its hand."""

from collections.abc import Callable, Iterator

from hungergames.core.items import ARMOR_SLOTS, EquipmentSlot, ItemStack
from hungergames.practice.bot_state import Activity, BotState
from hungergames.vanilla import blocks
from hungergames.vanilla.effects import potion_effects
from hungergames.vanilla.items import item
from hungergames.world import windows
from hungergames.world.blocks.table import one_of
from hungergames.world.inventory.inventory import HOTBAR, STORAGE
from hungergames.world.inventory.menus import RIGHT, Mode
from hungergames.world.items import bows, hands, using
from hungergames.world.player_parts import MAX_FOOD
from hungergames.world.state import Player

CARRIED_SLOTS = (*HOTBAR, *STORAGE)
FIST = 2.0
USEFUL_SPEED = 2.0  # hit immunity wastes any more blows a second
ENOUGH_FOOD = 12
ENOUGH_BLOCKS = 16
SIDEARMS = {"shield", "fishing_rod", "water_bucket", "lava_bucket"}  # one of each is enough
HEALING = {"instant_health", "regeneration"}
FINDING_POWER_UPS = {"tracker", "glow"}  # by their names in the built-in loot.yml

_is_for_building = one_of("dirt coarse_dirt cobblestone stone *stone_bricks #planks #logs #wool")


def weapon_worth(stack: ItemStack | None) -> float:
    """Damage a second."""
    if stack is None or stack.power_up:
        return FIST
    facts = item(stack.item)
    damage = facts.attack_damage + 0.75 * stack.level_of("sharpness")
    return damage * min(facts.attack_speed, USEFUL_SPEED)


def armor_worth(stack: ItemStack | None) -> float:
    if stack is None or stack.power_up or not (facts := item(stack.item)).armor:
        return 0.0
    return facts.armor + facts.toughness / 2 + stack.level_of("protection")


def heals(stack: ItemStack) -> bool:
    if stack.power_up or not (consumable := item(stack.item).consumable):
        return stack.power_up == "regeneration"
    effects = [effect for effect, _ in consumable.effects]
    effects += potion_effects(stack.potion) if stack.potion else ()
    return any(effect.name in HEALING for effect in effects)


def is_meal(stack: ItemStack) -> bool:
    """Food with no effects: the rest is either bad for one, or too good to eat for hunger."""
    facts = item(stack.item)
    if stack.power_up or not (facts.food and facts.consumable):
        return False
    return not (facts.consumable.effects or facts.consumable.teleports)


def is_bow(stack: ItemStack) -> bool:
    return stack.item == "bow" and not stack.power_up


def is_shield(stack: ItemStack | None) -> bool:
    return stack is not None and stack.item == "shield" and stack.is_vanilla


def is_rod(stack: ItemStack) -> bool:
    return stack.item == "fishing_rod" and stack.is_vanilla


def is_sidearm(stack: ItemStack) -> bool:
    return stack.item in SIDEARMS and stack.is_vanilla


def is_building_block(stack: ItemStack) -> bool:
    name = item(stack.item).block
    return name is not None and stack.is_vanilla and _is_for_building(blocks.state(name).block)


def building_blocks(player: Player) -> int:
    return sum(stack.count for _, stack in _carried(player) if is_building_block(stack))


def finds_players(stack: ItemStack) -> bool:
    return stack.power_up in FINDING_POWER_UPS


def is_combat_boost(stack: ItemStack) -> bool:
    return bool(stack.power_up) and not (finds_players(stack) or heals(stack))


def wants(player: Player, stack: ItemStack) -> bool:
    if all(player.inventory.slots[index] for index in CARRIED_SLOTS):
        return False
    if stack.power_up or heals(stack) or bows.is_ammo(stack):
        return True
    if is_bow(stack):
        return find(player, is_bow) is None
    if is_sidearm(stack):
        return not any(each and each.item == stack.item for each in player.inventory.slots)
    if is_building_block(stack):
        return building_blocks(player) < ENOUGH_BLOCKS
    if is_meal(stack):
        return sum(each.count for _, each in _carried(player) if is_meal(each)) < ENOUGH_FOOD
    if (slot := item(stack.item).slot) in ARMOR_SLOTS:
        own = [each for each in player.inventory.slots if each and item(each.item).slot is slot]
        return armor_worth(stack) > max(map(armor_worth, own), default=0.0)
    return weapon_worth(stack) > weapon_worth(player.inventory.slots[best_weapon(player)])


def is_armed(player: Player) -> bool:
    return weapon_worth(player.inventory.slots[best_weapon(player)]) > FIST


def best_weapon(player: Player) -> int:
    return best(player, weapon_worth)


def best(player: Player, worth: Callable[[ItemStack | None], float]) -> int:
    """Its index in the inventory. Among equals, the one in hand."""
    inventory = player.inventory
    indexes = (HOTBAR[inventory.selected], *(index for index, _ in _carried(player)))
    return max(indexes, key=lambda index: worth(inventory.slots[index]))


def find(player: Player, wanted: Callable[[ItemStack], bool]) -> int | None:
    return next((index for index, stack in _carried(player) if wanted(stack)), None)


def next_to_use(player: Player) -> int | None:
    """What a bot would put on, eat or drink now, given a quiet moment."""
    vitals = player.vitals

    def is_due(stack: ItemStack) -> bool:
        facts = item(stack.item)
        if facts.slot in ARMOR_SLOTS:
            worn = player.inventory[facts.slot]
            is_bound = worn and worn.level_of("binding_curse")
            return not is_bound and armor_worth(stack) > armor_worth(worn)
        if heals(stack):
            return vitals.health <= 10 and not player.effect_level("regeneration")
        return is_meal(stack) and vitals.food < (MAX_FOOD if vitals.health < 16 else 16)

    return find(player, is_due)


def hold(bot: BotState, index: int) -> Activity[None]:
    player = bot.player
    if index not in HOTBAR:
        yield from bot.pause(5, 9)  # the inventory is open
        slots, weapon = player.inventory.slots, best_weapon(player)
        kept = weapon, find(player, _is_water_bucket)
        target = min(HOTBAR, key=lambda each: (each in kept, slots[each] is not None))
        windows.click(player, index, HOTBAR.index(target), Mode.SWAP)
        index = target
    if HOTBAR.index(index) != player.inventory.selected:
        hands.select(player, HOTBAR.index(index))
        yield


def use(bot: BotState, index: int) -> Activity[None]:
    yield from hold(bot, index)
    yield from bot.pause(2, 5)
    using.use(bot.player, EquipmentSlot.MAIN_HAND)
    yield
    while bot.player.using:
        yield


def ready_sidearms(bot: BotState) -> Activity[None]:
    """A shield goes in the other hand, and water where it can be had in a fall."""
    player = bot.player
    if not player.inventory[EquipmentSlot.OFF_HAND] and (index := find(player, is_shield)):
        yield from hold(bot, index)
        hands.swap(player)
    if (index := find(player, _is_water_bucket)) is not None and index not in HOTBAR:
        yield from hold(bot, index)


def make_room(bot: BotState) -> Activity[None]:
    """Walking over the dead fills a bot's pockets with things that it has no use for."""
    player = bot.player
    if sum(1 for _ in _carried(player)) < len(CARRIED_SLOTS) - 3:
        return
    weapon = best_weapon(player)
    for index, stack in list(_carried(player)):
        is_useful = any(kind(stack) for kind in (heals, is_meal, is_bow, bows.is_ammo, is_sidearm))
        if index != weapon and not (stack.power_up or is_useful):
            windows.click(player, index, RIGHT, Mode.THROW)
            yield


def _is_water_bucket(stack: ItemStack) -> bool:
    return stack.item == "water_bucket"


def _carried(player: Player) -> Iterator[tuple[int, ItemStack]]:
    slots = player.inventory.slots
    return ((index, stack) for index in CARRIED_SLOTS if (stack := slots[index]))
