"""Names a plugin that holds up the tick, and interrupts one that never lets go."""

import ctypes
import logging
import sys
import threading
import time
import traceback
from pathlib import Path

from hungergames.hub.supervisor import Call, Supervisor

log = logging.getLogger(__name__)

POLL_SECONDS = 0.25
NAMED_AFTER = 2.0
INTERRUPTED_AFTER = 10.0  # well before clients give up on the server


class PluginTimeout(Exception):
    def __str__(self) -> str:
        return f"it did not wait or return for {INTERRUPTED_AFTER:g} seconds"


class Watchdog:
    def __init__(self, supervisor: Supervisor) -> None:
        """Make it on the tick's thread."""
        self._supervisor = supervisor
        self._tick_thread = threading.get_ident()
        self._stopping = threading.Event()
        self._named: float | None = None  # when the last call that was named began

    def start(self) -> None:
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def close(self) -> None:
        self._stopping.set()

    def check(self, now: float) -> None:
        call = self._supervisor.running
        if call is None or call.plugin is None or now - call.since < NAMED_AFTER:
            return
        if self._named != call.since:
            self._named = call.since
            self._name(call, now)
        if now - call.since >= INTERRUPTED_AFTER and self._supervisor.running is call:
            # It lands at the next line of Python, so a wait in the system ends first.
            thread, error = ctypes.c_ulong(self._tick_thread), ctypes.py_object(PluginTimeout)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)

    def _watch(self) -> None:
        while not self._stopping.wait(POLL_SECONDS):
            self.check(time.monotonic())

    def _name(self, call: Call, now: float) -> None:
        assert call.plugin is not None
        stack = traceback.extract_stack(sys._current_frames()[self._tick_thread])
        source = call.plugin.parts.source
        own = (at for at, each in enumerate(stack) if Path(each.filename).is_relative_to(source))
        log.warning(
            "The plugin %s has held up the whole server for %.0f seconds. It is at:\n%s",
            *(call.plugin.name, now - call.since),
            "".join(traceback.format_list(stack[next(own, 0) :])).rstrip(),
        )
