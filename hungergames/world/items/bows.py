"""Bows and crossbows."""

import math
from dataclasses import replace

from hungergames.core.geometry import Vec3, direction
from hungergames.core.items import ItemStack
from hungergames.core.ticks import to_seconds
from hungergames.world.happenings import Sound
from hungergames.world.items import equipment
from hungergames.world.player_parts import Using
from hungergames.world.projectiles import flight, rockets
from hungergames.world.projectiles.arrows import Arrow
from hungergames.world.state import Player

AMMO = {"arrow", "tipped_arrow", "spectral_arrow"}
BOW_SPEED = 3.0
LEAST_DRAW = 0.1
CROSSBOW_SPEED = 3.15
LOADING_TICKS = 25
TICKS_PER_QUICK_CHARGE = 5
MULTISHOT_DEGREES = (0, -10, 10)


def is_ammo(stack: ItemStack) -> bool:
    return stack.item in AMMO and stack.is_vanilla


def draw(player: Player, using: Using) -> bool:
    return _ammo_index(player, using.stack) is not None


def shoot_bow(player: Player, using: Using) -> None:
    level, bow = player.level, using.stack
    seconds = to_seconds(level.now - using.since)
    power = min((seconds**2 + 2 * seconds) / 3, 1.0)
    if power < LEAST_DRAW or (index := _ammo_index(player, bow)) is None:
        return
    ammo = _one_from(player, index)
    is_spare = ammo.item == "arrow" and bow.level_of("infinity") > 0
    if not is_spare:
        player.inventory.take(index, 1)
    velocity = flight.thrown(player, BOW_SPEED * power)
    level.spawn(Arrow(player, velocity, ammo, bow, is_critical=power == 1, is_spare=is_spare))
    pitch = 1 / level.random.uniform(1.2, 1.6) + power / 2
    level.show(Sound("entity.arrow.shoot", player.position, pitch=pitch))
    equipment.wear(player, using.hand, 1)


def fire_or_load(player: Player, using: Using) -> bool:
    level, crossbow = player.level, using.stack
    if not crossbow.charged:
        return draw(player, using)
    player.inventory[using.hand] = replace(crossbow, charged=())
    for ammo, degrees in zip(crossbow.charged, MULTISHOT_DEGREES, strict=False):
        turn = math.radians(degrees)
        aim = player.gaze * math.cos(turn) + direction(player.yaw + 90) * math.sin(turn)
        level.spawn(_bolt(player, aim, ammo, crossbow, is_spare=turn != 0))
    level.show(Sound("item.crossbow.shoot", player.position))
    wear = sum(rockets.CROSSBOW_WEAR if rockets.is_rocket(each) else 1 for each in crossbow.charged)
    equipment.wear(player, using.hand, wear)
    return False


def load(player: Player, using: Using) -> None:
    crossbow, elapsed = using.stack, player.level.now - using.since
    quick = crossbow.level_of("quick_charge")
    needed = max(LOADING_TICKS - TICKS_PER_QUICK_CHARGE * quick, 1)
    if elapsed == math.ceil(needed / 5):
        _play_loading_sound(player, f"quick_charge_{min(quick, 3)}" if quick else "loading_start")
    elif elapsed == math.ceil(needed / 2) and not quick:
        _play_loading_sound(player, "loading_middle")
    is_due = elapsed >= needed and not crossbow.charged
    if is_due and (index := _ammo_index(player, crossbow)) is not None:
        bolts = len(MULTISHOT_DEGREES) if crossbow.level_of("multishot") else 1
        loaded = replace(crossbow, charged=(_one_from(player, index),) * bolts)
        player.inventory.take(index, 1)
        player.inventory[using.hand], player.using = loaded, replace(using, stack=loaded)
        _play_loading_sound(player, "loading_end", volume=1.0)


def _ammo_index(player: Player, weapon: ItemStack) -> int | None:
    """A crossbow takes a rocket only from the other hand."""
    inventory = player.inventory
    for index in map(inventory.index_of, equipment.HANDS) if weapon.item == "crossbow" else ():
        if rockets.is_rocket(inventory.slots[index]):
            return index
    return inventory.find(is_ammo)


def _bolt(
    player: Player, aim: Vec3, ammo: ItemStack, crossbow: ItemStack, is_spare: bool
) -> flight.Projectile:
    if rockets.is_rocket(ammo):
        velocity = flight.aimed(player, aim, rockets.CROSSBOW_SPEED)
        return rockets.Rocket(player, velocity, ammo, is_aimed=True)
    velocity = flight.aimed(player, aim, CROSSBOW_SPEED)
    return Arrow(player, velocity, ammo, crossbow, is_critical=True, is_spare=is_spare)


def _one_from(player: Player, index: int) -> ItemStack:
    stack = player.inventory.slots[index]
    assert stack is not None
    return replace(stack, count=1)


def _play_loading_sound(player: Player, sound: str, volume: float = 0.5) -> None:
    player.level.show(Sound(f"item.crossbow.{sound}", player.position, volume))
