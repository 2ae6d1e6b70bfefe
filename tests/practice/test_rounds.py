"""Bots under the real game's rules, on a server without sockets."""

import re
from dataclasses import replace

import pytest
import yaml

from hungergames.app.server import Server
from hungergames.config.game import THEMES
from hungergames.core.players import ANY_NAME, offline_uuid
from hungergames.maps import library
from hungergames.plugins.loading import load
from hungergames.practice import names
from hungergames.practice.bots import MAX_BOTS
from hungergames.simulation.server import build_at_once

STUCK_TICKS = 600


def server_with(folder, seed=1, map="flat", **game):
    """Its arena is built, and its every chance follows from the seed."""
    rules = {"seed": seed, "maps": [map], "countdown": 1, "results_time": 1} | game
    (folder / "game.yml").write_text(yaml.safe_dump(rules), encoding="utf-8")
    data = folder / "data"
    server = Server(
        load(folder, library.names(data)), folder, data, lambda call: call(), lambda: None
    )
    server.backend.maps.build = build_at_once
    server.backend.maps.get(map, server.settings().game)
    server.hub.context.random.seed(seed)
    return server


def run(server, line):
    replies = []
    server.run_command(replace(server.console, reply=replies.append), line)
    return str(server.render(replies[0])) if replies else None


def present(server):
    return [player.profile.name for player in server.backend.world.players.values()]


def test_no_bot_can_be_taken_for_an_account():
    profiles = [names.profile(index) for index in range(MAX_BOTS)]
    assert len({each.name.lower() for each in profiles}) == MAX_BOTS
    for each in profiles:
        assert re.fullmatch("[!-~]{1,16}", each.name)
        assert not re.fullmatch(ANY_NAME, each.name)
        assert each.uuid.version not in (4, offline_uuid(each.name).version)


def test_a_bot_keeps_its_identity_from_release_to_release():
    first = names.profile(0)
    assert (first.name, str(first.uuid)) == ("Bot-Alder", "72f217a6-6cf5-520f-a127-e195b0612cec")


def test_the_command_keeps_that_many_in_the_lobby(tmp_path):
    server = server_with(tmp_path)
    assert run(server, "hg bots 200") == "Practice bots: 200."
    assert len(present(server)) == 200
    run(server, "hg bots 2")
    for wrong in ("201", "-1", "many"):
        assert run(server, f"hg bots {wrong}") == f"{wrong} is not a whole number from 0 to 200."
    assert present(server) == ["Bot-Alder", "Bot-Briar"]


def test_bots_mill_about_in_the_lobby(tmp_path):
    server = server_with(tmp_path)
    run(server, "hg bots 5")
    starts = {bot: bot.position for bot in server.backend.world.players.values()}
    for _ in range(600):
        server.tick()
    for bot, start in starts.items():
        assert 0 < bot.position.distance(start) < 16
        assert bot.last_teleport_id == 1


@pytest.mark.parametrize("count", [0, 5])
@pytest.mark.parametrize("ticks", [0, 10, 40], ids=["placing", "countdown", "playing"])
def test_a_new_count_waits_for_the_end_of_the_round(tmp_path, count, ticks):
    server = server_with(tmp_path, grace=60)
    run(server, "hg bots 3")
    run(server, "hg start")
    for _ in range(ticks):
        server.tick()
    assert run(server, f"hg bots {count}").endswith("once this round is over.")
    for _ in range(60):
        server.tick()
    assert len(server.hub.arenas[0].alive) == len(present(server)) == 3
    run(server, "hg end")
    run(server, "hg list")  # before any tick, as a script's next `hg start` would be
    assert len(present(server)) == count


def test_bots_carry_on_after_a_pause_and_a_deathmatch(tmp_path):
    server = server_with(tmp_path, team_size=2, deathmatch={"warning": 1, "size": 36})
    run(server, "hg bots 4")
    run(server, "hg start")
    current = server.hub.arenas[0]
    for line in ("hg pause", "hg resume", "hg deathmatch"):
        for _ in range(50):
            server.tick()
        run(server, line)
    while not current.is_decided:
        server.tick()
    assert current.live().winner


@pytest.mark.parametrize(("seed", "theme"), list(enumerate(THEMES)))
def test_a_round_has_a_winner_and_no_bot_is_set_back_stuck_or_careless(tmp_path, seed, theme):
    rules = {"duration": 130, "grace": 30, "border": {"start_size": 128}, "theme": theme}
    combat = "classic" if seed % 2 else "modern"
    server = server_with(tmp_path, seed, "generated", combat=combat, **rules)
    run(server, "hg bots 4")
    run(server, "hg start")
    current = server.hub.arenas[0]
    while not current.tick:
        server.tick()
    [arena] = server.backend.world.arenas
    teleports = {bot: bot.last_teleport_id for bot in arena.players.values()}
    anchors = {bot: (bot.position, arena.now) for bot in teleports}
    while not current.is_decided:
        server.tick()
        for bot in arena.active_players():
            assert bot.last_teleport_id == teleports[bot], f"set back to {bot.position}"
            place, since = anchors[bot]
            assert arena.now - since < STUCK_TICKS, f"stuck at {place}"
            if place.distance(bot.position) > 3:
                anchors[bot] = bot.position, arena.now
    assert current.live().winner
    assert all(each.killer for each in current.live().eliminations)


def test_bots_that_find_no_weapon_use_their_fists_long_before_the_border_makes_them(tmp_path):
    (tmp_path / "loot.yml").write_text("tables: {default: {rolls: 0, items: [{item: egg}]}}")
    server = server_with(tmp_path, duration=300)
    run(server, "hg bots 12")
    run(server, "hg start")
    current = server.hub.arenas[0]
    while current.tick < 150 * 20 and not current.live().eliminations:
        server.tick()
    assert [each.cause for each in current.live().eliminations] == ["player_attack"]


def test_starting_while_the_result_is_on_show_says_how_to_skip_it(tmp_path):
    server = server_with(tmp_path, results_time=60)
    run(server, "hg bots 2")
    run(server, "hg start")
    while not server.hub.arenas[0].tick:
        server.tick()
    run(server, f"hg remove {present(server)[0]}")
    server.tick()
    assert run(server, "hg start").endswith("/hg end skips it.")
    assert run(server, "hg end") == "Everyone is back in the lobby."
    assert run(server, "hg start").startswith("Bots are playing")
