"""Getting somewhere: along a path, or straight there when it is close."""

import math
from collections.abc import Callable

from hungergames.core.geometry import ZERO, BlockPos, Face, Vec3, direction
from hungergames.core.items import EquipmentSlot
from hungergames.practice.bot_state import Activity, BotState
from hungergames.world.blocks import clicking
from hungergames.world.combat import melee
from hungergames.world.navigation.walk_graph import STEP_HEIGHT, Kind, Step

TRIES = 3  # in a row that end no nearer
STUCK_TICKS = 25
STRAY_DISTANCE = 3.0
SPARE_HEALTH = 8  # no drop is taken that would leave less
TURN_TICKS = 12
CENTRED = 0.17


def go(
    bot: BotState,
    goal: Vec3,
    within: float,
    sprint: bool = True,
    is_good: Callable[[BlockPos], bool] = lambda place: True,
    most_tries: int = TRIES,
) -> Activity[bool]:
    """Returns whether it got there."""

    def has_arrived(place: BlockPos) -> bool:
        return place.floor.distance(goal) <= within and is_good(place)

    player, least, tries = bot.player, math.inf, 0
    while tries < most_tries:
        max_damage = max(player.vitals.health - SPARE_HEALTH, 0)
        path = yield from bot.paths.search(player.position, goal, has_arrived, max_damage)
        if not path:
            return has_arrived(bot.paths.graph.place_of(player.position))
        if not (yield from follow(bot, path, sprint)):
            yield from get_unstuck(bot)
        elif has_arrived(path[-1].place):
            return True
        left = player.position.distance(goal)
        least, tries = (left, 0) if left < least - 1 else (least, tries + 1)
    return False


def steer(bot: BotState, heading: Vec3, sprint: bool, jump: bool = False) -> bool:
    """Heads that way for a tick, unless harm lies there."""
    heading, motion, graph = heading.horizontal.unit(), bot.body.motion, bot.paths.graph
    ahead = motion.position + motion.velocity.horizontal * 2 + heading * 0.5
    shoulder = Vec3(heading.z, 0.0, -heading.x) * 0.35
    if not (graph.is_safe(ahead + shoulder) and graph.is_safe(ahead - shoulder)):
        return False
    bot.body.walk(heading, sprint, jump or motion.bumped)
    return True


def get_unstuck(bot: BotState) -> Activity[None]:
    """A hop aside frees a bot from most corners, and starts the next search from elsewhere."""
    heading = direction(bot.random.uniform(0, 360))
    for _ in range(6):
        steer(bot, heading, sprint=False)
        yield


def stand_on(bot: BotState, place: BlockPos) -> Activity[bool]:
    """Comes to rest with its whole body over that one block."""
    for _ in range(STUCK_TICKS):
        motion = bot.body.motion
        drift = motion.velocity.horizontal
        offset = (place.floor - motion.position).horizontal - drift * 2
        if offset.length >= CENTRED:
            bot.body.walk(offset)
        elif motion.on_ground and drift.length < 0.02:
            return True
        yield
    return False


def turn_to(bot: BotState, point: Vec3) -> Activity[None]:
    for _ in range(TURN_TICKS):
        if bot.body.faces(point):
            break
        bot.body.look_at(point)
        yield


def right_click(bot: BotState, block: BlockPos, point: Vec3) -> Activity[None]:
    """Turns to a point of the block first."""
    yield from turn_to(bot, point)
    face = Face.of_yaw(bot.player.yaw).opposite
    clicking.click(bot.player, EquipmentSlot.MAIN_HAND, block, face, point - Vec3(*block))
    melee.swing(bot.player, off_hand=False)
    yield


def follow(bot: BotState, path: list[Step], sprint: bool) -> Activity[bool]:
    """Returns False if the bot gets stuck, or is thrown off the path."""
    body = bot.body
    for step, after in zip(path, [*path[1:], None], strict=True):
        target = step.place.floor._replace(y=step.height)
        is_easy = step.is_easy and after is not None and after.is_easy
        is_hasty = sprint and after is not None and max(step.cost, after.cost) <= 2
        least, gained_at = math.inf, bot.now
        while not _is_at(bot, target, 0.75 if is_easy else 0.35):
            offset = target - body.motion.position
            if offset.length < least - 0.1:
                least, gained_at = offset.length, bot.now
            if bot.now - gained_at > STUCK_TICKS or offset.horizontal.length > STRAY_DISTANCE:
                return False
            if body.motion.bumped and (door := _shut_door(bot, step)):
                yield from right_click(bot, *door)
            # Aiming off by the drift keeps a bot on its line round corners, in the air and on ice.
            heading = offset.horizontal - body.motion.velocity.horizontal * 1.5
            is_ladder = bot.paths.graph.cell(*body.motion.position.block).kind is Kind.LADDER
            must_rise = (
                offset.y > (0 if is_ladder else STEP_HEIGHT) and offset.horizontal.length < 1.4
            )
            if offset.horizontal.length < 0.1:
                heading = ZERO
            elif offset.horizontal.length > 0.5:
                body.look_at(bot.player.eyes + offset.horizontal.unit().above(-0.15))
            body.walk(heading, is_hasty and not must_rise, must_rise)
            yield
    return True


def _is_at(bot: BotState, target: Vec3, tolerance: float) -> bool:
    motion = bot.body.motion
    offset = motion.position - target
    lowest = -1.0 if motion.in_liquid else -0.1 if tolerance < 0.5 else -STEP_HEIGHT
    return offset.horizontal.length < tolerance and lowest <= offset.y < 1.0


def _shut_door(bot: BotState, step: Step) -> tuple[BlockPos, Vec3] | None:
    """The door or gate that the bot has run into, and the middle of its leaf."""
    player = bot.player
    for place in (step.place, player.position.block):
        state = player.level.state_at(*place)
        if bot.paths.graph.cell(*place).kind is Kind.DOOR and state.boxes:
            leaf = state.boxes[0].moved(*place)
            if state.properties["open"] == "false" or bot.random.random() < 0.1:
                return place, leaf.nearest(place.center)
    return None
