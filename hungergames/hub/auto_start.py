"""Starts a round by itself, once enough players have waited long enough."""

from collections.abc import Callable

from hungergames.config.game import GameSettings
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import TICKS_PER_SECOND, clock_face, to_ticks, whole_seconds

ANNOUNCED_SECONDS = (120, 60, 30, 10, 5)
HEAD_COUNT_TICKS = 5
RETRY_SECONDS = 10  # at least, after a start was refused


class AutoStart:
    def __init__(
        self,
        waiting: Callable[[], list[Profile]],
        start: Callable[[list[Profile]], object],
        announce: Callable[[Message], None],
    ) -> None:
        self._waiting = waiting
        self._start = start
        self._announce = announce
        self.reset()

    @property
    def status(self) -> Message:
        if self.starts_in is not None:
            return Message("sidebar.starts_in", time=clock_face(whole_seconds(self.starts_in)))
        if self._missing:
            return Message("sidebar.missing", count=self._missing)
        return Message("sidebar.waiting")

    def reset(self) -> None:
        self.starts_in: int | None = None
        self._missing: int | None = None
        self._ticks = 0

    def tick(self, settings: GameSettings) -> None:
        if self._ticks % HEAD_COUNT_TICKS == 0 or self.starts_in == 0:
            self._count_heads(settings)
        self._ticks += 1
        if self.starts_in is None:
            return
        if self.starts_in == 0:
            self._start_now(settings)
            return
        seconds, rest = divmod(self.starts_in, TICKS_PER_SECOND)
        is_first = self.starts_in == to_ticks(settings.lobby_wait)
        if is_first or (not rest and seconds in ANNOUNCED_SECONDS):
            self._announce(Message("lobby.starts_in", seconds=whole_seconds(self.starts_in)))
        self.starts_in -= 1

    def _count_heads(self, settings: GameSettings) -> None:
        players = self._waiting()
        # Practice bots make up the numbers, but never play on by themselves.
        missing = max(settings.min_players - len(players), all(each.is_bot for each in players))
        if missing:
            self.starts_in = None
            if missing != self._missing:
                self._announce(Message("lobby.missing", count=missing))
        elif self.starts_in is None:
            self.starts_in = to_ticks(settings.lobby_wait)
        self._missing = missing

    def _start_now(self, settings: GameSettings) -> None:
        try:
            self._start(self._waiting())
        except Refused as refusal:
            self._announce(refusal.reason)
            self.starts_in = to_ticks(max(settings.lobby_wait, RETRY_SECONDS))
        else:
            self.reset()
