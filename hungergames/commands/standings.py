"""Keeps this server's tournament at hand, and shows its standings when they change.

The database has the truth. A copy in the data folder lets the cut hold through an outage.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from uuid import UUID

from hungergames.core.results import Result, RoundEnded, RoundStarted, RoundVoided
from hungergames.core.text import Message
from hungergames.core.ticks import to_ticks
from hungergames.core.tournaments import Tournament, TournamentStanding
from hungergames.hub.hub import Hub
from hungergames.stats.store import Store

SAVED_AS = "tournament"
RETRY_TICKS = to_ticks(5)
SHOWN_AFTER_A_ROUND = 5


class Standings:
    def __init__(self, hub: Hub, store: Store, post: Callable[[Tournament], None]) -> None:
        self._hub, self._store, self._post = hub, store, post
        self._context = hub.context
        self._context.tournament = self._context.saved.load(SAVED_AS, Tournament)
        self._running: set[UUID] = set()
        self._unread: set[UUID] = set()  # rounds that are over, and not in the standings yet
        self._asked: Future[Tournament | None] | None = None
        self._due_in: int | None = 0  # ticks until the database is asked
        self._has_read = False

    @property
    def is_settled(self) -> bool:
        return not (self._running or self._unread)

    def record(self, result: Result) -> None:
        if isinstance(result, RoundStarted) and result.tournament:
            self._running.add(result.uid)
        elif isinstance(result, RoundEnded) and result.uid in self._running:
            self._running.remove(result.uid)
            self._unread.add(result.uid)
            self.invalidate()
        elif isinstance(result, RoundVoided):
            self.invalidate()

    def invalidate(self) -> None:
        self._asked, self._due_in = None, 0

    def tick(self) -> None:
        if self._asked and self._asked.done():
            asked, self._asked = self._asked, None
            if not asked.exception():
                self._update(asked.result())
            self._due_in = RETRY_TICKS if asked.exception() or self._unread else None
        elif self._due_in == 0:
            self._asked, self._due_in = self._store.latest_tournament(), None
        elif self._due_in:
            self._due_in -= 1

    def changed_to(self, new: Tournament | None) -> None:
        """By a command, which has read it after the change."""
        self._has_read = True
        self._update(new)
        self.invalidate()  # an answer that is under way is older

    def _update(self, new: Tournament | None) -> None:
        old, self._context.tournament = self._context.tournament, new
        should_show, self._has_read = self._has_read or bool(self._unread), True
        if new is None or not self._store.health().waiting_results:
            self._unread.clear()
        if new is None or new == old:
            return
        self._unread -= {each.uid for each in new.rounds if each.is_over}
        self._context.saved.save(SAVED_AS, new)
        is_same = old is not None and (old.standings, old.is_over) == (new.standings, new.is_over)
        if should_show and new.standings and not is_same:
            self._show(new)
            self._post(new)

    def _show(self, cup: Tournament) -> None:
        for line in lines(cup, SHOWN_AFTER_A_ROUND):
            self._hub.announce(line)
        for standing in cup.standings[SHOWN_AFTER_A_ROUND:]:
            for player in standing.members:
                self._hub.tell(player, line_of(standing))
        if names := ", ".join(each.name for each in cup.champions):
            self._hub.announce(Message("tournament.champion", name=names, tournament=cup.name))
            for room in (self._hub.lobby, *(each for each in self._hub.arenas if each.is_decided)):
                room.show_title(Message("title.winner", name=names), Message("title.champion"), 6)
                room.play_sound("ui.toast.challenge_complete")


def lines(cup: Tournament, count: int) -> Iterator[Message]:
    rounds = len({each.number for each in cup.rounds if each.counts})
    yield Message("tournament.standings", name=cup.name, rounds=rounds)
    yield from map(line_of, cup.standings[:count])


def line_of(each: TournamentStanding) -> Message:
    line = Message("tournament.cut_line" if each.is_cut else "tournament.line")
    return line(rank=each.rank, name=each.name, points=str(each.points), kills=each.kills)
