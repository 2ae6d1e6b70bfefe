"""The seam between connections and the application."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from hungergames.config.forwarding import ForwardingSecret
from hungergames.core.players import Profile
from hungergames.core.text import Message, Text
from hungergames.protocol import serverbound
from hungergames.protocol.encoder import Encoder


class Host(Protocol):
    """The application, as connections see it."""

    def status(self) -> Status: ...

    def login_settings(self) -> LoginSettings: ...

    def render(self, message: Message) -> Text: ...

    def refusal(self, profile: Profile, address: str) -> Text | None:
        """Asked after authentication and again before play.

        An earlier login with this UUID is still there, and is closed only if this one is let in.
        """

    def joined(self, client: Client) -> Session:
        """The client is in the play state, and nothing of play has been sent yet."""


class Session(Protocol):
    def received(self, packet: serverbound.Packet) -> None:
        """An exception is logged, and closes this connection only."""

    def closed(self) -> None:
        """Called exactly once."""


class Client(Protocol):
    """A player's connection, as the application sees it."""

    profile: Profile
    address: str
    host_name: str  # of this server, as the client gives it
    authenticated: bool
    wire: Encoder
    latency_ms: int
    keep_alives_answered: int
    options: serverbound.ClientInformation
    congested: bool  # the socket is backed up, so hold back what can wait
    send: Callable[[bytes], None]  # queues frames from `wire` until the end of the tick

    def close(self, reason: Text) -> None:
        """Sends what is queued, then the reason. `Session.closed` is called before it returns."""


@dataclass(frozen=True)
class Status:
    motd: Text
    online: int
    max_players: int
    sample: Sequence[Profile] = ()
    icon_png: bytes | None = None


@dataclass(frozen=True)
class LoginSettings:
    online_mode: bool
    session_server: str
    connections_per_address: int = 256
    is_exempt: Callable[[str], bool] = lambda address: False  # from the limits for each address
    sends_proxy_header: Callable[[str], bool] = lambda address: False
    forwarding_secret: ForwardingSecret | None = None
