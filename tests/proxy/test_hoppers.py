"""Hoppers are found in what the back end sends, on every version."""

from struct import pack

import numpy as np
import pytest

from hungergames.core.geometry import BlockPos
from hungergames.protocol import limits, versions
from hungergames.protocol.framing import FrameReader
from hungergames.protocol.relayed import Observed, Relayed
from hungergames.protocol.tables import RELEASES, tables
from hungergames.protocol.wire import array, varint
from hungergames.proxy.area import Square
from hungergames.proxy.hoppers import HopperFinder
from hungergames.vanilla.blocks import state

HOPPER, CHEST = state("hopper[facing=east,enabled=false]").id, state("chest").id


def found_in(protocol, *sent):
    finder, frames = HopperFinder(Square(0, 0, 100)), FrameReader(limits.RELAYED_PACKET_BYTES)
    frames.compressed = True
    frames.feed(b"".join(sent))
    names = {id: name for name, id in tables(protocol).packets["play"]["clientbound"].items()}
    for packet in iter(frames.next_packet, None):
        passing = Observed(len(packet), lambda size, packet=packet: Relayed(packet[:size]))
        finder.look_at(names[packet[0]], passing, tables(protocol))
    return finder.positions


def chunk(wire, x, z, **blocks):
    section = np.zeros((16, 16, 16), np.uint16)
    for name, place in blocks.items():
        section[place] = state(name).id
    return wire.chunk(x, z, {-2: section}, "plains")


@pytest.mark.parametrize("protocol", RELEASES)
def test_in_chunks_also_when_one_comes_again_with_more(protocol):
    wire = versions.encoder(protocol)
    sent = [
        chunk(wire, -1, 2, chest=(0, 0, 0)),
        chunk(wire, -1, 2, chest=(0, 0, 0), hopper=(1, 2, 3)),
        chunk(wire, 9, 2, hopper=(1, 2, 3)),
    ]
    assert found_in(protocol, *sent) == {BlockPos(-13, -31, 34)}


@pytest.mark.parametrize("protocol", RELEASES)
def test_in_changes_of_one_block_or_of_several(protocol):
    wire, ids = versions.encoder(protocol), tables(protocol).block_states
    section = pack(">Q", (-1 % 2**22) << 42 | (-2 % 2**22) << 20 | -3 % 2**20)
    changes = [varint(int(ids[each]) << 12 | at) for each, at in ((CHEST, 0), (HOPPER, 0x123))]
    sent = [
        wire.block(BlockPos(5, 6, -7), HOPPER),
        wire.block(BlockPos(5, 7, -7), CHEST),
        wire.packet("section_blocks_update", section, array(changes)),
    ]
    assert found_in(protocol, *sent) == {BlockPos(5, 6, -7), BlockPos(-15, -45, -30)}


def test_a_chunk_that_cannot_be_read_is_logged_once_and_costs_no_connection(caplog):
    wire = versions.encoder(777)
    sent = [wire.packet("level_chunk_with_light", bytes(8), b"\x7f" * size) for size in (1, 2)]
    assert found_in(777, *sent) == set()
    assert len(caplog.records) == 1
