"""Runs an `async` function from the tick, with no event loop."""

from collections.abc import Coroutine, Generator
from typing import Any, TypeVar

from hungergames.api import room
from hungergames.core.waiting import Wait

T = TypeVar("T")


class Script(room.Script[T]):
    def __init__(self, coroutine: Coroutine[Any, Any, T]) -> None:
        if not isinstance(coroutine, Coroutine):
            raise TypeError("start() takes a call of an async function, such as start(rain(arena))")
        self.result: T | None = None
        self.has_returned = False
        self._coroutine = coroutine
        self._wait = Wait()
        self._is_done = self._is_running = False

    @property
    def is_done(self) -> bool:
        return self._is_done

    def advance(self) -> None:
        """Runs it up to its next wait, if its last is over."""
        if self._is_done or self._is_running or not self._wait.is_over():
            return
        self._is_running = True
        try:
            wait = self._coroutine.send(None)
            while not isinstance(wait, Wait):
                problem = "only the arena's own waits can be awaited, such as arena.seconds(1)"
                wait = self._coroutine.throw(TypeError(problem))
            self._wait = wait
        except StopIteration as stop:
            self.result, self.has_returned, self._is_done = stop.value, True, True
        except BaseException:
            self._is_done = True
            raise
        finally:
            self._is_running = False
            if self._is_done:  # it may have cancelled itself
                self.cancel()

    def cancel(self) -> None:
        self._is_done, self._wait = True, Wait()  # its last wait refers to the room
        if not self._is_running:
            self._coroutine.close()

    def __await__(self) -> Generator[Any, None, T | None]:
        if not self._is_done:
            yield Wait(lambda: self._is_done)
        return self.result
