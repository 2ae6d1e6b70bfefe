"""What a player does with a boat: launches, boards, steers and hits it."""

from dataclasses import replace

from hungergames.core.geometry import FULL_BLOCK, Box, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.world import collision, mobs, reach
from hungergames.world.blocks import breaking, liquids, rights
from hungergames.world.combat import melee, weapons
from hungergames.world.items import equipment
from hungergames.world.player_parts import Using
from hungergames.world.state import Player
from hungergames.world.survival.surroundings import fluid_top
from hungergames.world.vehicles import hull
from hungergames.world.vehicles.boats import Boat, Boats, DriverState, leave

MOST_BOATS = 200  # in one level
BOARDING_COOLDOWN = 60
ANSWER_TICKS = 20  # before a correction that has had no answer is sent again
SAME_PLACE = 1e-4
FROZEN_DRIFT = 0.5  # a pause does not stop a client's own boat


def launch(player: Player, using: Using) -> None:
    level, spot = player.level, _aimed_at(player)
    if spot is None or not level.border.contains(spot, level.now):
        return
    box, boats = hull.box_at(spot), level.system(Boats).values()
    others = (*level.active_players(), *mobs.living(level), *boats)
    if len(boats) >= MOST_BOATS:
        rights.refuse(player, "items.too_many_boats")
    elif collision.is_free(level, box) and not any(box.overlaps(each.box) for each in others):
        equipment.use_up(player, using.hand)
        level.spawn(Boat(level, spot, player.yaw, replace(using.stack, count=1)))
        melee.move_arm(player, using.hand is EquipmentSlot.OFF_HAND)


def board(player: Player, boat: Boat) -> None:
    if not (player.is_active and reach.reaches_entity(player, boat)):
        return
    if player.sneaking or player.vehicle:
        if boat.has_chest:
            rights.refuse(player, "items.shut_chest")
        return
    is_ready = player.level.now - player.fight.left_vehicle_at >= BOARDING_COOLDOWN
    if is_ready and boat.has_room and not (player.pending_teleport or player.motion.is_overdue):
        boat.add_rider(player)


def sneak(player: Player) -> None:
    if not player.frozen:
        leave(player)


def hit(player: Player, boat: Boat) -> None:
    if player.is_active and player.vehicle is not boat and reach.reaches_entity(player, boat):
        melee.tick(player)
        amount = melee.charged_damage(player, weapons.charge(player))
        player.fight.charging_since = player.level.now
        boat.strike(amount, player)


def paddle(player: Player, left: bool, right: bool) -> None:
    if (boat := _driven_by(player)) and boat.paddles != (left, right):
        boat.paddles = left, right
        boat.revision += 1


def steer(player: Player, position: Vec3, yaw: float) -> None:
    """One tick of the boat's physics on its driver's client."""
    if (boat := _driven_by(player)) is None or (driving := boat.driving) is None:
        return
    now = player.level.now
    if driving.corrected_at < player.motion.lag.horizon:
        driving.answers_due = 0
    if driving.answers_due and position.distance(driving.corrected_to) < SAME_PLACE:
        driving.answers_due -= 1
        driving.course = replace(driving.course, rise=0.0)
        boat.move_to(driving.corrected_to)
    elif player.frozen and position.distance(boat.position) <= FROZEN_DRIFT:
        pass
    elif (
        not player.frozen
        and player.motion.lag.admits(now)
        and _accept_move(boat, driving, position)
    ):
        player.motion.leave(player.position)
        boat.yaw, boat.velocity = yaw, position - boat.position
        boat.move_to(position)
        driving.ticks_behind = max(driving.ticks_behind - 1, 0)
    elif not driving.answers_due or now - driving.corrected_at >= ANSWER_TICKS:
        driving.ticks_behind += ANSWER_TICKS * (not driving.course.is_held)  # or it could hover so
        boat.correct()


def _driven_by(player: Player) -> Boat | None:
    boat = player.vehicle
    return (
        boat if isinstance(boat, Boat) and boat.driving and boat.driving.driver is player else None
    )


def _accept_move(boat: Boat, driving: DriverState, end: Vec3) -> bool:
    level, start = boat.level, boat.position
    if not driving.course.is_within_reach(end - start):
        return False
    around = hull.BoatSurroundings(level, start, end, driving.driver.motion.lag.horizon)
    around.has_current |= around.surface is not None and any(liquids.current_on(boat))
    is_slowed = around.surface is None and driving.course.rise - hull.GRAVITY < end.y - start.y <= 0
    if not driving.course.take(around, start, end, is_slowed and _is_on_someone(boat, start, end)):
        return False
    if "lily_pad" in around.names and driving.driver.rules.may_dig("lily_pad"):
        for position, state in list(level.states_in(hull.box_at(end))):
            if state.name == "lily_pad":
                breaking.destroy(level, position, 1.0, driving.driver)
    return True


def _is_on_someone(boat: Boat, start: Vec3, end: Vec3) -> bool:
    """A boat comes to rest on another, and on anyone's head."""
    level, underside = boat.level, hull.swept(start, end).grown(0, hull.SKIN, 0)
    others = [each for each in level.active_players() if each.vehicle is not boat]
    heads = (each.box.grown(0.5, 0.5, 0.5) for each in (*others, *mobs.living(level)))
    return any(map(underside.overlaps, (*level.decks.near(end, but=boat.id), *heads)))


def _aimed_at(player: Player) -> Vec3 | None:
    """The first block or water under the crosshair."""
    level, eyes, ray = player.level, player.eyes, player.gaze * reach.BLOCK_REACH
    wall = collision.cast(level, eyes, eyes + ray)
    points = [wall.point] if wall else []
    ends = eyes, eyes + ray
    for position, state in level.states_in(Box(*map(min, *ends), *map(max, *ends))):
        if state.has_water:
            water = FULL_BLOCK.moved(*position)._replace(max_y=fluid_top(level, position, state))
            if (share := collision.entry(eyes, ray, water)) is not None:
                points.append(eyes + ray * share)
    nearest = min(points, key=eyes.distance, default=None)
    return nearest and nearest._replace(y=round(nearest.y, 6))
