"""Practice bots on the real process."""

import os
import re
import subprocess
import sys

from tests.e2e.harness.bots import STRICT_VERSIONS
from tests.e2e.harness.server import ROOT

SWORDS = {"tables": {"default": {"rolls": 9, "items": [{"item": "diamond_sword"}]}}}
CLOSE_QUARTERS = {"spawn_radius": 6, "border": {"start_size": 20, "damage": 100}}
ADMIN = {"players": {"Alice": ["hungergames.admin"]}}


def test_one_player_plays_at_once_and_the_round_does_not_count(server):
    server.start(game=CLOSE_QUARTERS, loot=SWORDS, permissions=ADMIN)
    alice = server.bot("Alice")
    alice.say("/hg bots 1")
    alice.say("/hg start")
    alice.hears("Let the games begin")
    alice.until("bot.players['Bot-Alder'].entity")
    # Mineflayer does not stop at the border, so a blow may throw her across it.
    alice.hears(r"^Alice .* Bot-Alder \(1 left\)", timeout=90)
    alice.hears("Bot-Alder wins")

    server.stored("SELECT 1 FROM rounds WHERE outcome = 'win'")
    server.stop()  # so that nothing is still on its way to the database
    parts = "SELECT name, is_bot, won, kills FROM round_players JOIN players ON uuid = player_uuid"
    assert [tuple(row.values()) for row in server.query(f"{parts} ORDER BY name")] == [
        ("Alice", 0, 0, 0),
        ("Bot-Alder", 1, 1, 1),
    ]
    assert server.query("SELECT * FROM player_permissions") == []
    assert server.query("SELECT * FROM leaderboard") == []


def test_every_version_sees_bots_come_loot_fight_and_go(server):
    names = [f"Watcher{index}" for index in range(len(STRICT_VERSIONS))]
    bypass = {"players": {name: ["hungergames.bypass"] for name in names}}
    server.start(game=CLOSE_QUARTERS, loot=SWORDS, permissions=bypass)
    watchers = [server.strict(*each) for each in zip(names, STRICT_VERSIONS, strict=True)]
    server.console("hg bots 6")
    for watcher in watchers:
        watcher.until("bot.tabList.names().filter(name => name.startsWith('Bot-')).length === 6")
        watcher.until("bot.entities.player('Bot-Alder')?.position.y === 64")
        # Noted as it happens, since the fight does not wait for one watcher after another.
        watcher.run("""
            bot.sawFight = bot.when(() => bot.entities.ofKind('player').some(each =>
                each.equipment.main_hand?.name === 'diamond_sword' &&
                each.events.includes('swing main_hand')))
            return null""")
    server.console("hg start")
    for watcher in watchers:
        assert watcher.run("bot.sawFight", timeout=60)
        watcher.hears(r"Bot-\w+ was slain by Bot-", timeout=60)
    server.console("hg bots 0")
    server.console("hg end")
    for watcher in watchers:
        watcher.until("bot.level.name === 'hungergames:lobby' && bot.tabList.names().length === 5")
        assert not watcher.run("bot.entities.player('Bot-Alder')")


def test_the_demo_tells_a_round_and_leaves_nothing_behind(tmp_path):
    home, scratch = tmp_path / "home", tmp_path / "tmp"
    (home / "config").mkdir(parents=True)
    (home / "config" / "game.yml").write_text("not: [even, yaml", encoding="utf-8")
    scratch.mkdir()
    before = set(tmp_path.rglob("*"))
    environment = {
        "HG_DATABASE_URL": f"sqlite:///{home}/mine.db",
        "PYTHONPATH": str(ROOT),
        "TMPDIR": str(scratch),
    }
    story = subprocess.run(
        [sys.executable, "-m", "hungergames", "demo"],
        cwd=home,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    assert set(tmp_path.rglob("*")) == before
    told, stored = story.split("The stored stats")
    assert "is first to a chest" in told
    rows = re.findall(r"(Bot-\w+) +(\d+) +\d+:\d\d", stored)
    assert len(rows) == 12
    for name, kills in rows:
        assert len(re.findall(rf"(?:by|fighting|fleeing) {name} \(", told)) == int(kills)
