"""What we add to a relayed client's screen. None of it exists on the back end."""

from collections.abc import Callable, Sequence

from hungergames.core.text import Text
from hungergames.protocol.clientbound import CommandNode
from hungergames.protocol.framing import frame
from hungergames.protocol.host import Client
from hungergames.protocol.relayed import Relayed
from hungergames.protocol.wire import string
from hungergames.proxy.border import RoundBorder

COMMAND = "hg"

_SIDEBAR_SLOT = 1


class Screen:
    def __init__(self, client: Client, is_gone: Callable[[], bool]) -> None:
        self._client = client
        self._is_gone = is_gone
        self._our_names: frozenset[str] = frozenset()
        self._our_commands: Sequence[CommandNode] = ()
        self._their_commands: bytes | None = None
        self._their_sidebar = b""
        self._their_border: dict[str, bytes] = {}  # the last packet of each kind, in order
        self._border: RoundBorder | None = None
        self._title: Text | None = None
        self._lines: Sequence[Text] = ()

    def send(self, frames: bytes) -> None:
        """Does nothing once the client has left this spell of play."""
        if not self._is_gone():
            self._client.send(frames)

    def is_ours(self, command: str) -> bool:
        """Apart from COMMAND, a like-named command of the back end wins."""
        word = command.partition(" ")[0].lower()
        is_unclaimed = word in self._our_names and string(word) not in (self._their_commands or b"")
        return word == COMMAND or is_unclaimed

    def show_commands(self, nodes: Sequence[CommandNode]) -> None:
        """All of these become ours. Only COMMAND is added to the client's list."""
        self._our_names = frozenset(node.name for node in nodes)
        ours = [node for node in nodes if node.name == COMMAND]
        if ours != self._our_commands:
            self._our_commands = ours
            self._send_commands()

    def show_sidebar(self, title: Text, lines: Sequence[Text]) -> None:
        wire = self._client.wire
        if title != self._title:
            self.hide_sidebar()
            self.send(wire.show_sidebar(title))
        for index, line in enumerate(lines):
            if self._lines[index : index + 1] != [line]:
                self.send(wire.sidebar_line(index, line))
        for index in range(len(lines), len(self._lines)):
            self.send(wire.remove_sidebar_line(index))
        self._title, self._lines = title, list(lines)

    def hide_sidebar(self) -> None:
        """The back end's own comes back."""
        if self._title is not None:
            self._title, self._lines = None, ()
            self.send(self._client.wire.hide_sidebar() + self._their_sidebar)

    def show_border(self, border: RoundBorder) -> None:
        self._border = border
        self.send(border.packet(self._client.wire))

    def hide_border(self) -> None:
        """The back end's own comes back."""
        if self._border:
            self._border = None
            self.send(b"".join(self._their_border.values()))

    def backend_border(self, name: str, packet: Relayed) -> None:
        if name == "initialize_border":
            self._their_border.clear()
        self._their_border.pop(name, None)
        self._their_border[name] = frame(packet.packet)
        if self._border:
            packet.is_withheld = True
            self.show_border(self._border)

    def backend_commands(self, packet: Relayed) -> None:
        packet.is_withheld = True
        self._their_commands = packet.rest()
        self._send_commands()

    def backend_display(self, packet: Relayed) -> None:
        if packet.varint() == _SIDEBAR_SLOT:
            self._their_sidebar = frame(packet.packet)
            packet.is_withheld = self._title is not None

    def _send_commands(self) -> None:
        if self._their_commands is not None:
            self.send(self._client.wire.merged_commands(self._their_commands, self._our_commands))
