"""How the benchmarks tell whose moves a player had to wait for."""

from types import SimpleNamespace

from benchmarks.load.neighbours import Neighbours
from benchmarks.load.watch import AIMED_AT, FOUGHT, LONGEST_WAIT, NEAR, NEAREST, OTHERS, Watch

AHEAD, BEHIND, FOE, OUT_OF_VIEW = range(NEAREST + 1, NEAREST + 5)


def watching():
    """Player 0 faces east, and has the nearest in a row to the south."""
    places = [number * 0.5j for number in range(NEAREST + 1)] + [30, -30, -31, -60]
    players = [
        SimpleNamespace(id=id, place=complex(place), facing=1, arena=0, is_free=True)
        for id, place in enumerate(places)
    ]
    watch, neighbours = Watch(players[0]), Neighbours(players)
    watch.wounded(victim=0, attacker=FOE, now=0)
    watch.look(0, neighbours)
    return watch, neighbours


def test_each_wait_counts_for_its_own_group():
    watch, _ = watching()
    for now, id in enumerate((NEAREST, AHEAD, BEHIND, FOE, OUT_OF_VIEW), 1):
        watch.moved([id], now)
    assert watch.waits == {NEAR: [1], AIMED_AT: [2], OTHERS: [3], FOUGHT: [4]}


def test_a_player_who_is_never_moved_counts_too():
    watch, neighbours = watching()
    watch.look(LONGEST_WAIT, neighbours)
    assert watch.waits[NEAR] == [LONGEST_WAIT] * NEAREST
