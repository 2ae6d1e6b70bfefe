"""A real client's round reaches the site as a replay, even if the server is killed."""

import gzip
import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from hungergames.replays import log
from tests.replays.test_recording import last_places, numbers, of_kind
from tests.stats.services import until


def test_a_killed_servers_round_can_be_watched_after_the_restart(server):
    def get(path):
        with urlopen(site + path) as answer:
            return answer.read().decode()

    server.start(server={"web": {"enabled": True}}, game={"grace": 0})
    site = server.logs(r"Results are at (\S+)")[1]
    assert f"<b>127.0.0.1:{server.port}</b>" in get("") and "1.21.11" in get("")
    alice, bob = server.strict("Alice"), server.bot("Bob")
    server.start_round(alice, bob)
    server.teleport(bob, 22.5, 64, 0.5)
    server.teleport(alice, 20.5, 64, 0.5)
    bob.until("bot.players.Alice?.entity?.position.distanceTo(bot.entity.position) < 2.5")
    bob.attack(bob.sees(kind="player"))
    [file] = until(lambda: list(server.data.glob("replays/*")))
    until(lambda: b'"hit"' in gzip.decompress(log.public(file) or b""))
    with pytest.raises(HTTPError, match="404"):
        get("api/rounds/1/replay")
    server.kill()

    server.start(server={"public_address": "play.example.org"})
    site = server.logs(r"Results are at (\S+)")[1]
    server.stored("SELECT id FROM rounds WHERE outcome = 'interrupted'")
    replay = json.loads(get("api/rounds/1/replay"))
    who = numbers(replay)
    assert [each[1:] for each in of_kind(replay, "hit")] == [
        [who["Alice"], who["Bob"], "player_attack"]
    ]
    assert last_places(replay)[who["Bob"]][:3] == (22.5, 64, 0.5)
    assert not of_kind(replay, "end")
    assert "<b>play.example.org</b>" in get("")
