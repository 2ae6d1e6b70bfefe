"""In a crowd, who must see each player move at the full rate. The others get every second move."""

from collections import deque
from itertools import chain, permutations

import numpy as np
from numpy.typing import NDArray

from hungergames.core.ticks import to_ticks
from hungergames.view.audience import NOBODY, Audience, Group, as_groups
from hungergames.world.happenings import Hurt
from hungergames.world.state import Level, Player

NEAREST = 40  # so that the 32 nearest are among them even as they run past each other
REACH_TICKS = 4  # how often it is worked out how far off those are
# A player aims at those in this wedge ahead, at any height, since an arrow flies in an arc.
AIM_HALF_WIDTH, AIM_SPREAD = 1.0, 0.1
FIGHT_TICKS = to_ticks(6)


class Attention:
    def __init__(self, level: Level, audience: Audience) -> None:
        self._level = level
        self._audience = audience
        self._reaches = np.zeros(0, np.float32)  # of each watcher's nearest, squared
        self._uses = 0
        self._foes: dict[int, dict[int, int]] = {}  # by entity id, with the tick of the last blow
        self._blows: deque[tuple[int, int, int]] = deque()

    def note_blows(self) -> None:
        """Call it on each tick."""
        now, blows = self._level.now, self._blows
        for each in self._level.happenings:
            if type(each) is Hurt and each.attacker:
                for one, other in permutations((each.entity.id, each.attacker.id)):
                    self._foes.setdefault(one, {})[other] = now
                    blows.append((now, one, other))
        while blows and blows[0][0] < now - FIGHT_TICKS:
            tick, one, other = blows.popleft()
            if self._foes.get(one, {}).get(other) == tick:
                del self._foes[one][other]
                if not self._foes[one]:
                    del self._foes[one]

    def paid_to(self, players: list[Player]) -> dict[int, Group]:
        """By entity id."""
        here = self._audience.places[:, :3].T.astype(np.float32, order="C")
        self._uses += 1
        if self._uses >= REACH_TICKS or len(self._reaches) != here.shape[1]:
            self._reaches, self._uses = self._measure_reaches(here), 0
        offsets = _positions(players)[:, :, None] - here[:, None, :]
        rows = (_squares(offsets) <= self._reaches) | self._are_aimed_at(offsets)
        groups = dict(zip([each.id for each in players], as_groups(rows), strict=True))
        self._add_fights_and_cameras(groups)
        return groups

    def _measure_reaches(self, here: NDArray[np.float32]) -> NDArray[np.float32]:
        seen = [each for each in self._level.players.values() if not each.is_spectator]
        if len(seen) <= NEAREST + 1:
            return np.full(here.shape[1], np.inf, np.float32)
        squares = _squares(_positions(seen)[:, None, :] - here[:, :, None])
        squares.partition(NEAREST)  # the nearest is the watcher
        return squares[:, NEAREST].copy()

    def _are_aimed_at(self, offsets: NDArray[np.float32]) -> NDArray[np.bool_]:
        east, _, south = offsets
        degrees = [each.player.yaw if each else 0.0 for each in self._audience.watchers]
        yaws = np.radians(np.array(degrees, np.float32))
        sine, cosine = np.sin(yaws), np.cos(yaws)
        ahead, aside = south * cosine - east * sine, east * cosine + south * sine
        found: NDArray[np.bool_] = (ahead > 0) & (abs(aside) < AIM_HALF_WIDTH + AIM_SPREAD * ahead)
        return found

    def _add_fights_and_cameras(self, groups: dict[int, Group]) -> None:
        bits = self._audience.bits
        for id in groups.keys() & self._foes.keys():
            for foe in self._foes[id]:
                groups[id] |= bits.get(foe, NOBODY)
        for player in self._level.players.values():
            if player.camera and player.camera.id in groups:
                groups[player.camera.id] |= bits.get(player.id, NOBODY)


def _positions(players: list[Player]) -> NDArray[np.float32]:
    """A row for each axis."""
    coordinates = chain.from_iterable([each.position for each in players])
    return np.fromiter(coordinates, np.float32).reshape(-1, 3).T.copy()


def _squares(offsets: NDArray[np.float32]) -> NDArray[np.float32]:
    found: NDArray[np.float32] = np.einsum("aij,aij->ij", offsets, offsets)
    return found
