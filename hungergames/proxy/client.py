"""A relayed player's connection, as the rest of the proxy sees it."""

from contextlib import AbstractContextManager
from typing import Protocol
from uuid import UUID

from twisted.internet.defer import Deferred

from hungergames.core.text import Message
from hungergames.protocol.connection import Factory
from hungergames.protocol.host import Client, Session
from hungergames.protocol.upstream import Upstream


class RelayedClient(Client, Protocol):
    factory: Factory
    protocol_version: int
    upstream: Upstream
    session: Session | None
    damage_types: list[str]  # the back end's, in the order of their ids
    backend_uuid: UUID
    was_dropped: bool
    leaving: Deferred[None]

    def flush(self) -> None: ...

    def refuse(self, message: Message) -> None: ...

    def contained(self) -> AbstractContextManager[None]: ...
