"""How a bot plays the zombie event. Each activity is short, since its side may change."""

from itertools import islice

from hungergames.core.geometry import direction
from hungergames.core.items import EquipmentSlot
from hungergames.core.ticks import to_ticks
from hungergames.games.zombies.roster import BUILDERS, ZOMBIES
from hungergames.games.zombies.stage import MODE, SHAPES
from hungergames.practice import roaming, senses, walking
from hungergames.practice.tribute import Activity, Tribute
from hungergames.world import reach
from hungergames.world.combat import melee
from hungergames.world.items import hands, knife, using
from hungergames.world.state import Level
from hungergames.world.state import Player

ALARM_DISTANCE = 7.0
LUNGE_TICKS = 10
PATH_TICKS = to_ticks(3)


def is_on(level: Level) -> bool:
    return level.game == MODE


def play(bot: Tribute) -> Activity[None]:
    level = bot.player.level
    is_zombie = level.teams.get(bot.player.uuid) == ZOMBIES
    if not level.allows_pvp:
        return _build(bot)
    foe = _nearest(bot.player, BUILDERS if is_zombie else ZOMBIES)
    if foe is None or not level.is_dangerous:
        return bot.pause(10, 20)
    return _chase(bot, foe) if is_zombie else _hold_out(bot, foe)


def _build(bot: Tribute) -> Activity[None]:
    player, random = bot.player, bot.random
    hands.select(player, random.randrange(len(SHAPES)))
    site = player.position + direction(random.uniform(0, 360)) * random.uniform(2, 7)
    for _ in range(walking.TURN_TICKS):
        bot.body.look_at(site)
        yield
    using.use(player, EquipmentSlot.MAIN_HAND)
    melee.swing(player, off_hand=False)
    yield from bot.pause(10, 40)


def _chase(bot: Tribute, builder: Player) -> Activity[None]:
    player = bot.player
    for _ in range(LUNGE_TICKS):
        bot.body.look_at(builder.eyes)
        is_safe = walking.steer(bot, builder.position - player.position, sprint=True)
        yield
    if not is_safe or not senses.sees(player, builder) or bot.body.motion.bumped:
        yield from islice(walking.go(bot, builder.position, within=1.5), PATH_TICKS)


def _hold_out(bot: Tribute, zombie: Player) -> Activity[None]:
    """Stays by its structures, backs away from a zombie, and stabs one that is in reach."""
    player = bot.player
    if player.position.distance(zombie.position) > ALARM_DISTANCE:
        yield from bot.pause(4, 8)
        return
    if senses.offset_from_center(player.level, player.position) > player.level.border.size / 2 - 4:
        yield from islice(roaming.retreat_from_border(bot), LUNGE_TICKS)
    if knife.of(player) and not player.inventory.drawn:
        knife.swap(player)
    for _ in range(LUNGE_TICKS):
        bot.body.look_at(zombie.eyes)
        walking.steer(bot, player.position - zombie.position, sprint=False)
        is_near = player.position.distance(zombie.position) < reach.ATTACK_REACH
        if is_near and bot.random.random() < bot.by_skill(0.2, 0.6):
            melee.attack(player, zombie)
        yield


def _nearest(player: Player, side: str) -> Player | None:
    """Name tags show through walls."""
    level = player.level
    others = (each for each in level.active_players() if level.teams.get(each.uuid) == side)
    return min(others, key=lambda each: each.position.distance(player.position), default=None)
