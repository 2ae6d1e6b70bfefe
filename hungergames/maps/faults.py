"""The ways in which an imported map's centre, border and pedestals could spoil a round."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hungergames.core.text import plural
from hungergames.maps.chests import whole_chests
from hungergames.maps.map import Map, border_distance
from hungergames.maps.play_area import ARM, NEAR_THE_CENTER, PlayArea
from hungergames.maps.summary import CENTER_MOVED, guessed

_LEAST_CHESTS = 4  # fewer say nothing about where the arena is
_FAR_FROM_CHESTS = 48
_SPARE_BORDER = 1.5


@dataclass(frozen=True)
class Fault:
    text: str
    spoils_a_round: bool


def faults(map: Map, size: float, area: PlayArea) -> Iterator[Fault]:
    """A doubtful setting fails only while it is the import's guess: an admin may have reasons."""
    guesses = guessed(map)
    center_is_guessed, border_is_guessed = "center" in guesses, "border_size" in guesses
    where, move = list(map.center), "move it with `center` in map.yml or /hg center"
    spaces, half = area.spaces, size / 2
    distances = spaces.distances(map.center)
    is_near = (distances <= NEAR_THE_CENTER) & (abs(spaces.climb_height - map.center.y) <= 2 * ARM)
    if not (area.in_play & is_near).any():
        yield Fault(f"there is no ground near the centre, {where}; {move}", True)
    if (gap := _gap_to_chests(map)) > NEAR_THE_CENTER:
        text = f"the centre, {where}, is {gap} blocks outside the area that has the chests; {move}"
        yield Fault(text, center_is_guessed or gap > _FAR_FROM_CHESTS)

    reached = area.chests(area.in_the_open())
    inside = [chest for chest in reached if border_distance(chest, map.center) <= half]
    if map.chests and not inside:
        text = f"players can reach none of the map's chests inside the border; {move}"
        yield Fault(text, len(map.chests) >= _LEAST_CHESTS and (center_is_guessed or not reached))
    elif 2 * len(inside) < len(reached):
        total, kept = (len(whole_chests(map, each)) for each in (reached, inside))
        text = f"the border leaves out {total - kept} of {plural(total, 'chest')}"
        yield Fault(f"{text}; raise `border_size` in map.yml", border_is_guessed)
    elif len(elsewhere := area.chests(area.richest_region())) > 3 * len(area.chests()):
        chests = plural(len(whole_chests(map, elsewhere)), "chest")
        text = f"players cannot get from the centre to a part that has {chests}"
        yield Fault(f"{text}; {move}", center_is_guessed and not map.pedestals)
    width = 2 * int(distances[area.in_play].max(initial=0)) + 2
    if size > _SPARE_BORDER * width + NEAR_THE_CENTER:
        text = f"the border is {size:g} blocks wide, but players can reach only {width}"
        yield Fault(f"{text}; set `border_size: {max(width, 8)}` in map.yml", border_is_guessed)
    for key, basis in guesses.items():
        if basis.sureness == "unsure" and basis is not CENTER_MOVED:  # that was measured above
            text = f"the import was unsure of `{key}` ({basis.reason}); look at preview.png"
            yield Fault(text, False)


def _gap_to_chests(map: Map) -> int:
    if len(map.chests) < _LEAST_CHESTS:
        return 0
    offsets = np.array(list(map.chests))[:, ::2] - map.center[::2]
    return int(max(offsets.min(0).max(), -offsets.max(0).min(), 0))
