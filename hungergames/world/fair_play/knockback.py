"""Knockback is the client's job. One that leaves it undone is moved by the server.

A push is owed until a few moves in a row are as fast as it must have left the client, even one
that steers and jumps against it. It is overdue once the client has surely heard of it.
"""

from hungergames.core.geometry import ZERO, Vec3
from hungergames.world import collision
from hungergames.world.fair_play import clients, flags, nearby, physics
from hungergames.world.fair_play.motion import Owed
from hungergames.world.fair_play.survey import Nearby
from hungergames.world.fair_play.traits import PLAIN_FRICTION
from hungergames.world.state import Player

MOVES_TO_SHOW = 4
OWN_HIT, OWN_HIT_TICKS = 0.6, 2  # a client that lands a sprint hit slows itself
FASTEST = 3.0  # older clients are sent no more than 3.9
ROUNDING = 0.03
FLIGHT_TICKS = 20


def note_move(player: Player, near: Nearby, step: Vec3) -> None:
    """Called before the player is moved."""
    owed = player.motion.owed
    if _is_hindered(near):
        owed.clear()
        return
    player.motion.owed_along.append(player.position)
    for index in reversed(range(len(owed))):
        if _completes(player, owed[index], step):
            del owed[: index + 1]  # it may have replaced those before it
            break
    if not owed:
        player.motion.owed_along.clear()


def tick(player: Player) -> None:
    motion, lag = player.motion, player.motion.lag
    owed, first = motion.owed, motion.owed[0]
    if player.vehicle or player.is_away or player.may_fly or player.frozen or motion.spin_moves:
        owed.clear()
        return
    lag.wants_ping |= any(each.sent == player.level.now - 1 for each in owed)
    if first.sent >= clients.seen_until(player) or motion.waiting or player.pending_teleport:
        return
    if first.sent >= lag.horizon and any(each.moves for each in owed):
        return
    has_client = lag.spoke_at > first.sent or (player.has_terrain and lag.answered_at > first.sent)
    # A later push may have replaced it, and then been held back.
    if not has_client or any(_is_excused(player, each) for each in owed):
        del owed[0]
        return
    x, y, z = first.velocity
    flags.note(player, "knockback", f"did not move with a push of ({x:.2f}, {y:.2f}, {z:.2f})")
    if clients.is_bedrock(player):  # whose physics we do not know well enough
        del owed[0]
        return
    place = player.position
    for each in owed:
        place += _flight(player, place, each.velocity)
    player.teleport(place)


def _completes(player: Player, push: Owed, step: Vec3) -> bool:
    motion, velocity = player.motion, push.velocity
    is_grounded = motion.claims_ground and motion.has_footing
    brake = physics.GROUND_THRUST * physics.haste(player) if is_grounded else physics.AIR_THRUST
    brake += physics.SPRINT_JUMP * (is_grounded and step.y > physics.JUMP - ROUNDING)
    share = OWN_HIT if player.level.now - player.fight.charging_since <= OWN_HIT_TICKS else 1.0
    along = step.dot(velocity.horizontal.unit()) + ROUNDING
    if push.moves and _falls_short(player, push, push.speed * share - brake - along):
        push.moves = 0
    if not push.moves:
        push.speed = min(velocity.horizontal.length, FASTEST)
        if velocity.y > 0 and step.y < min(velocity.y, physics.JUMP) - ROUNDING:
            return False
        push.has_risen = True
        if _falls_short(player, push, push.speed * share - brake - along):
            return False
    drag = physics.AIR_DRAG * (PLAIN_FRICTION if is_grounded else 1)
    push.moves, push.speed = push.moves + 1, (push.speed * share - brake) * drag
    return push.moves == MOVES_TO_SHOW or push.speed <= physics.AIR_THRUST + ROUNDING


def _falls_short(player: Player, push: Owed, by: float) -> bool:
    if 0 < by / (push.moves + 1) < push.shortfall:
        push.shortfall = by / (push.moves + 1)
        # Now, since they will have parted by the time that it is judged.
        push.is_jostled |= push.shortfall <= physics.JOSTLE * physics.neighbours(player)
    return by > 0


def _is_excused(player: Player, push: Owed) -> bool:
    """Whether something may have been in the way, anywhere that they have been since."""
    level, (_, rise, _), speed = player.level, push.velocity, push.velocity.horizontal.length
    if _is_hindered(nearby.around(player)):
        return True
    places = dict.fromkeys((*player.motion.owed_along, player.position))
    boxes = [player.box.moved(*(place - player.position)) for place in places]
    if rise > ROUNDING and not push.has_risen:
        lift = max(rise, physics.JUMP)
        return not all(collision.is_free(level, box.moved(0, lift, 0)) for box in boxes)
    # Sneaking stops a client at an edge, and others push it back a little.
    if player.sneaking or push.is_jostled:
        return True
    room = speed + physics.SPRINT_JUMP + physics.GROUND_THRUST
    if speed <= physics.GROUND_THRUST * physics.haste(player) + ROUNDING:
        return True
    spaces = [box.grown(room, 0, room)._replace(max_y=box.max_y + physics.JUMP) for box in boxes]
    corners = (Vec3(*corner) for space in spaces for corner in (space[:3], space[3:]))
    return not (
        all(collision.is_free(level, space) for space in spaces)
        and all(level.border.contains(corner, level.now) for corner in corners)
    )


def _is_hindered(near: Nearby) -> bool:
    return bool(near.lift or near.changed or near.shoves or near.vague or near.is_sticky)


def _flight(player: Player, start: Vec3, velocity: Vec3) -> Vec3:
    """How far the push carries someone who does not steer, until they are as low as they began."""
    level, box, gone = player.level, player.box.moved(*(start - player.position)), ZERO
    is_launch = velocity.y > 0
    drag = physics.AIR_DRAG * (PLAIN_FRICTION if is_launch else 1)
    for _ in range(FLIGHT_TICKS if is_launch else MOVES_TO_SHOW):
        wanted = velocity._replace(y=max(velocity.y, -gone.y))
        gone += collision.slide(level, box.moved(*gone), wanted)
        if is_launch and gone.y < collision.EPSILON:
            break
        rise = (velocity.y - physics.GRAVITY) * physics.FALL_DRAG
        velocity, drag = (velocity * drag)._replace(y=rise), physics.AIR_DRAG
    return gone
