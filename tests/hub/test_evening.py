"""Sixty clients do all that players can, across four arenas, for ten minutes of the game's time."""

import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from hungergames.core.players import offline_uuid
from hungergames.core.results import RoundEnded, RoundStarted
from hungergames.world.inventory.button_menu import ButtonMenu
from tests.app.kit import Rig
from tests.games.kit import fail

NAMES = [f"P{number}" for number in range(60)]
GAME = {"auto_start": True, "max_arenas": 4, "max_tributes": 12, "team_size": 2, "lobby_wait": 5}
GAME |= {"countdown": 2, "results_time": 4, "rejoin_window": 5, "queues": ["hunger_games"]}


def check_places(rig, connected):
    hub, world = rig.server.hub, rig.world
    rooms = Counter(uuid for room in (hub.lobby, *hub.arenas) for uuid in room.members)
    assert rooms == Counter(connected)
    bodies = Counter(each.uuid for level in world.levels for each in level.players.values())
    assert bodies == Counter(world.players.keys())
    for arena in hub.arenas:
        level = world.lobby if arena.stage._level is None else arena.stage.level
        assert all(world.players[uuid].level is level for uuid in arena.members)
    assert all(world.players[uuid].level is world.lobby for uuid in hub.lobby.members)
    alive = [each.uuid for arena in hub.arenas if not arena.is_decided for each in arena.alive]
    assert len(alive) == len(set(alive))
    assert all(uuid in hub.room_of(uuid).members or uuid not in connected for uuid in alive)
    assert not hub.lobby.members.keys() & alive and len(hub.arenas) <= 4


def act(rig, peers, name, random, done):
    hub, peer, uuid = rig.server.hub, peers.get(name), offline_uuid(name)
    if peer is None:
        peers[name] = rig.join(name, f"192.0.2.{NAMES.index(name) + 1}")
        return
    chance, player, other = random.random(), hub.player(uuid), random.choice(NAMES)
    if chance < 0.03:
        done["dropped"] += player.is_alive
        peers.pop(name).hang_up()
    elif player.is_alive and not player.is_spectator and chance < 0.45:
        player.kill(by=random.choice(hub.room_of(uuid).alive))
    elif isinstance(peer.player.menu, ButtonMenu) and chance < 0.7:
        done["clicked"] += 1
        peer.click(peer.window.id, random.randrange(len(peer.player.menu.buttons)))
    elif chance < 0.75:
        done["again"] += hub.room_of(uuid) is not hub.lobby and not player.is_alive
        peer.command("play")
    elif chance < 0.85 and other in peers:
        peer.command(f"party invite {other}")
        peers[other].command("party accept")
        done["parties"] += bool(hub.parties.of(uuid))
    else:
        lines = ("party leave", "party leave", "lobby", f"hg watch {random.randint(1, 4)}")
        peer.command(random.choice((*lines, "hg menu", f"msg {other} hi", "hg leave", "hg join")))


@pytest.mark.timeout(600)
def test_everyone_is_in_one_place_on_every_tick_and_each_round_is_stored_once(tmp_path, caplog):
    rig, random, peers, done = Rig(tmp_path, **GAME), Random(15), {}, Counter()
    server, results = rig.server, []
    server.supervisor.on_error = fail
    server.hub.context.record = lambda each: (results.append(each), server.store.record(each))
    server.store.start()
    flush = server.backend.flush  # packets are half of the cost, and place nobody
    server.backend.flush = lambda: server.ticks % 4 or flush()
    with closing(server.store):
        for tick in range(10 * 60 * 20):
            if tick < len(NAMES) or random.random() < 0.4:
                act(rig, peers, NAMES[tick] if tick < 60 else random.choice(NAMES), random, done)
            rig.tick()
            assert all(peer.is_playing for peer in peers.values())
            check_places(rig, {peer.connection.profile.uuid for peer in peers.values()})
            done["four at once"] += len(server.hub.arenas) == 4
            for peer in peers.values():
                peer.heard.clear()
        server.interrupt()
    started = [each.uid for each in results if isinstance(each, RoundStarted)]
    ended = {each.uid: each for each in results if isinstance(each, RoundEnded)}
    assert sum(isinstance(each, RoundEnded) for each in results) == len(ended) == len(started) > 20
    with closing(sqlite3.connect(tmp_path / "data" / "hungergames.db")) as database:
        rows = database.execute(
            "SELECT uid, outcome, count(*) FROM rounds JOIN round_players ON round_id = id"
            " GROUP BY id"
        ).fetchall()
    assert sorted(rows) == sorted((str(u), e.outcome, len(e.standings)) for u, e in ended.items())
    assert min(done.values()) > 10, done
    assert [each.getMessage() for each in caplog.records if each.levelname == "ERROR"] == []
