"""What an admin wants to know of a map."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from hungergames.maps import spawns
from hungergames.maps.footing import standing_position
from hungergames.maps.guesses import Basis
from hungergames.maps.map import Map

CENTER_MOVED = Basis("unsure", "it was guessed before the centre was moved")


def summary(map: Map) -> dict[str, Any]:
    """As JSON values."""
    low, high, count = _extent(map)
    barrels = {at for at in map.chests if map.block_at(*at).name == "barrel"}
    return {
        "name": map.name,
        "size": [last - first + 1 for first, last in zip(low, high, strict=True)],
        "from": low,
        "to": high,
        "blocks": count,
        "center": list(map.center),
        "border_size": map.border_size,
        "chests": [list(at) for at in sorted(map.chests - barrels)],
        "barrels": [list(at) for at in sorted(barrels)],
        "pedestals": [list(each.position) for each in map.pedestals],
        "lobby": list(map.lobby.position) if map.lobby else None,
        "entities": dict(sorted(Counter(each.kind for each in map.entities).items())),
        "time": map.time_of_day,
        "weather": map.weather,
        "deathmatch": list(map.deathmatch) if map.deathmatch else None,
        "tiers": dict(sorted(Counter(map.tiers.values()).items())),
        "guesses": {key: asdict(basis) for key, basis in guessed(map).items()},
        "warnings": list(warnings(map)),
    }


def guessed(map: Map) -> dict[str, Basis]:
    """Of the settings in force, those that are still as the import found them."""
    if not (guesses := map.guesses):
        return {}
    pedestals = {each.position.block for each in map.pedestals}
    border_basis = guesses.border_basis
    if guesses.center[::2] != map.center[::2] and border_basis.sureness != "unsure":
        border_basis = CENTER_MOVED
    found = {
        "center": guesses.center == map.center and guesses.center_basis,
        "border_size": guesses.border_size == map.border_size and border_basis,
        "pedestals": pedestals == {p.block for p in guesses.pedestals} and guesses.pedestals_basis,
    }
    return {key: basis for key, basis in found.items() if basis}


def warnings(map: Map) -> Iterator[str]:
    """What would surprise the admin in a round, but does not stop one."""
    limit = map.border_size / 2 - 1 if map.border_size else math.inf
    if not map.chests:
        yield "the map has no chests or barrels, so it has no loot"
    for pedestal in map.pedestals:
        if not spawns.is_within(map, pedestal.position, limit):
            yield f"the pedestal at {list(pedestal.position)} is unused: it is outside the border"
        elif not standing_position(map, pedestal.position):
            yield f"the pedestal at {list(pedestal.position)} is unused: it has no safe ground"


def _extent(map: Map) -> tuple[list[int], list[int], int]:
    """The least x, y and z of any block, the greatest, and how many blocks there are."""
    corners, count = [], 0
    for (chunk_x, chunk_z), chunk in map.chunks.items():
        bottom, blocks = chunk.stacked()
        filled, origin = blocks != 0, (chunk_x * 16, bottom, chunk_z * 16)
        spans = [np.flatnonzero(filled.any(others)) for others in ((0, 1), (1, 2), (0, 2))]
        corners += [np.add(origin, [span[end] for span in spans]) for end in (0, -1)]
        count += int(np.count_nonzero(filled))
    return np.min(corners, 0).tolist(), np.max(corners, 0).tolist(), count
