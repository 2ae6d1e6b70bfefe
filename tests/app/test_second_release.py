"""second_release/ is a data folder with saved/ as release 0.2.0 wrote it.

Users have such files, so never change these: add fields with defaults, or read both forms.
"""

import shutil
from pathlib import Path
from uuid import UUID

import pytest

from hungergames.core.geometry import Vec3
from hungergames.core.players import offline_uuid
from hungergames.core.tournaments import Scoring
from hungergames.hub.choices import Picked
from hungergames.hub.reports import Report
from hungergames.simulation import server
from tests.addons.test_menus import npcs
from tests.hub.kit import Evening

SAMPLE = Path(__file__).with_name("second_release")
ROUND = UUID("806f4ee3-6ebe-4cf7-b907-df4b27b4c6dc")
GROUPS = {"groups": {"helper": {"permissions": ["hungergames.command.mute"]}}}


@pytest.fixture
def evening(monkeypatch):
    def on_the_sample(settings, config, data, *others, real=server.Server, **options):
        shutil.copytree(SAMPLE, data, dirs_exist_ok=True)
        return real(settings, config, data, *others, **options)

    monkeypatch.setattr(server, "Server", on_the_sample)
    return Evening("B", files={"permissions.yml": GROUPS}, maps=["flat", "generated"], team_size=2)


def test_its_picks_groups_and_reports(evening):
    assert evening.hub.choices.of(offline_uuid("B")) == Picked(True, "generated", "archer", "Reds")
    assert evening["B"].has_permission("hungergames.command.mute")
    assert list(evening.hub.reports.open.values()) == [
        Report("A", "4.2 blocks", None, "reach", ROUND, 1, 1, 1),
        Report("A", "flying", "C", None, ROUND, 1, 1, 2),
    ]


def test_its_lobby(evening):
    assert evening["B"].location[:2] == (Vec3(-10.5, 64, 3.5), 90)
    assert ["No teaming", "Have fun"] in evening.holograms_of(evening["B"])
    assert Vec3(-10.5, 64, 3.5) in [each.position for each in npcs(evening)]


def test_its_tournament_stands_without_the_database(evening):
    cup = evening.hub.context.tournament
    assert (cup.name, cup.is_over, cup.scoring) == (
        "Spring",
        True,
        Scoring((10, 6, 5), 2, (1, 1.5)),
    )
    assert [(each.name, each.by_round) for each in cup.standings] == [
        *(("C", {1: 8, 3: 18}), ("A", {1: 14, 3: 9}), ("B", {1: 5}))
    ]
    assert (len(cup.rounds), cup.corrections[0].points) == (3, 2.5)
    assert cup.finalists == {offline_uuid("A"), offline_uuid("C")}
