"""Fighting as a middling player does: late to react, off with its aim, and loose in its timing."""

from collections import deque

from hungergames.core.geometry import ZERO, Vec3
from hungergames.core.ticks import to_ticks
from hungergames.practice import archery, buckets, gear, senses, sidearms, walking
from hungergames.practice.bot_state import Activity, BotState
from hungergames.world import collision, reach
from hungergames.world.combat import melee, weapons
from hungergames.world.items import using
from hungergames.world.state import Player

DUEL_RANGE = 8.0
CHASE_TICKS = to_ticks(20)  # for a chase without a blow
LOOK_TICKS = 10
# For the worst bot and the best.
REACTION_TICKS = (5, 3)
AIM_ERROR = (0.45, 0.28)  # blocks
HESITATION_TICKS = (9, 4)  # at most, after the cooldown
SHIELD_CHANCE = (0.3, 0.7)  # the chance, at each look, that it keeps its shield up between blows
SIDEARM_CHANCE = (0.25, 0.6)  # and that it thinks of its rod or its lava
CLICK_TICKS = 3  # in place of a cooldown, where there is none


def fight(bot: BotState, foe: Player) -> Activity[None]:
    """Ends when the foe is dead, out of sight or not worth the chase."""
    player = bot.player
    yield from bot.pause(3, 7)
    yield from archery.shoot_arrows(bot, foe)
    is_far = player.position.distance(foe.position) > DUEL_RANGE / 2
    if is_far and (boost := gear.find(player, gear.is_combat_boost)) is not None:
        yield from gear.use(bot, boost)
    yield from gear.hold(bot, gear.best_weapon(player))
    began = bot.now
    while senses.sees(player, foe):
        if bot.now - max(began, foe.fight.attacked_at, player.fight.attacked_at) > CHASE_TICKS:
            bot.ignore(foe.id, CHASE_TICKS)
            return
        seen_at = foe.position
        is_direct = yield from _duel(bot, foe)
        using.release(player)  # of its shield
        if not is_direct and not (yield from _close_in(bot, foe, seen_at)):
            bot.ignore(foe.id, CHASE_TICKS // 4)
            return


def _duel(bot: BotState, foe: Player) -> Activity[bool]:
    """Goes straight for the foe. Returns False when that does not work, and a path is needed."""
    player, random = bot.player, bot.random
    lag = round(bot.by_skill(*REACTION_TICKS))
    sightings = deque([foe.position] * 2, maxlen=lag + 1)
    error, sidestep, hesitation, blocked_ticks = ZERO, 0.0, 0, 0
    is_wary = False
    for tick in range(CHASE_TICKS // 2):
        if not foe.is_active or foe.level is not player.level:
            return True
        if tick % LOOK_TICKS == 0:
            if tick and not senses.sees(player, foe):
                return False
            spread = bot.by_skill(*AIM_ERROR)
            error = Vec3(*(random.gauss(0, spread) for _ in "xyz"))
            sidestep = random.choice((-0.7, 0.0, 0.7))
            is_wary = random.random() < bot.by_skill(*SHIELD_CHANCE)
            if not player.using and random.random() < bot.by_skill(*SIDEARM_CHANCE):
                yield from sidearms.hook(bot, foe)
                yield from buckets.pour_lava(bot, foe)
        # It acts on what it saw a moment ago, carried on: a change of course throws it off.
        sightings.append(foe.position)
        guess = sightings[0] + (sightings[1] - sightings[0]).horizontal * (lag * 0.7)
        offset = guess - player.position
        bot.body.look_at(guess.above(foe.height * 0.7) + error)

        hesitation -= weapons.charge(player) > melee.FULL_CHARGE
        sidearms.guard(bot, foe, is_wary)
        if hesitation < 0 and offset.length < reach.ATTACK_REACH + 0.1 and not player.using:
            _strike(player, foe)
            hesitation = random.randint(0, round(bot.by_skill(*HESITATION_TICKS)))
            hesitation += CLICK_TICKS if weapons.is_classic(player) else 0
        is_free = _move_in_fight(bot, offset, sidestep)
        blocked_ticks = (
            blocked_ticks + 1 if not is_free or abs(offset.y) > 2 else max(blocked_ticks - 1, 0)
        )
        yield
        if blocked_ticks > (LOOK_TICKS if offset.length < DUEL_RANGE else 2):
            return False
    return True


def _move_in_fight(bot: BotState, offset: Vec3, sidestep: float) -> bool:
    """Returns False if something is in the way."""
    player, level = bot.player, bot.player.level
    distance, towards = offset.horizontal.length, offset.horizontal.unit()
    aside = Vec3(towards.z, 0.0, -towards.x) * sidestep
    if distance > reach.ATTACK_REACH - 0.4:
        heading = towards + aside if distance < DUEL_RANGE / 2 else towards
        return walking.steer(bot, heading, sprint=True) and not bot.body.motion.bumped
    heading = aside - towards if distance < 1.5 else aside
    if not level.border.contains(player.position + heading * 2, level.now):
        heading = level.border.center - player.position
    walking.steer(bot, heading, sprint=False, jump=bot.random.random() < 0.03 * bot.skill)
    return True


def _strike(player: Player, foe: Player) -> None:
    """Like a click: it hits the foe only if the crosshair is on them."""
    ray = player.gaze * reach.ATTACK_REACH
    share = collision.entry(player.eyes, ray, foe.box)
    if share is not None and senses.is_clear(player.level, player.eyes, player.eyes + ray * share):
        melee.attack(player, foe)
    melee.swing(player, off_hand=False)


def _close_in(bot: BotState, foe: Player, fallback: Vec3) -> Activity[bool]:
    """Takes a path to where the foe was last seen. Returns False if there is none."""
    player = bot.player
    goal = foe.position if senses.sees(player, foe) else fallback
    journey = walking.go(bot, goal, within=1.5)
    for tick in range(1, CHASE_TICKS):
        try:
            next(journey)
        except StopIteration as end:
            return bool(end.value)
        yield
        if tick % (LOOK_TICKS // 2) == 0:
            is_near = player.position.distance(foe.position) < reach.ATTACK_REACH
            has_moved = tick > 3 * LOOK_TICKS and goal.distance(foe.position) > DUEL_RANGE / 2
            if not foe.is_active or ((is_near or has_moved) and senses.sees(player, foe)):
                break
    return True
