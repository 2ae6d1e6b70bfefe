"""One level's player list and teams. A client ignores a player who is not in its list."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from uuid import UUID

from hungergames.core.players import GameMode
from hungergames.core.text import Message, Render, Text
from hungergames.core.ticks import to_ticks
from hungergames.protocol.clientbound import TabEntry
from hungergames.view.audience import Audience
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.world.state import Level, Player

LATENCY_TICKS = to_ticks(15)
MODES_PER_TICK = 30  # each goes to everyone, and a round's end changes them all


class ListedModes(dict[Player, GameMode]):
    """Everyone's game mode as the lists show it, which in a crowd can be some ticks behind."""

    def follow(self, players: Collection[Player]) -> None:
        changed = [each for each in players if self.get(each) is not each.game_mode]
        known = [each for each in changed if each in self]
        for player in {*changed}.difference(known[MODES_PER_TICK:]):
            self[player] = player.game_mode
        if len(self) > len(players):
            for player in self.keys() - players:
                del self[player]


@dataclass(frozen=True, eq=False)
class Listing:
    """All that a client has been told. One that changes level is sent only the difference."""

    modes: dict[Player, GameMode] = field(default_factory=dict)
    teams: dict[str, list[str]] = field(default_factory=dict)
    prefixes: dict[Player, tuple[Text, str | None]] = field(default_factory=dict)  # and the team


class TabList:
    def __init__(self, level: Level) -> None:
        self.listing = Listing()
        self._level = level
        self._updates: dict[Listing, EncodedPacket] = {}
        self._teams_for: object = None
        self._ticks = 0

    def refresh(self, listed: ListedModes) -> None:
        level, old = self._level, self.listing
        modes = {player: listed[player] for player in level.players.values()}
        prefixes = {p: (p.prefix, level.teams.get(p.uuid)) for p in modes if p.prefix}
        if (modes, prefixes) != (old.modes, old.prefixes) or level.teams is not self._teams_for:
            teams: dict[str, list[str]] = {}
            for player in modes:
                if team := level.teams.get(player.uuid):
                    teams.setdefault(team, []).append(player.profile.name)
            self.listing, self._teams_for = Listing(modes, teams, prefixes), level.teams
        self._updates.clear()

    def send_latencies(self, audience: Audience) -> None:
        """A few players' on each tick: a crowd's at once would take a whole tick to encrypt."""
        self._ticks += 1
        if due := list(
            islice(self.listing.modes, self._ticks % LATENCY_TICKS, None, LATENCY_TICKS)
        ):
            latencies = {player.uuid: player.latency_ms for player in due}
            audience.send(audience.staying, lambda wire: wire.player_latencies(latencies))

    def update_from(self, old: Listing, render: Render) -> EncodedPacket:
        if old not in self._updates:
            parts = list(_differences(old, self.listing, render))
            self._updates[old] = EncodedPacket(lambda wire: b"".join(each[wire] for each in parts))
        return self._updates[old]


def _differences(old: Listing, new: Listing, render: Render) -> Iterator[EncodedPacket]:
    # Someone who logged in again is another entity, and may have another skin.
    if gone := [player.uuid for player in old.modes if player not in new.modes]:
        yield EncodedPacket(lambda wire: wire.remove_players(gone))
    added = (player for player in new.modes if player not in old.modes)
    if entries := [TabEntry(each.profile, new.modes[each], each.latency_ms) for each in added]:
        yield EncodedPacket(lambda wire: wire.add_players(entries))
    changed: dict[UUID, GameMode] = {
        player.uuid: mode
        for player, mode in new.modes.items()
        if old.modes.get(player, mode) != mode
    }
    if changed:
        yield EncodedPacket(lambda wire: wire.player_game_modes(changed))
    renamed = (each for each in new.modes if old.prefixes.get(each) != new.prefixes.get(each))
    if shown := {each.uuid: _name(each, new, render) for each in renamed}:
        yield EncodedPacket(lambda wire: wire.player_names(shown))
    # Any change replaces every team: taking out someone who is not in one disconnects a client.
    if old.teams != new.teams:
        prefixes = {team: render(Message("tab.team_prefix", team=team)) for team in new.teams}
        yield EncodedPacket(lambda wire: b"".join(map(wire.remove_team, old.teams)))
        yield EncodedPacket(
            lambda wire: b"".join(wire.add_team(t, prefixes[t], new.teams[t]) for t in new.teams)
        )


def _name(player: Player, listing: Listing, render: Render) -> Text | None:
    """A client leaves its team's prefix off a name that it is given."""
    if player not in listing.prefixes:
        return None
    prefix, team = listing.prefixes[player]
    of_team = render(Message("tab.team_prefix", team=team)) if team else Text()
    return Text((*prefix.spans, *of_team.spans, *Text.literal(player.profile.name).spans))
