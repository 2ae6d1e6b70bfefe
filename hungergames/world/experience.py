"""A player's experience: gaining it, spending it, and Mending."""

from dataclasses import replace

from hungergames.core.items import EquipmentSlot
from hungergames.world.happenings import Sound
from hungergames.world.state import Player

MAX_LEVEL = 10_000
MENDED_PER_POINT = 2
FANFARE_EVERY = 5  # levels
POINTS_PER_LEVEL_AT_DEATH, MOST_AT_DEATH = 7, 100


def gain(player: Player, points: int) -> None:
    own, before = player.experience, player.experience.level
    own.points += points
    while own.points >= own.needed:
        own.points -= own.needed
        own.level = min(own.level + 1, MAX_LEVEL)
    if own.level // FANFARE_EVERY > before // FANFARE_EVERY:
        volume = min(own.level / 30, 1) * 0.75
        player.level.show(Sound("entity.player.levelup", player.position, volume))


def set_level(player: Player, level: int) -> None:
    """The bar stays as full as it was."""
    own, needed = player.experience, player.experience.needed
    own.level = level
    own.points = own.points * own.needed // needed


def can_pay(player: Player, levels: int) -> bool:
    return player.is_creative or player.experience.level >= levels


def pay(player: Player, levels: int) -> None:
    if not player.is_creative:
        set_level(player, player.experience.level - levels)


def dropped_at_death(player: Player, was_killed: bool) -> int:
    """Vanilla's, but a kill is worth a level at least: everyone starts a round with none."""
    levels = max(player.experience.level, was_killed)
    return min(levels * POINTS_PER_LEVEL_AT_DEATH, MOST_AT_DEATH)


def mend(player: Player, points: int) -> int:
    """Spends them on what is worn or held with Mending. Returns the rest."""
    slots = player.inventory.slots
    indexes = map(player.inventory.index_of, EquipmentSlot)
    worn = [(at, each) for at in indexes if (each := slots[at]) and each.level_of("mending")]
    if len(worn) > 1:
        player.level.random.shuffle(worn)
    for index, stack in worn:
        if mended := min(points * MENDED_PER_POINT, stack.damage):
            slots[index] = replace(stack, damage=stack.damage - mended)
            points -= mended // MENDED_PER_POINT
    return points
