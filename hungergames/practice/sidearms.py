"""A shield between blows and against arrows, and a rod for a foe who is just out of reach."""

from hungergames.core.items import EquipmentSlot
from hungergames.practice import gear
from hungergames.practice.bot_state import Activity, BotState
from hungergames.world.combat import weapons
from hungergames.world.items import using
from hungergames.world.projectiles.fishing import Bobber
from hungergames.world.state import Player

ARROWS_FROM = 5.0
FACING = 0.9  # the cosine of the widest angle at which a foe is aiming at it
LAST_OF_COOLDOWN = 0.9
ROD_RANGE = (4.5, 9.0)
CAST_TICKS = 14
DROP_PER_BLOCK = 0.06


def guard(bot: BotState, foe: Player, is_wary: bool) -> None:
    """Raises or lowers its shield for this tick. A wary bot covers itself between its blows."""
    player = bot.player
    if not gear.is_shield(player.inventory[EquipmentSlot.OFF_HAND]):
        return
    offset = player.position - foe.position
    if offset.length > ARROWS_FROM:
        is_drawn = foe.using and foe.using.stack.item in ("bow", "trident")
        is_loaded = foe.held and foe.held.charged
        is_aimed_at = bool(is_drawn or is_loaded) and foe.gaze.dot(offset.unit()) > FACING
        if is_aimed_at:
            bot.wary_until = bot.now + round(offset.length / 2) + 2  # until the shot has come
        is_wanted = bot.now < bot.wary_until
    else:
        is_wanted = is_wary and weapons.charge(player) < LAST_OF_COOLDOWN
    if is_wanted and not player.using:
        using.use(player, EquipmentSlot.OFF_HAND)
    elif player.using and not is_wanted:
        using.release(player)


def hook(bot: BotState, foe: Player) -> Activity[None]:
    """Casts at the foe, and reels in whatever it has caught."""
    player = bot.player
    is_in_range = ROD_RANGE[0] <= player.position.distance(foe.position) <= ROD_RANGE[1]
    if not is_in_range or (rod := gear.find(player, gear.is_rod)) is None:
        return
    yield from gear.hold(bot, rod)
    for _ in range(bot.random.randint(3, 5)):
        drop = DROP_PER_BLOCK * player.position.distance(foe.position)
        bot.body.look_at(foe.position.above(foe.height * 0.7 + drop))
        yield
    using.use(player, EquipmentSlot.MAIN_HAND)
    for _ in range(CAST_TICKS):
        yield
        if not isinstance(bobber := player.fight.bobber, Bobber) or bobber.hooked:
            break
    if player.fight.bobber:
        yield from bot.pause(2, 4)
        using.use(player, EquipmentSlot.MAIN_HAND)
    yield from gear.hold(bot, gear.best_weapon(player))
