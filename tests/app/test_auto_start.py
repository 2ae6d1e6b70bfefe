"""`auto_start` counts those who can play."""

import pytest

from tests.app.kit import Rig


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path, server={"trusted_addresses": ["192.0.2.1"]}, auto_start=True, lobby_wait=1)
    rig.alice, rig.bob = rig.join("Alice"), rig.join("Bob")
    rig.run("op Bob")
    return rig


@pytest.mark.parametrize(
    ("away", "back"), [("gamemode spectator", "gamemode adventure"), ("hg visit", "hg lobby")]
)
def test_a_spectator_does_not_make_up_the_numbers(rig, away, back):
    rig.bob.command(away)
    rig.tick(60)
    assert not rig.server.hub.arenas
    rig.bob.command(back)
    rig.tick(30)
    assert len(rig.server.hub.arenas[0].alive) == 2


def test_one_who_turns_spectator_at_the_last_moment_stops_the_start(rig):
    rig.tick(2)
    rig.run("gamemode spectator Bob")
    rig.tick(20)
    rig.run("gamemode adventure Bob")
    while rig.server.hub.matchmaker.auto_start.rounds[0].starts_in != 0:
        rig.tick()
    rig.run("gamemode spectator Bob")
    rig.tick(2)
    assert not rig.server.hub.arenas


def test_a_spectator_watches_the_round_that_others_start(rig):
    rig.join("Carol")
    rig.run("gamemode spectator Bob")
    rig.tick(40)
    assert {name for name, _ in rig.server.hub.live()[0].alive} == {"Alice", "Carol"}
    assert rig.bob.player.is_spectator
