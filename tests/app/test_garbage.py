from unittest.mock import Mock

import pytest

from hungergames.app import garbage


@pytest.fixture
def collections_in(monkeypatch):
    """Ticks a collector for so many seconds with these arenas open."""
    monkeypatch.setattr(garbage, "gc", gc := Mock())
    collector = garbage.Collector()

    def run(seconds, *arenas):
        gc.reset_mock()
        for _ in range(20 * seconds):
            collector.tick(arenas)
        return gc.collect.call_count

    return run


def test_a_lone_round_is_collected_once_soon_after_it_and_never_during_it(collections_in):
    assert [collections_in(600, "a"), collections_in(4), collections_in(600)] == [0, 1, 0]
    assert [collections_in(5, "b"), collections_in(4)] == [0, 1]


def test_rounds_that_leave_no_gap_are_collected_once_a_minute(collections_in):
    assert sum(collections_in(2, "endless", short) for short in range(150)) == 5
