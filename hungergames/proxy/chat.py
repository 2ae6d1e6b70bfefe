"""Which of a player's lines and commands reach the back end, and which come to us."""

from collections.abc import Callable
from typing import Protocol

from hungergames.protocol import relayed
from hungergames.protocol import serverbound as sb
from hungergames.protocol.decoder import Decoder
from hungergames.protocol.relayed import MAX_TEXT, Relayed
from hungergames.protocol.wire import varint

WHISPERS = ("msg", "tell", "w")
TALK = (*WHISPERS, "teammsg", "tm", "me")  # vanilla's commands that change nothing

_NOBODY = "hg-nobody"  # no player can have this name
_NOT_FOUND = b"argument.entity.notfound.player"


class Rules(Protocol):
    """Those of the running round, for one player."""

    def is_silenced(self) -> bool: ...

    def refuses(self, command: str) -> bool:
        """Takes a command's name, and tells the player."""

    def namespace(self) -> str:
        """That of vanilla's commands on the back end."""


class ChatFilter:
    def __init__(
        self,
        decoder: Decoder,
        is_ours: Callable[[str], bool],
        to_us: Callable[[sb.Packet], None],
        to_backend: Callable[[str, bytes], None],
    ) -> None:
        self.rules: Rules | None = None
        self.is_signing = False  # the back end has their key
        self._decoder = decoder
        self._is_ours = is_ours
        self._to_us = to_us
        self._to_backend = to_backend
        self._whispers = 0  # to nobody, whose error is yet to come

    def line(self, packet: Relayed) -> None:
        if self.rules and self.rules.is_silenced():
            text = packet.string(MAX_TEXT)
            self._withhold(packet, text, relayed.chat_signing(packet))
            self._to_us(self._decoder.read_chat(Relayed(packet.packet)))

    def command(self, packet: Relayed) -> None:
        text = packet.string(MAX_TEXT)
        if self._is_ours(text):
            packet.is_withheld = True
            self._to_us(self._decoder.read_chat_command(Relayed(packet.packet)))
        else:
            packet.is_withheld = self._is_refused(text)

    def signed_command(self, packet: Relayed) -> None:
        text = packet.string(MAX_TEXT)
        is_ours = self._is_ours(text)
        if is_ours or self._is_refused(text):
            message = text.split(" ", 2 if _name(text) in WHISPERS else 1)[-1]
            self._withhold(packet, message, relayed.command_signing(packet))
        if is_ours:
            self._to_us(self._decoder.read_chat_command_signed(Relayed(packet.packet)))

    def suggestion(self, packet: Relayed) -> None:
        _id, text = packet.varint(), packet.string(MAX_TEXT)
        if " " in text and self._is_ours(text.removeprefix("/")):
            packet.is_withheld = True
            self._to_us(self._decoder.read_command_suggestion(Relayed(packet.packet)))

    def from_backend(self, packet: Relayed) -> None:
        if self._whispers and _NOT_FOUND in packet.packet:
            self._whispers -= 1
            packet.is_withheld = True

    def _is_refused(self, command: str) -> bool:
        return self.rules is not None and self.rules.refuses(_name(command))

    def _withhold(self, packet: Relayed, message: str, signing: relayed.Signing) -> None:
        """The back end counts the messages that a client has seen, and those that it has signed.

        If it missed a signed one, it would refuse all that follow. A signature covers the text and
        not its addressee, so the message goes on as a whisper to nobody.
        """
        packet.is_withheld = True
        if self.rules and self.is_signing and signing.signature:
            self._whispers += 1
            whisper = f"{self.rules.namespace()}msg {_NOBODY} {message}"
            self._to_backend("chat_command_signed", relayed.signed_command(whisper, signing))
        else:
            self._to_backend("chat_ack", varint(signing.acknowledged))


def _name(command: str) -> str:
    return command.partition(" ")[0].lower().removeprefix("minecraft:")
