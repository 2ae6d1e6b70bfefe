"""Upper bounds on a client's next move, from vanilla's own equations of motion.

Each move is one tick of the client's, whenever it arrives, so lag does not bend these bounds.
Lag only hides when the client learnt of a push or an effect: it gets the benefit of that doubt.
"""

import math
from collections import deque

from hungergames.core.geometry import ZERO, Face, Vec3
from hungergames.world.fair_play import clients, flags, nearby, slowdowns, walls
from hungergames.world.fair_play.lag import JITTER_TICKS
from hungergames.world.fair_play.motion import SLACK, Push
from hungergames.world.fair_play.slowdowns import Slowdown
from hungergames.world.fair_play.survey import HALF_WIDTH, Nearby
from hungergames.world.fair_play.traits import PLAIN_FRICTION
from hungergames.world.items import equipment
from hungergames.world.state import Player

# In blocks and ticks. Everyone is taken to be sprinting: a client goes on after a sprint hit,
# though the server has cleared the flag.
GROUND_THRUST, AIR_THRUST = 0.13, 0.026
SWIM_THRUST, STROKE = 0.02, 0.04  # along, and upwards
STRIDER_THRUST, STRIDER_DRAG = 0.08, 0.75
CURRENT_THRUST = 0.014
PISTON_SHOVE, SLIME_LAUNCH = 0.51, 1.0  # a distance on top of a move, and a speed
SPEED_PER_LEVEL = 0.2
SPRINT_JUMP = 0.2
AIR_DRAG, FALL_DRAG = 0.91, 0.98
GRAVITY, SLOW_GRAVITY = 0.08, 0.01
JUMP, JUMP_PER_LEVEL, JUMP_MOVES = 0.42, 0.1, 12
MOVES_TO_APEX = 7
HINDERED_JUMP = 0.15  # from honey or a bush
UNSENT_MOVE = 0.035  # old clients leave out one that is shorter
STEP_HEIGHT = 0.6
JOSTLE, MAX_JOSTLED_SPEED = 0.05, 0.65
JOSTLE_TICKS = 10  # for which a count of the neighbours holds, if it is enough
SPIN_TICKS, SPIN_HOP, SPIN_REBOUND = 20, 1.2, -0.2

ROUNDING = 0.01
SLACK_PER_MOVE = 0.01
EFFECTS = ("speed", "jump_boost", "slow_falling")


def remember_effects(player: Player) -> None:
    """A client acts on an effect until it hears that it has ended."""
    remembered, now = player.motion.effects, player.level.now
    for name in EFFECTS:
        level, (former, had_at) = player.effect_level(name), remembered.get(name, (0, now))
        if level >= former or had_at < player.motion.lag.horizon:
            remembered[name] = level, now
        if not remembered[name][0]:
            del remembered[name]
    if (level := player.effect_level("slowness")) != player.motion.slowness[0]:
        player.motion.slowness, player.motion.lag.wants_ping = (level, now), True


def expect_spin(player: Player, change: Vec3) -> None:
    """Riptide, which the client adds to its very next move. From the ground, it hops first."""
    motion = player.motion
    motion.hop = SPIN_HOP * (motion.claims_ground or motion.has_footing)
    motion.momentum += change.horizontal.length
    motion.rise += change.y
    motion.spin_moves, motion.claims_ground, motion.is_natural = SPIN_TICKS, False, True


def haste(player: Player) -> float:
    return player.speed * (1 + SPEED_PER_LEVEL * felt_level(player, "speed"))


def allows_stride(player: Player, near: Nearby, claims_ground: bool, slow: Slowdown) -> bool:
    """Judges the level part of a move, and works out the momentum that it leaves."""
    motion, start, end = player.motion, player.position, near.end
    pace = haste(player) * (slowdowns.haste(player) if motion.slowness[0] else 1)
    thrust = best_thrust = (
        GROUND_THRUST * pace if motion.claims_ground else AIR_THRUST
    ) * slow.keys
    is_strider = near.is_wet and _is_strider(player)
    if is_strider:
        best_thrust = max(thrust, STRIDER_THRUST * pace)
    elif slow.liquid:
        best_thrust = SWIM_THRUST
    elif near.lift:
        best_thrust = max(thrust, SWIM_THRUST)
    takes_off = motion.claims_ground and not claims_ground
    leap = SPRINT_JUMP if takes_off and _leaps(player, near, slow) else 0.0
    current = CURRENT_THRUST * near.has_current
    east, south, momentum = end.x - start.x, end.z - start.z, motion.momentum
    if near.shoves:
        step = end - start
        east, _, south = step - _shoved(near, step)
        if any(step.horizontal.dot(Vec3(*way.value)) > PISTON_SHOVE for way in near.launches):
            momentum = max(momentum, math.hypot(SLIME_LAUNCH, min(momentum, JUMP)))
    distance = math.hypot(east, south) / (slowdowns.WEB_ACROSS if slow.is_in_web else 1)
    needed = distance - best_thrust - leap - current
    if needed > momentum + 1e-4:
        momentum = max(momentum, _explained(player, needed))
        if needed - momentum > motion.slack:
            return False
        motion.slack -= max(needed - momentum, 0.0)
    elif motion.slack < SLACK:
        motion.slack += SLACK_PER_MOVE

    if leap:
        motion.leap_moves, motion.may_leap_early = JUMP_MOVES, True
    momentum += leap + current
    if slow.is_in_web:
        motion.momentum = 0.0
    elif slow.liquid and not is_strider:
        motion.momentum = (momentum + SWIM_THRUST) * slowdowns.DRAGS[slow.liquid]
    else:
        motion.momentum = _after_friction(player, near, momentum, thrust)
        if slow.grip < 1 and end.block == start.block:
            motion.momentum *= slow.grip
        if near.is_wet:
            swimming = (momentum + SWIM_THRUST) * slowdowns.DRAGS["water"]
            striding = (momentum + STRIDER_THRUST * pace) * STRIDER_DRAG * is_strider
            motion.momentum = max(motion.momentum, swimming, striding)
    return True


def allows_web_rise(player: Player, rise: float, has_footing: bool) -> bool:
    """A cobweb lets a twentieth of the speed through, up or down."""
    speeds = (abs(toss.speed) for toss in _live_tosses(player))
    fastest = max(abs(player.motion.last_rise) + GRAVITY, _jump(player)) + sum(speeds)
    is_step = has_footing and 0 < rise <= STEP_HEIGHT + ROUNDING
    return is_step or abs(rise) <= slowdowns.WEB_UPRIGHT * fastest + UNSENT_MOVE


def skims(player: Player, rise: float) -> bool:
    """mineflayer's physics, landing against a low step, stays at the height that it fell from."""
    return abs(rise) < 1e-9 and not player.motion.has_footing and _is_about_to_land(player, 1.0)


def allows_rise(player: Player, near: Nearby, rise: float, has_footing: bool) -> bool:
    motion = player.motion
    if near.shoves:
        rise -= PISTON_SHOVE * (Face.up in near.shoves)
        if Face.up in near.launches and rise <= SLIME_LAUNCH + ROUNDING:
            return True
    if rise <= motion.rise + motion.hop + ROUNDING or (near.lift and rise <= near.lift + ROUNDING):
        return True
    if motion.has_footing and rise <= _jump(player) + ROUNDING:
        return True
    is_step = has_footing and rise <= STEP_HEIGHT + ROUNDING
    if is_step and (rise <= ROUNDING or motion.has_footing or _is_about_to_land(player)):
        return True
    if motion.spin_moves and rise <= SPIN_REBOUND * (motion.rise - GRAVITY) + ROUNDING:
        motion.spin_moves = 1  # it has bounced off someone, which ends the spin
        return True
    # In water a client adds its own stroke to a push before it moves.
    needed = rise - (STROKE if near.lift else 0.0)
    return _take(motion.tosses, needed, player, motion.rise + motion.hop) is not None


def carry_on(player: Player, near: Nearby, rise: float, has_footing: bool, claim: bool) -> None:
    """Works out how high the next move may go. Called before the player is moved."""
    motion = player.motion
    _note_short_hops(player, near, rise, has_footing)
    floats = felt_level(player, "slow_falling")
    gravity = SLOW_GRAVITY if floats and rise <= ROUNDING else GRAVITY
    # What rounding lets through is not carried on, or it would add up.
    speed = motion.rise if 0 < rise - motion.rise <= ROUNDING + motion.hop else rise
    if near.shoves:
        speed = _own_rise(player, near, rise)
    next_rise = (speed - gravity) * FALL_DRAG
    if floats and rise > 0:  # a ceiling may have stopped it
        next_rise = max(next_rise, -SLOW_GRAVITY)
    if has_footing:
        next_rise = _bounce(player, rise) if near.is_bouncy else 0.0
    if near.lift:
        next_rise = max(next_rise, near.lift, speed * FALL_DRAG - gravity / 4)
    elif motion.was_lifted:  # a cobweb slows the move after the one that crossed it
        next_rise = max(next_rise, 0.0)
    motion.is_ballistic = not (
        has_footing or near.lift or motion.was_lifted or floats or near.shoves
    )
    if motion.has_footing:
        motion.air_moves, motion.left_ground_at = 0, player.level.now
    motion.air_moves += 1
    if motion.leap_moves:
        motion.leap_moves -= 1
    motion.has_moved = True
    motion.rise, motion.last_rise, motion.was_lifted = next_rise, rise, near.lift > 0
    motion.has_footing, motion.claims_ground, motion.friction = has_footing, claim, near.friction
    if near.is_wet or motion.spin_moves or motion.swim_moves:
        motion.swim_moves = 3 if near.is_wet or motion.spin_moves else motion.swim_moves - 1
        motion.spin_moves, motion.hop = max(motion.spin_moves - 1, 0), 0.0


def is_hop_seen(player: Player) -> bool:
    """Whether it has taken time. A whole jump can be sent at once, and nobody would see it."""
    motion = player.motion
    ticks = player.level.now - motion.left_ground_at
    return ticks >= min(motion.air_moves, MOVES_TO_APEX) - JITTER_TICKS


def felt_level(player: Player, effect: str) -> int:
    """The highest that the client may be acting on."""
    remembered = player.motion.effects
    if not (remembered or player.vitals.effects):
        return 0
    return max(player.effect_level(effect), remembered.get(effect, (0, 0))[0])


def _jump(player: Player) -> float:
    return JUMP + JUMP_PER_LEVEL * felt_level(player, "jump_boost")


def _shoved(near: Nearby, step: Vec3) -> Vec3:
    """The most of a move that pistons can have made."""
    ways = (Vec3(*way.value) for way in set(near.shoves))
    return sum((way * min(max(step.dot(way), 0.0), PISTON_SHOVE) for way in ways), ZERO)


def _own_rise(player: Player, near: Nearby, rise: float) -> float:
    """The most that can be the client's own speed, of which a piston's shove leaves none."""
    motion = player.motion
    possible = max(
        motion.rise,
        _jump(player) if motion.has_footing else -math.inf,
        SLIME_LAUNCH if Face.up in near.launches else -math.inf,
        rise - PISTON_SHOVE * (Face.up in near.shoves),
    )
    return min(possible, rise + PISTON_SHOVE * (Face.down in near.shoves))


def _explained(player: Player, needed: float) -> float:
    """The momentum that knockback or a crowd may have given."""
    motion, now = player.motion, player.level.now
    momentum = motion.momentum
    if needed > momentum + motion.jostle or now > motion.jostle_until:
        motion.jostle, motion.jostle_until = JOSTLE * neighbours(player), now + JOSTLE_TICKS
    jostle = motion.jostle
    jostled = max(momentum, min(momentum + jostle, needed, MAX_JOSTLED_SPEED))
    if needed <= jostled:
        return jostled
    return _take(motion.shoves, needed - jostle, player, momentum, momentum) or jostled


def _take(
    pushes: deque[Push], needed: float, player: Player, own: float, above: float = -math.inf
) -> float | None:
    """Uses up the oldest push that accounts for a speed, with any that it was added to."""
    since, speed, used = player.motion.lag.horizon, own, list[Push]()
    for push in pushes:
        if push.sent < since or (push.adds and push.speed <= 0):
            continue
        # Of those that add, the client may have had one that replaced its speed, or not yet.
        speed = max(speed, own) + push.speed if push.adds else push.speed
        used = [*used, push] if push.adds else [push]
        if speed + ROUNDING >= needed and speed > above:
            for each in used:
                pushes.remove(each)
            return speed
    return None


def neighbours(player: Player) -> int:
    """How many others the client may see overlapping its player, and so be pushed by."""
    return len(player.level.footprints.near(player.position) - {player.id})


def _is_about_to_land(player: Player, within: float = math.inf) -> bool:
    """A client may land and step up in one move."""
    motion, (x, y, z) = player.motion, player.position
    drop = min(max(-motion.last_rise, 0.0) + GRAVITY, within)
    below = y - drop - ROUNDING
    feet = x - HALF_WIDTH, below, z - HALF_WIDTH, x + HALF_WIDTH, y, z + HALF_WIDTH
    near = nearby.as_seen(player, player.position, Vec3(x, below, z))
    return bool(walls.overlapping(near.shapes(), feet))


def _bounce(player: Player, rise: float) -> float:
    """No block gives back more than the fall put in."""
    height = player.vitals.fall_distance - min(rise, 0.0)
    hurled = max((-toss.speed for toss in _live_tosses(player)), default=0.0)
    hurled = max(hurled, -player.motion.rise * bool(player.motion.spin_moves))
    floating = 0.5 if felt_level(player, "slow_falling") else 0.0
    return math.sqrt(2 * GRAVITY * height) + 2 * GRAVITY + max(hurled, floating)


def _note_short_hops(player: Player, near: Nearby, rise: float, has_footing: bool) -> None:
    """A hop too short for gravity is let through, but earns no critical hit and no leap."""
    motion = player.motion
    if motion.has_footing:
        motion.is_natural, least = True, _lowest_jump(player, near)
        is_short = not has_footing and 0 < rise < least and motion.rise < rise
        is_short &= motion.last_rise <= 0 or rise < HINDERED_JUMP  # a jump goes on after a step
    else:
        least = motion.rise - 2 * ROUNDING - GRAVITY * (abs(motion.rise) < UNSENT_MOVE)
        is_short = motion.is_ballistic and rise < least
    if not is_short or near.lift or motion.spin_moves or near.shoves:
        return
    # A push that ends on the floor moves the client by less than its speed.
    tosses = _live_tosses(player)
    if any(toss.adds or -ROUNDING < rise - toss.speed < 2 * ROUNDING for toss in tosses):
        return
    if (has_footing and any(toss.speed < rise for toss in tosses)) or _has_ceiling(
        player, near.end
    ):
        return
    if motion.is_natural:
        flags.note(player, "hops", f"rose {rise:.2f} where gravity gives at least {least:.2f}")
    motion.is_natural = motion.may_leap_early = False


def _lowest_jump(player: Player, near: Nearby) -> float:
    is_hindered = near.is_sticky or (player.motion.was_lifted and not near.is_wet)
    return HINDERED_JUMP if is_hindered else JUMP - 2 * ROUNDING


def _leaps(player: Player, near: Nearby, slow: Slowdown) -> bool:
    motion, rise = player.motion, near.end.y - player.position.y
    if not (motion.has_footing and motion.is_natural and rise >= 0):
        return False
    is_due = motion.may_leap_early or not motion.leap_moves
    is_jump = slow.is_in_web or rise >= _lowest_jump(player, near)
    return is_due and (is_jump or _has_ceiling(player, near.end))


def _is_strider(player: Player) -> bool:
    """How fast Bedrock swims is not known, so it gets as much as Depth Strider gives."""
    return clients.is_bedrock(player) or bool(equipment.enchantment_worn(player, "depth_strider"))


def _after_friction(player: Player, near: Nearby, momentum: float, thrust: float) -> float:
    motion = player.motion
    if not motion.claims_ground or near.shoves:  # a shove takes a client off the ground
        return (momentum + thrust) * AIR_DRAG
    plain = (momentum + thrust) * PLAIN_FRICTION * AIR_DRAG
    if motion.friction <= PLAIN_FRICTION and near.friction <= PLAIN_FRICTION:
        return plain
    friction = max(motion.friction, near.friction)
    return max(plain, (momentum + thrust * (PLAIN_FRICTION / friction) ** 3) * friction * AIR_DRAG)


def _live_tosses(player: Player) -> list[Push]:
    return [toss for toss in player.motion.tosses if toss.sent >= player.motion.lag.horizon]


def _has_ceiling(player: Player, end: Vec3) -> bool:
    """Over this move or the one before."""
    start = player.position
    way = start - player.motion.stride.horizontal, start, end.above(ROUNDING)
    near = nearby.as_seen(player, Vec3(*map(min, *way)), Vec3(*map(max, *way)))
    x0, _, z0, x1, top, z1 = near.bounds
    skin, waist = walls.SKIN, max(start.y, end.y) + walls.CRAWLING
    overhead = x0 + skin, waist, z0 + skin, x1 - skin, top + ROUNDING, z1 - skin
    return any(box[1] >= waist for box in walls.overlapping(near.shapes(), overhead))
