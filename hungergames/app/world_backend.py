"""Where games are played: the built-in world, or a server behind us."""

from collections.abc import Sequence
from typing import Any, Protocol

from twisted.internet.defer import Deferred

from hungergames.api.backend import Backend
from hungergames.commands.command import Command
from hungergames.core.activity import Activity
from hungergames.core.text import Text
from hungergames.hub.hub import Hub
from hungergames.hub.supervisor import Supervisor
from hungergames.protocol import serverbound
from hungergames.protocol.clientbound import CommandNode
from hungergames.protocol.server import Client, MinecraftFactory


class WorldBackend(Backend, Protocol):
    def map_names(self) -> Sequence[str]: ...

    def commands(self, hub: Hub) -> list[Command]:
        """They replace any others of the same name."""

    def open(self, factory: MinecraftFactory, reactor: Any, supervisor: Supervisor) -> None:
        """Called before the first client connects."""

    def connect(self, client: Client) -> "Link": ...

    def before_command(self) -> None: ...

    def flush(self) -> None: ...

    def close(self) -> Deferred[None]:
        """Ticks have stopped. Clients stay connected until this fires."""


class Link(Protocol):
    """One client's place in the world."""

    activity: Activity

    @property
    def is_spectator(self) -> bool: ...

    def received(self, packet: serverbound.Packet) -> None: ...

    def show_prefix(self, prefix: Text | None) -> None: ...

    def show_commands(self, nodes: Sequence[CommandNode]) -> None: ...

    def close(self) -> None: ...
