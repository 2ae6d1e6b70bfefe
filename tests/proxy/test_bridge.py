"""A bridge between two lists, for the orders of events that sockets seldom produce."""

from contextlib import suppress
from random import Random
from struct import unpack
from types import SimpleNamespace

import pytest
from twisted.internet.defer import Deferred

from hungergames.core.geometry import BlockPos
from hungergames.protocol import limits, relayed
from hungergames.protocol.clientbound import CommandNode
from hungergames.protocol.relayed import Relayed
from hungergames.protocol.wire import BadPacket, block_pos, varint
from hungergames.proxy.area import Square
from hungergames.proxy.bridge import Bridge
from tests.proxy.ends import ID, Ends

CLICK = b"\0" + block_pos(BlockPos(1, 2, 3)) + b"\x01" + bytes(14) + b"\x09"


@pytest.fixture
def ends():
    ends = Ends()
    ends.teleport(1, 0.5, 64, 0.5)
    ends.confirm(1, 0.5, 64, 0.5)
    ends.up.clear()
    return ends


def test_a_head_start_taken_before_the_release_does_not_count_after_it(ends):
    ends.bridge.lock.freeze()
    assert ends.move(3, 65, 0.5) == (0.5, 64, 0.5)
    ends.bridge.lock.unfreeze()
    assert ends.move(4, 64, 0.5) == (0.5, 64, 0.5)
    ends.confirm(-1, 0.5, 64, 0.5)
    assert len(ends.up) == 2
    assert ends.move(0.7, 64, 0.5) == (0.7, 64, 0.5)


def test_the_position_in_a_confirmation_is_no_way_out(ends):
    ends.bridge.lock.freeze()
    ends.teleport(2, 8, 0, 0, relative=0b111)
    ends.confirm(2, 20, 64, 0.5)
    assert unpack(">bddd8x", ends.up[-1]) == (2, 8.5, 64, 0.5)


def test_a_frozen_player_lands_even_while_straying(ends):
    ends.bridge.lock.freeze()
    assert ends.move(0.6, 63.5, 0.5, on_ground=False) == (0.5, 63.5, 0.5)
    assert ends.move(0.7, 63, 0.5) == (0.5, 63, 0.5)


def test_a_client_that_has_left_play_is_sent_nothing_when_it_is_unfrozen(ends):
    ends.bridge.lock.freeze()
    ends.down.clear()
    ends.bridge.is_gone = True
    ends.bridge.lock.unfreeze()
    assert ends.down == []


def test_a_fence_stops_only_the_way_out(ends):
    ends.bridge.lock.fence, ends.bridge.state.has_snapshot = Square(0, 0, 10), True
    assert ends.move(5, 64, 0.5) == (5, 64, 0.5)
    assert ends.move(5.2, 63, 0.5) == (5, 63, 0.5)
    ends.confirm(-1, 5, 63, 0.5)
    ends.teleport(2, 9, 64, 0)
    ends.confirm(2, 9, 64, 0)
    assert ends.move(8, 64, 0) == (8, 64, 0)


def waiting(ends):
    verdict = Deferred()

    async def permits(player, act):
        return await verdict

    ends.bridge.round = SimpleNamespace(permits=permits)
    ends.client("use_item_on", CLICK)
    return verdict


@pytest.mark.parametrize("is_permitted", [True, False])
def test_what_follows_a_click_waits_behind_it_but_for_keep_alives(ends, is_permitted):
    verdict = waiting(ends)
    ends.client("punch", b"first")
    ends.client("keep_alive", b"alive")
    for _ in range(2000):  # each is decided at once, and must not deepen the stack
        ends.client("use_item_on", CLICK)
    assert ends.up == [b"alive"]

    async def never(player, act):
        return False

    ends.bridge.round.permits = never
    verdict.callback(is_permitted)
    assert ends.up == [b"alive", *[CLICK] * is_permitted, b"first"]


def test_a_click_that_a_pause_overtakes_is_refused(ends):
    verdict = waiting(ends)
    ends.bridge.lock.freeze()
    verdict.callback(True)
    assert ends.up == []


def test_an_item_is_looked_at_only_once_the_back_end_has_moved_it(ends):
    assert Deferred.fromCoroutine(ends.bridge.sync_inventory()).called
    ends.client("container_click", varint(0))
    synced = Deferred.fromCoroutine(ends.bridge.sync_inventory())
    assert not synced.called
    ends.backend("award_stats")
    assert synced.called


def test_only_so_much_may_wait(ends):
    waiting(ends)
    for _ in range(limits.PACKET_BURST):
        ends.client("punch")
    assert not ends.refusals
    ends.client("punch")
    assert [each.key for each in ends.refusals] == ["connection.too_fast"]


def test_the_players_own_request_for_statistics_passes_no_barrier(ends):
    ends.client("client_command", b"\x01")
    barrier = ends.bridge.sync()
    ends.backend("award_stats")
    assert not barrier.called
    assert ends.bridge.is_overdue(limits.KEEP_ALIVE_SECONDS)
    ends.backend("award_stats")
    assert barrier.called


def test_blows_at_this_player_earn_credit_for_fifteen_seconds(ends):
    state = ends.bridge.state
    for victim, attacker in [(ID, 7), (ID, 8), (99, 9)]:
        ends.hit("arrow", attacker, victim)
    ends.play(15)
    assert state.attackers == [8, 7]
    ends.play(1)
    ends.hit("fall")
    assert (state.cause, state.attackers) == ("fall", [])


@pytest.mark.parametrize(("kind", "attackers"), [("fall", [7]), ("outside_border", [])])
def test_harm_that_goes_on_keeps_the_credit_unless_it_is_the_borders(ends, kind, attackers):
    ends.hit("arrow", 7)
    for _ in range(40):
        ends.play(1)
        ends.hit(kind)
    assert ends.bridge.state.attackers == attackers


def test_credit_outlasts_a_pause_and_a_link_that_goes_silent(ends):
    ends.hit("arrow", 7)
    ends.bridge.lock.freeze()
    ends.play(60)
    ends.bridge.lock.unfreeze()
    ends.now += 30
    ends.play(1)
    assert ends.bridge.state.attackers == [7]


def test_a_command_of_the_back_end_outranks_our_other_games_only(ends):
    ends.backend("commands", b"\x03\0\x02\x01\x02", b"\x01\0\x05siege", b"\x01\0\x02hg", b"\0")
    names = ("siege", "spleef", "hg")
    ends.bridge.screen.show_commands([CommandNode(name, False, True, ()) for name in names])
    typed = ("siege start", "spleef", "hg list", "zombieevent")
    assert [ends.bridge.screen.is_ours(each) for each in typed] == [False, True, True, False]


def noise(random):
    return bytes(random.choices(b"\0\0\0\1\2\x05\x0a\x40\x7f\x80\xff", k=random.randrange(70)))


def test_nonsense_from_the_back_end_is_at_worst_a_bad_packet(ends):
    random = Random(1)
    for name in random.choices(Bridge.INTERCEPTED, k=20_000):
        with suppress(BadPacket):
            ends.backend(name, random.choice([b"", varint(ID)]), noise(random))
        with suppress(BadPacket):
            relayed.registry_names(Relayed(b"\0\1\0\1" + noise(random)))
    ends.backend("set_held_slot", b"\x03")
    assert ends.bridge.state.slot == 3


@pytest.mark.parametrize("is_frozen", [True, False])
def test_nonsense_from_a_client_is_at_worst_a_bad_packet(ends, is_frozen):
    names = [each.partition("packet_upstream_")[2] for each in vars(Bridge)]
    random = Random(1)
    ends.bridge.chat.rules = SimpleNamespace(is_silenced=lambda: True, refuses=lambda _: True)
    if is_frozen:
        ends.bridge.lock.freeze()
    for name in random.choices(list(filter(None, names)), k=20_000):
        start = random.choice([b"", b"\x07hg list"])
        with suppress(BadPacket):
            ends.client(name, start, noise(random))
    assert max(map(abs, ends.bridge.state.position)) < 3.2e7
