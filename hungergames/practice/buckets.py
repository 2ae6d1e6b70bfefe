"""Water against fire and falls, and lava against a foe. Each is scooped up again."""

from collections.abc import Callable

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.practice import gear, walking
from hungergames.practice.bot_state import Activity, BotState
from hungergames.world import collision, reach
from hungergames.world.blocks.handler import SAFE_FALL
from hungergames.world.inventory.inventory import HOTBAR
from hungergames.world.items import using
from hungergames.world.state import Player

LONG_BURN = 40  # ticks
LONG_FALL = 6.0  # blocks
DEEPEST_LOOK = 64.0
LAVA_RANGE = (2.5, 3.8)
LAVA_TICKS = (12, 20)  # it has not begun to spread by then
SCOOP_TICKS = 30
DOWN = Vec3(0.0, -1.0, 0.0)


def rescue(bot: BotState) -> Activity[None] | None:
    """What a bucket of water could do for it right now."""
    player, vitals = bot.player, bot.player.vitals
    is_burning = vitals.fire_ticks > LONG_BURN and not player.effect_level("fire_resistance")
    is_falling = vitals.fall_distance > SAFE_FALL / 2
    if not (is_burning or is_falling) or not _may_pour(player, "water"):
        return None
    if (index := gear.find(player, _is_bucket_of("water"))) is None:
        return None
    if is_falling and index in HOTBAR and vitals.fall_distance + _height(player) > LONG_FALL:
        return _break_fall(bot, index)
    return _put_out_fire(bot, index) if is_burning and player.on_ground else None


def pour_lava(bot: BotState, foe: Player) -> Activity[None]:
    """If the foe is near enough to pour lava on, and far enough to be safe from it."""
    player = bot.player
    is_in_range = LAVA_RANGE[0] <= player.position.distance(foe.position) <= LAVA_RANGE[1]
    is_worth_it = foe.on_ground and not foe.vitals.fire_ticks and _may_pour(player, "lava")
    index = gear.find(player, _is_bucket_of("lava")) if is_in_range and is_worth_it else None
    if index is None:
        return
    yield from gear.hold(bot, index)
    yield from walking.turn_to(bot, target := foe.position.block.floor)
    if (target - player.position).horizontal.length >= LAVA_RANGE[0] and (place := _pour(player)):
        yield from bot.pause(*LAVA_TICKS)
        yield from _scoop(bot, place)
    yield from gear.hold(bot, gear.best_weapon(player))


def _put_out_fire(bot: BotState, index: int) -> Activity[None]:
    yield from gear.hold(bot, index)
    yield from walking.turn_to(bot, bot.player.position)
    place = _pour(bot.player)
    yield from bot.pause(2, 4)
    yield from _scoop(bot, place) if place else bot.pause(20, 40)


def _break_fall(bot: BotState, index: int) -> Activity[None]:
    player = bot.player
    yield from gear.hold(bot, index)
    while player.vitals.fall_distance and _height(player) + player.eye_height > reach.BLOCK_REACH:
        bot.body.look_at(player.position)
        yield
    place = _pour(player) if player.vitals.fall_distance else None
    while player.vitals.fall_distance:
        yield
    if place:
        yield from _scoop(bot, place)


def _pour(player: Player) -> BlockPos | None:
    """Returns where it went."""
    before, gaze = player.held, player.gaze
    hit = collision.cast(player.level, player.eyes, player.eyes + gaze * reach.BLOCK_REACH)
    using.use(player, EquipmentSlot.MAIN_HAND)
    return (hit.point - gaze * 0.01).block if hit and player.held != before else None


def _scoop(bot: BotState, place: BlockPos) -> Activity[None]:
    player, surface = bot.player, place.floor.above(0.6)
    for _ in range(SCOOP_TICKS):
        if not (player.held and player.held.item == "bucket"):
            return
        bot.body.look_at(surface)
        if bot.body.faces(surface):
            using.use(player, EquipmentSlot.MAIN_HAND)
        yield


def _height(player: Player) -> float:
    """Above the ground."""
    ground = collision.cast(player.level, player.position, player.position + DOWN * DEEPEST_LOOK)
    return player.position.y - ground.point.y if ground else DEEPEST_LOOK


def _may_pour(player: Player, liquid: str) -> bool:
    return player.may_build and player.rules.may_place(liquid)


def _is_bucket_of(liquid: str) -> Callable[[ItemStack], bool]:
    return lambda stack: stack.item == f"{liquid}_bucket" and stack.is_vanilla
