"""One connected player: their chat and commands go to the server, the rest to the world."""

import logging
from typing import Protocol
from uuid import UUID

from hungergames.app.world_backend import Link
from hungergames.commands.command import Sender
from hungergames.commands.tree import CommandTree
from hungergames.core.permissions import ADMIN
from hungergames.core.rate_limits import Rate, RateLimiter
from hungergames.core.text import Message, Text
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.protocol import serverbound
from hungergames.protocol.server import Client

log = logging.getLogger(__name__)

LINES = Rate(10, 10)  # vanilla's spam rule. It kicks; we only refuse the line
TELEPORTS = Rate(10, 10)  # of a spectator, each of which costs a view's worth of terrain
ACTIONS = Rate(1500, 15)  # these are cheap to ask for, and everyone nearby hears of them
# Nearly all packets are of these, so they are matched first.
_EVERY_TICK = (serverbound.Move, serverbound.TickEnd, serverbound.Pong)
_ACTIONS = (
    *(serverbound.Attack, serverbound.Jab, serverbound.UseOnBlock, serverbound.Dig),
    *(serverbound.Click, serverbound.PlaceRecipe, serverbound.DropHeld, serverbound.SwapHands),
    *(serverbound.PressButton, serverbound.RenameItem),
)
_TELEPORTS = (serverbound.Attack, serverbound.SpectateEntity, serverbound.TeleportToEntity)


class SessionHost(Protocol):
    ticks: int
    commands: CommandTree

    def say(self, speaker: UUID, text: str) -> None: ...

    def may_write(self, writer: UUID) -> bool: ...

    def is_muted(self, player: UUID) -> bool: ...

    def run_command(self, sender: Sender, line: str) -> None: ...

    def render(self, message: Message) -> Text: ...

    def prefix_of(self, client: Client) -> Text | None: ...

    def left(self, client: Client) -> None: ...


class Session:
    def __init__(self, server: SessionHost, client: Client, link: Link, sender: Sender) -> None:
        self.client = client
        self.link = link
        self.sender = sender
        self.prefix: Text | None = None
        self._server = server
        self._limiter = RateLimiter()

    def received(self, packet: serverbound.Packet) -> None:
        server, client = self._server, self.client
        match packet:
            case _ if type(packet) in _EVERY_TICK:
                self.link.received(packet)
            case serverbound.Chat(text):
                self.link.activity.has_acted = True
                if self._may_speak():
                    server.say(client.profile.uuid, text)
            case serverbound.WriteSign(lines=lines):
                if not any(lines) or (server.may_write(client.profile.uuid) and self._may_speak()):
                    self.link.received(packet)
            case serverbound.Command(text):
                self.type_command(text)
            case serverbound.SuggestCommand(id, text):
                start, matches = server.commands.complete(self.sender, text)
                client.send(client.wire.suggestions(id, start, len(text) - start, matches))
            case _ if type(packet) in _ACTIONS and not self._may("act", ACTIONS):
                log.info("Disconnected %s, who clicked faster than a hand can.", self.sender.name)
                client.close(server.render(Message("connection.too_fast")))
            case serverbound.RenameItem(name):
                is_muted = server.is_muted(client.profile.uuid)
                self.link.received(serverbound.RenameItem(name, is_muted))
            case _ if type(packet) in _TELEPORTS and self.link.is_spectator:
                if self._may("teleport", TELEPORTS):
                    self.link.received(packet)
            case _:
                self.link.received(packet)

    def type_command(self, line: str) -> None:
        self.link.activity.has_acted = True
        if self.sender.allows(ADMIN) or self._may_speak():
            self._server.run_command(self.sender, line)

    def closed(self) -> None:
        self._server.left(self.client)

    def refresh_permissions(self) -> None:
        """Shows the commands and the prefix that they now have."""
        self.prefix = self._server.prefix_of(self.client)
        self.link.show_prefix(self.prefix)
        self.link.show_commands(self._server.commands.nodes(self.sender))

    def _may_speak(self) -> bool:
        if not (may := self._may("speak", LINES)):
            self.sender.reply(Message("chat.too_fast"))
        return may

    def _may(self, what: str, rate: Rate) -> bool:
        return self._limiter.take(what, rate, self._server.ticks / TICKS_PER_SECOND)
