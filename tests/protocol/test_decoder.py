import contextlib
import math
from struct import pack
from uuid import UUID

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.protocol import serverbound as sb
from hungergames.protocol.decoder import Decoder
from hungergames.protocol.tables import RELEASES, tables
from hungergames.protocol.versions import decoder
from hungergames.protocol.wire import BadPacket, Reader, string

ALL = tuple(RELEASES)
BLOCK = BlockPos(18357644, 831, -20882616)
AT = bytes.fromhex("4607632c15b4833f")
DIG = AT + b"\x05\x09"
UNSIGNED = bytes(16) + b"\x00" + bytes(5)
SIGNED = bytes(16) + b"\x01" + bytes(256 + 5)
HASHED = b"\x01\xac\x02\x01" + b"\x01\x03hash" + b"\x01\x07"


def read(protocol, name, data):
    fields = Reader(data)
    packet = dict(decoder(protocol).readers.values())[name](fields)
    fields.finish()
    return packet


@pytest.mark.parametrize(
    ("protocols", "name", "data", "packet"),
    [
        (
            ALL,
            "move_player_pos_rot",
            pack(">dddffB", 1, 2, 3, 730, -95, 3),
            sb.Move(Vec3(1, 2, 3), (10, -90), True),
        ),
        (ALL, "move_player_rot", pack(">ffB", -90, 5, 2), sb.Move(None, (-90, 5), False)),
        (ALL, "move_player_status_only", b"\x01", sb.Move(None, None, True)),
        ((774, 775, 776), "accept_teleportation", b"\x07", sb.AcceptTeleport(7)),
        ((777,), "accept_teleportation", b"\x07" + bytes(32), sb.AcceptTeleport(7)),
        (ALL, "player_loaded", b"", sb.PlayerLoaded()),
        (ALL, "player_input", b"\x21", sb.Input(sneaking=True)),
        (ALL, "player_input", b"\x50", sb.Input(sneaking=False)),
        (ALL, "player_command", b"\x05\x01\x00", sb.Sprint(True)),
        (ALL, "player_command", b"\x05\x02\x00", sb.Sprint(False)),
        (ALL, "player_command", b"\x05\x03\x00", None),
        (ALL, "player_abilities", b"\x02", sb.Flying(True)),
        (ALL, "client_command", b"\x00", sb.RequestRespawn()),
        (ALL, "client_command", b"\x01", None),
        ((774, 775, 776), "swing", b"\x01", sb.Swing(off_hand=True)),
        ((777,), "punch", b"", sb.Swing(off_hand=False)),
        ((774,), "interact", b"\x05\x01\x00", sb.Attack(5)),
        ((774,), "interact", b"\x05\x00\x01\x00", None),
        ((774,), "interact", b"\x05\x00\x00\x01", sb.Interact(5)),
        ((774,), "interact", b"\x05\x02" + bytes(14), None),
        (ALL[1:], "attack", b"\x05", sb.Attack(5)),
        (ALL[1:], "interact", b"\x05\x01\x00\x00", None),
        (ALL[1:], "interact", b"\x05\x00\xf1abcde\x00", sb.Interact(5)),
        (ALL[1:], "interact", b"\x05\x00\xf5abcde\x01\x00", sb.Interact(5)),
        ((775,), "spectate_entity", b"\x05", sb.SpectateEntity(5)),
        ((776, 777), "spectator_action", b"\x06", sb.SpectateEntity(5)),
        ((776, 777), "spectator_action", b"\x00", None),
        (ALL, "teleport_to_entity", UUID(int=9).bytes, sb.TeleportToEntity(UUID(int=9))),
        (ALL, "set_carried_item", b"\x00\x08", sb.SelectSlot(8)),
        (ALL, "set_carried_item", b"\x00\x09", None),
        (ALL, "set_carried_item", b"\xff\xff", None),
        (
            ALL,
            "use_item_on",
            b"\x01" + AT + b"\x02" + pack(">fff", 0.5, 1, 0) + b"\x00\x00\x09",
            sb.UseOnBlock(True, BLOCK, Face.north, Vec3(0.5, 1, 0), 9),
        ),
        (ALL, "use_item", b"\x00\x09" + pack(">ff", 45, -30), sb.UseItem(False, 9, 45, -30)),
        (
            ALL,
            "container_click",
            b"\x01\x02\xfc\x19\x01\x05" + b"\x02\x00\x03" + HASHED + b"\x00\x24\x00" + HASHED,
            sb.Click(1, 2, -999, 1, 5, (3, 36)),
        ),
        (ALL, "place_recipe", b"\x03\xac\x02\x01", sb.PlaceRecipe(3, 300, True)),
        (ALL, "container_close", b"\x03", sb.CloseWindow(3)),
        (ALL, "chat", string("привет 🏹") + UNSIGNED, sb.Chat("привет 🏹")),
        (ALL, "chat", string("語" * 256) + SIGNED, sb.Chat("語" * 256)),
        (
            ALL,
            "chat_command_signed",
            string("say a") + bytes(16) + b"\x01\x03msg" + bytes(256 + 5),
            sb.Command("say a"),
        ),
        (ALL, "command_suggestion", b"\x04" + string("/hg s"), sb.SuggestCommand(4, "/hg s")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_known_bytes(protocols, name, data, packet):
    assert [read(protocol, name, data) for protocol in protocols] == [packet] * len(protocols)


@pytest.mark.parametrize("protocol", ALL)
def test_26_3_and_26_4_each_insert_a_player_action(protocol):
    actions = [
        *(sb.Dig(action, BLOCK, Face.east, 9) for action in sb.DigAction),
        *(sb.DropHeld(True), sb.DropHeld(False), sb.ReleaseUse(), sb.SwapHands(), sb.Jab()),
    ]
    if protocol >= 777:
        actions.insert(1, sb.ChangeDigFace(Face.east, 9))
    if protocol >= 778:
        actions.insert(7, sb.CancelUse())
    sent = [bytes([number]) + DIG for number in range(len(actions))]
    assert [read(protocol, "player_action", data) for data in sent] == actions


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("move_player_pos", pack(">dddB", 0, math.nan, 0, 0), "outside every world"),
        ("move_player_pos", pack(">dddB", 0, 0, -1e300, 0), "outside every world"),
        ("move_player_rot", pack(">ffB", math.inf, -math.inf, 0), "not a finite number"),
        ("use_item", b"\x00\x00" + pack(">ff", 0, math.nan), "not a finite number"),
        ("use_item", b"\x02\x00" + bytes(8), "a choice of 2"),
        ("use_item_on", b"\x00" + AT + b"\x06" + bytes(15), "a choice of 6"),
        ("use_item_on", b"\x00" + AT + b"\x01" + b"\xff" * 12 + bytes(3), "outside every world"),
        ("player_action", b"\xff\xff\xff\xff\x0f" + DIG, "a choice of -1"),
        ("container_click", bytes(5) + b"\x07\x00\x00", "a choice of 7"),
        ("container_click", bytes(6) + b"\xff\xff\x7f", "a length of 2097151"),
        ("chat", string("§cred") + UNSIGNED, "illegal characters"),
        ("chat", string("two\nlines") + UNSIGNED, "illegal characters"),
        ("chat_command", string("say \x7f"), "illegal characters"),
        ("chat", string("a" * 257) + UNSIGNED, "longer than 256"),
        ("chat", b"\xff\xff\xff\xff\x0f", "a length of -1"),
        ("chat_command", b"\x03\xed\xa0\xbd", "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nonsense_names_its_cause(name, data, cause):
    with pytest.raises(BadPacket, match=cause):
        read(777, name, data)


def test_every_reader_is_for_a_real_packet():
    names = {name for each in ALL for name in tables(each).packets["play"]["serverbound"]}
    readers = {name[5:] for name in dir(decoder(max(ALL))) if name.startswith("read_")}
    assert {name[5:] for name in dir(Decoder) if name.startswith("read_")} <= readers <= names


@settings(derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=80))
def test_any_bytes_are_read_or_refused(data):
    for protocol in ALL:
        for _, reader in decoder(protocol).readers.values():
            with contextlib.suppress(BadPacket):
                packet = reader(Reader(data))
                assert packet is None or isinstance(packet, sb.Packet)
