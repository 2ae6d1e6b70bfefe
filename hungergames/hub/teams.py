"""Puts players into teams."""

import math
from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from itertools import count
from uuid import UUID

from hungergames.core.players import Profile


def assign(
    players: Sequence[UUID], picks: Mapping[UUID, str], size: int, taken: Collection[str] = ()
) -> dict[UUID, str]:
    """Picks come first. The others make as few teams as will do, and at least two, evenly."""
    teams: defaultdict[str, list[UUID]] = defaultdict(list)
    unplaced = []
    for player in players:
        if player in picks and len(teams[picks[player]]) < size:
            teams[picks[player]].append(player)
        else:
            unplaced.append(player)
    while len(teams) < 2 or len(teams) * size < len(players):
        teams[unused_name({*teams, *taken})] = []
    for player in unplaced:
        min(teams.values(), key=len).append(player)
    return {player: name for name, members in teams.items() for player in members}


def with_parties(
    picks: Mapping[UUID, str], groups: Sequence[Sequence[Profile]], size: int
) -> dict[UUID, str]:
    """A party makes teams of its own. It keeps a name that only it has picked."""
    merged = dict(picks)
    for group in (each for each in groups if len(each) > 1):
        for part in _parts(group, size):
            members = {each.uuid for each in part}
            name = next((picks[each.uuid] for each in part if each.uuid in picks), None)
            if name is None or any(merged[each] == name for each in merged.keys() - members):
                name = f"{part[0].name} & co"
            merged |= dict.fromkeys(members, name)
    return merged


def deal(groups: Sequence[Sequence[Profile]], names: Sequence[str]) -> dict[UUID, str]:
    """Evenly among a game's own teams. A party is split only where it would upset that."""
    total, teams = sum(map(len, groups)), {name: list[Profile]() for name in names}
    shares = {name: math.ceil((total - n) / len(names)) for n, name in enumerate(names)}
    for group in sorted(groups, key=len, reverse=True):
        left = list(group)
        while left:
            name = max(names, key=lambda each: shares[each] - len(teams[each]))
            room = shares[name] - len(teams[name])
            teams[name] += left[:room]
            del left[:room]
    return {each.uuid: name for name, members in teams.items() for each in members}


def unused_name(taken: Container[str]) -> str:
    """It holds a space, which no name that a player picks does."""
    return next(name for number in count(1) if (name := f"District {number}") not in taken)


def _parts(group: Sequence[Profile], size: int) -> list[Sequence[Profile]]:
    return [group[start : start + size] for start in range(0, len(group), size)]
