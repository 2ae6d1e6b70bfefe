"""Known bytes for the encodings that are easy to get wrong, and for what each release changed."""

from struct import pack
from uuid import UUID

import numpy as np
import pytest

from hungergames.core.geometry import ZERO, BlockPos, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.players import GameMode
from hungergames.core.text import Text
from hungergames.protocol import wire
from hungergames.protocol.clientbound import CommandNode, EntityField
from hungergames.protocol.components import text_nbt
from hungergames.protocol.framing import FrameReader
from hungergames.protocol.tables import RELEASES, tables
from hungergames.protocol.versions import encoder
from hungergames.protocol.wire import Reader, varint
from hungergames.vanilla import blocks

ALL = tuple(RELEASES)
BEFORE_26_3 = (774, 775, 776)
EMPTY = b"\x0a\x08\x00\x04text\x00\x00\x00"
BAR = UUID(int=7)
HERE = Vec3(1, 2, 3)
XYZ = pack(">ddd", *HERE)


def packets(protocol, method, *arguments):
    frames = FrameReader(1 << 21)
    frames.compressed = True
    frames.feed(getattr(encoder(protocol), method)(*arguments))
    names = {id: name for name, id in tables(protocol).packets["play"]["clientbound"].items()}
    readers = map(Reader, iter(frames.next_packet, None))
    return [(names[fields.varint()], fields.rest()) for fields in readers]


def id_of(protocol, registry, name):
    return varint(tables(protocol).id(registry, name))


@pytest.mark.parametrize(
    ("value", "data"),
    [(0, "00"), (128, "8001"), (25565, "ddc701"), (-1, "ffffffff0f"), (-(2**31), "8080808008")],
)
def test_varints(value, data):
    assert varint(value).hex() == data
    assert Reader(bytes.fromhex(data)).varint() == value


def test_block_positions():
    assert wire.block_pos(BlockPos(18357644, 831, -20882616)).hex() == "4607632c15b4833f"
    assert Reader(wire.block_pos(BlockPos(-1, -64, 5))).block_pos() == (-1, -64, 5)


@pytest.mark.parametrize(
    ("vector", "data"),
    [
        (ZERO, "00"),
        (Vec3(0, 1e-5, 0), "00"),
        (Vec3(1, 0, -1), "f1ff0000ffff"),
        (Vec3(10, 0.2, -5), "f6ff4001051f02"),
        (Vec3(123457, 15.071, 0), "f5ff7fff000790f101"),
    ],
)
def test_packed_vectors(vector, data):
    assert wire.packed_vector(vector).hex() == data


def test_text_is_modified_utf_8():
    assert text_nbt(Text.styled("é😀\0")) == (
        b"\x0a\x08\x00\x04text\x00\x0a" + bytes.fromhex("c3a9 eda0bd edb880 c080") + b"\x00"
    )


def test_spans_are_a_list_of_compounds():
    assert text_nbt(Text()) == EMPTY
    assert text_nbt(Text.styled("a&c&lb")) == (
        EMPTY[:-1] + b"\x09\x00\x05extra\x0a\x00\x00\x00\x02"
        b"\x08\x00\x04text\x00\x01a\x00"
        b"\x08\x00\x04text\x00\x01b\x08\x00\x05color\x00\x03red\x01\x00\x04bold\x01\x00"
        b"\x00"
    )


STEP = ("move_entity", 5, (1, -2, 3), None, True)
STEP_AND_TURN = ("move_entity", 5, (1, -2, 3), wire.angles(90, -45), True)
TURN = ("move_entity", 5, None, wire.angles(90, -45), True)
SYNC = ("sync_entity", 5, HERE, 90, 0, True)
RESPAWN = ("respawn", "arena", GameMode.SPECTATOR)
TEAM = ("add_team", "red", Text(), ["Al"])
SAY = ("commands", [CommandNode("say", False, False, [CommandNode("a", True, True, [], 1)])])
DELTA = b"\x00\x01\xff\xfe\x00\x03"
ARENA = b"\x00\x11hungergames:arena" + bytes(8)


@pytest.mark.parametrize(
    ("protocols", "call", "name", "data"),
    [
        (BEFORE_26_3, STEP, "move_entity_pos", b"\x05" + DELTA + b"\x01"),
        ((777, 778), STEP, "move_entity_pos", b"\x05\x01" + DELTA),
        (BEFORE_26_3, STEP_AND_TURN, "move_entity_pos_rot", b"\x05" + DELTA + b"\x40\xe0\x01"),
        ((777, 778), STEP_AND_TURN, "move_entity_pos_rot", b"\x05\x01" + DELTA + b"\x40\xe0"),
        (BEFORE_26_3, TURN, "move_entity_rot", b"\x05\x40\xe0\x01"),
        ((777, 778), TURN, "move_entity_rot", b"\x05\x01\x40\xe0"),
        (BEFORE_26_3, SYNC, "entity_position_sync", b"\x05" + XYZ + pack(">24xff?", 90, 0, 1)),
        ((777,), SYNC, "entity_position_sync", b"\x05\x00" + XYZ + pack(">ff?", 90, 0, 1)),
        ((778,), SYNC, "entity_position_sync", b"\x05\x00" + XYZ + pack(">fff?", 90, 0, 90, 1)),
        (BEFORE_26_3, ("swing", 5, True), "animate", b"\x05\x03"),
        ((777, 778), ("swing", 5, True), "swing_animation", b"\x05\x01\x01\x06"),
        (BEFORE_26_3, ("critical_hit", 5, False), "animate", b"\x05\x04"),
        ((777, 778), ("critical_hit", 5, False), "animate", b"\x05\x01"),
        (BEFORE_26_3, RESPAWN, "respawn", ARENA + b"\x03\xff\x00\x01\x00\x00\x3f\x00"),
        ((777,), RESPAWN, "respawn", ARENA + b"\x03\x00\x00\x01\x00\x00\x3f\x00"),
        ((778,), RESPAWN, "respawn", ARENA[:-8] + b"\x03\x00\x01\x00\x00\x3f\x00"),
        ((774,), ("fixed_time", 6000), "set_time", pack(">qq?", 0, 6000, False)),
        (ALL[1:], ("fixed_time", 6000), "set_time", bytes(8) + b"\x01\x00\xf0\x2e" + bytes(8)),
        (
            (774, 775),
            TEAM,
            "set_player_team",
            b"\x03red\x00" + EMPTY + b"\x02\x00\x00\x15" + EMPTY * 2 + b"\x01\x02Al",
        ),
        (
            ALL[2:],
            TEAM,
            "set_player_team",
            b"\x03red\x00" + EMPTY * 3 + b"\x00\x00\x00\x02" + b"\x01\x02Al",
        ),
        (
            (774,),
            ("entity_data", 5, {EntityField.LEFT_HANDED: True, EntityField.POSE: "crouching"}),
            "set_entity_data",
            b"\x05\x0f\x26\x00\x06\x14\x05\xff",
        ),
        (
            ALL[1:],
            ("entity_data", 5, {EntityField.LEFT_HANDED: False, EntityField.FLAGS: 0xC0}),
            "set_entity_data",
            b"\x05\x0f\x2a\x01\x00\x00\xc0\xff",
        ),
        ((774,), ("fixed_time", -6000), "set_time", pack(">qq?", 0, 186_000, False)),
        (
            ALL,
            ("add_boss_bar", BAR, Text(), 0.5, "purple"),
            "boss_event",
            BAR.bytes + b"\x00" + EMPTY + b"\x3f\0\0\0\x05\x00\x00",
        ),
        (ALL, ("remove_boss_bar", BAR), "boss_event", BAR.bytes + b"\x01"),
        (ALL, ("boss_bar_progress", BAR, 1), "boss_event", BAR.bytes + b"\x02\x3f\x80\0\0"),
        (ALL, ("boss_bar_title", BAR, Text()), "boss_event", BAR.bytes + b"\x03" + EMPTY),
        (ALL, ("camera", 300), "set_camera", b"\xac\x02"),
        (
            ALL,
            ("entity_data", 5, {EntityField.BILLBOARD: True, EntityField.TEXT: Text()}),
            "set_entity_data",
            b"\x05\x0f\x00\x03\x17\x05" + EMPTY + b"\xff",
        ),
        (ALL, ("forget_chunk", 1, -1), "forget_level_chunk", pack(">ii", -1, 1)),
        (
            ALL,
            ("equipment", 5, {EquipmentSlot.HEAD: None, EquipmentSlot.OFF_HAND: None}),
            "set_equipment",
            b"\x05\x85\x00\x01\x00",
        ),
        (
            ALL[:-1],
            SAY,
            "commands",
            b"\x03\x16\x00\x01a\x05\x02\x14minecraft:ask_server\x01\x01\x00\x03say\x00\x01\x01\x02",
        ),
        ((778,), SAY, "commands", b"\x03\x16\x00\x01a\x14\x00\x01\x01\x00\x03say\x00\x01\x01\x02"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_known_bytes(protocols, call, name, data):
    assert [packets(each, *call)[0] for each in protocols] == [(name, data)] * len(protocols)


@pytest.mark.parametrize("call", [STEP_AND_TURN, TURN, SYNC])
def test_the_head_turns_with_the_body(call):
    assert packets(777, *call)[1:] == [("rotate_head", b"\x05\x40")]


@pytest.mark.parametrize(("value", "sent"), [(0.25, 0.25), (-1, 0), (1e99, 1), (float("nan"), 0)])
def test_a_fraction_stays_from_0_to_1(value, sent):
    assert wire.fraction(value) == pack(">f", sent)


@pytest.mark.parametrize("protocol", ALL)
@pytest.mark.parametrize(("rain", "thunder", "first"), [(1, 0.5, 1), (0, 0, 2)])
def test_the_weathers_levels_follow_its_start_or_stop(protocol, rain, thunder, first):
    events = [(first, 0), (7, rain), (8, thunder)]
    expected = [("game_event", pack(">Bf", *each)) for each in events]
    assert packets(protocol, "weather", rain, thunder) == expected


def test_join_says_the_online_mode_from_26_2():
    ends = [packets(each, "join", 1, "lobby", GameMode.SURVIVAL, 8, 24, False) for each in ALL]
    assert [data.rpartition(b"\x3f")[2] for ((_, data),) in ends] == [
        b"\1",
        b"\1",
        b"\0\1",
        b"\0\1",
        b"\0\1",
    ]


def test_26_4_makes_an_explosion_s_parts_optional_and_takes_sounds_by_name():
    particle = id_of(778, "particle_type", "explosion_emitter")
    sound = b"\x00\x20minecraft:entity.generic.explode\x00"
    blast = XYZ + pack(">fi", 4, 0) + b"\x01" + particle + b"\x01" + sound + b"\x00"
    assert packets(778, "explosion", HERE, 4) == [("explode", blast)]


def test_26_3_rearranges_particles():
    call = "particles", "crit", HERE, Vec3(4, 5, 6), 0.5, 7
    cloud = b"\x00\x00" + XYZ + pack(">ffff", 4, 5, 6, 0.5)
    old, new = (id_of(each, "particle_type", "crit") for each in (776, 777))
    assert packets(776, *call)[0][1] == cloud + b"\x00\x00\x00\x07" + old
    assert packets(777, *call)[0][1] == new + cloud + pack(">ff", 0.5, 0.5) + b"\x07\x00"


@pytest.mark.parametrize(("protocol", "end"), [(776, b""), (777, b"\x01")])
def test_26_3_asks_whether_an_explosion_is_heard(protocol, end):
    particle = id_of(protocol, "particle_type", "explosion_emitter")
    sound = varint(tables(protocol).id("sound_event", "entity.generic.explode") + 1)
    assert packets(protocol, "explosion", HERE, 4) == [
        ("explode", XYZ + pack(">fi?", 4, 0, False) + particle + sound + b"\x00" + end)
    ]


@pytest.mark.parametrize(("protocol", "events"), [(776, [2007]), (777, [2007, 1054])])
def test_26_3_sends_a_splashs_sound_apart(protocol, events):
    sent = packets(protocol, "potion_splash", BlockPos(0, 0, 0), 0xFF, True)
    assert [int.from_bytes(data[:4]) for _, data in sent] == events


def test_a_newer_sound_is_left_out_but_a_misspelt_one_is_an_error():
    assert packets(777, "sound", "block.cinnabar.break", "block", HERE, 1, 1)
    assert not packets(774, "sound", "block.cinnabar.break", "block", HERE, 1, 1)
    with pytest.raises(KeyError):
        packets(774, "sound", "block.stone.brake", "block", HERE, 1, 1)


@pytest.mark.parametrize("protocol", ALL)
def test_a_loaded_arrow_puts_its_item_before_its_count_from_26_1(protocol):
    crossbow, arrow = (id_of(protocol, "item", name) for name in ("crossbow", "arrow"))
    component = id_of(protocol, "data_component_type", "charged_projectiles")
    nested = b"\x01" + arrow if protocol == 774 else arrow + b"\x01"
    ((_, data),) = packets(protocol, "cursor", ItemStack("crossbow", charged=(ItemStack("arrow"),)))
    assert data == b"\x01" + crossbow + b"\x01\x00" + component + b"\x01" + nested + b"\x00\x00"


def test_an_items_name_is_upright():
    ((_, data),) = packets(777, "cursor", ItemStack("stick", name=Text.literal("a")))
    assert data.endswith(b"\x0a\x01\x00\x06italic\x00\x08\x00\x04text\x00\x01a\x00")


def unpack_longs(fields, bits, count):
    per_long = 64 // bits
    longs = fields.unpack(f">{-(-count // per_long)}Q")
    return [longs[i // per_long] >> i % per_long * bits & (1 << bits) - 1 for i in range(count)]


class Chunk:
    """Reads a chunk packet back, value by value."""

    def __init__(self, protocol, sections):
        ((_, data),) = packets(protocol, "chunk", -3, 4, sections, "forest")
        fields = Reader(data)
        assert fields.unpack(">ii") == (-3, 4)
        self.heights = {}
        for _ in range(fields.varint()):
            kind, longs = fields.varint(), fields.varint()
            assert longs == 37
            self.heights[kind] = unpack_longs(fields, 9, 256)
        column = Reader(fields.blob(1 << 21))
        self.counts, self.bits, self.states = {}, {}, {}
        for y in range(-4, 20):
            self.counts[y] = column.unpack(">h" if protocol == 774 else ">hh")
            self.bits[y] = bits = column.byte()
            size = 1 if bits == 0 else column.varint() if bits <= 8 else 0
            palette = [column.varint() for _ in range(size)]
            assert len(set(palette)) == len(palette)
            values = unpack_longs(column, bits, 4096) if bits else [0] * 4096
            self.states[y] = [palette[value] for value in values] if palette else values
            assert (column.byte(), column.varint()) == (
                0,
                tables(protocol).id("worldgen/biome", "forest"),
            )
        column.finish()
        self.block_entities = [
            (*fields.unpack(">Bh"), fields.varint(), fields.byte()) for _ in range(fields.varint())
        ]
        self.light = fields.rest()


def section(*placed):
    cells = np.zeros((16, 16, 16), np.uint16)
    for (x, y, z), text in placed:
        cells[y, z, x] = blocks.state(text).id
    return cells


@pytest.mark.parametrize("protocol", ALL)
def test_palettes_grow_to_the_global_one(protocol):
    sizes = {-4: 1, 0: 2, 1: 16, 2: 17, 3: 33, 4: 65, 5: 256, 19: 257}
    wire_ids = tables(protocol).block_states
    distinct = np.unique(wire_ids, return_index=True)[1].astype(np.uint16)[::-100]
    sections = {y: np.resize(distinct[:size], (16, 16, 16)) for y, size in sizes.items()}
    chunk = Chunk(protocol, sections)
    assert [chunk.bits[y] for y in sizes] == [0, 4, 4, 5, 6, 7, 8, 16 if protocol >= 777 else 15]
    assert all(chunk.states[y] == wire_ids[cells].ravel().tolist() for y, cells in sections.items())
    assert chunk.states[6] == [0] * 4096


def test_states_that_a_version_lacks_share_a_palette_entry():
    wire_ids = tables(774).block_states
    cinnabar = blocks.state("cinnabar").id
    alike = np.flatnonzero(wire_ids == wire_ids[cinnabar]).astype(np.uint16)
    assert len(alike) > 1
    assert Chunk(774, {0: np.resize(alike, (16, 16, 16))}).bits[0] == 0


@pytest.mark.parametrize("protocol", ALL)
def test_counts_heights_and_block_entities(protocol):
    low = section(((1, 0, 2), "stone"), ((1, 1, 2), "lava"), ((5, 5, 5), "cave_air"))
    high = section(
        ((1, 3, 2), "oak_leaves"),
        ((1, 4, 2), "poppy"),
        ((7, 15, 9), "chest[waterlogged=true]"),
    )
    chunk = Chunk(protocol, {4: high, -4: low})
    counts = [chunk.counts[y] for y in (-4, 0, 4)]
    assert counts == ([(2,), (0,), (3,)] if protocol == 774 else [(2, 1), (0, 0), (3, 1)])
    assert {kind: heights[2 * 16 + 1] for kind, heights in chunk.heights.items()} == {
        1: 133,
        4: 132,
        5: 2,
    }
    assert chunk.heights[1][5 * 16 + 5] == 0
    chest = tables(protocol).id("block_entity_type", "chest")
    assert chunk.block_entities == [(0x79, 79, chest, 0)]


def test_beds_have_a_block_entity_where_the_version_draws_them_by_it():
    bed = {0: section(((0, 0, 0), "red_bed"))}
    assert [len(Chunk(each, bed).block_entities) for each in ALL] == [1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("protocol", "mask"), [(776, b"\x01" + pack(">Q", 0x7FF)), (777, b"\x02\xff\x07")]
)
def test_sky_light_reaches_above_the_top_section(protocol, mask):
    light = Chunk(protocol, {4: section(((0, 0, 0), "stone"))}).light
    assert light == mask + b"\x00\x00\x00\x0b" + (b"\x80\x10" + b"\xff" * 2048) * 11 + b"\x00"


def test_a_section_changed_in_place_is_encoded_anew():
    cells = section()
    assert Chunk(777, {0: cells}).counts[0] == (0, 0)
    cells[0, 0, 0] = blocks.state("stone").id
    assert Chunk(777, {0: cells}).counts[0] == (1, 0)
