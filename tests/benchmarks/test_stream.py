"""The generator's shortcuts in reading must lose nothing that a client has to answer."""

from random import Random

import pytest

from benchmarks.load.stream import Decryptor, inflated, next_frame, skipper
from hungergames.protocol.framing import Key, frame

WANTED, OTHER = b"]", b"\n"  # both mean something in a regular expression


def padded(packet):
    """As Minestom frames a short packet."""
    return bytes((0x80 | len(packet) + 3, 0x80, 0, 0x80, 0x80, 0)) + packet


def test_it_decrypts_as_the_library_does_however_the_stream_is_cut():
    secret, text = Random(0).randbytes(16), Random(1).randbytes(300)
    sent, decrypt = Key(secret, secret).cipher().encryptor().update(text), Decryptor(secret)
    assert b"".join(map(decrypt, (sent[:1], sent[1:8], sent[8:24], sent[24:]))) == text


@pytest.mark.parametrize("framed", [frame, padded])
def test_skipping_stops_at_a_wanted_packet_and_not_at_its_bytes_within_another(framed):
    wanted = framed(WANTED + b"mine")
    others = framed(OTHER) + framed(OTHER + wanted) + framed(OTHER * 124)
    data = others + wanted + others
    at = skipper(WANTED, is_padded=framed is padded)(data).end()
    assert at == len(others)
    assert inflated(data[slice(*next_frame(data, at))]) == WANTED + b"mine"


@pytest.mark.parametrize("rest", [frame(OTHER * 300), frame(OTHER * 9)[:-1]], ids=["zip", "cut"])
def test_skipping_stops_at_a_frame_that_is_compressed_or_has_not_all_arrived(rest):
    assert skipper(WANTED, is_padded=False)(frame(OTHER) + rest).end() == len(frame(OTHER))
