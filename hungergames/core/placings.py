"""A round's places and outcome after a player is disqualified."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

from hungergames.core.results import Outcome

Who = TypeVar("Who", bound=Hashable)


def without_player(
    places: Mapping[Who, int | None], teams: Mapping[Who, str | None], outcome: Outcome, who: Who
) -> tuple[dict[Who, int | None], Outcome]:
    """The others move up, unless a team mate keeps the place."""
    others, vacated = {each: at for each, at in places.items() if each != who}, places.get(who)
    if vacated is None or (
        teams[who] and any(teams[p] == teams[who] and others[p] == vacated for p in others)
    ):
        return others, outcome
    new_places, above = {}, 0
    for place in sorted({at for at in others.values() if at}):
        above = new_places[place] = place if place <= vacated else max(place - 1, above + 1)
    first = {teams[each] or each for each, at in others.items() if at and new_places[at] == 1}
    has_other_winners = outcome is Outcome.WIN and 1 in others.values()
    if vacated == 1 and outcome in (Outcome.WIN, Outcome.DRAW) and not has_other_winners:
        outcome = Outcome.WIN if len(first) == 1 else Outcome.DRAW
    return {each: at and new_places[at] for each, at in others.items()}, outcome
