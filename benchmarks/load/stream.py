"""Reads what a server sends fast enough for one core to stand in for 500 clients."""

import re
import zlib
from functools import cache

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from hungergames.protocol.wire import Reader

BLOCK = 16


class Decryptor:
    """AES-CFB8, five times as fast as the library's own, which does one block after another.

    Each byte's key depends only on the 16 bytes sent before it, so all can be worked out at once.
    """

    def __init__(self, secret):
        self._encrypt_blocks = Cipher(algorithms.AES(secret), modes.ECB()).encryptor().update
        self._before = secret  # which is the IV too

    def __call__(self, data):
        stream, size = self._before + data, len(data)
        self._before = stream[-BLOCK:]
        blocks = np.ndarray(size, f"V{BLOCK}", stream, strides=(1,)).tobytes()
        keys = np.ndarray(size, np.uint8, self._encrypt_blocks(blocks), strides=(BLOCK,))
        return (keys ^ np.frombuffer(data, np.uint8)).tobytes()


@cache
def skipper(wanted_ids, is_padded):
    """Matches a run of short, uncompressed frames that hold no wanted packet.

    A crowd is sent a million packets a second, which a loop in Python could not even step over.
    Minestom pads both numbers of a frame's header to three bytes.
    """
    other, frames = b"[^" + re.escape(wanted_ids) + b"]", []
    for size in range(1, 125):  # of the packet
        header = (0x80 | size + 3, 0x80, 0, 0x80, 0x80, 0) if is_padded else (size + 1, 0)
        frames.append(re.escape(bytes(header)) + other + b".{%d}" % (size - 1))
    return re.compile(b"(?:" + b"|".join(frames) + b")*+", re.DOTALL).match


def inflated(body):
    """The packet in a frame. Of a compressed one, only as much as a client here reads."""
    size = (reader := Reader(body)).varint()
    return zlib.decompressobj().decompress(reader.rest(), 256) if size else reader.rest()


def next_frame(data, at):
    """Where its body starts and ends. The end is past the data if it has not all arrived."""
    length = 0
    for index, byte in enumerate(data[at : at + 3]):
        length |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return at + index + 1, at + index + 1 + length
    return at, len(data) + 1
