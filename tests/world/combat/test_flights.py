"""Wind charges and Riptide, with a client that runs its own physics over a slow link."""

from collections import deque
from random import Random

import pytest

from hungergames.core.geometry import Vec3
from hungergames.practice import physics
from hungergames.world import collision, movement, pausing
from hungergames.world.combat import gusts
from hungergames.world.happenings import Impelled, Pushed
from hungergames.world.items import using
from tests.world.combat.acts import MAIN, deaths, duel, entities, lost, unfed
from tests.world.courses import Client, built_arena, fill, set_backs
from tests.world.kit import GROUND, Arena, stack

POOL = fill("water", (-3, 3), (-4, -1), (-3, 30))
NORTH = Vec3(0.0, 0.0, 1.0)


class Remote:
    """Each way takes up to `lag` ticks, and keeps its order."""

    def __init__(self, holding, seed=0, lag=5, built=None, y=GROUND):
        self.arena, self.random, self.lag = built_arena(built or {}), Random(seed), lag
        self.player = unfed(self.arena.player(y=y, holding=holding))
        self.own = built_arena(built or {}).player(y=y)
        self.motion = physics.Motion(self.own.position)
        self.up, self.down, self.path = deque(), deque(), []
        self.run(3)

    def send(self, action, *arguments):
        self.up.append((self.arena.level.now + self.random.randint(0, self.lag), action, arguments))

    def use(self, pitch):
        self.own.pitch = pitch
        self.send(movement.turn, (0.0, pitch))
        self.send(using.use, MAIN)

    def spin(self, speed):
        """As vanilla's TridentItem does on the client."""
        self.send(using.release)
        self.motion = self.motion._replace(velocity=self.motion.velocity + self.own.gaze * speed)
        if self.motion.on_ground:
            self.own.position += collision.slide(self.own.level, self.own.box, Vec3(0, 1.2, 0))
            self.motion = self.motion._replace(position=self.own.position, on_ground=False)

    def run(self, ticks, **keys):
        for _ in range(ticks):
            now = self.arena.level.now
            while self.down and self.down[0][0] <= now:
                notice, own = self.down.popleft()[1], self.motion.velocity
                velocity = notice.velocity if isinstance(notice, Pushed) else own + notice.change
                self.motion = self.motion._replace(velocity=velocity)
            self.own.sprinting = keys.get("sprint", False)
            self.motion = physics.advance(self.own, self.motion, physics.Keys(**keys))
            self.own.position = self.motion.position
            self.path.append(self.own.position)
            self.send(movement.move, self.own.position, None, self.motion.on_ground)
            self.send(_end_tick)
            while self.up and self.up[0][0] <= now:
                _, action, arguments = self.up.popleft()
                action(self.player, *arguments)
            self.arena.tick()
            for notice in self.player.notices:
                if isinstance(notice, Pushed | Impelled):
                    self.down.append((now + self.random.randint(0, self.lag), notice))
            self.player.notices.clear()
            assert not set_backs(self.player), self.path[-8:]

    @property
    def top(self):
        return max(each.y for each in self.path) - GROUND


def _end_tick(player):
    player.client_ticks += 1


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("keys", [{}, {"heading": NORTH, "sprint": True, "jump": True}])
def test_a_wind_jump_is_never_set_back_and_its_landing_is_soft(seed, keys):
    client = Remote(stack("wind_charge", 9), seed, lag=2 * seed)
    for _ in range(2):
        client.use(pitch=90)
        client.run(55, **keys)
    assert (client.player.held.count, lost(client.player)) == (7, 0)
    assert client.top > (1.3 if keys else 6)


@pytest.mark.parametrize("seed", range(6))
def test_gusts_and_knockback_that_reach_a_client_together_add_up(seed):
    client = Remote(None, seed)
    client.player.push(Vec3(0.0, 0.4, 0.4))
    for _ in range(3):
        client.run(1)
        client.player.impel(Vec3(0.0, 0.5, 0.9))
    client.run(50)
    assert client.path[-1].z > 10


def test_a_gust_is_spent_once():
    arena = Arena()
    client = Client(arena)
    client.player.impel(Vec3(0.0, 1.0, 0.0))
    client.step(y=1.0, on_ground=False)
    assert set_backs(client.player) == 0
    client.step(y=1.0, on_ground=False)
    assert set_backs(client.player) == 1


@pytest.mark.parametrize(("wait", "damage"), [(0, 3), (70, 7)])
def test_wind_spares_a_fall_only_down_to_where_it_blew_and_not_for_long(wait, damage):
    arena = built_arena(fill("stone", 0, 5, 0))
    client = Client(arena, y=GROUND + 6)
    gusts.cushion(unfed(client.player))
    for _ in range(wait):
        client.step()
    client.player.teleport(Vec3(5.5, GROUND + 10, 0.5))
    client.fall()
    assert lost(client.player) == damage


@pytest.mark.parametrize("protection", [None, "grace", "team"])
def test_a_wind_charge_is_an_attack(protection):
    arena, player, victim = duel("wind_charge", 5)
    beside = arena.player(1.5, 5.5)
    arena.allow(pvp=protection != "grace")
    if protection == "team":
        arena.level.teams = dict.fromkeys((player.uuid, victim.uuid, beside.uuid), "red")
    arena.put(0, 65, 6, "stone")
    using.use(player, MAIN)
    arena.tick(6)
    assert entities(arena, "wind_charge") == []
    felt = [lost(victim), beside.velocity.x > 0, beside.fight.attacker]
    assert felt == ([0, False, None] if protection else [1, True, player])


def test_a_wind_charge_waits_out_a_pause_and_then_opens_a_door():
    arena = Arena()
    player = arena.player(holding="wind_charge")
    door = [
        arena.put(0, 64 + n, 6, f"oak_door[half={h}]") for n, h in enumerate(("lower", "upper"))
    ]
    using.use(player, MAIN)
    pausing.pause(arena.level)
    arena.tick(20)
    assert len(entities(arena, "wind_charge")) == 1
    pausing.resume(arena.level)
    arena.tick(6)
    assert [arena.level.state_at(*half).properties["open"] for half in door] == ["true"] * 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("pitch", [-90, -35, 0, 40])
@pytest.mark.parametrize("is_in_pool", [False, True])
def test_riptide_is_never_set_back(seed, pitch, is_in_pool):
    built, y = (POOL, GROUND - 2) if is_in_pool else (None, GROUND)
    client = Remote(stack("trident", riptide=3), seed, 3 * seed, built, y)
    client.arena.level.weather = "clear" if is_in_pool else "rain"
    client.use(pitch)
    client.run(10)
    client.spin(3.0)
    client.run(25)
    assert max(each.distance(client.path[0]) for each in client.path) > 5
    assert client.player.held.damage == 1


@pytest.mark.parametrize(
    ("weather", "roof", "ticks"), [("clear", False, 10), ("rain", True, 10), ("rain", False, 9)]
)
def test_riptide_needs_water_or_open_rain_and_half_a_second(weather, roof, ticks):
    client = Remote(
        stack("trident", riptide=1), lag=0, built=fill("glass", 0, 9, 0) if roof else {}
    )
    client.arena.level.weather = weather
    client.use(0)
    client.run(ticks)
    client.spin(1.5)
    with pytest.raises(AssertionError):
        client.run(1)
    assert (set_backs(client.player), client.player.held.damage) == (1, 0)


@pytest.mark.parametrize("pvp", [True, False])
def test_a_spin_strikes_the_first_one_in_its_way(pvp):
    client = Remote(stack("trident", riptide=2), lag=0)
    arena = client.arena
    arena.level.weather = "rain"
    arena.allow(pvp=pvp)
    first, second = unfed(arena.player(z=4.5)), unfed(arena.player(z=6.5))
    first.vitals.health = 8.0
    client.use(0)
    client.run(10)
    client.spin(2.25)
    client.run(8)
    assert deaths(arena) == [(first.uuid, "player_attack", client.player.uuid)] * pvp
    assert lost(second) == 0
