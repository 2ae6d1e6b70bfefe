"""What players have picked for their next round: whether to play, a map, a kit and a team."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from hungergames.core.permissions import BYPASS
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.hub.context import Context

TEAM_NAME = r"\w{1,16}"
SAVED_AS = "choices"
PLAYERS_KEPT = 2000  # those who have picked something most recently


@dataclass(frozen=True)
class Picked:
    sits_out: bool = False
    vote: str | None = None
    kit: str | None = None
    team: Annotated[str, Field(pattern=f"^{TEAM_NAME}$")] | None = None


NOTHING = Picked()


class PlayerChoices:
    def __init__(
        self,
        context: Context,
        online: Mapping[UUID, Profile],
        voters: Callable[[], Iterable[UUID]],
    ) -> None:
        self._context = context
        self._online = online
        self._voters = voters
        self._picked = context.saved.load(SAVED_AS, dict[UUID, Picked]) or {}
        self._is_saved = True
        self._joined: set[UUID] = set()  # by /hg join, until they disconnect
        self._last_map: str | None = None  # that was played

    def of(self, player: UUID) -> Picked:
        return self._picked.get(player, NOTHING)

    def save(self) -> None:
        if not self._is_saved:
            self._is_saved = True
            self._context.saved.save(SAVED_AS, self._picked)

    def plays(self, player: UUID) -> bool:
        if self.of(player).sits_out:
            return False
        return player in self._joined or not self._context.has_permission(player, BYPASS)

    def enrol(self, player: UUID, wants_to_play: bool) -> None:
        if wants_to_play and self._context.is_cut(player):
            raise Refused("tournament.you_are_cut")
        self._change(player, sits_out=not wants_to_play)
        if wants_to_play:
            self._joined.add(player)

    def disconnected(self, player: UUID) -> None:
        self._joined.discard(player)

    @property
    def votes(self) -> Counter[str | None]:
        return Counter(self._picked[each].vote for each in self._picked.keys() & self._voters())

    @property
    def next_map(self) -> str:
        """The one with most votes; among equals, the one whose turn comes first."""
        maps = self._context.settings().game.maps
        turn = maps.index(self._last_map) + 1 if self._last_map in maps else 0
        return max(maps[turn:] + maps[:turn], key=self.votes.__getitem__)

    def map_played(self, map: str, still_waiting: Collection[UUID]) -> None:
        self._last_map = map
        for player, picked in list(self._picked.items()):
            if picked.vote and player not in still_waiting:
                self._change(player, vote=None)

    def vote(self, player: UUID, map: str) -> Message:
        maps = self._context.settings().game.maps
        if map not in maps:
            raise Refused("lobby.no_such_map", map=map, maps=", ".join(maps))
        self._change(player, vote=map)
        title = self._context.backend.describe(map).title
        return Message("lobby.voted", map=title, count=self.votes[map] or 1)

    def kits_for(self, player: UUID) -> list[str]:
        return [
            name
            for name, kit in self._context.settings().loot.kits.items()
            if kit.permission is None or self._context.has_permission(player, kit.permission)
        ]

    def kit_of(self, player: UUID) -> str | None:
        kits = self.kits_for(player)
        return next((kit for kit in (self.of(player).kit, "default") if kit in kits), None)

    def pick_kit(self, player: UUID, kit: str) -> Message:
        if not (kits := self.kits_for(player)):
            raise Refused("lobby.no_kits")
        if kit not in kits:
            raise Refused("lobby.no_such_kit", kit=kit, kits=", ".join(kits))
        self._change(player, kit=kit)
        return Message("lobby.kit_picked", kit=kit)

    @property
    def teams(self) -> dict[str, list[UUID]]:
        """With their members who are online."""
        teams: dict[str, list[UUID]] = {}
        for player in self._online:
            if team := self.of(player).team:
                teams.setdefault(team, []).append(player)
        return teams

    def pick_team(
        self, player: UUID, name: str, is_muted: bool
    ) -> tuple[Collection[UUID], Message]:
        """Returns whom to tell, and what."""
        size, teams = self._context.settings().game.team_size, self.teams
        team = next((each for each in teams if each.lower() == name.lower()), name)
        mates = teams.get(team, [])
        if is_muted and not mates:
            raise Refused("lobby.team_muted")
        if is_new := player not in mates:
            if len(mates) >= size:
                raise Refused("lobby.team_full", team=team)
            mates.append(player)
        self._change(player, team=team)
        names = ", ".join(self._online[mate].name for mate in mates)
        return mates if is_new else [player], Message("lobby.team_picked", team=team, names=names)

    def leave_team(self, player: UUID) -> tuple[Collection[UUID], Message]:
        if (team := self.of(player).team) is None:
            raise Refused("lobby.not_in_a_team")
        mates = self.teams[team]
        self._change(player, team=None)
        return mates, Message("lobby.team_left", team=team, name=self._online[player].name)

    def _change(self, player: UUID, **changes: Any) -> None:
        old = self._picked.pop(player, NOTHING)
        if (new := replace(old, **changes)) != NOTHING:
            self._picked[player] = new
        self._is_saved &= new == old
        if len(self._picked) > max(PLAYERS_KEPT, len(self._online)):
            del self._picked[next(each for each in self._picked if each not in self._online)]
