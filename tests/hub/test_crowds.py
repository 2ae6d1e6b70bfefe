"""What happens to many players at once is spread over ticks, and none of it is lost."""

import pytest

from hungergames.api import Message, Plugin
from hungergames.hub.broadcasts import CHAT_HISTORY, DELIVERIES_PER_TICK, LAST_LINES, Broadcasts
from hungergames.world.happenings import Jingle
from tests.hub.kit import Evening

BOW_KIT = {
    "loot.yml": {
        "tables": {"default": {"items": [{"item": "apple"}]}},
        "kits": {"default": {"items": [{"item": "bow"}]}},
    }
}


def broadcast(line_count, lines_per_tick):
    delivered = []
    broadcasts = Broadcasts(range(DELIVERIES_PER_TICK // lines_per_tick), delivered.append)
    lines = [Message("line", number=number) for number in range(line_count)]
    for line in lines:
        broadcasts.send(line)
    return broadcasts, lines, delivered


def test_lines_beyond_a_ticks_share_follow_in_order():
    broadcasts, lines, delivered = broadcast(10, lines_per_tick=4)
    counts = []
    for _ in range(3):
        broadcasts.end_tick()
        counts.append(len(delivered))
    assert (counts, delivered) == ([4, 8, 10], lines)


def test_no_more_lines_wait_than_a_client_keeps():
    broadcasts, lines, delivered = broadcast(1000, lines_per_tick=4)
    for _ in range(1000):
        broadcasts.end_tick()
    assert delivered == lines[:4] + lines[-CHAT_HISTORY:]


def test_the_result_does_not_wait_behind_the_deaths(monkeypatch):
    evening = Evening("A B C D E F G H")
    arena = evening.start()
    monkeypatch.setattr("hungergames.hub.broadcasts.DELIVERIES_PER_TICK", 1)
    evening.skip(0.05)
    evening.news("A")
    for name in "BCDEFGH":
        evening[name].kill()
    evening.until(lambda: arena.is_decided, 0.2)
    lines = evening.news("A")
    won = lines.index("A wins the Hunger Games!")
    assert LAST_LINES <= won < 7 and "H" in lines[won - 1]
    evening.skip(0.5)
    assert not any("left" in line for line in lines[won:] + evening.news("A"))


def test_a_mass_death_has_one_cannon_and_menus_in_turn():
    evening = Evening("A B C D E F G")
    evening.start()
    for name in "CDEFG":
        evening[name].kill()
    evening.until(lambda: evening.menu("C"), 3)
    assert [bool(evening.menu(name)) for name in "CDEFG"] == [True, True, False, False, False]
    evening.skip(0.1)
    assert all(evening.menu(name)[:2] == ["A", "B"] for name in "CDEFG")
    notices = evening._person(evening["A"]).notices
    assert sum("large_blast" in each.sound for each in notices if isinstance(each, Jingle)) == 1


def test_sidebars_are_made_less_often_on_a_busy_server_but_a_kill_shows_at_once(monkeypatch):
    evening, asked = Evening("A B C"), []
    evening.start().sidebar(lambda player: asked.append(player.name) or ())
    evening.skip(1)
    assert asked.count("A") == 4
    monkeypatch.setattr("hungergames.hub.hub.BUSY_ABOVE", 2)
    asked.clear()
    evening.skip(1)
    assert sorted(asked) == ["A", "B", "C"]
    evening["B"].kill(by=evening["A"])
    evening.skip(0.05)
    assert Message("sidebar.kills", count=1) in evening.body("A").sidebar.lines


def test_a_crowd_is_moved_in_one_tick_without_whoever_left_meanwhile(monkeypatch):
    monkeypatch.setattr("hungergames.world.opening.CROWD", 2)
    evening = Evening("A B C D")
    evening.hub.start("hunger_games")
    evening.until(lambda: evening.server.backend.world.arenas, 1)
    evening.skip(0.05)
    evening.hub.move(evening["D"].uuid, evening.hub.lobby)
    assert {evening.body(name).level.name for name in "ABCD"} == {"lobby"}
    evening.skip(0.05)
    assert [evening.body(name).level.name for name in "ABCD"] == ["arena"] * 3 + ["lobby"]


@pytest.mark.parametrize("countdown", [0, 1])
def test_a_crowd_gets_its_kits_over_ticks_and_is_released_at_once(monkeypatch, countdown):
    monkeypatch.setattr("hungergames.hub.round.KITS_PER_TICK", 2)
    evening = Evening("A B C D E F G", files=BOW_KIT, countdown=countdown)
    arena, bows = evening.hub.start("hunger_games"), []
    while arena.state != "playing":
        evening.skip(0.05)
        bows.append(sum(stack.item == "bow" for each in arena.players for stack in each.items))
        if arena.state in ("countdown", "playing"):
            assert {evening.body(name).frozen for name in "ABCDEFG"} == {arena.state != "playing"}
    assert bows[-5:] == [0, 2, 4, 6, 7]


@pytest.mark.parametrize("kits_per_tick", [2, 20])
def test_a_game_finds_the_kits_given_however_many_play(monkeypatch, kits_per_tick):
    monkeypatch.setattr("hungergames.hub.round.KITS_PER_TICK", kits_per_tick)
    plugin, carried = Plugin("archers"), []

    @plugin.game("archers", kits=True)
    async def archers(arena, settings):
        carried.extend(len(each.items) for each in arena.players)
        await arena.ticks(100)

    Evening("A B C D E", [plugin], BOW_KIT).start("game start archers")
    assert carried == [1] * 5


def test_one_who_had_a_kit_and_dropped_out_before_the_start_gets_another_when_added(monkeypatch):
    monkeypatch.setattr("hungergames.hub.round.KITS_PER_TICK", 2)
    evening = Evening("A B C D E F G", files=BOW_KIT, countdown=1)
    arena = evening.hub.start("hunger_games")
    evening.until(lambda: arena.state == "countdown" and evening["A"].items, 5)
    evening["A"].kill()
    evening.until(lambda: arena.state == "playing", 1)
    assert evening["A"] not in arena.players
    evening.command("hg add A")
    assert [stack.item for stack in evening["A"].items] == ["bow"]


def test_the_winner_is_on_the_podium_first_and_the_audience_follows(monkeypatch):
    monkeypatch.setattr("hungergames.world.podium.MOVED_PER_TICK", 3)
    evening = Evening("A B C D E F G", results_time=5)
    arena = evening.start()
    for name in "ABCDEF":
        evening[name].kill()
        evening.skip(0.1)
    winner = evening["G"].position
    evening.until(lambda: evening["G"].position != winner, 4)
    assert len({evening[name].position for name in "ABCD"}) == 4
    evening.hub.move(evening["D"].uuid, evening.hub.lobby)
    evening.skip(0.1)
    assert len({evening[name].position for name in "ABC"}) == 1
    assert evening.body("D").level.name == "lobby" and not evening.body("D").is_spectator
    assert arena.world.block(evening["G"].position.above(-0.5).block) == "gold_block"


def test_a_crowd_back_in_the_lobby_gets_its_items_in_turn(monkeypatch):
    monkeypatch.setattr("hungergames.addons.lobby.hotbar.ARRIVALS_PER_TICK", 2)
    evening = Evening("A B C D E")
    evening.skip(2)
    evening.start()
    evening.command("hg end")
    assert 2 <= sum(bool(evening.hotbar(name)) for name in "ABCDE") < 5
    evening.skip(2)
    assert all(map(evening.hotbar, "ABCDE"))
