"""A fault in a game costs that game at most."""

from contextlib import suppress

import pytest

from hungergames.core.results import Outcome, RoundEnded
from hungergames.hub.hub import MAX_FAILED_TICKS
from tests.app.kit import Rig


def fail(*_):
    raise RuntimeError


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    rig.results = []
    rig.server.hub.context.record = rig.results.append
    rig.al, _ = rig.join("Al"), rig.join("Bo")
    return rig


def struggle(rig, count):
    """As the process does, which logs the error and goes on."""
    for _ in range(count):
        with suppress(RuntimeError):
            rig.server.tick()
        rig.factory.tick()


@pytest.mark.parametrize("start", ["hg start", "zombieevent", "siege start"])
def test_a_game_that_fails_on_every_tick_is_stored_and_the_next_can_start(rig, start):
    rig.run(start)
    while rig.round.tick < 10:
        rig.tick()
    rig.round.stage.tick = fail
    rig.al.chat("Is it stuck?")
    struggle(rig, MAX_FAILED_TICKS - 1)
    assert rig.server.hub.arenas and b"Is it stuck?" in rig.al.heard
    struggle(rig, 1)
    [ended] = [each for each in rig.results if isinstance(each, RoundEnded)]
    assert ended.outcome is (Outcome.ENDED if "siege" in start else Outcome.INTERRUPTED)
    assert b"cannot go on" in rig.al.heard and rig.al.player.level is rig.world.lobby
    rig.start_round()


def test_a_fault_now_and_then_ends_nothing(rig):
    rig.start_round()
    rig.round.sidebar_for = fail
    struggle(rig, 10 * MAX_FAILED_TICKS)
    assert rig.server.hub.arenas


def test_a_game_that_cannot_even_stop_is_dropped(rig):
    rig.start_round()
    rig.round.stage.end_fight = rig.round.stage.close = fail
    rig.run("hg end")
    assert not rig.server.hub.arenas and rig.al.player.level is rig.world.lobby
