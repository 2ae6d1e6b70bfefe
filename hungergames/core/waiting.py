"""The one thing that a script can wait for."""

from collections.abc import Callable, Generator


class Wait:
    """The script goes on at the first later tick on which the condition holds."""

    __slots__ = ("is_over",)

    def __init__(self, is_over: Callable[[], object] = lambda: True) -> None:
        self.is_over = is_over

    def __await__(self) -> Generator["Wait", None, None]:
        yield self
