from itertools import cycle
from types import SimpleNamespace
from unittest.mock import Mock, call

import pytest

from hungergames.app import garbage

CROWD = 400


class Stage:
    pass


class Process:
    """A collector, with Python's memory replaced."""

    def __init__(self, monkeypatch):
        self.blocks = self.young = 0
        self.gc = Mock(get_count=lambda: (self.young, 0, 0))
        monkeypatch.setattr(garbage, "gc", self.gc)
        monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: self.blocks))
        self.collector = garbage.Collector()
        self.tick_seconds = cycle([0.01, 0.02])
        self.run(6)

    def run(self, seconds, online=CROWD, *stages):
        """Returns how many young and how many full collections there were."""
        self.gc.collect.reset_mock()
        arenas = [SimpleNamespace(stage=stage) for stage in stages]
        for _ in range(round(20 * seconds)):
            self.collector.tick(next(self.tick_seconds), online, arenas)
        calls = self.gc.collect.call_args_list
        return calls.count(call(1)), calls.count(call())


@pytest.fixture
def process(monkeypatch):
    return Process(monkeypatch)


def test_a_crowd_gets_only_young_collections_however_many_rounds_end(process):
    collections = [process.run(20, CROWD, Stage()) for _ in range(30)]
    assert set(collections) == {(10, 0)}


def test_a_few_players_get_a_full_collection_every_five_minutes(process):
    assert process.run(610, garbage.FEW)[1] == 2


def test_growth_beyond_what_the_players_need_brings_one_full_collection(process):
    process.blocks = 1_800_000
    assert process.run(20)[1] == 0
    process.blocks += 1
    assert process.run(60)[1] == 1


def test_closed_arenas_that_pile_up_bring_one_full_collection(process):
    kept = [Stage() for _ in range(21)]
    assert process.run(20, CROWD, *kept)[1] == 0
    assert process.run(20, CROWD, kept[0])[1] == 0
    assert process.run(60)[1] == 1


def test_many_new_objects_are_collected_early_but_not_in_a_slow_tick(process):
    process.young, process.tick_seconds = 20_000, iter([0.08, 0.06, 0.07, 0.01])
    assert [process.run(0.15), process.run(0.05)] == [(0, 0), (1, 0)]
