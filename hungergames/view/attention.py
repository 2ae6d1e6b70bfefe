"""In a crowd, who must see each player move at the full rate. The others get every second move."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from hungergames.core.ticks import to_ticks
from hungergames.view.audience import NOBODY, Audience, Group, as_group
from hungergames.world.state import Level, Player

NEAREST = 40  # so that the 32 nearest are among them even as they run past each other
# A player aims at those in this wedge ahead, at any height, since an arrow flies in an arc.
AIM_HALF_WIDTH, AIM_SPREAD = 1.0, 0.1
FIGHT_TICKS = to_ticks(10)


def paid_to(players: list[Player], level: Level, audience: Audience) -> dict[int, Group]:
    """By entity id. The groups may hold bits that are nobody's."""
    seen = [each for each in level.players.values() if not each.is_spectator]
    rows = _near_or_aimed_at(players, seen, audience)
    groups = {player.id: as_group(row) for player, row in zip(players, rows, strict=True)}
    since, bits = level.now - FIGHT_TICKS, audience.bits
    for player in level.players.values():
        if player.camera and player.camera.id in groups:
            groups[player.camera.id] |= bits.get(player.id, NOBODY)
        if player.fight.attacked_at >= since and (attacker := player.fight.attacker):
            if player.id in groups:
                groups[player.id] |= bits.get(attacker.id, NOBODY)
            if attacker.id in groups:
                groups[attacker.id] |= bits.get(player.id, NOBODY)
    return groups


def _near_or_aimed_at(
    players: list[Player], seen: list[Player], audience: Audience
) -> NDArray[np.bool_]:
    """A row for each of `players`, and a column for each watcher."""
    if len(seen) <= NEAREST + 1:
        return np.ones((len(players), len(audience.watchers)), bool)
    here = audience.places[:, :3].T.astype(np.float32, order="C")
    to_all = _squares(_positions(seen)[:, None, :] - here[:, :, None])
    to_all.partition(NEAREST)  # the nearest is the watcher
    offsets = east, _, south = _positions(players)[:, :, None] - here[:, None, :]
    degrees = [each.player.yaw if each else 0.0 for each in audience.watchers]
    yaws = np.radians(np.array(degrees, np.float32))
    sine, cosine = np.sin(yaws), np.cos(yaws)
    ahead, aside = south * cosine - east * sine, east * cosine + south * sine
    is_aimed_at = (ahead > 0) & (abs(aside) < AIM_HALF_WIDTH + AIM_SPREAD * ahead)
    found: NDArray[np.bool_] = (_squares(offsets) <= to_all[:, NEAREST]) | is_aimed_at
    return found


def _positions(players: list[Player]) -> NDArray[np.float32]:
    """A row for each axis."""
    coordinates = chain.from_iterable([each.position for each in players])
    return np.fromiter(coordinates, np.float32).reshape(-1, 3).T.copy()


def _squares(offsets: NDArray[np.float32]) -> NDArray[np.float32]:
    found: NDArray[np.float32] = np.einsum("aij,aij->ij", offsets, offsets)
    return found
