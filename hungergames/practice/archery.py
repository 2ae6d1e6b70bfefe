"""Shooting with a bow at a foe who is still some way off."""

from hungergames.core.geometry import Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.practice import gear, senses
from hungergames.practice.bot_state import Activity, BotState
from hungergames.world.items import bows, using
from hungergames.world.projectiles import arrows
from hungergames.world.state import Player

RANGE = (9.0, 32.0)
TOO_CLOSE = 5.0
DRAW_TICKS = (20, 28)
AIM_ERROR = (0.05, 0.025)  # in blocks for each block of distance: the worst bot's and the best's
MEAN_SPEED = bows.BOW_SPEED * 0.96  # after drag


def shoot_arrows(bot: BotState, foe: Player) -> Activity[None]:
    """A few arrows, if the bot has the means and the room."""
    player = bot.player
    for _ in range(bot.random.randint(1, 3)):
        bow = gear.find(player, gear.is_bow)
        if bow is None or gear.find(player, bows.is_ammo) is None:
            return
        is_in_range = RANGE[0] <= player.position.distance(foe.position) <= RANGE[1]
        if not (is_in_range and senses.can_shoot(player, foe)):
            return
        yield from gear.hold(bot, bow)
        yield from _shoot(bot, foe)
        yield from bot.pause(3, 8)


def _shoot(bot: BotState, foe: Player) -> Activity[None]:
    player = bot.player
    error = Vec3(*(bot.random.gauss(0, bot.by_skill(*AIM_ERROR)) for _ in "xyz"))
    using.use(player, EquipmentSlot.MAIN_HAND)
    for _ in range(bot.random.randint(*DRAW_TICKS)):
        before = foe.position
        yield
        distance = player.position.distance(foe.position)
        if distance < TOO_CLOSE or not foe.is_active:
            break
        ticks = distance / MEAN_SPEED
        lead = (foe.position - before).horizontal * (ticks * bot.skill)
        drop = arrows.GRAVITY * ticks * (ticks - 1) / 2
        bot.body.look_at(foe.position.above(foe.height * 0.6 + drop) + lead + error * distance)
    using.release(player)
