"""The zombies on the field, as arrays with a row for each, and how they walk."""

import math
from collections.abc import Iterator

import numpy as np

from hungergames.api import TICKS_PER_SECOND, to_ticks
from hungergames.games.siege.ground import Ground, Mask, Points, cells_under
from hungergames.games.siege.settings import ZombieSettings
from hungergames.games.siege.site import Point

STEER_TICKS = 4
BIAS_TICKS = to_ticks(5)  # how long one keeps to its error and its side, on average
WIDEST_ERROR = math.radians(70)
WIDEST_ERROR_DISTANCE = 40.0  # from here on the error is at its widest
SEPARATION = 1.4
SEPARATION_WEIGHT = 2.0  # of keeping apart, against walking on
SIDESTEP = 0.5  # of the speed

_ZOMBIE = np.dtype(
    [
        ("id", np.int64),
        ("place", np.float64, 2),
        ("heading", np.float64, 2),
        ("bias", np.float64),  # -1 to 1: its error in walking, and by its sign the way it sidesteps
        ("busy_until", np.int64),
        ("is_trapped", np.bool_),
    ],
    align=True,
)


class Horde:
    def __init__(self, ground: Ground, rules: ZombieSettings, random: np.random.Generator) -> None:
        self.rows = np.zeros(0, _ZOMBIE)
        self._ground = ground
        self._stride = rules.speed / TICKS_PER_SECOND
        self._attack_ticks = to_ticks(rules.attack_interval)
        self._random = random

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def places(self) -> Points:
        return self.rows["place"]

    @property
    def is_free(self) -> Mask:
        return ~self.rows["is_trapped"]

    def add(self, id: int, place: Point, busy_until: int = 0) -> None:
        row = id, place, (0.0, 0.0), self._random.uniform(-1, 1), busy_until, False
        self.rows = np.append(self.rows, np.array([row], _ZOMBIE))

    def remove(self, which: int | Mask) -> None:
        self.rows = np.delete(self.rows, which)

    def distances(self, points: Points) -> Points:
        """From each point to each zombie."""
        return np.hypot(points[:, :1] - self.places[:, 0], points[:, 1:] - self.places[:, 1])

    def attack(self, index: int, now: int) -> int:
        """Returns the attacker's id."""
        self.rows["busy_until"][index] = now + self._attack_ticks
        return int(self.rows["id"][index])

    def advance(self, now: int, survivors: Points, force: int) -> list[int]:
        """Returns the ids of those that hit a wall. Each blow counts as `force` hits."""
        if now % STEER_TICKS == 0:
            self._steer(survivors)
        strikers = list(self._walk(now, force))
        for index in self._ground.catch(self.places, self.is_free):
            self.rows["is_trapped"][index] = True
        return strikers

    def _steer(self, survivors: Points) -> None:
        rows, places = self.rows, self.places
        gets_new_bias = self._random.random(len(rows)) < STEER_TICKS / BIAS_TICKS
        rows["bias"][gets_new_bias] = self._random.uniform(-1, 1, gets_new_bias.sum())
        distances = self.distances(survivors)
        east, south = (survivors[distances.argmin(axis=0)] - places).T
        error_share = np.minimum(distances.min(axis=0) / WIDEST_ERROR_DISTANCE, 1)
        angle = np.arctan2(south, east) + rows["bias"] * error_share * WIDEST_ERROR
        heading = np.column_stack([np.cos(angle), np.sin(angle)])
        heading[self.is_free] += _separation(places[self.is_free])  # the trapped are not avoided
        rows["heading"] = heading / np.maximum(np.hypot(*heading.T), 1)[:, None]

    def _walk(self, now: int, force: int) -> Iterator[int]:
        """One axis at a time, so that nobody slips between two walls that touch at a corner."""
        rows, ground, limit = self.rows, self._ground, self._ground.site.reach
        steps = rows["heading"] * (self._stride * self.is_free[:, None])
        for axis in (0, 1):
            is_stopped, ahead = self._step(axis, steps[:, axis])
            if not is_stopped.any():
                continue
            for index in np.flatnonzero(is_stopped & (rows["busy_until"] <= now)).tolist():
                if walls := cells_under(ahead[index : index + 1]) & ground.walls.keys():
                    ground.hit_wall(min(walls), force, now)
                    yield self.attack(index, now)
            # To its own left or right, by bias, wherever the nearer end of the wall may be.
            sidesteps = np.copysign(SIDESTEP * self._stride, rows["bias"] * steps[:, axis])
            if axis == 0:
                steps[is_stopped, 0], steps[is_stopped, 1] = 0.0, sidesteps[is_stopped]
            else:
                self._step(0, (-sidesteps - steps[:, 0]) * is_stopped)
        np.clip(self.places, -limit, limit, out=self.places)

    def _step(self, axis: int, lengths: Points) -> tuple[Mask, Points]:
        ahead = self.places.copy()
        ahead[:, axis] += lengths
        is_stopped = self._ground.blocks(ahead)
        np.copyto(self.places, ahead, where=~is_stopped[:, None])
        return is_stopped, ahead


def _separation(places: Points) -> Points:
    """Away from near neighbours. Pairs are first sifted on one axis, which is cheap."""
    x = places[:, 0]
    one, other = np.nonzero((x[:, None] < x + SEPARATION) & (x[:, None] > x - SEPARATION))
    offsets = places[one] - places[other]
    push = (
        np.maximum(1 / np.maximum(np.hypot(*offsets.T), 1e-6) - 1 / SEPARATION, 0)
        * SEPARATION_WEIGHT
    )
    return np.column_stack([np.bincount(one, axis * push, len(places)) for axis in offsets.T])
