"""A blocking RCON client, for use on a worker thread.

Minecraft reads each packet with a single read and hangs up on anything more or less. So a packet
is one write, and nothing is sent while an answer is due.
"""

import socket
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

MAX_COMMAND_BYTES = 1446

_HEADER = struct.Struct("<iii")  # length of the rest, request id, type
_OVERHEAD = 10  # id, type and two NULs
_LOGIN, _COMMAND, _UNKNOWN = 3, 2, 100
_PIECE_LENGTH = 4096  # in Java's UTF-16 units
_MAX_PIECES = 256


class RconError(Exception):
    """The connection is closed. A command that was under way may have run, or not."""


class Rcon:
    """One logged-in connection. `timeout` bounds each wait for the server, in seconds."""

    def __init__(self, host: str, port: int, password: str, timeout: float = 10.0) -> None:
        self._where = f"RCON at {host}:{port}"
        self._last_id = 0
        try:
            self._socket = socket.create_connection((host, port), timeout)
        except (OSError, UnicodeError) as error:
            raise RconError(f"{self._where}: {error}") from error
        self._stream = self._socket.makefile("rb")
        with self._closing_on_failure():
            self._send(_LOGIN, password)
            if self._receive().id != self._last_id:
                raise ConnectionError("the password was refused")

    def run(self, command: str) -> str:
        """Returns the command's output. RCON has no success flag: errors come as text."""
        if len(command.encode()) > MAX_COMMAND_BYTES:
            raise ValueError(f"RCON takes commands of at most {MAX_COMMAND_BYTES} bytes")
        with self._closing_on_failure():
            self._send(_COMMAND, command)
            first = self._first_piece()
            if len(first.text.encode("utf-16-le")) < 2 * _PIECE_LENGTH:
                return first.text
            return first.text + self._rest_of_reply()

    def close(self) -> None:
        self._stream.close()
        self._socket.close()

    def _first_piece(self) -> "_Packet":
        # Some servers send each line by itself, so an earlier reply may not have ended.
        for _ in range(_MAX_PIECES):
            if (piece := self._receive()).id == self._last_id:
                return piece
            if piece.id < 0:
                break
        raise ConnectionError("the reply does not belong to the command")

    def _rest_of_reply(self) -> str:
        # Nothing marks the last piece, so ask something else and read up to its answer.
        self._send(_UNKNOWN, "")
        pieces: list[str] = []
        while (piece := self._receive()).id != self._last_id:
            if len(pieces) == _MAX_PIECES:
                raise ConnectionError("the reply does not end")
            pieces.append(piece.text)
        return "".join(pieces)

    def _send(self, kind: int, text: str) -> None:
        self._last_id = self._last_id % 2**30 + 1
        body = text.encode()
        header = _HEADER.pack(len(body) + _OVERHEAD, self._last_id, kind)
        self._socket.sendall(header + body + b"\0\0")

    def _receive(self) -> "_Packet":
        length, request_id, _ = _HEADER.unpack(self._read(_HEADER.size))
        if not _OVERHEAD <= length <= _OVERHEAD + 3 * _PIECE_LENGTH:
            raise ConnectionError("the answer is not RCON; is this the game's port?")
        return _Packet(request_id, self._read(length - 8)[:-2].decode(errors="replace"))

    def _read(self, count: int) -> bytes:
        data = self._stream.read(count)
        if len(data) < count:
            raise ConnectionError("the server closed the connection")
        return data

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.close()
            raise RconError(f"{self._where}: {error}") from error


class _Packet(NamedTuple):
    id: int
    text: str
