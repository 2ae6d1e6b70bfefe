"""Where a bot goes when it is after nothing in particular, or must get away."""

from hungergames.config.game import GameSettings
from hungergames.core.geometry import BlockPos, Vec3, direction
from hungergames.practice import senses, tunnelling, walking
from hungergames.practice.bot_state import Activity, BotState
from hungergames.world.state import Player

WANDER_RADIUS = 10.0
LEG = 24.0  # of a journey, before the bot thinks again


def wander(bot: BotState) -> Activity[None]:
    yield from bot.pause(40, 400)
    offset = direction(bot.random.uniform(0, 360)) * bot.random.uniform(2, WANDER_RADIUS)
    yield from walking.go(bot, bot.home + offset, 1.5, sprint=False)


def explore(bot: BotState) -> Activity[None]:
    """Follows a tracker's needle, or else makes for somewhere well inside the border."""
    player, level = bot.player, bot.player.level
    radius = min(senses.safe_radius(level), level.system(GameSettings).border.start_size) * 0.7
    x, z = (bot.random.uniform(-radius, radius) for _ in "xz")
    goal = player.compass_target.floor if player.compass_target else None
    yield from _head_for(bot, goal or level.border.center + Vec3(x, 0.0, z), sprint=bool(goal))
    heading = direction(bot.random.uniform(0, 360))
    for _ in range(bot.random.randint(5, 20)):
        bot.body.look_at(player.eyes + heading)
        yield


def flee(bot: BotState, foe: Player) -> Activity[None]:
    position = bot.player.position
    away = direction((position - foe.position).yaw + bot.random.uniform(-40, 40))
    for _ in range(15):  # at once, rather than wait for a path
        walking.steer(bot, away, sprint=True)
        yield
    yield from _head_for(bot, position + away * LEG, sprint=True)


def retreat_from_border(bot: BotState) -> Activity[None]:
    player, level = bot.player, bot.player.level
    radius = max(senses.safe_radius(level) - 4, 0.1)

    def is_inside(place: BlockPos) -> bool:
        return senses.offset_from_center(level, place.floor) <= radius

    has_walked = yield from walking.go(bot, level.border.center, float("inf"), is_good=is_inside)
    if not has_walked and not (yield from tunnelling.go(bot, level.border.center, is_inside)):
        yield from walking.get_unstuck(bot)
    while (offset := level.border.center - player.position).horizontal.length > 0.3 and radius < 1:
        if not walking.steer(bot, offset, sprint=False) or bot.body.motion.bumped:
            break
        yield


def _head_for(bot: BotState, goal: Vec3, sprint: bool) -> Activity[None]:
    level, position = bot.player.level, bot.player.position
    offset = (goal - position).horizontal
    goal = position + offset.unit() * min(offset.length, LEG)
    center, radius = level.border.center, max(senses.safe_radius(level) - 2, 0)
    x, z = (min(max(goal[axis], center[axis] - radius), center[axis] + radius) for axis in (0, 2))

    def is_near(place: BlockPos) -> bool:
        return abs(place.x - x) + abs(place.z - z) < 4  # at whatever height the ground is

    if not (yield from walking.go(bot, Vec3(x, position.y, z), float("inf"), sprint, is_near)):
        yield from walking.get_unstuck(bot)
