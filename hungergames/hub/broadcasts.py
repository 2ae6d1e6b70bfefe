"""Chat lines for a whole room. Hundreds of joins or deaths at once are spread over ticks."""

from collections import deque
from collections.abc import Callable, Sized

from hungergames.core.text import Message

DELIVERIES_PER_TICK = 2000  # lines times their readers
CHAT_HISTORY = 100  # lines. A client keeps no more, so older ones need not be sent.
LAST_LINES = 5


class Broadcasts:
    def __init__(self, readers: Sized, deliver: Callable[[Message], None]) -> None:
        self._readers = readers
        self.deliver = deliver
        self._waiting: deque[Message] = deque(maxlen=CHAT_HISTORY)
        self._deliveries_left = DELIVERIES_PER_TICK

    def send(self, message: Message) -> None:
        self._waiting.append(message)
        self._send_waiting()

    def end_tick(self) -> None:
        self._send_waiting()
        self._deliveries_left = DELIVERIES_PER_TICK

    def skip_to_end(self) -> None:
        """Sends the last few of the waiting lines now, and drops the others."""
        last = list(self._waiting)[-LAST_LINES:]
        self._waiting.clear()
        for message in last:
            self.deliver(message)

    def _send_waiting(self) -> None:
        while self._waiting and self._deliveries_left > 0:
            self._deliveries_left -= len(self._readers)
            self.deliver(self._waiting.popleft())
