"""Puts players into teams."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from itertools import count
from uuid import UUID


def assign(players: Sequence[UUID], wishes: Mapping[UUID, str], size: int) -> dict[UUID, str]:
    """Wishes come first. The others make as few teams as will do, and at least two, evenly."""
    teams: defaultdict[str, list[UUID]] = defaultdict(list)
    unplaced = []
    for player in players:
        if player in wishes and len(teams[wishes[player]]) < size:
            teams[wishes[player]].append(player)
        else:
            unplaced.append(player)
    while len(teams) < 2 or len(teams) * size < len(players):
        teams[unused_name(teams)] = []
    for player in unplaced:
        min(teams.values(), key=len).append(player)
    return {player: name for name, members in teams.items() for player in members}


def unused_name(taken: Container[str]) -> str:
    """It holds a space, which no name that a player picks does."""
    return next(name for number in count(1) if (name := f"District {number}") not in taken)
