"""Commands and their answers over one RCON connection. Blocks.

Vanilla has one reply buffer for all its RCON clients, so a reply may be empty, joined to another
client's, or another client's alone. The command has run all the same. So nothing is decided by an
action's reply, and a question is put again until its answer is exact.
"""

import re
import time
from collections.abc import Iterator

from hungergames.config.server import Backend
from hungergames.proxy import commands
from hungergames.proxy.commands import Command
from hungergames.rcon.client import Rcon, RconError

# Less than a client's patience, so that a back end that hangs is not taken for players leaving.
TIMEOUT_SECONDS = 20
RETRY_SECONDS = 1
ATTEMPTS, ATTEMPT_PAUSE = 20, 0.004  # the pause grows, to fall out of step with the other client

_PASSED = re.compile(r"Test passed(?:\. Count: (\d+))?")
_FAILED = re.compile(r"Test failed(?:\. Count: \d+)?")
_NO_SUBJECT = (
    *("That position is not loaded", "That position is out of this world!"),
    *("The target block is not a block entity", "No entity was found"),
)
_NUMBER = r"-?\d+(?:\.\d+)?(?:E-?\d+)?[bsdfL]?"
_STORED = re.compile(
    f"Storage {commands.STORAGE} has the following contents: "
    rf'({_NUMBER}|\[{_NUMBER}(?:, {_NUMBER})*\]|"[\w.+:/-]+")'
)
_UNREPEATABLE = ("damage ", "summon ")


class BackendError(Exception):
    """The back end cannot be reached, or did not do as it was told. Says why, for the log."""


class RconSession:
    """A lost connection is opened again, once for each command."""

    def __init__(self, backend: Backend) -> None:
        self.namespace = ""  # of vanilla's commands
        self._backend = backend
        self._rcon: Rcon | None = None
        self._failure = ""
        self._retry_at = 0.0

    def run(self, command: Command) -> str:
        """The reply is fit only for the log."""
        if time.monotonic() < self._retry_at:  # or all that is queued would wait out its own turn
            raise BackendError(self._failure)
        try:
            return self._run_twice(command)
        except RconError as error:
            self.close()
            self._failure, self._retry_at = str(error), time.monotonic() + RETRY_SECONDS
            raise BackendError(self._failure) from None

    def count(self, test: Command) -> int | None:
        """How many things pass the test, or None if there is no such block or entity to test.

        A chain of conditions fails in silence, which counts as 0 the second time. So use a
        chain only where a wrong 0 does no harm.
        """
        was_silent = False
        for reply in self._replies(test):
            if passed := _PASSED.fullmatch(reply):
                return int(passed[1] or 1)
            if _FAILED.fullmatch(reply) or (not reply and was_silent and test.is_chain):
                return 0
            if reply in _NO_SUBJECT:
                return None
            was_silent = not reply
        raise _no_answer(test, reply)

    def verify(self, test: Command) -> bool:
        """Tests one condition and its opposite, so that another client's answer cannot mislead."""
        for _ in _attempts():
            count, opposite = self.count(test), self.count(test.opposite)
            if count is None and opposite is None:
                return False
            if count is not None and opposite is not None and bool(count) != bool(opposite):
                return bool(count)
        raise BackendError(f"`{test.where}` and its opposite got the same answer")

    def read(self, path: str) -> str | None:
        """A number, a list of numbers or a word from our storage, as printed. None if absent."""
        for reply in self._replies(commands.stored(path)):
            if stored := _STORED.fullmatch(reply):
                return stored[1]
            if not self.verify(commands.is_stored(path)):
                return None
        raise _no_answer(commands.stored(path), reply)

    def result(self, command: Command) -> int | None:
        """Runs it exactly once. 0 if it failed, and None if a condition kept it from running."""
        self.run(commands.forget(commands.RESULT))
        self.run(commands.keeping_result(command))
        stored = self.read(commands.RESULT)
        return None if stored is None else int(stored)

    def close(self) -> None:
        if self._rcon:
            self._rcon.close()
        self._rcon = None

    def _replies(self, question: Command) -> Iterator[str]:
        return (self.run(question) for _ in _attempts())

    def _run_twice(self, command: Command) -> str:
        if self._rcon is None:
            return self._send(self._connect(), command)
        try:
            return self._send(self._rcon, command)
        except RconError as error:
            if isinstance(error.__cause__, TimeoutError):
                raise
        rcon = self._connect()
        return "" if command.action.startswith(_UNREPEATABLE) else self._send(rcon, command)

    def _connect(self) -> Rcon:
        backend = self._backend
        rcon = self._rcon = Rcon(backend.host, backend.rcon_port, backend.password, TIMEOUT_SECONDS)
        # On Paper, plugins take over names such as `clear`, and the namespace gets past them. Paper
        # keeps replies apart, but on vanilla another client's may pass for one to the namespace.
        for _ in _attempts():
            for self.namespace in ("minecraft:", ""):
                reply = self._send(rcon, commands.always())
                if _PASSED.fullmatch(reply) and _FAILED.fullmatch(
                    self._send(rcon, commands.always().opposite)
                ):
                    return rcon
        raise RconError(
            f"a test in the dimension {backend.dimension} was answered with {reply[:200]!r}; "
            "is backend.dimension right?"
        )

    def _send(self, rcon: Rcon, command: Command) -> str:
        return rcon.run(command.line(self._backend.dimension, self.namespace)).strip()


def _attempts() -> Iterator[None]:
    for attempt in range(ATTEMPTS):
        if attempt > 1:
            time.sleep(attempt * ATTEMPT_PAUSE)
        yield


def _no_answer(question: Command, reply: str) -> BackendError:
    return BackendError(f"`{question.action or question.where}` was answered with {reply[:200]!r}")
