"""Every call into a plugin goes through here, so that its errors and delays can be named."""

import logging
import time
from collections.abc import Callable, Coroutine
from inspect import CORO_CREATED, getcoroutinestate
from types import FrameType, TracebackType
from typing import Any, NamedTuple, TypeVar

from hungergames.api.plugin import Plugin
from hungergames.core.text import Message
from hungergames.core.tracebacks import describe

log = logging.getLogger(__name__)

T = TypeVar("T")

PLUGIN_ERRORS = (Exception, SystemExit)


class Call(NamedTuple):
    plugin: Plugin[Any] | None  # None for the server's own code
    since: float
    waits: list[tuple[Coroutine[Any, Any, Any], TracebackType]]  # and where each was made


class Supervisor:
    def __init__(self, tell_staff: Callable[[Message], None]) -> None:
        self.running: Call | None = None  # the watchdog's thread reads it
        self.on_error: Callable[[BaseException], None] = lambda _: None
        self._tell_staff = tell_staff

    @property
    def plugin(self) -> Plugin[Any] | None:
        return self.running.plugin if self.running else None

    def run(self, plugin: Plugin[Any] | None, function: Callable[..., T], *arguments: object) -> T:
        outer = self.running
        call = self.running = Call(plugin, outer.since if outer else time.monotonic(), [])
        try:
            result = function(*arguments)
        finally:
            self.running = outer
        for wait, place in call.waits:
            if getcoroutinestate(wait) == CORO_CREATED and wait is not result:
                wait.close()
                name = getattr(wait, "__name__", "it")
                problem = f"put await before {name}(), in a function that is async"
                raise TypeError(problem).with_traceback(place)
        return result

    def expect_await(self, wait: Coroutine[Any, Any, Any], caller: FrameType) -> None:
        """Without `await` a wait does nothing, and the game would run on to a wrong result."""
        if self.running:
            place = TracebackType(None, caller, caller.f_lasti, caller.f_lineno)
            self.running.waits.append((wait, place))

    def report(self, plugin: Plugin[Any], error: BaseException) -> None:
        problem = describe(error, plugin.parts.source)
        log.error("The plugin %s failed: %s", plugin.name, problem, exc_info=error)
        self._tell_staff(Message("plugin.failed", plugin=plugin.name, problem=problem[:500]))
        error.add_note(problem)  # for a test, which shows no log
        self.on_error(error)
