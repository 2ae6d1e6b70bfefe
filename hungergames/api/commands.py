"""What a plugin's command is given. See `Plugin.command`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated

from hungergames.api.player import Player
from hungergames.api.server import Server
from hungergames.api.words import Words

REST = "the rest of the line"
Line = Annotated[str, REST]
"""As a command's last parameter, it takes the rest of the line, with its spaces."""


@dataclass(frozen=True)
class Choices:
    """Limits a word to choices that may change, and completes it: `Annotated[str, Choices(f)]`."""

    of: Callable[[], Iterable[str]]
    """Asked each time."""


class Sender(ABC):
    """Whoever typed a command."""

    name: str
    """A player's name, or Console."""
    is_console: bool
    """Whether it was typed on the server's console."""
    server: Server
    """For starting rounds, and for past results."""

    @property
    @abstractmethod
    def player(self) -> Player:
        """The player who typed it. On the console, `Refused` says that only players can."""

    @abstractmethod
    def reply(self, words: Words) -> None:
        """A line for the sender alone."""

    @abstractmethod
    def has_permission(self, permission: str) -> bool:
        """The console has them all."""
