"""Commands whose answer comes from another thread."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from hungergames.commands.command import Sender
from hungergames.core.text import Message
from hungergames.stats.errors import StoreError

T = TypeVar("T")
OnMainThread = Callable[[Callable[[], None]], None]


def when_done(on_main_thread: OnMainThread, future: Future[Any], then: Callable[[], None]) -> None:
    future.add_done_callback(lambda _: on_main_thread(then))


def answer_later(
    on_main_thread: OnMainThread,
    sender: Sender,
    future: Future[T],
    describe: Callable[[T], list[Message]],
) -> None:
    """Replies with the database's answer, or says that the database is away."""

    def reply() -> None:
        try:
            messages = describe(future.result())
        except StoreError:
            messages = [Message("stats.unavailable")]
        for message in messages:
            sender.reply(message)

    when_done(on_main_thread, future, reply)
