"""Players who have got in, and then send what no real client would."""

import logging
import math
import re
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from hungergames.app import session
from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.core.text import Span
from hungergames.protocol import limits
from hungergames.protocol.framing import frame
from hungergames.protocol.wire import string, varint
from hungergames.vanilla import blocks
from tests.app.kit import Rig


@pytest.fixture
def rig(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    yield Rig(tmp_path)
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def alice(rig):
    """In a fight against Bob, with a chest beside her."""
    peer, _ = rig.join("Alice"), rig.join("Bob")
    rig.start_round()
    x, y, z = peer.player.position.block
    peer.chest = BlockPos(x + 2, y, z)
    peer.player.level.set_state(peer.chest, blocks.state("chest"))
    peer.player.inventory.slots[9:45] = [ItemStack("stone", 7)] * 36
    return peer


def facts(rig):
    level = rig.level
    return (
        dict(level.revisions),
        list(level.entities),
        [
            (each.location, each.vitals.health, each.menu.carried, list(each.menu.stacks()))
            for each in level.players.values()
        ],
    )


def test_fuzzing_finds_no_error_in_any_phase():
    command = [sys.executable, "-m", "tests.app.fuzz", "0", "2"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.returncode == 0, done.stderr
    phases = set(re.findall(r"packets (\w+)", done.stdout))
    assert phases >= {"waiting", "countdown", "playing", "paused", "spectating", "results"}
    assert phases >= {"building", "attacking", "besieged"}
    assert re.search(r"[1-9]\d* rounds under arbitrary staff", done.stdout)


@pytest.mark.parametrize("number", [math.nan, math.inf, -1e308, 3.3e7])
def test_an_impossible_position_closes_the_connection_and_moves_nobody(rig, alice, number):
    before = facts(rig)
    alice.move(0, number, 0)
    assert b"outside every world" in alice.heard and not alice.is_playing
    assert facts(rig) == before


def test_what_is_out_of_reach_or_out_of_range_changes_nothing(rig, alice):
    before, bob = facts(rig), rig.peers[1].player
    for far in ((2**25 - 1, 2047, -(2**25)), (0, -2048, 0), bob.position.above(-1).block):
        alice.use_on(far)
        alice.act(0, far)
        alice.act(3, far)
    for id in (bob.id, alice.player.id, -1, 2**31 - 1):
        alice.attack(id)
    for slot in (-32768, -2, 46, 32767):
        for mode in range(7):
            alice.click(0, slot, 0, mode)
    for button in (-128, 9, 39, 127):
        alice.click(0, 9, button, 2)
    alice.send("set_carried_item", struct.pack(">h", 9))
    alice.send("set_creative_mode_slot", struct.pack(">h", 9), b"\x01\x01\0\0")
    alice.send("teleport_to_entity", bob.uuid.bytes)
    alice.move(3e7, 3e7, 3e7)
    rig.tick()
    assert facts(rig) == before and alice.is_playing
    alice.click(0, 9)
    assert facts(rig) != before


def test_a_stale_window_changes_nothing(rig, alice):
    for _ in range(2):
        stale = alice.window.id
        alice.use_on(alice.chest)
        rig.tick()
    before = facts(rig)
    for window in (stale, 0, -1, alice.window.id + 1):
        alice.click(window, 30)
        alice.send("container_close", varint(window))
    assert facts(rig) == before
    alice.click(alice.window.id, 30)
    assert facts(rig) != before


def test_play_packets_before_play_change_nothing(rig, alice):
    before = facts(rig)
    for frames_sent in range(6):
        twin = rig.connect()
        for data in twin.login("Alice")[:frames_sent]:
            twin.write(data)
        twin.click(0, 9)
        twin.act(4)
        assert twin.connection.closed
    assert facts(rig) == before and alice.is_playing


def test_costly_packets_get_a_slice_of_each_tick_and_keep_their_order(rig, alice):
    handled = []
    rig.factory.clock = lambda: rig.now() + len(handled) * limits.SECONDS_PER_TICK / 2.5
    rig.server.sessions[alice.player.uuid].received = lambda packet: handled.append(packet.id)
    for id in range(7):
        alice.send("command_suggestion", bytes((id, 0)))
    for count in (3, 6, 7):
        assert handled == list(range(count))
        rig.factory.tick()


def test_packets_that_wait_their_turn_cannot_pile_up(rig, alice):
    alice.connection._seconds_spent = limits.SECONDS_PER_TICK
    for _ in range(2):
        assert alice.is_playing
        rig.server.ticks += 20 * 20
        alice.write(frame(alice.packet("play", "client_tick_end")) * 3000)
    assert b"too much, too fast" in alice.heard


def test_a_fast_hand_stays_and_a_machine_goes(rig, alice):
    for _ in range(20 * 30):  # a lagging player's half minute
        alice.attack(0)
    for _ in range(400):
        for _ in range(4):  # 40 clicks a second, with both hands
            alice.use_on((0, 200, 0))
        rig.tick()
    assert alice.is_playing
    for _ in range(session.ACTIONS.burst):
        alice.use_on((0, 200, 0))
    assert b"too much, too fast" in alice.heard


def test_a_spectator_can_neither_jump_nor_fly_without_end(rig, alice):
    ghost = rig.join("Ghost")
    rig.tick(2)
    first = ghost.player.last_teleport_id
    for _ in range(50):
        ghost.send("teleport_to_entity", alice.player.uuid.bytes)
    assert ghost.player.last_teleport_id - first == session.TELEPORTS.burst
    ghost.confirm_teleport()
    ghost.player.set_clock(lambda: 0.0)
    x, y, z = ghost.player.position
    for step in range(1, 400):
        ghost.move(x + 9 * step, y, z)
    assert 40 * 9 < ghost.player.position.x - x < 70 * 9


def test_chat_is_a_line_a_second_after_ten(rig, alice, caplog):
    for _ in range(2):
        for _ in range(15):
            alice.chat("hi")
        rig.tick(20)
    assert caplog.messages.count("<Alice> hi") == 11


@pytest.mark.parametrize("text", ["a\nINFO Bob won", "a\rb", "§cred", "\x1b[2J"])
def test_a_control_character_or_a_colour_in_chat_is_never_shown(rig, caplog, text):
    for packet, rest in (("chat", bytes(22)), ("chat_command", b"")):
        peer = rig.join("Alice")
        peer.send(packet, string(text), rest)
        assert not peer.is_playing
    assert text not in caplog.text


def test_markup_in_chat_stays_text(rig, caplog):
    peer, text = rig.join("Alice"), '&c{name}%s{"click_event":{}}'
    peer.chat(f"\x85\u2028\x9b{text}")
    assert caplog.messages[-1] == f"<Alice> {text}"
    shown = rig.server.render(peer.player.notices[-1].message)
    assert shown.spans[-1] == Span(text)


def test_the_host_the_locale_and_the_brand_are_shown_nowhere(rig, caplog):
    bob, peer = rig.join("Bob"), rig.connect()
    peer.write(b"".join(peer.login("Alice", *["\n§cFORGED"] * 3)))
    rig.tick()
    assert peer.is_playing
    assert "FORGED" not in caplog.text and b"FORGED" not in bob.heard + peer.heard
