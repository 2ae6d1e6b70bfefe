"""What players have picked for their next round: whether to play, a map, a kit and a team."""

from collections import Counter
from collections.abc import Collection, Mapping
from uuid import UUID

from hungergames.core.permissions import BYPASS
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.hub.context import Context


class Choices:
    def __init__(self, context: Context, online: Mapping[UUID, Profile]) -> None:
        self.teams: dict[UUID, str] = {}
        self._context = context
        self._online = online
        self._wants_to_play: dict[UUID, bool] = {}  # by /hg join and /hg leave
        self._votes: dict[UUID, str] = {}
        self._kits: dict[UUID, str] = {}
        self._last_map: str | None = None

    @property
    def next_map(self) -> str:
        """The one with most votes; among equals, the one whose turn comes first."""
        maps = self._context.settings().game.maps
        turn = maps.index(self._last_map) + 1 if self._last_map in maps else 0
        votes = Counter(self._of_online(self._votes).values())
        return max(maps[turn:] + maps[:turn], key=votes.__getitem__)

    def plays(self, player: UUID) -> bool:
        if player in self._wants_to_play:
            return self._wants_to_play[player]
        return not self._context.has_permission(player, BYPASS)

    def enrol(self, player: UUID, wants_to_play: bool) -> None:
        self._wants_to_play[player] = wants_to_play

    def disconnected(self, player: UUID) -> None:
        self._wants_to_play.pop(player, None)

    def map_played(self, map: str) -> None:
        self._last_map, self._votes = map, {}
        self.teams, self._kits = self._of_online(self.teams), self._of_online(self._kits)

    def vote(self, player: UUID, map: str) -> Message:
        maps = self._context.settings().game.maps
        if map not in maps:
            raise Refused("lobby.no_such_map", map=map, maps=", ".join(maps))
        self._votes[player] = map
        count = Counter(self._of_online(self._votes).values())[map]
        return Message("lobby.voted", map=map, count=count)

    def kits_for(self, player: UUID) -> list[str]:
        return [
            name
            for name, kit in self._context.settings().loot.kits.items()
            if kit.permission is None or self._context.has_permission(player, kit.permission)
        ]

    def kit_of(self, player: UUID) -> str | None:
        kits = self.kits_for(player)
        return next((kit for kit in (self._kits.get(player), "default") if kit in kits), None)

    def pick_kit(self, player: UUID, kit: str) -> Message:
        if not (kits := self.kits_for(player)):
            raise Refused("lobby.no_kits")
        if kit not in kits:
            raise Refused("lobby.no_such_kit", kit=kit, kits=", ".join(kits))
        self._kits[player] = kit
        return Message("lobby.kit_picked", kit=kit)

    def team_names(self) -> set[str]:
        return set(self._of_online(self.teams).values())

    def pick_team(
        self, player: UUID, name: str, is_muted: bool
    ) -> tuple[Collection[UUID], Message]:
        """Returns whom to tell, and what."""
        size = self._context.settings().game.team_size
        team = next((each for each in self.team_names() if each.lower() == name.lower()), name)
        mates = [uuid for uuid, each in self._of_online(self.teams).items() if each == team]
        if is_muted and not mates:
            raise Refused("lobby.team_muted")
        if is_new := player not in mates:
            if len(mates) >= size:
                raise Refused("lobby.team_full", team=team)
            mates.append(player)
        self.teams[player] = team
        names = ", ".join(self._online[mate].name for mate in mates)
        return mates if is_new else [player], Message("lobby.team_picked", team=team, names=names)

    def _of_online(self, choices: dict[UUID, str]) -> dict[UUID, str]:
        return {player: each for player, each in choices.items() if player in self._online}
