"""A boat: how it floats while empty, carries its riders, and breaks."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import partial

from hungergames.core.geometry import ZERO, Box, Vec3, direction
from hungergames.core.items import ItemStack
from hungergames.world import collision
from hungergames.world.blocks import liquids
from hungergames.world.fair_play.boating import Course
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.happenings import VehicleMoved
from hungergames.world.items import dropped
from hungergames.world.player_parts import POSES
from hungergames.world.projectiles import motion
from hungergames.world.state import Entity, Level, Player
from hungergames.world.vehicles import hull
from hungergames.world.vehicles.hull import GRAVITY, HEIGHT, WIDTH, BoatSurroundings

BUOYANCY, BOBBING_DRAG = GRAVITY / 0.65, 0.75
FLOATING_DEPTH = 0.65 * HEIGHT  # at which it floats still
STANDSTILL = 3e-3
SINKING_TICKS = 60  # under water, until its riders are put out
MOST_SHAKE, SHAKE_PER_DAMAGE, SHAKE_TICKS = 40.0, 10.0, 10
SEAT_HEIGHT, RAFT_SEAT_HEIGHT = HEIGHT / 3, HEIGHT * 8 / 9
HIP_HEIGHT = 0.6
SEATS_FOR_TWO = (0.2, -0.6)  # ahead of the middle
SEAT_BY_A_CHEST = 0.15
DESTROYERS = {"lava", "fire", "soul_fire"}


class Boats(dict[int, "Boat"]):
    """Those of a level, by entity id."""


@dataclass
class DriverState:
    """What is known of the client that drives a boat."""

    driver: Player
    course: Course = field(default_factory=Course)
    ticks_behind: int = 0  # spent in mid-air without a move from the client
    # A client answers each correction with the place that it was given.
    corrected_to: Vec3 = ZERO
    corrected_at: int = 0
    answers_due: int = 0


class Boat(Entity):
    width, height = WIDTH, HEIGHT

    def __init__(self, level: Level, position: Vec3, yaw: float, stack: ItemStack) -> None:
        super().__init__(level, position)
        self.kind, self.stack, self.yaw = stack.item, stack, yaw
        self.has_chest = "_chest_" in self.kind
        self.driving: DriverState | None = None
        self.paddles = False, False
        self.shake, self.shake_side, self.struck_at = 0.0, 1, -SHAKE_TICKS
        self.ticks_under_water = 0
        self._boarded: list[Player] = []
        self._rest: motion.Rest | None = None
        self._deck = self._new_deck = self.box  # where it has been lately
        self._around = self._look_around()
        level.decks.put(self.id, self._deck)
        level.system(Boats)[self.id] = self

    @property
    def riders(self) -> list[Player]:
        """The driver first."""
        players = self.level.players
        return [each for each in self._boarded if each.vehicle is self and each.id in players]

    @property
    def has_room(self) -> bool:
        return len(self.riders) < (1 if self.has_chest else 2) and not self._around.is_submerged

    def add_rider(self, player: Player) -> None:
        self._boarded, player.vehicle = [*self.riders, player], self
        player.motion.teleported()
        self._change_driver()
        self._seat_riders(ZERO)

    def move_to(self, position: Vec3) -> None:
        step, self.position = position - self.position, position
        self._seat_riders(step)
        if step != ZERO:
            self._rest = None
            self._new_deck = self._new_deck.joined(self.box)
            self._deck = self._deck.joined(self.box)
            self.level.decks.put(self.id, self._deck)

    def correct(self) -> None:
        """Tells the driver's client where it is, and that it stands still."""
        if driving := self.driving:
            is_again = driving.corrected_to == self.position
            driving.answers_due = driving.answers_due * is_again + 1
            driving.corrected_to, driving.corrected_at = self.position, self.level.now
            driving.course = Course(
                is_held=driving.course.is_held, was_afloat=driving.course.was_afloat
            )
            driving.driver.notices.append(VehicleMoved(self, self.position, self.yaw))

    def strike(self, amount: float, by: Player | None) -> bool:
        """Returns whether the hit counts: sinking a boat is an attack on those in it."""
        riders = self.riders
        if not all(each is by or each.may_be_hurt_by(by, directly=False) for each in riders):
            return False
        self.shake += amount * SHAKE_PER_DAMAGE
        self.shake_side, self.struck_at = -self.shake_side, self.level.now
        self.revision += 1
        if by and by.is_creative:
            self._remove()
        elif self.shake > MOST_SHAKE:
            for rider in riders:
                rider.blame(by)
            self._remove()
            dropped.spill(self.level, self.position.above(0.2), [self.stack])
        return True

    def tick(self) -> None:
        level = self.level
        if self.shake or level.now - self.struck_at <= SHAKE_TICKS:
            self.shake = max(self.shake - 1, 0.0)
            self.revision += 1
        if (level.now + self.id) % LAG_TICKS == 0 and self._deck != self.box:
            self._deck, self._new_deck = self._new_deck, self.box
            _set_deck(level, self.id, self._deck)
        if self._rest and not (self._rest.is_disturbed() or self._boarded):
            return
        self._around = self._look_around()
        self.ticks_under_water = self.ticks_under_water + 1 if self._around.is_submerged else 0
        for rider in self.riders:
            if rider.is_away or rider.is_spectator or self.ticks_under_water >= SINKING_TICKS:
                leave(rider)
        self._boarded = self.riders
        self._change_driver()
        if self.position.y < motion.VOID_Y or self._is_in_flames():
            self._remove()
        elif self.driving:
            self._await_driver(self.driving)
        else:
            self._drift()

    def _look_around(self) -> BoatSurroundings:
        return BoatSurroundings(self.level, self.position, self.position, self.level.now + 1)

    def _is_in_flames(self) -> bool:
        if self._around.names.isdisjoint(DESTROYERS):
            return False
        placers, riders = self.level.placers, self.riders
        return any(
            state.name in DESTROYERS
            and all(each.may_be_hurt_by(placers.get(position), directly=False) for each in riders)
            for position, state in self.level.states_in(self.box)
        )

    def _change_driver(self) -> None:
        driver = next(iter(self.riders), None)
        if driver is (self.driving.driver if self.driving else None):
            return
        self.driving, self.paddles = DriverState(driver) if driver else None, (False, False)
        self.revision += 1
        self.correct()
        self._seat_riders(ZERO)

    def _await_driver(self, driving: DriverState) -> None:
        """Gravity is the client's job. If it leaves that undone, the boat is brought down."""
        has_support = self._around.surface or self._around.floors or self._may_lie_on_a_boat
        is_held = driving.course.is_held and has_support
        driving.ticks_behind = 0 if is_held or driving.driver.frozen else driving.ticks_behind + 1
        if driving.ticks_behind > LAG_TICKS + driving.driver.motion.lag.missed_ticks:
            self.on_ground, self.velocity = False, ZERO
            while not (self.on_ground or self._around.surface or self.position.y < motion.VOID_Y):
                self._drift()
                self._around = self._look_around()
            driving.ticks_behind, driving.course.is_held = 0, True
            self.correct()

    @property
    def _may_lie_on_a_boat(self) -> bool:
        underside = self.box.grown(0, hull.SKIN, 0)
        return any(map(underside.overlaps, self.level.decks.near(self.position, but=self.id)))

    def _drift(self) -> None:
        level, start, surface = self.level, self.position, self._around.surface
        current = ZERO if surface is None else liquids.current_on(self)
        x, y, z = self.velocity + current.horizontal
        drag, y = self._around.drag, y - GRAVITY
        if surface is not None and not self._around.is_submerged:
            y = (max(y, -GRAVITY) + (surface - start.y) / HEIGHT * BUOYANCY) * BOBBING_DRAG
        elif surface is not None:
            y *= BOBBING_DRAG
        self.velocity = motion.tumble(self, Vec3(x * drag, y, z * drag))
        end, self.position = self.position, start
        if surface is None and end.y < start.y:
            end = self._surfaced(start, end)
        if not level.border.contains(end, level.now) and level.border.contains(start, level.now):
            end, self.velocity = start._replace(y=end.y), ZERO
        self.move_to(end)
        is_level = self.on_ground or (
            surface and abs(surface - FLOATING_DEPTH - end.y) < STANDSTILL
        )
        if is_level and self.velocity.length < STANDSTILL:
            self.velocity, self._rest = ZERO, motion.Rest(self)

    def _surfaced(self, start: Vec3, end: Vec3) -> Vec3:
        """A boat that falls into water does not dive."""
        for y in range(math.floor(start.y), math.floor(end.y) - 1, -1):
            place = end._replace(y=max(float(y), end.y))
            if surface := BoatSurroundings(self.level, place, place, self.level.now + 1).surface:
                self.velocity, self.on_ground = self.velocity.horizontal, False
                return end._replace(y=max(min(surface - FLOATING_DEPTH, start.y), end.y))
        return end

    def _seat_riders(self, step: Vec3) -> None:
        riders = self.riders
        seats = SEATS_FOR_TWO if len(riders) > 1 else (SEAT_BY_A_CHEST * self.has_chest,)
        height = (RAFT_SEAT_HEIGHT if self.kind.endswith("raft") else SEAT_HEIGHT) - HIP_HEIGHT
        for rider, ahead in zip(riders, seats, strict=False):
            rider.position = self.position + (direction(self.yaw) * ahead).above(height)
            rider.velocity, rider.on_ground, rider.motion.stride = ZERO, False, step
            rider.vitals.fall_distance = 0.0

    def _remove(self) -> None:
        level, riders = self.level, self.riders
        level.despawn(self)
        for rider in riders:
            leave(rider)
        level.system(Boats).pop(self.id, None)
        level.after(LAG_TICKS, partial(_set_deck, level, self.id, None))


def leave(player: Player) -> None:
    """Puts them out onto the bank that they face, or else onto the boat."""
    boat = player.vehicle
    if boat is None:
        return
    level, top, way = boat.level, boat.position.above(HEIGHT), direction(player.yaw)
    clearance = (WIDTH * math.sqrt(2) + player.width) / 2 / max(abs(way.x), abs(way.z))
    over = (top + way * clearance)._replace(y=math.floor(top.y) + 1 - hull.SKIN)
    floor = collision.cast(level, over, over.above(-2.0))
    spots = [top, boat.position]
    if floor and not collision.cast(level, top._replace(y=over.y), over):
        bank = floor.point._replace(y=round(floor.point.y, 6))
        if not level.state_at(*bank.block).has_water and level.border.contains(bank, level.now):
            spots.insert(0, bank)
    roomy = (
        spot
        for height, _ in POSES.values()
        for spot in spots
        if collision.is_free(level, Box.standing_at(spot, player.width, height))
    )
    player.fight.left_vehicle_at = level.now
    player.teleport(next(roomy, boat.position))


def _set_deck(level: Level, id: int, space: Box | None) -> None:
    level.decks.put(id, space)
    for player in level.players.values():
        if player.motion.nearby and player.motion.nearby.vague:  # they may have stood on it
            player.motion.nearby = None
