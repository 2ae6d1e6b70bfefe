"""Takes a player's moves, or sets them back. The rules are in `fair_play`."""

import math

from hungergames.core.geometry import ZERO, Vec3
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.world.blocks import contact
from hungergames.world.fair_play import (
    flags,
    guesses,
    hanging,
    knockback,
    nearby,
    physics,
    slowdowns,
    walls,
)
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.fair_play.motion import NO_GHOSTS, Move
from hungergames.world.fair_play.survey import Nearby
from hungergames.world.player_parts import POSES
from hungergames.world.state import Player
from hungergames.world.survival import falling, hazards, hunger, surroundings

MAX_STEP = 10.0  # vanilla's "moved too quickly"
RESTING = 0.02
SLACK_WHEN_SLOWED = 0.05  # or each set-back would pay for a few steps at full speed
DRIFT = 0.15  # a teleport leaves even a frozen client airborne for a tick, in which it can steer


def hear(player: Player) -> None:
    """Called before any packet of the client's is acted on."""
    player.motion.lag.hear()
    if player.motion.hangs_at:
        hanging.restore(player)


def confirm_teleport(player: Player, teleport_id: int) -> None:
    if player.pending_teleport and player.pending_teleport.id == teleport_id:
        player.pending_teleport = None


def move(
    player: Player, position: Vec3 | None, rotation: tuple[float, float] | None, on_ground: bool
) -> None:
    """One tick of the client's own physics."""
    hear(player)
    motion = player.motion
    motion.lag.moves += 1
    if rotation:
        turn(player, rotation)
        if motion.held_hits:
            motion.retry_hits()
    if player.pending_teleport or player.vehicle:
        return
    last = motion.waiting[-1].position if motion.waiting else player.position
    if position is None or position == last:
        _stay(player, on_ground)
    elif math.dist(position, last) > (DRIFT if player.frozen else MAX_STEP):
        _refuse(player, "speed", f"moved {math.dist(position, last):.0f} blocks at once")
    elif player.is_spectator and not motion.lag.admits(player.level.now):
        _set_back(player)  # or they could ask for terrain without end
    elif player.may_fly:
        player.position, player.on_ground = position, on_ground and not player.flying
    elif player.frozen:
        pass
    elif not motion.lag.admits(player.level.now):
        _refuse(player, "timer", "sent more moves than there have been ticks")
    elif motion.waiting or not _judge(player, position, on_ground):
        motion.waiting.append(Move(player.level.now, position, on_ground))


def turn(player: Player, rotation: tuple[float, float]) -> None:
    if not (player.pending_teleport and player.pending_teleport.rotation):
        yaw, pitch = rotation
        player.yaw = (yaw + 180) % 360 - 180
        player.pitch = pitch if -90 <= pitch <= 90 else math.copysign(90.0, pitch)


def tick(player: Player) -> None:
    motion, now = player.motion, player.level.now
    lag = motion.lag
    lag.tick(now)
    lag.keep_time(now, not lag.moves and motion.has_footing and motion.stride.length < RESTING)
    if player.vitals.effects or motion.effects or motion.slowness[0]:
        physics.remember_effects(player)
    if player.frozen:
        lag.hold(now)
    if motion.waiting:
        _retry_waiting(player)
    is_still = motion.trail and motion.trail[-1] == player.position
    if is_still and motion.nearby and motion.nearby.start != player.position:
        motion.nearby = None  # a ledge that was passed on the way here no longer counts
    if player.can_die:
        hanging.tick(player)
    if player.using and not motion.moved_using:
        motion.used_between_moves = player.using.stack.item
    if motion.owed:
        knockback.tick(player)
    motion.trail.append(player.position)
    update_pose(player)
    motion.show(player.position, player.vehicle.velocity if player.vehicle else motion.stride, now)
    if motion.held_hits:
        motion.retry_hits()


def update_pose(player: Player) -> None:
    """Like vanilla, takes the wanted pose or else the tallest one that fits."""
    wanted = "crouching" if player.sneaking and not player.flying else "standing"
    if player.is_spectator or player.vehicle or player.fight.spin:
        wanted = "spin_attack" if player.fight.spin else wanted
    elif (near := nearby.around(player)).is_wet or near.top > player.position.y:
        inputs = near, wanted, player.sprinting, player.pose
        if inputs == player.motion.posed_for:
            return
        player.motion.posed_for = inputs
        wanted = _possible_pose(player, near, wanted)
    if wanted != player.pose:
        player.set_pose(wanted)


def _possible_pose(player: Player, near: Nearby, wanted: str) -> str:
    swims = near.is_wet and player.sprinting and surroundings.in_water(player)
    if swims and (player.pose == "swimming" or surroundings.eyes_in_water(player)):
        wanted = "swimming"
    fitting = (pose for pose in (wanted, "crouching", "swimming") if _fits(player, near, pose))
    return next(fitting, wanted)


def _fits(player: Player, near: Nearby, pose: str) -> bool:
    (x, y, z), half, skin = player.position, walls.HALF, walls.SKIN
    body = x - half, y + skin, z - half, x + half, y + POSES[pose][0] - skin, z + half
    if walls.overlapping(near.walls, body):
        return False
    return not any(walls.overlapping(shapes[-1], body) for shapes in near.changed)


def _stay(player: Player, claims_ground: bool) -> None:
    if not player.is_active or player.motion.waiting:
        return
    motion, here = player.motion, player.position
    motion.stride = ZERO
    near = nearby.as_seen(player, here, here) if motion.is_overdue else nearby.around(player)
    if not near.has_floor(claims_ground):
        player.on_ground &= claims_ground
        return
    player.on_ground = motion.has_footing = True
    motion.claims_ground |= claims_ground
    motion.ticks_behind = 0
    player.velocity = ZERO
    falling.follow(player, 0.0)


def _judge(player: Player, position: Vec3, claims_ground: bool) -> bool:
    """Takes the move or sets the player back. Returns False if it is too early to tell."""
    motion, rise = player.motion, position.y - player.position.y
    near = nearby.as_seen(player, player.position, position)
    if walls.block_the_way(player, near):
        if guesses.expects_opening(player):
            return False
        _refuse(player, "walls", f"moved through a block at {_place(position)}")
        return True
    has_floor = near.has_floor(claims_ground) or (claims_ground and physics.skims(player, rise))
    has_footing = has_floor or (
        bool(motion.ghosts) and guesses.hold_up(player, near, claims_ground)
    )
    slow = slowdowns.of(player, near)
    if slow.is_in_web and guesses.expects_opening(player):
        slow = slow._replace(is_in_web=False)
    if not physics.allows_stride(player, near, claims_ground, slow) or (
        slow.is_in_web and not physics.allows_web_rise(player, rise, has_footing)
    ):
        _refuse_speed(player, position, slow.cause)
        return True
    if not physics.allows_rise(player, near, rise, has_footing):
        most = f"where gravity gives at most {motion.rise:.2f}"
        _refuse(player, "fly", f"rose {rise:.2f} {most}, at {_place(position)}")
        return True
    if motion.owed:
        knockback.note_move(player, near, position - player.position)
    physics.carry_on(player, near, rise, has_footing, claims_ground)
    motion.nearby = near
    if has_floor:
        _regain_trust(player)
    elif motion.ticks_behind:
        motion.ticks_behind = 0 if near.lift else motion.ticks_behind - 1
    _accept(player, position, has_footing, has_floor)
    return True


def _accept(player: Player, position: Vec3, on_ground: bool, has_floor: bool) -> None:
    step = position - player.position
    jumped = player.on_ground and not on_ground and step.y > 0
    player.motion.leave(player.position)
    player.position, player.on_ground = position, on_ground
    player.velocity, player.motion.stride = ZERO.above(step.y) if step.y else ZERO, step
    if player.is_vulnerable:
        hunger.spend_on_moving(player, step, jumped)
    if step.y or player.vitals.fall_distance:
        falling.follow(player, step.y, may_land=has_floor)
    if player.motion.lag.is_catching_up and player.is_vulnerable:
        hazards.catch_up(player)
    contact.press(player)


def _regain_trust(player: Player) -> None:
    motion = player.motion
    motion.ticks_behind, motion.was_set_back, motion.ghosts_used = 0, False, NO_GHOSTS


def _retry_waiting(player: Player) -> None:
    waiting = player.motion.waiting
    while waiting and player.is_active:
        first = waiting.popleft()
        if not _judge(player, first.position, first.on_ground):
            waiting.appendleft(first)
            if player.level.now - first.arrived > LAG_TICKS:
                _set_back(player)
            return


def _refuse_speed(player: Player, position: Vec3, cause: str) -> None:
    speed = f"moved at {player.position.distance(position) * TICKS_PER_SECOND:.1f} blocks a second"
    _refuse(player, "slowdown" if cause else "speed", f"{speed} {cause}".strip())
    if cause and not slowdowns.end(player):
        player.motion.slack = SLACK_WHEN_SLOWED


def _refuse(player: Player, check: str, evidence: str) -> None:
    if player.is_active:
        flags.note(player, check, evidence)
    owed = player.motion.owed[-1:]
    _set_back(player)
    if owed and player.is_active:  # or a set-back would be a way to shed knockback
        player.push(owed[0].velocity)


def _place(position: Vec3) -> str:
    return " ".join(map(str, position.block))


def _set_back(player: Player) -> None:
    """To the last good place, where gravity resumes. Twice in one flight, and it is cut short."""
    motion = player.motion
    motion.nearby = None  # the way here no longer counts, only the spot
    if player.is_spectator or motion.paused_velocity is not None or hanging.is_held(player):
        player.teleport(player.position)
    elif motion.was_set_back or player.frozen:
        hanging.bring_down(player)
    else:
        ticks_behind = motion.ticks_behind
        player.teleport(player.position)
        motion.has_footing, motion.was_set_back, motion.ticks_behind = False, True, ticks_behind
