"""Every call into a plugin goes through here, so that its errors and delays can be named."""

import logging
import time
from collections.abc import Callable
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
        self.running = Call(plugin, outer.since if outer else time.monotonic())
        try:
            return function(*arguments)
        finally:
            self.running = outer

    def report(self, plugin: Plugin[Any], error: BaseException) -> None:
        problem = describe(error, plugin.parts.source)
        log.error("The plugin %s failed: %s", plugin.name, problem, exc_info=error)
        self._tell_staff(Message("plugin.failed", plugin=plugin.name, problem=problem[:500]))
        self.on_error(error)
