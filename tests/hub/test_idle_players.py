import struct

import pytest

from hungergames.core.results import RoundEnded
from tests.app.kit import Rig

SHORT = {"auto_start": True, "lobby_wait": 1, "countdown": 0, "results_time": 0}


def look(peer, yaw):
    peer.send("move_player_rot", struct.pack(">ffB", yaw, 0, 1))


def rest(rig, ticks):
    """A client that is left alone still reports where it is, and is jostled a little."""
    for tick in range(ticks):
        for peer in rig.peers:
            x, y, z = peer.player.position
            peer.move(x + 0.05 * (-1) ** tick, y, z)
            look(peer, peer.player.yaw)
        rig.tick()


def test_two_idle_clients_play_no_round_after_their_first(tmp_path):
    rig, results = Rig(tmp_path, duration=2, border={"draw_after": 0}, **SHORT), []
    rig.server.hub.context.record = results.append
    al, _ = rig.join("Al"), rig.join("Bo")
    rest(rig, 400)
    assert sum(isinstance(each, RoundEnded) for each in results) == 1
    assert not rig.server.hub.arenas and b"You seem to be away" in al.heard
    assert len(rig.server.hub.start("hunger_games").players) == 2  # staff still take everyone


def walk(peer):
    for _ in range(3):
        x, y, z = peer.player.position
        peer.move(x + 0.2, y, z)
        peer.rig.tick()


@pytest.mark.parametrize(
    "act",
    [walk, lambda p: (look(p, 5), look(p, 9)), lambda p: p.chat("hi"), lambda p: p.command("play")],
)
def test_whoever_waits_too_long_without_a_sign_is_left_out_until_they_give_one(tmp_path, act):
    rig = Rig(tmp_path, idle_after=3, **SHORT)
    al = rig.join("Al")
    rest(rig, 70)
    rig.join("Bo")
    rest(rig, 30)
    assert not rig.server.hub.arenas
    act(al)
    rig.tick(30)
    assert len(rig.round.players) == 2
