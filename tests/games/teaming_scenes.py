"""Scripted pairs. A scene yields, once a second, where Al and Bo are and who strikes whom."""

from random import Random
from typing import NamedTuple

from hungergames.api import events
from hungergames.core.geometry import ZERO, Vec3, direction
from hungergames.core.sighting import near_pairs
from tests.games.kit import Table

OTHERS = ("Cy", "Di", "Ed", "Flo")
WALK, SPRINT = 4.3, 5.6


class Second(NamedTuple):
    al: Vec3
    bo: Vec3
    blows: tuple = ()  # attacker, victim, amount
    is_clear: bool = True


def play(scene, seed, seconds=180, **rules):
    """Returns the table, and the seconds at which Al was first warned and first made to glow."""
    table = Table("Al", "Bo", *OTHERS, **{"duration": 3600} | rules).release()
    table.wait(20)
    warned = exposed = None
    for second, now in zip(range(1, seconds + 1), scene(Random(seed)), strict=False):
        for attacker, victim, amount in now.blows:
            table.report(events.Damaged(table.player(victim), table.player(attacker), amount))
        positions = {table.player("Al"): now.al, table.player("Bo"): now.bo}
        pairs = near_pairs(positions, lambda *_, now=now: now.is_clear)
        table.report(events.Sighted(positions, pairs))
        table.round.tick += 20
        warned = warned or (table.calls("tell") and second) or None
        exposed = exposed or (table.calls("add_effect") and second) or None
    return table, warned, exposed


def around(random, spread):
    return Vec3(random.gauss(0, spread), 0, random.gauss(0, spread))


def route(random, pace, stops):
    """Where a traveller is and which way they face, with or without stops to loot."""
    place, yaw = ZERO, random.uniform(0, 360)
    while True:
        for _ in range(random.randint(4, 12)):
            yaw += random.gauss(0, 15)
            place += direction(yaw) * pace
            yield place, yaw, True
        for _ in range(random.randint(3, 8) * stops):
            yield place, yaw, False


def side_by_side(random):
    for place, yaw, _ in route(random, WALK, stops=True):
        yield Second(place, place + direction(yaw + 90) * 4 + around(random, 0.4))


def follow_the_leader(random):
    gap = random.uniform(4, 7)
    for place, yaw, _ in route(random, SPRINT, stops=True):
        yield Second(place, place - direction(yaw) * gap + around(random, 0.4))


def camping(random):
    while True:
        yield Second(around(random, 0.6), Vec3(2, 0, 0) + around(random, 0.6))


def token_punches(random):
    for second in side_by_side(random):
        yield second._replace(blows=(("Al", "Bo", 1),) * (random.random() < 0.1))


def ganging_up(random):
    for count, second in enumerate(follow_the_leader(random)):
        victim = OTHERS[count // 45]
        yield second._replace(blows=(("Al", victim, 5), ("Bo", victim, 5)) * (count % 45 < 4))


def chase(random):
    gap = random.uniform(3, 8)
    for place, yaw, _ in route(random, SPRINT, stops=False):
        gap = min(max(gap + random.gauss(0, 0.5), 2), 9)
        lands = gap < 3 and random.random() < 0.3
        behind = place - direction(yaw) * gap + around(random, 0.7)
        yield Second(place, behind, (("Bo", "Al", 4),) * lands)


def stand_off(random):
    yaw = 0
    while True:
        yaw += random.gauss(0, 30)
        half = direction(yaw) * (random.uniform(4, 8) / 2)
        yield Second(half + around(random, 0.5), ZERO - half + around(random, 0.5))


def behind_a_door(random):
    for second in camping(random):
        yield second._replace(is_clear=False)


def on_a_tower(random):
    while True:
        yield Second(Vec3(0, 5, 0), around(random, 2))


def long_duel(random):
    for second in camping(random):
        blows = [(*pair, 4) for pair in (("Al", "Bo"), ("Bo", "Al")) if random.random() < 0.25]
        yield second._replace(blows=tuple(blows))


def piling_on(random):
    for count, second in enumerate(stand_off(random)):
        yield second._replace(blows=(("Al", "Cy", 5), ("Bo", "Cy", 5)) * (count < 8))


TEAMERS = (side_by_side, follow_the_leader, camping, token_punches, ganging_up)
HONEST = (chase, stand_off, behind_a_door, on_a_tower, long_duel, piling_on)
