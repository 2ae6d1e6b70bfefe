"""What a command is made of, and who runs it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any
from uuid import UUID

from hungergames.core.permissions import ADMIN, for_command
from hungergames.core.text import Message, Refused


@dataclass(frozen=True)
class Sender:
    name: str
    player: UUID | None  # None for the console
    reply: Callable[[Message], None]
    allows: Callable[[str], bool]
    arena: int | None = None  # the number that they gave with this command

    @property
    def in_game(self) -> UUID:
        if self.player is None:
            raise Refused("command.players_only")
        return self.player

    def may_grant(self, permission: str) -> bool:
        return self.allows(ADMIN) or self.allows(permission)


Guard = Callable[[Sender, str], None]
"""Refuses if the sender may not act on the player of that name."""


class Selects(Enum):
    """For how many players an argument of a staff command takes a selector."""

    NOBODY = auto()
    ONE = auto()
    MANY = auto()
    MANY_UNLESS_LAST = auto()  # in `/tp NAME`, it is where to go


@dataclass(frozen=True)
class Argument:
    name: str
    parse: Callable[[str], Any] = str
    choices: Callable[[], Iterable[str]] = tuple
    is_optional: bool = False
    takes_rest: bool = False
    selects: Selects = Selects.NOBODY

    def __str__(self) -> str:
        return f"[{self.name}]" if self.is_optional else self.name


@dataclass(frozen=True)
class Command:
    name: str  # one word, or more such as "hg start"
    run: Callable[..., None]  # takes the sender, then the arguments that were given
    arguments: Sequence[Argument] = ()
    permission: str | None = ADMIN
    takes_arena: bool = False  # as a last word, such as #2
    description: str = ""  # unless there is a text under `help`
    syntax: str = ""  # how its arguments are shown, where their names in a row would mislead
    takes_list: bool = False  # its first argument comes as a list, so that @a costs one run

    @cached_property
    def words(self) -> list[str]:
        return self.name.split()

    @property
    def hint(self) -> str:
        return self.syntax or " ".join(map(str, self.arguments))

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.hint}".rstrip()

    def is_for(self, sender: Sender) -> bool:
        if self.permission is None or sender.allows(ADMIN):
            return True
        return sender.allows(for_command(self.name)) or sender.allows(self.permission)
