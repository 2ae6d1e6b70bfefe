"""Who is in a round, and how each of them has done."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf
from uuid import UUID

from hungergames.core.geometry import Vec3
from hungergames.core.players import Profile
from hungergames.core.results import Standing
from hungergames.core.ticks import to_seconds
from hungergames.games.hunger import teams

REMOVED = "removed"

Side = str | UUID  # a team, or someone who plays alone


@dataclass(frozen=True)
class Exit:
    moment: int  # exits that tie share it
    cause: str
    position: Vec3 | None = None
    killer: UUID | None = None


@dataclass
class Tribute:
    profile: Profile
    team: str | None = None
    kills: int = 0
    deaths: int = 0
    ticks_alive: int = 0
    away_since: int | None = None
    is_in_doubt: bool = False
    exit: Exit | None = None

    @property
    def side(self) -> Side:
        return self.team or self.profile.uuid


class Roster:
    def __init__(self, profiles: list[Profile], sides: Mapping[UUID, str]) -> None:
        # Team mates come one after another, and so stand together on the circle.
        ordered = sorted(profiles, key=lambda profile: sides.get(profile.uuid, ""))
        self.tributes = {each.uuid: Tribute(each, sides.get(each.uuid)) for each in ordered}

    @property
    def alive(self) -> list[Tribute]:
        return [tribute for tribute in self.tributes.values() if tribute.exit is None]

    @property
    def sides_alive(self) -> set[Side]:
        return {tribute.side for tribute in self.alive}

    @property
    def teams(self) -> dict[UUID, str]:
        return {uuid: tribute.team for uuid, tribute in self.tributes.items() if tribute.team}

    def has_sides_alive(self, least: int) -> bool:
        sides: set[Side] = set()
        for tribute in self.tributes.values():
            if tribute.exit is None:
                sides.add(tribute.side)
                if len(sides) == least:
                    return True
        return False

    def is_alive(self, player: UUID) -> bool:
        return player in self.tributes and self.tributes[player].exit is None

    def enter(self, profile: Profile) -> None:
        """Someone who comes back keeps their team, kills and deaths."""
        team = teams.unused_name(set(self.teams.values())) if self.teams else None
        tribute = self.tributes.setdefault(profile.uuid, Tribute(profile, team))
        tribute.exit = tribute.away_since = None
        tribute.is_in_doubt = False

    def eliminate(self, player: UUID, exit: Exit) -> None:
        tribute = self.tributes[player]
        tribute.exit = exit
        tribute.deaths += exit.cause != REMOVED
        if exit.killer in self.tributes:
            self.tributes[exit.killer].kills += 1

    def progress(self) -> dict[UUID, object]:
        """Changes with each tribute's standing, but for their time alive. Far quicker to make."""
        places = self._places(None)
        return {
            uuid: (each.kills, each.deaths, each.exit, places[each.side])
            for uuid, each in self.tributes.items()
        }

    def standings(
        self, survivors_place: int | None, winner: Side | None, of: Iterable[UUID] | None = None
    ) -> list[Standing]:
        places = self._places(survivors_place)
        tributes = self.tributes if of is None else {uuid: self.tributes[uuid] for uuid in of}
        return [
            Standing(
                uuid=uuid,
                name=tribute.profile.name,
                is_bot=tribute.profile.is_bot,
                team=tribute.team,
                kills=tribute.kills,
                deaths=tribute.deaths,
                won=tribute.side == winner and not (tribute.exit and tribute.exit.cause == REMOVED),
                placement=places[tribute.side],
                seconds_alive=to_seconds(tribute.ticks_alive),
                death_position=tribute.exit.position if tribute.exit else None,
                death_cause=tribute.exit.cause if tribute.exit else None,
                killer=tribute.exit.killer if tribute.exit else None,
            )
            for uuid, tribute in tributes.items()
        ]

    def _places(self, survivors_place: int | None) -> dict[Side, int | None]:
        lasted: dict[Side, float] = {}
        for tribute in self.tributes.values():
            moment = tribute.exit.moment if tribute.exit else inf
            lasted[tribute.side] = max(lasted.get(tribute.side, 0), moment)
        longest_first = sorted(lasted.values(), reverse=True)
        return {
            side: survivors_place if moment == inf else longest_first.index(moment) + 1
            for side, moment in lasted.items()
        }
