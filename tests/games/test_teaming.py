import pytest

from hungergames.api import Vec3, events
from hungergames.core.sighting import near_pairs
from tests.games import teaming_scenes as scenes
from tests.games.kit import Table

SEEDS = range(10)


@pytest.mark.parametrize("scene", scenes.TEAMERS)
def test_teamers_are_warned_then_glow_and_are_reported_but_stay_in(scene):
    for seed in SEEDS:
        table, warned, exposed = scenes.play(scene, seed)
        assert 15 <= warned < exposed
        assert table.words(table.reports[0]).startswith("[Teaming] Al and Bo: ")
        assert len(table.round.alive) == 6


@pytest.mark.parametrize("scene", scenes.HONEST)
def test_honest_players_are_left_alone(scene):
    assert [scenes.play(scene, seed)[1] for seed in SEEDS] == [None] * len(SEEDS)


@pytest.mark.parametrize(
    "rules",
    [
        {"border": {"start_size": 30}, "spawn_radius": 5},
        {"grace": 300},
        {"teaming": {"enabled": False}},
    ],
)
def test_nobody_is_judged_in_a_small_border_or_the_grace_period(rules):
    assert scenes.play(scenes.camping, 1, **rules)[1] is None


def test_the_report_names_the_victims():
    table, _, _ = scenes.play(scenes.ganging_up, 1)
    assert table.words(table.reports[-1]).endswith("Ganged up on: Cy, Di, Ed, Flo.")


def test_a_crowds_pairs_are_all_weighed_though_over_several_ticks(monkeypatch):
    monkeypatch.setattr("hungergames.games.hunger.teaming.PAIRS_PER_TICK", 1)
    names = ("Al", "Bo", "Cy", "Di", "Ed", "Flo")
    table = Table(*names, duration=3600, teaming={"patience": 10}).release()
    table.wait(20)
    positions = {
        table.player(name): Vec3(n // 2 * 50 + n % 2, 0, 0) for n, name in enumerate(names)
    }
    for _ in range(12):
        table.report(events.Sighted(positions, near_pairs(positions, lambda *_: True)))
        table.wait(1)
    assert len(table.calls("tell")) == len(names)
