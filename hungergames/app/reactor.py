"""Sets up Twisted's reactor: on a clock that never steps, and for any number of sockets."""

import asyncio
import selectors
import sys
import time
from collections import ChainMap
from collections.abc import Mapping
from typing import Any, cast

from twisted.internet import asyncioreactor

SOCKETS_PER_SELECT = 500  # Windows takes 512
_TURN_SECONDS = 0.001

_Ready = list[tuple[selectors.SelectorKey, int]]


def install() -> Any:
    """Call it before anything else imports `twisted.internet.reactor`."""
    if sys.platform == "win32":
        asyncioreactor.install(asyncio.SelectorEventLoop(SplitSelector()))
    from twisted.internet import reactor

    # Twisted's own is the wall clock: a step back of 40 s would put off every timer by 40 s.
    cast(Any, reactor).seconds = time.perf_counter
    return reactor


class SplitSelector(selectors.BaseSelector):
    """Shares the sockets out among several calls of `select`, which is all that Windows has."""

    def __init__(self) -> None:
        self._parts: list[selectors.SelectSelector] = []

    def register(self, fileobj: Any, events: int, data: Any = None) -> selectors.SelectorKey:
        roomy = (part for part in self._parts if len(part.get_map()) < SOCKETS_PER_SELECT)
        if (part := next(roomy, None)) is None:
            self._parts.append(part := selectors.SelectSelector())
        return part.register(fileobj, events, data)

    def unregister(self, fileobj: Any) -> selectors.SelectorKey:
        for part in self._parts:
            if fileobj in part.get_map():
                key = part.unregister(fileobj)
                if not part.get_map():
                    self._parts.remove(part)
                return key
        raise KeyError(fileobj)

    def select(self, timeout: float | None = None) -> _Ready:
        """Only one part can be waited on, so with more it may return early with nothing."""
        first, *others = self._parts  # never empty: the event loop has a socket of its own
        ready = [each for part in others for each in part.select(0)]
        if others:
            timeout = 0 if ready or timeout == 0 else _TURN_SECONDS
        return first.select(timeout) + ready

    def get_map(self) -> Mapping[Any, selectors.SelectorKey]:
        return ChainMap(*(part.get_map() for part in self._parts))  # type: ignore[arg-type]
