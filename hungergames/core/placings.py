"""What striking a player out does to a round's places."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

from hungergames.core.results import Outcome

Who = TypeVar("Who", bound=Hashable)


def strike(
    places: Mapping[Who, int | None], teams: Mapping[Who, str | None], outcome: Outcome, who: Who
) -> tuple[dict[Who, int | None], Outcome]:
    """The others move up, unless a team mate keeps the place."""
    left, gap = {each: at for each, at in places.items() if each != who}, places.get(who)
    if gap is None or (teams[who] and any(teams[p] == teams[who] and left[p] == gap for p in left)):
        return left, outcome
    moved, above = {}, 0
    for place in sorted({at for at in left.values() if at}):
        above = moved[place] = place if place <= gap else max(place - 1, above + 1)
    first = {teams[each] or each for each, at in left.items() if at and moved[at] == 1}
    has_other_winners = outcome is Outcome.WIN and 1 in left.values()
    if gap == 1 and outcome in (Outcome.WIN, Outcome.DRAW) and not has_other_winners:
        outcome = Outcome.WIN if len(first) == 1 else Outcome.DRAW
    return {each: at and moved[at] for each, at in left.items()}, outcome
