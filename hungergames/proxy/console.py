"""The back end's console, over RCON: one command in flight, on a thread, and in order of asking."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from twisted.internet.defer import Deferred, execute
from twisted.internet.task import deferLater

from hungergames.config.server import Backend
from hungergames.proxy.commands import Command
from hungergames.proxy.rcon_session import BackendError, RconSession

T = TypeVar("T")


class Console:
    """`RconSession`, without blocking. Each job awaits one call at a time, so that none starves."""

    reactor: Any  # set before the first use

    def __init__(self, backend: Backend) -> None:
        self.dimension = backend.dimension
        self._session = RconSession(backend)
        self._thread = ThreadPoolExecutor(1, "rcon")

    @property
    def namespace(self) -> str:
        return self._session.namespace

    def run(self, command: Command) -> Deferred[str]:
        return self.on_thread(lambda: self._session.run(command))

    def run_all(self, batch: Iterable[Command]) -> Deferred[list[str]]:
        """A few, with nothing in between."""
        listed = list(batch)
        return self.on_thread(lambda: [self._session.run(command) for command in listed])

    async def test(self, test: Command) -> bool:
        return bool(await self.count(test))

    def count(self, test: Command) -> Deferred[int | None]:
        return self.on_thread(lambda: self._session.count(test))

    def verify(self, test: Command) -> Deferred[bool]:
        return self.on_thread(lambda: self._session.verify(test))

    def read(self, path: str) -> Deferred[str | None]:
        return self.on_thread(lambda: self._session.read(path))

    def result(self, command: Command) -> Deferred[int | None]:
        return self.on_thread(lambda: self._session.result(command))

    async def query(self, command: Command) -> int:
        """The result of a command that has no condition."""
        if (result := await self.result(command)) is None:
            reply = await self.run(command)
            raise BackendError(f"`{command.action}` left no result. It says {reply[:200]!r}")
        return result

    def sleep(self, seconds: float) -> Deferred[None]:
        return deferLater(self.reactor, seconds)

    def on_thread(self, work: Callable[[], T]) -> Deferred[T]:
        result: Deferred[T] = Deferred()

        def finish(future: Future[T]) -> None:
            if future.cancelled():
                return
            if error := future.exception():
                self.reactor.callFromThread(result.errback, error)
            else:
                self.reactor.callFromThread(result.callback, future.result())

        self._thread.submit(work).add_done_callback(finish)
        return result

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._session.close()


class BlockingConsole(Console):
    """Needs no reactor: each call is finished when it returns."""

    def sleep(self, seconds: float) -> Deferred[None]:
        return execute(time.sleep, seconds)

    def on_thread(self, work: Callable[[], T]) -> Deferred[T]:
        return execute(work)
