"""A crowd changes level over several ticks."""

import pytest

from hungergames.core.players import GameMode
from hungergames.view import acts, tab_list
from hungergames.view.view import ARRIVALS_PER_TICK
from tests.app.kit import Rig


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    for number in range(3 * ARRIVALS_PER_TICK):
        rig.join(f"P{number}")
    rig.tick(2)
    rig.run("hg start")
    rig.tick()
    return rig


def viewers(rig):
    return list(rig.server.backend.view.viewers.values())


def test_everyone_arrives_and_sees_everyone_and_misses_no_chat_on_the_way(rig):
    assert [each.scene.level for each in viewers(rig)].count(rig.level) == ARRIVALS_PER_TICK
    rig.peers[0].chat("Wait for me")
    rig.tick(40)
    assert all(b"Wait for me" in peer.heard for peer in rig.peers)
    (scene,) = {each.scene for each in viewers(rig)}
    assert scene.level is rig.level
    assert {each.viewers.bit_count() for each in scene.tracked.values()} == {len(rig.peers) - 1}


def test_a_crowds_game_modes_are_listed_a_few_at_a_time_and_each_has_their_own_at_once(
    rig, monkeypatch
):
    rig.tick(40)
    monkeypatch.setattr(tab_list, "MODES_PER_TICK", 5)
    for peer in rig.peers:
        peer.player.set_game_mode(GameMode.CREATIVE)
    listed = []
    for _ in range(4):
        rig.tick()
        listed.append(list(viewers(rig)[0].listing.modes.values()).count(GameMode.CREATIVE))
        for each, peer in zip(viewers(rig), rig.peers, strict=True):
            assert each.wire.player_game_modes({each.player.uuid: GameMode.CREATIVE}) in peer.heard
    assert listed == [5, 10, 15, len(rig.peers)]


def test_those_who_are_sent_back_on_the_way_get_the_lobby_anew(rig):
    before = {each.terrain for each in viewers(rig)}
    rig.peers[-1].hang_up()
    rig.run("hg end")
    rig.tick(5)
    assert len(viewers(rig)) == 3 * ARRIVALS_PER_TICK - 1
    assert {each.scene.level for each in viewers(rig)} == {rig.world.lobby}
    assert before.isdisjoint(each.terrain for each in viewers(rig))


def test_one_who_is_kicked_in_the_middle_of_a_flush_leaves_no_watcher(rig, monkeypatch):
    rig.tick(5)
    first, kicked = viewers(rig)[0], rig.join("Kicked")
    first.looting.waiting.append("a click, for which a plugin kicks someone")
    monkeypatch.setattr(acts, "resume", lambda *_: kicked.connection.close())
    rig.tick()
    assert set(filter(None, first.scene.audience.watchers)) == set(viewers(rig))


def test_one_whose_arrival_fails_leaves_the_server_altogether(rig, monkeypatch):
    unlucky = rig.peers[-1]
    player = unlucky.player
    monkeypatch.setattr(viewers(rig)[-1], "enter", lambda scene: 1 / 0)
    rig.tick(5)
    assert unlucky.connection.closed
    assert player.uuid not in rig.world.players and player.uuid not in rig.server.hub.online
