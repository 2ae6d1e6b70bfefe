"""In a crowd, who must see each player move at the full rate. The others get every second move."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hungergames.core.ticks import to_ticks
from hungergames.view.watcher import Watcher
from hungergames.world.state import Level, Player

NEAREST = 40  # so that the 32 nearest are among them even as they run past each other
# A player aims at those in this wedge ahead, at any height, since an arrow flies in an arc.
AIM_HALF_WIDTH, AIM_SPREAD = 1.0, 0.1
FIGHT_TICKS = to_ticks(10)


class Attention:
    """Holds for one tick. Nothing is worked out until someone asks."""

    def __init__(self, level: Level, audience: Mapping[int, Watcher]) -> None:
        self._level = level
        self._audience = audience

    def paid_to(self, player: Player) -> set[Watcher]:
        rows, viewers, heeds = self._table
        return set(viewers[heeds[rows[player.id]]].tolist())

    @cached_property
    def _table(self) -> tuple[dict[int, int], NDArray[np.object_], NDArray[np.bool_]]:
        """A row for each player who can be seen, and a column for each viewer."""
        seen = [each for each in self._level.players.values() if not each.is_spectator]
        lookers = [viewer.player for viewer in self._audience.values()]
        heeds = _near_or_aimed_at(seen, lookers)
        rows = {player.id: row for row, player in enumerate(seen)}
        columns = {id: column for column, id in enumerate(self._audience)}
        since = self._level.now - FIGHT_TICKS
        pairs = [(each.camera.id, each.id) for each in lookers if each.camera]
        for player in seen:
            if (attacker := player.fight.attacker) and player.fight.attacked_at >= since:
                pairs += (player.id, attacker.id), (attacker.id, player.id)
        for target, looker in pairs:
            if target in rows and looker in columns:
                heeds[rows[target], columns[looker]] = True
        return rows, np.fromiter(self._audience.values(), object), heeds


def _near_or_aimed_at(seen: list[Player], lookers: list[Player]) -> NDArray[np.bool_]:
    if len(seen) <= NEAREST + 1:
        return np.ones((len(seen), len(lookers)), bool)
    there = np.array([(*each.position,) for each in seen], np.float32)
    here = np.array([(*each.position, each.yaw) for each in lookers], np.float32)
    east, up, south = (there[:, axis] - here[:, axis, None] for axis in range(3))
    squares = east * east + up * up + south * south
    farthest = np.partition(squares, NEAREST)[:, NEAREST, None]  # the nearest is the looker
    yaws = np.radians(here[:, 3, None])
    sine, cosine = np.sin(yaws), np.cos(yaws)
    ahead, aside = south * cosine - east * sine, east * cosine + south * sine
    is_aimed_at = (ahead > 0) & (abs(aside) < AIM_HALF_WIDTH + AIM_SPREAD * ahead)
    heeds: NDArray[np.bool_] = ((squares <= farthest) | is_aimed_at).T
    return heeds
