"""Lets a second core share work that runs outside the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

LEAST_JOBS = 8  # fewer are not worth waking it for

_helper = ThreadPoolExecutor(1, "helper")


def share(jobs: list[Callable[[], None]]) -> None:
    """Returns when all are done. Each thread takes the next, so a busy core delays one at most."""
    waiting = iter(jobs)

    def work() -> None:
        for job in waiting:
            job()

    helping = _helper.submit(work) if len(jobs) >= LEAST_JOBS else None
    work()
    if helping and not helping.cancel():
        helping.result()
