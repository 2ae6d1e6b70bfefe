"""Lets a rush of players into a full server a few at a time.

Each is sent everyone's skin, and everyone theirs, so a join costs more the more are there.
"""

from collections import deque
from collections.abc import Callable

from hungergames.protocol import limits


class Entering:
    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._meetings = 0  # in this tick

    def add(self, enter: Callable[[], None], online: int) -> None:
        self._waiting.append(enter)
        self._let_in(online)

    def tick(self, online: int) -> None:
        self._meetings = 0
        self._let_in(online)

    def _let_in(self, online: int) -> None:
        while self._waiting and self._meetings < limits.MEETINGS_PER_TICK:
            self._meetings += online if online >= limits.JOINS_QUEUE_FROM else 0
            self._waiting.popleft()()
