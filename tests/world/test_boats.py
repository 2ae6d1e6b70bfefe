"""Boats, driven by a client that follows the rules of vanilla's AbstractBoat."""

import math
from collections import deque
from random import Random

import pytest

from hungergames.core.geometry import ZERO, Box, Vec3, direction
from hungergames.core.items import EquipmentSlot
from hungergames.world import clicking_entities, collision, movement, pausing
from hungergames.world.combat import death, explosions
from hungergames.world.fair_play.lag import LAG_TICKS
from hungergames.world.happenings import VehicleMoved
from hungergames.world.items import using
from hungergames.world.state import Leavers
from hungergames.world.vehicles import riding
from hungergames.world.vehicles.boats import Boat
from tests.world.combat.acts import shoot
from tests.world.courses import Client, built_arena, fill, set_backs
from tests.world.kit import GROUND, stack

LAKE = fill("water", (-5, 5), (-3, -1), (2, 45))
SURFACE = GROUND - 1 / 9
AFLOAT = Vec3(0.5, SURFACE - 0.3656, 4.5)
ASHORE = Vec3(0.5, GROUND, 0.5)


def moored(built=LAKE, at=AFLOAT, item="oak_boat"):
    arena = built_arena(built)
    arena.level.spawn(boat := Boat(arena.level, at, 0.0, stack(item)))
    return arena, boat


def aboard(arena, boat):
    player = arena.player(boat.position.x + 1.5, boat.position.z, y=math.ceil(boat.position.y))
    clicking_entities.right_click(player, boat.id)
    return player


def corrections(player):
    found = [each.position for each in player.notices if isinstance(each, VehicleMoved)]
    player.notices.clear()
    return found


class Driver:
    def __init__(self, built, at, seed=0, lag=0):
        self.arena, self.boat = moored(built, at)
        self.player, self.level = aboard(self.arena, self.boat), self.arena.level
        (self.position,) = corrections(self.player)
        self.velocity, self.yaw, self.was_in_air = ZERO, 0.0, False
        self.random, self.lag, self.sent, self.path = Random(seed), lag, deque(), []
        riding.steer(self.player, self.position, 0.0)

    def run(self, ticks, thrust=0.04, turn=0.0, lift=0.0):
        """Returns whether it was left alone."""
        for _ in range(ticks):
            self.yaw += turn
            self._simulate(direction(self.yaw) * thrust + Vec3(0.0, lift, 0.0))
            self.path.append(self.position)
            self.sent.append((self.level.now + self.random.randint(0, self.lag), self.position))
            while self.sent and self.sent[0][0] <= self.level.now:
                movement.move(self.player, None, (self.yaw, 0.0), False)
                riding.steer(self.player, self.sent.popleft()[1], self.yaw)
            self.arena.tick()
            if corrections(self.player) or set_backs(self.player):
                return False
        return True

    def _simulate(self, thrust):
        box = Box.standing_at(self.position, 1.375, 0.5625)
        keel = box._replace(min_y=box.min_y - 0.001, max_y=box.min_y)
        is_wet = any(s.has_water for _, s in self.level.states_in(box)) and box.min_y < SURFACE
        under = [s.block.friction for _, s in self.level.states_in(keel) if s.boxes]
        under = [] if collision.is_free(self.level, keel) else under
        x, y, z = self.velocity
        if is_wet and self.was_in_air:
            self.position, y = self.position._replace(y=SURFACE - 0.5625 + 0.101), 0.0
        else:
            drag = sum(under) / len(under) if under and not is_wet else 0.9
            x, y, z = x * drag, y - 0.04, z * drag
            if is_wet:
                y = (y + (SURFACE - box.min_y) / 0.5625 * 0.04 / 0.65) * 0.75
        self.was_in_air = not (is_wet or under)
        wanted = Vec3(x, y, z) + thrust
        moved = collision.slide(self.level, Box.standing_at(self.position, 1.375, 0.5625), wanted)
        self.position += moved
        self.velocity = Vec3(*(a if a == b else 0.0 for a, b in zip(wanted, moved, strict=True)))


ICE = fill("blue_ice", (-2, 2), -1, (-62, 10))
CLIFF = LAKE | fill("stone", (-2, 2), 24, (-2, 3))
COURSES = {
    "a lake, and into its bank": (LAKE, AFLOAT, 130, 40),
    "from the shore": (LAKE, ASHORE, 80, 15),
    "off a cliff into water": (CLIFF, ASHORE.above(25), 100, 20),
    "off a cliff onto rock": (fill("stone", (-2, 2), 24, (-2, 3)), ASHORE.above(25), 100, 12),
    "blue ice, and off it": (ICE, Vec3(0.5, GROUND, -60.0), 90, 70),
}


@pytest.mark.parametrize("lag", [0, 8])
@pytest.mark.parametrize("course", COURSES)
def test_an_honest_driver_is_never_corrected(course, lag):
    built, at, ticks, distance = COURSES[course]
    driver = Driver(built, at, lag=lag)
    assert driver.run(ticks) and driver.run(30, turn=7)
    assert max(each.z for each in driver.path) - at.z > distance
    assert driver.boat.position in driver.path[-10:]
    assert driver.player.position.distance(driver.boat.position) == pytest.approx(0.4125)
    assert driver.player.vitals.health == 20


@pytest.mark.parametrize(
    ("at", "cheat"),
    [
        (AFLOAT, {"thrust": 0.045}),
        (ASHORE._replace(z=-20), {"thrust": 0.045}),
        (AFLOAT, {"lift": 0.05}),
        (ASHORE._replace(z=-20), {"lift": 0.05}),
        (ASHORE.above(20), {"lift": 0.005}),
    ],
)
def test_a_boat_is_no_way_to_speed_or_fly(at, cheat):
    driver = Driver(LAKE, at)
    assert not driver.run(60, **cheat)
    assert driver.boat.position.y < at.y + 0.5


def test_it_does_not_go_through_walls_or_move_twice_a_tick():
    driver = Driver(LAKE | fill("glass_pane", (-2, 2), (-1, 0), 9), AFLOAT)
    for _ in range(40):
        riding.steer(driver.player, driver.boat.position + Vec3(0.0, 0.0, 0.15), 0.0)
        driver.arena.tick()
    assert 8.5 < driver.boat.position.z < 8.8
    driver = Driver(LAKE, AFLOAT)
    for _ in range(200):
        riding.steer(driver.player, driver.boat.position + Vec3(0.0, 0.0, 0.15), 0.0)
    assert driver.boat.position.z - AFLOAT.z <= 0.15 * (LAG_TICKS + 2)


@pytest.mark.parametrize("repeats", [False, True])
def test_a_driver_who_leaves_a_boat_in_mid_air_is_brought_down(repeats):
    driver = Driver({}, ASHORE.above(20))
    for _ in range(LAG_TICKS + 5):
        if repeats:
            riding.steer(driver.player, driver.boat.position, 0.0)
        driver.arena.tick()
    assert driver.boat.position.y == pytest.approx(GROUND)


def test_moves_that_were_on_their_way_bring_one_correction():
    driver = Driver(LAKE, AFLOAT)
    for ahead in (3.0, 3.3, 3.6, 0.0, 0.04):
        riding.steer(driver.player, AFLOAT + Vec3(0.0, 0.0, ahead), 0.0)
    assert (corrections(driver.player), driver.boat.position.z) == ([AFLOAT], AFLOAT.z + 0.04)


def test_a_pause_holds_the_boat_and_keeps_its_rider():
    driver = Driver(LAKE, AFLOAT)
    driver.run(20)
    place = driver.boat.position
    pausing.pause(driver.level)
    assert not driver.run(20)
    riding.sneak(driver.player)
    pausing.resume(driver.level)
    assert (driver.boat.position, driver.boat.riders) == (place, [driver.player])


@pytest.mark.parametrize(("pitch", "yaw", "height"), [(30, 0, AFLOAT.y), (40, 180, GROUND)])
def test_a_boat_is_put_on_water_or_land_and_settles(pitch, yaw, height):
    arena = built_arena(LAKE)
    player = arena.player(holding="oak_boat", pitch=pitch, yaw=yaw)
    using.use(player, EquipmentSlot.MAIN_HAND)
    arena.tick(60)
    (boat,) = arena.level.entities.values()
    assert (player.held, boat.position.y) == (None, pytest.approx(height, abs=0.01))


@pytest.mark.parametrize("pitch", [90, 0])
def test_it_is_not_put_on_a_player_or_in_the_air(pitch):
    arena = built_arena({})
    player = arena.player(holding="oak_boat", pitch=pitch)
    using.use(player, EquipmentSlot.MAIN_HAND)
    assert (player.held, arena.level.entities) == (stack("oak_boat"), {})


@pytest.mark.parametrize(("item", "seats"), [("bamboo_raft", 2), ("oak_chest_boat", 1)])
def test_only_the_first_aboard_steers(item, seats):
    arena, boat = moored(item=item)
    players = [aboard(arena, boat) for _ in range(3)]
    riding.steer(players[1], AFLOAT + Vec3(0.0, 0.0, 0.04), 0.0)
    assert (boat.riders, boat.position) == (players[:seats], AFLOAT)


@pytest.mark.parametrize("how", ["sneaks", "dies", "drops out", "is moved"])
def test_the_passenger_takes_over_from_a_driver_who(how):
    arena, boat = moored()
    first, second = aboard(arena, boat), aboard(arena, boat)
    arena.level.leavers = Leavers.STAY
    {
        "sneaks": lambda: riding.sneak(first),
        "dies": lambda: death.die(first, "generic"),
        "drops out": lambda: arena.world.leave(first),
        "is moved": lambda: first.relocate(first.location),
    }[how]()
    arena.tick()
    assert (first.vehicle, boat.riders, corrections(second)) == (None, [second], [AFLOAT])


@pytest.mark.parametrize(("yaw", "spot"), [(180, (GROUND, 1.5)), (0, (AFLOAT.y + 0.5625, 2.8))])
def test_one_leaves_onto_the_bank_or_the_boat_and_may_stand_there(yaw, spot):
    arena, boat = moored(at=AFLOAT._replace(z=2.8))
    client = Client(arena, 0.5, 1.0)
    player = client.player
    clicking_entities.right_click(player, boat.id)
    player.yaw = yaw
    riding.sneak(player)
    assert player.position[1:] == pytest.approx(spot, abs=0.03)
    clicking_entities.right_click(player, boat.id)
    for step in range(100):
        client.step(x=0.01 * (-1) ** step)
    assert (player.vehicle, set_backs(player)) == (None, 1)


def test_a_boat_on_land_is_walked_over_until_it_is_long_gone():
    arena, boat = moored({}, Vec3(0.5, GROUND, 1.6))
    client = Client(arena)
    client.step(y=0.5625, z=0.2)
    for _ in range(80):
        client.step()
    assert set_backs(client.player) == 0
    boat.strike(5, None)
    for _ in range(2 * LAG_TICKS + 5):
        client.step()
    assert client.player.position.y == GROUND


@pytest.mark.parametrize(("weapon", "blows"), [("iron_sword", 1), (None, 13)])
def test_blows_break_it_into_its_item(weapon, blows):
    arena, boat = moored({}, Vec3(0.5, GROUND, 2.5))
    player = arena.player(holding=weapon)
    for _ in range(blows):
        if arena.on_ground():
            break
        clicking_entities.left_click(player, boat.id)
        arena.tick(5)
    assert (arena.on_ground(), boat.id in arena.level.entities) == ([stack("oak_boat")], False)


@pytest.mark.parametrize("traps", [True, False])
def test_sinking_a_boat_is_an_attack_on_its_rider(traps):
    arena, boat = moored()
    rider, attacker = aboard(arena, boat), arena.player(z=1.5, holding="iron_axe")
    arena.allow(traps=traps, pvp=traps)
    clicking_entities.left_click(attacker, boat.id)
    explosions.explode(arena.level, AFLOAT.above(3), None if traps else attacker, power=2.0)
    assert (rider.vehicle, rider.fight.attacker) == ((None, attacker) if traps else (boat, None))


def test_a_sunken_boat_puts_its_rider_out():
    arena, boat = moored()
    player = aboard(arena, boat)
    for cell, state in fill("water", (-1, 2), 0, (3, 6)).items():
        arena.put(*cell, state)
    arena.tick(61)
    assert player.vehicle is None


def test_a_current_carries_an_empty_boat_and_speeds_a_driven_one():
    stream = {(0, GROUND, z): f"water[level={z}]" for z in range(8)}
    arena, boat = moored(stream, ASHORE.above(0.5))
    arena.tick(30)
    assert boat.position.z > 2
    driver = Driver(stream, ASHORE.above(0.5))
    speed = 0.15
    for _ in range(12):
        speed = (speed + 0.014) * 0.9 + 0.04
        riding.steer(driver.player, driver.boat.position + Vec3(0.0, -0.02, speed), 0.0)
    assert corrections(driver.player) == []


@pytest.mark.parametrize(("weapon", "left"), [("bow", ["item"]), ("trident", ["item", "trident"])])
def test_a_shot_breaks_a_boat(weapon, left):
    arena, _ = moored({}, ASHORE._replace(z=5.5))
    shoot(arena, arena.player(holding=weapon, offhand="arrow", pitch=14))
    arena.tick(5)
    assert sorted(each.kind for each in arena.level.entities.values()) == left
