"""What the tests in this folder do and ask, in a word each.

Sources: "PvP" is TogAr2/MinestomPvP 0572a23, "Pumpkin" is Pumpkin-MC/Pumpkin df28c32 (its JSON is
vanilla 26.2's data pack), and "vanilla" names the method of the game that was read for the number.
"""

from hungergames.api.events import Died
from hungergames.core.geometry import Vec3
from hungergames.core.items import ARMOR_SLOTS, EquipmentSlot, ItemStack
from hungergames.vanilla.effects import Effect
from hungergames.world.happenings import Pushed, Sound
from hungergames.world.items import using
from hungergames.world.survival import effects
from tests.world.kit import Arena, stack

MAIN, OFF = EquipmentSlot.MAIN_HAND, EquipmentSlot.OFF_HAND
PIECES = ("helmet", "chestplate", "leggings", "boots")


def duel(weapon=None, gap=2, *, offhand=None, seed=0, **rules):
    """Face to face along z. Neither is fed well enough to heal."""
    arena = Arena(seed, **rules)
    attacker = unfed(arena.player(holding=weapon, offhand=offhand))
    return arena, attacker, unfed(arena.player(z=0.5 + gap, yaw=180))


def unfed(player):
    player.vitals.food = 17
    return player


def dress(player, material, **enchantments):
    for slot, piece in zip(ARMOR_SLOTS, PIECES, strict=True):
        player.inventory[slot] = stack(f"{material}_{piece}", **enchantments)


def potion(name, item="potion", count=1):
    return ItemStack(item, count, potion=name)


def give_effect(player, name, level=1, ticks=1000):
    effects.apply(player, Effect(name, level - 1, ticks))


def hold(arena, player, ticks, hand=MAIN):
    using.use(player, hand)
    arena.tick(ticks)


def shoot(arena, player, ticks=20):
    """Returns the arrow, before it has moved, or None."""
    hold(arena, player, ticks)
    before = set(arena.level.entities)
    using.release(player)
    return next((each for id, each in arena.level.entities.items() if id not in before), None)


def raise_shield(arena, player):
    player.inventory[OFF] = stack("shield")
    hold(arena, player, 5, OFF)


def lost(player):
    return round(20 - player.vitals.health, 6)


def pushed(player):
    """The velocity that the client ends up with, or None."""
    pushes = [notice.velocity for notice in player.notices if isinstance(notice, Pushed)]
    return Vec3(*(round(part, 4) for part in pushes[-1])) if pushes else None


def sounds(arena):
    return [sound.name.removeprefix("entity.player.") for sound in arena.shown(Sound)]


def entities(arena, kind):
    return [entity for entity in arena.level.entities.values() if entity.kind == kind]


def deaths(arena):
    return [(d.player.uuid, d.cause, d.killer and d.killer.uuid) for d in arena.events(Died)]
