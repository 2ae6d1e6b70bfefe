"""Starts each waiting round by itself, once enough players have waited long enough."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from uuid import UUID

from hungergames.config.game import GameSettings
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import TICKS_PER_SECOND, clock_face, to_ticks, whole_seconds

ANNOUNCED_SECONDS = (120, 60, 30, 10, 5)
FULL_WAIT = to_ticks(10)  # at most, once nobody else can join
RETRY_SECONDS = 10  # at least, after a start was refused


@dataclass(eq=False)
class WaitingRound:
    """A round that has not started yet. Its players are in the lobby."""

    game: str
    map: str | None
    players: list[Profile]
    fewest: int
    most: int | None
    starts_in: int | None = None  # ticks
    was_refused: bool = False

    @property
    def missing(self) -> int:
        """How many more players it needs. Practice bots count, but one must be a person."""
        return max(self.fewest - len(self.players), all(each.is_bot for each in self.players))

    @property
    def status(self) -> Message:
        if self.starts_in is not None:
            return Message("sidebar.starts_in", time=clock_face(whole_seconds(self.starts_in)))
        if self.missing:
            return Message("sidebar.missing", count=self.missing)
        return Message("sidebar.no_arena")


class AutoStart:
    def __init__(
        self,
        form_rounds: Callable[[], Iterable[WaitingRound]],
        start: Callable[[WaitingRound], object],
        announce: Callable[[WaitingRound, Message], None],
    ) -> None:
        self._form_rounds = form_rounds
        self._start = start
        self._announce = announce
        self.reset()

    def reset(self) -> None:
        self.rounds: list[WaitingRound] = []
        self.round_of: dict[UUID, WaitingRound] = {}
        self._ticks = 0

    def tick(self, settings: GameSettings, free_arenas: int, refresh_ticks: int) -> None:
        if self._ticks % refresh_ticks == 0 or any(w.starts_in == 0 for w in self.rounds):
            self._refresh(settings, free_arenas)
        self._ticks += 1
        for waiting in list(self.rounds):
            if waiting.starts_in == 0:
                self._start_now(waiting, settings)
            elif waiting.starts_in is not None:
                seconds, rest = divmod(waiting.starts_in, TICKS_PER_SECOND)
                is_first = waiting.starts_in == to_ticks(settings.lobby_wait)
                if is_first or (not rest and seconds in ANNOUNCED_SECONDS):
                    left = whole_seconds(waiting.starts_in)
                    self._announce(waiting, Message("lobby.starts_in", seconds=left))
                waiting.starts_in -= 1

    def _refresh(self, settings: GameSettings, free_arenas: int) -> None:
        """Forms the rounds anew. Those of each game take over that game's countdowns, in order."""
        former, self.rounds = self.rounds, list(self._form_rounds())
        self.round_of = {each.uuid: w for w in self.rounds for each in w.players}
        for waiting in self.rounds:
            if old := next((each for each in former if each.game == waiting.game), None):
                former.remove(old)
                waiting.starts_in, waiting.was_refused = old.starts_in, old.was_refused
            if waiting.missing:
                waiting.starts_in, waiting.was_refused = None, False
                if old is None or old.missing != waiting.missing:
                    self._announce(waiting, Message("lobby.missing", count=waiting.missing))
        ready = [each for each in self.rounds if not each.missing]
        for turn, waiting in enumerate(sorted(ready, key=lambda each: each.starts_in is None)):
            left = to_ticks(settings.lobby_wait) if waiting.starts_in is None else waiting.starts_in
            if len(waiting.players) == waiting.most and not waiting.was_refused:
                left = min(left, FULL_WAIT)
            waiting.starts_in = left if turn < free_arenas else None

    def _start_now(self, waiting: WaitingRound, settings: GameSettings) -> None:
        try:
            self._start(waiting)
        except Refused as refusal:
            self._announce(waiting, refusal.reason)
            waiting.starts_in = to_ticks(max(settings.lobby_wait, RETRY_SECONDS))
            waiting.was_refused = True
        else:
            self.rounds.remove(waiting)
            self._ticks = 0
