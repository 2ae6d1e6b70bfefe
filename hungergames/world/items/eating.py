"""Eating and drinking."""

from hungergames.core.items import ItemStack
from hungergames.core.ticks import to_ticks
from hungergames.vanilla.effects import potion_effects
from hungergames.vanilla.items import Consumable, item
from hungergames.world.happenings import Sound, Status, StatusShown
from hungergames.world.items import chorus, equipment, hands
from hungergames.world.player_parts import MAX_FOOD, Using
from hungergames.world.state import Player
from hungergames.world.survival import effects, hunger


def start(player: Player, using: Using) -> bool:
    food = item(using.stack.item).food
    return food is None or food.always_edible or player.vitals.food < MAX_FOOD


def tick(player: Player, using: Using) -> None:
    consumable = item(using.stack.item).consumable
    assert consumable is not None
    level, needed = player.level, to_ticks(consumable.seconds)
    elapsed = level.now - using.since
    if elapsed > needed * 0.21875 and (needed - elapsed) % 4 == 0:
        pitch = level.random.uniform(0.8, 1.2)
        level.show(Sound(consumable.sound, player.position, 0.5, pitch, predicted_by=player))
    if elapsed >= needed:
        _finish(player, using, consumable)


def _finish(player: Player, using: Using, consumable: Consumable) -> None:
    level, facts = player.level, item(using.stack.item)
    player.using = None
    level.show(StatusShown(player, Status.FINISHED_USING))
    if facts.remainder:
        hands.exchange(player, using.hand, ItemStack(facts.remainder))
    else:
        equipment.use_up(player, using.hand)
    if facts.food:
        hunger.feed(player, facts.food.nutrition, facts.food.saturation)
        level.show(Sound("entity.player.burp", player.position, 0.5))
    effects.cure(player, player.vitals.effects if consumable.cures_all else consumable.cures)
    for effect, probability in consumable.effects:
        if level.random.random() < probability:
            effects.apply(player, effect)
    for effect in potion_effects(using.stack.potion) if using.stack.potion else ():
        effects.apply(player, effect)
    if consumable.teleports and player.is_active:
        chorus.teleport(player, using.stack.item)
