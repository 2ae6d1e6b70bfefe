"""A thread that runs queries in turn. Each fails at its deadline, even if the database hangs."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from hungergames.stats.errors import StoreError

_T = TypeVar("_T")
_MAX_WAITING = 256
_REST_FACTOR = 3
_LONGEST_REST_SECONDS = 0.1


class QueryWorker:
    """Unlike a ThreadPoolExecutor's, its threads cannot keep the process from ending."""

    def __init__(self, name: str, answer_seconds: float) -> None:
        self._answer_seconds = answer_seconds
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._deadlines: SimpleQueue[tuple[Future[Any], float] | None] = SimpleQueue()
        self._threads = [
            threading.Thread(target=job, name=name, daemon=True)
            for job in (self._work, self._watch)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def submit(self, job: Callable[[], _T]) -> Future[_T]:
        future: Future[_T] = Future()
        future.set_running_or_notify_cancel()
        if not all(thread.is_alive() for thread in self._threads):
            future.set_exception(StoreError("the database is closed"))
        elif self._jobs.qsize() >= _MAX_WAITING:
            future.set_exception(StoreError("too many queries are waiting for the database"))
        else:
            self._jobs.put((future, job))
            self._deadlines.put((future, time.monotonic() + self._answer_seconds))
        return future

    def close(self) -> None:
        self._jobs.put(None)
        self._deadlines.put(None)

    def _work(self) -> None:
        for future, job in iter(self._jobs.get, None):
            if not future.done():
                began = time.thread_time()
                with suppress(InvalidStateError):  # the deadline came first
                    try:
                        future.set_result(job())
                    except Exception as error:
                        future.set_exception(error)
                # While a thread computes, the tick queues for the GIL after each system call.
                time.sleep(min(_REST_FACTOR * (time.thread_time() - began), _LONGEST_REST_SECONDS))

    def _watch(self) -> None:
        for future, deadline in iter(self._deadlines.get, None):
            if wait([future], deadline - time.monotonic()).not_done:
                with suppress(InvalidStateError):
                    future.set_exception(StoreError("the database did not answer in time"))
