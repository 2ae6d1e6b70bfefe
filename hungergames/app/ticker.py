"""Twenty ticks a second. After a long one the next follows at once: LoopingCall would idle."""

from collections.abc import Callable
from typing import Any

from hungergames.core.ticks import TICKS_PER_SECOND

SECONDS = 1 / TICKS_PER_SECOND
# After a stall, game time catches up by this many ticks and forgoes the rest.
MAX_CATCH_UP = 5


class Ticker:
    def __init__(self, reactor: Any, tick: Callable[[], None]) -> None:
        self._reactor = reactor
        self._tick = tick
        self._due = 0.0
        self._call: Any = None

    def start(self) -> None:
        self._due = self._reactor.seconds()
        self._schedule()

    def stop(self) -> None:
        if self._call and self._call.active():
            self._call.cancel()
        self._call = None

    def _schedule(self) -> None:
        now = self._reactor.seconds()
        self._due = max(self._due + SECONDS, now - (MAX_CATCH_UP - 1) * SECONDS)
        self._call = self._reactor.callLater(max(self._due - now, 0), self._run)

    def _run(self) -> None:
        try:
            self._tick()
        finally:
            if self._call:
                self._schedule()
