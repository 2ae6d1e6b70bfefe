"""Cuts a stream into packets and back: lengths, compression and encryption."""

import zlib
from typing import NamedTuple

from cryptography.hazmat.decrepit.ciphers.modes import CFB8
from cryptography.hazmat.primitives import ciphers

from hungergames.protocol.wire import NO, BadPacket, Reader, blob, varint

# Fixed, so that a frame can be made once and sent to everyone.
COMPRESSION_THRESHOLD = 256
BYTES_WITHOUT_GIL = 2048  # `cryptography` lets other threads run while it encrypts so many
_COMPRESSION_LEVEL = 3
_MAX_VARINT_BYTES = 5
_PLAIN_HEADERS = tuple(varint(size + 1) + NO for size in range(COMPRESSION_THRESHOLD))


def frame(packet: bytes) -> bytes:
    """Frames a packet for a connection that has compression on."""
    size = len(packet)
    if size < COMPRESSION_THRESHOLD:
        return _PLAIN_HEADERS[size] + packet
    return blob(varint(size) + zlib.compress(packet, _COMPRESSION_LEVEL))


def packet_ids(frames: bytes) -> list[int]:
    """Of whole frames from `frame`. Of a large packet, only the start is inflated."""
    ids, stream = [], Reader(frames)
    while not stream.is_finished:
        body = Reader(stream.blob(len(frames)))
        if body.varint():
            body = Reader(zlib.decompressobj().decompress(body.rest(), _MAX_VARINT_BYTES))
        ids.append(body.varint())
    return ids


def frame_length(buffer: bytearray, at: int) -> tuple[int, int]:
    """A frame's length and where its body starts, which is past the buffer if more must come."""
    length = 0
    for index, byte in enumerate(buffer[at : at + 3]):
        length |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return length, at + index + 1
    if at + 3 <= len(buffer):
        raise BadPacket("a frame's length takes more than 3 bytes")
    return 0, len(buffer) + 1


class FrameReader:
    """Buffers in linear time, and refuses a frame by its stated size before any of it is kept."""

    def __init__(self, limit: int) -> None:
        self.limit = limit  # bytes in a packet, compressed or inflated
        self.compressed = False
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def short_packets(self, data: bytes) -> list[bytes]:
        """As `feed`, but returns the small packets that it starts with. In play, most are."""
        packets, start, size = [], 0, len(data)
        if self.compressed and not self._buffer:
            while start + 2 < size and 1 < data[start] < 0x80 and not data[start + 1]:
                if (end := start + 1 + data[start]) > size:
                    break
                packets.append(data[start + 2 : end])
                start = end
        if start < size:
            self._buffer += data[start:]
        return packets

    @property
    def is_empty(self) -> bool:
        return not self._buffer

    def drain(self) -> bytes:
        data = bytes(self._buffer)
        self._buffer.clear()
        return data

    def next_packet(self) -> bytes | None:
        """Its id and fields, or None until a whole frame has arrived."""
        buffer = self._buffer
        length, start = frame_length(buffer, 0)
        if start > len(buffer):
            return None
        if not 0 < length <= self.limit:
            raise BadPacket(f"a frame of {length} bytes is not from 1 to {self.limit}")
        end = start + length
        if end > len(buffer):
            return None
        body = bytes(buffer[start:end])
        del buffer[:end]  # a bytearray drops its head without moving the rest
        if not self.compressed:
            return body
        return self._inflate(body) if body[0] else body[1:]

    def _inflate(self, body: bytes) -> bytes:
        reader = Reader(body)
        size = reader.varint()
        if not COMPRESSION_THRESHOLD <= size <= self.limit:
            raise BadPacket(
                f"an inflated size of {size} is not from {COMPRESSION_THRESHOLD} to {self.limit}"
            )
        inflater = zlib.decompressobj()
        try:
            packet = inflater.decompress(reader.rest(), size + 1)
        except zlib.error:
            raise BadPacket("compressed data is corrupt") from None
        if len(packet) != size:
            raise BadPacket(f"a packet does not inflate to its stated {size} bytes")
        return packet


class Key(NamedTuple):
    """For one direction of a connection."""

    secret: bytes
    iv: bytes

    def cipher(self) -> ciphers.Cipher[CFB8]:
        return ciphers.Cipher(ciphers.algorithms.AES(self.secret), CFB8(self.iv))
