"""One zombie event, from opening its arena to showing its result."""

from collections.abc import Iterator
from uuid import UUID

from hungergames.core.players import Profile
from hungergames.core.results import LiveRound, Outcome
from hungergames.core.text import Message, Sidebar
from hungergames.core.ticks import to_ticks, whole_seconds
from hungergames.games import events
from hungergames.games.stage import Venue
from hungergames.games.zombies.match import Match
from hungergames.games.zombies.roster import ZOMBIES
from hungergames.games.zombies.stage import MODE, ZombieStage


class ZombieEvent:
    """Keeps the numbers that it started with."""

    def __init__(self, venue: Venue, stage: ZombieStage, shuffled: list[Profile]) -> None:
        self.is_decided = self.is_over = False
        self.match: Match | None = None
        self._venue = venue
        self._stage = stage
        self._rules, game = venue.settings().zombies, venue.settings().game
        self._map = self._rules.map or game.maps[0]
        self._entered = {each.uuid: each for each in shuffled}
        self._shown_for = 0  # ticks of the results
        venue.stage.announce(Message("zombies.starting", count=len(shuffled), map=self._map))
        venue.stage.place(list(self._entered), self._map, game)

    def handle(self, event: events.Event) -> None:
        match event:
            case events.Joined(profile):
                self._venue.stage.make_spectator(profile.uuid)
                self._venue.stage.tell(profile.uuid, Message("round.watching"))
            case _ if self.is_decided:
                pass
            case _ if self.match:
                self.match.handle(event)
            case events.Left(player) | events.Died(player):
                self._withdraw(player)
            case events.Placed():
                players = list(self._entered.values())
                self.match = Match(self._venue, self._stage, self._rules, players, event)
            case events.PlacingFailed(reason):
                self._cancel(reason)

    def tick(self) -> None:
        if self.is_decided:
            self._shown_for += 1
            if self._shown_for > to_ticks(self._rules.results_time):
                self._close()
        elif self.match:
            if not self.match.is_settled:
                self.match.tick()
            if self.match.is_settled:
                self.is_decided = True
                self.match.finish(Outcome.ENDED)

    def stop(self, outcome: Outcome) -> None:
        """A result that is already certain stands."""
        if self.match is None:
            self._venue.stage.announce(Message("zombies.ended"))
        elif not self.is_decided:
            self.match.finish(outcome)
        self._close()

    def quit(self, player: UUID) -> None:
        if self.is_decided or self._entered.pop(player, None) is None:
            return
        self._venue.stage.make_spectator(player)
        if self.match:
            self.match.remove(player, "left")
        else:
            self._withdraw(player)

    def sidebars(self) -> Iterator[tuple[UUID, Sidebar]]:
        title, shared = Message("zombies.sidebar.title"), tuple(self._shared_lines())
        for player in self._venue.online:
            yield player, Sidebar(title, (*shared, *self._own_lines(player)))

    def live(self) -> LiveRound:
        online, match = len(self._venue.online), self.match
        if match is None:
            alive = tuple((each.name, 0) for each in self._entered.values())
            return LiveRound("placing", online, self._map, alive=alive, mode=MODE)
        builders = (match.roster.members[each] for each in match.builders)
        return LiveRound(
            phase="results" if self.is_decided else "playing",
            online=online,
            map=self._map,
            seconds_left=whole_seconds(match.ticks_left),
            border_size=match.border_size,
            alive=tuple((each.profile.name, each.kills) for each in builders),
            eliminations=tuple(match.infections),
            winner=match.winner,
            figures={"zombies": len(match.roster.on(ZOMBIES))},
            mode=MODE,
        )

    def _shared_lines(self) -> Iterator[Message]:
        if (match := self.match) is None:
            yield Message("zombies.sidebar.placing")
            return
        phase = "build" if match.is_building else "attack"
        yield Message(f"zombies.sidebar.{phase}", time=match.phase_clock)
        yield Message("zombies.sidebar.builders", count=len(match.builders))
        yield Message("zombies.sidebar.zombies", count=len(match.roster.on(ZOMBIES)))

    def _own_lines(self, player: UUID) -> Iterator[Message]:
        match = self.match
        if match is None or match.roster.side_of(player) is None:
            return
        builder = match.builders.get(player)
        yield Message("zombies.sidebar.builder" if builder else "zombies.sidebar.zombie")
        if builder and match.is_building:
            yield Message("zombies.sidebar.points", points=builder.points)
        elif not match.is_building:
            yield Message("sidebar.kills", count=match.roster.members[player].kills)

    def _withdraw(self, player: UUID) -> None:
        self._entered.pop(player, None)
        if len(self._entered) < 2:
            self._cancel(Message("zombies.too_few"))

    def _cancel(self, reason: Message) -> None:
        self._venue.stage.announce(Message("round.cancelled", reason=reason))
        self._close()

    def _close(self) -> None:
        self.is_decided = self.is_over = True
        self._venue.stage.reset()
