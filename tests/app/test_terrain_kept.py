"""Which chunks a client is sent and told to forget as its player moves."""

from collections import Counter

import pytest

from hungergames.core.geometry import Vec3
from hungergames.core.players import GameMode
from hungergames.protocol.framing import packet_ids
from tests.app.kit import Rig


@pytest.fixture
def peer(tmp_path):
    peer = Rig(tmp_path).join("Alice")
    peer.rig.tick(2)
    peer.player.set_game_mode(GameMode.CREATIVE)
    return peer


def packets_on_a_visit(peer, *chunks_east):
    names = {id: name for name, id in peer.packets["play"]["clientbound"].items()}
    peer.heard.clear()
    for chunk in chunks_east:
        peer.player.position = Vec3(16.0 * chunk + 8, 80, 8)
        peer.rig.tick(5)
    return Counter(names[id] for id in packet_ids(bytes(peer.heard)))


def test_running_to_and_fro_costs_no_terrain_twice(peer):
    assert packets_on_a_visit(peer, 0, 1, 2)["level_chunk_with_light"]
    again = packets_on_a_visit(peer, 1, 0, 1, 2)
    assert not (again["level_chunk_with_light"] or again["forget_level_chunk"])


def test_nothing_is_kept_that_the_clients_cache_would_drop(peer):
    terrain = peer.rig.server.backend.view.viewers[peer.player.uuid].terrain
    assert packets_on_a_visit(peer, *range(9))["forget_level_chunk"]
    view_distance = 2
    assert min(x for x, _ in terrain.loaded) == 8 - (view_distance + 3)
