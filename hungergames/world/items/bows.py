"""Bows and crossbows."""

import math
from dataclasses import replace

from hungergames.core.geometry import direction
from hungergames.core.items import ItemStack
from hungergames.core.ticks import to_seconds
from hungergames.world.happenings import Sound
from hungergames.world.items import equipment
from hungergames.world.player_parts import Using
from hungergames.world.projectiles import flight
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
    return stack.item in AMMO and not stack.power_up


def draw(player: Player, using: Using) -> bool:
    return _quiver(player) is not None


def loose(player: Player, using: Using) -> None:
    level, bow = player.level, using.stack
    seconds = to_seconds(level.now - using.since)
    power = min((seconds**2 + 2 * seconds) / 3, 1.0)
    if power < LEAST_DRAW or (index := _quiver(player)) is None:
        return
    ammo = _one(player, index)
    is_spare = ammo.item == "arrow" and bow.level_of("infinity") > 0
    if not is_spare:
        player.inventory.take(index, 1)
    velocity = flight.thrown(player, BOW_SPEED * power)
    level.spawn(Arrow(player, velocity, ammo, bow, is_critical=power == 1, is_spare=is_spare))
    pitch = 1 / level.random.uniform(1.2, 1.6) + power / 2
    level.show(Sound("entity.arrow.shoot", player.position, pitch=pitch))
    equipment.wear(player, using.hand, 1)


def fire_or_wind(player: Player, using: Using) -> bool:
    level, crossbow = player.level, using.stack
    if not crossbow.charged:
        return draw(player, using)
    player.inventory[using.hand] = replace(crossbow, charged=())
    for ammo, degrees in zip(crossbow.charged, MULTISHOT_DEGREES, strict=False):
        turn = math.radians(degrees)
        aim = player.gaze * math.cos(turn) + direction(player.yaw + 90) * math.sin(turn)
        velocity = flight.aimed(player, aim, CROSSBOW_SPEED)
        level.spawn(Arrow(player, velocity, ammo, crossbow, is_critical=True, is_spare=turn != 0))
    level.show(Sound("item.crossbow.shoot", player.position))
    equipment.wear(player, using.hand, len(crossbow.charged))
    return False


def wind(player: Player, using: Using) -> None:
    crossbow, elapsed = using.stack, player.level.now - using.since
    quick = crossbow.level_of("quick_charge")
    needed = max(LOADING_TICKS - TICKS_PER_QUICK_CHARGE * quick, 1)
    if elapsed == math.ceil(needed / 5):
        _creak(player, f"quick_charge_{min(quick, 3)}" if quick else "loading_start")
    elif elapsed == math.ceil(needed / 2) and not quick:
        _creak(player, "loading_middle")
    if elapsed >= needed and not crossbow.charged and (index := _quiver(player)) is not None:
        bolts = len(MULTISHOT_DEGREES) if crossbow.level_of("multishot") else 1
        loaded = replace(crossbow, charged=(_one(player, index),) * bolts)
        player.inventory.take(index, 1)
        player.inventory[using.hand], player.using = loaded, replace(using, stack=loaded)
        _creak(player, "loading_end", volume=1.0)


def _quiver(player: Player) -> int | None:
    return player.inventory.find(is_ammo)


def _one(player: Player, index: int) -> ItemStack:
    stack = player.inventory.slots[index]
    assert stack is not None
    return replace(stack, count=1)


def _creak(player: Player, sound: str, volume: float = 0.5) -> None:
    player.level.show(Sound(f"item.crossbow.{sound}", player.position, volume))
