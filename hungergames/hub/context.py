"""What the hub and its rooms are given by the rest of the server."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Protocol, TypeVar
from uuid import UUID

from hungergames.api.arena import Arena
from hungergames.api.backend import ArenaStage, Backend
from hungergames.api.events import Event
from hungergames.api.server import Server
from hungergames.core.activity import Activity
from hungergames.core.results import Record
from hungergames.core.text import Message
from hungergames.core.tournaments import Tournament
from hungergames.hub.supervisor import Supervisor
from hungergames.plugins.configuration import Configuration

T = TypeVar("T")


class Saved(Protocol):
    def load(self, name: str, kind: type[T]) -> T | None: ...

    def save(self, name: str, value: object) -> None: ...


class Observer(Protocol):
    """Follows one round from Go to its result, and changes nothing in it."""

    def on_event(self, event: Event) -> None: ...

    def tick(self) -> None: ...

    def close(self) -> None: ...


@dataclass
class Context:
    backend: Backend
    settings: Callable[[], Configuration]
    has_permission: Callable[[UUID, str], bool]
    record: Record
    now: Callable[[], datetime]
    random: Random
    log: Callable[[Message], None]
    tell_staff: Callable[[Message], None]
    supervisor: Supervisor
    saved: Saved
    activity_of: Callable[[UUID], Activity | None]
    tournament: Tournament | None = None  # the latest, which may be over
    frozen: set[UUID] = field(default_factory=set)  # by staff, wherever they go
    observe: Callable[[UUID, Arena, ArenaStage], Observer | None] = lambda *_: None
    server: Server = field(init=False)  # for plugins. It needs the hub, so it is set after that.

    @property
    def open_tournament(self) -> Tournament | None:
        return None if self.tournament is None or self.tournament.is_over else self.tournament

    def is_cut(self, player: UUID) -> bool:
        """Whether a tournament is down to its finalists, and they are not one."""
        cup = self.open_tournament
        return cup is not None and cup.finalists is not None and player not in cup.finalists
