"""What ends up in the tables, on SQLite and on MariaDB."""

from dataclasses import replace
from datetime import timedelta, timezone
from uuid import uuid4

from hungergames.core.players import offline_uuid
from hungergames.core.results import Outcome
from tests.stats.support import NOON, PICTURE, Round, duel, keep, seen

ALICE, BOB = offline_uuid("Alice"), offline_uuid("Bob")
BOARD = "SELECT * FROM leaderboard ORDER BY name"


def test_a_round_is_stored_under_the_documented_names(storage):
    evening = NOON.astimezone(timezone(timedelta(hours=9)))
    game = duel(map="Île 🏝", at=evening)
    keep(storage.store(name="east"), *game)
    assert storage.sql(
        "SELECT id, uid, voided, mode, map, server, outcome, winner_uuid FROM rounds"
    ) == [(1, str(game.uid), 0, "hunger_games", "Île 🏝", "east", "win", str(ALICE))]
    [times] = storage.sql("SELECT started_at, ended_at FROM rounds")
    assert [str(time)[:19] for time in times] == ["2026-05-01 12:00:00", "2026-05-01 12:00:30"]
    assert storage.sql(
        "SELECT player_uuid, kills, deaths, won, placement, seconds_alive, death_x, death_y,"
        " death_z, death_cause, killer_uuid FROM round_players ORDER BY placement"
    ) == [
        (str(ALICE), 1, 0, 1, 1, 30, None, None, None, None, None),
        (str(BOB), 0, 1, 0, 2, 30, -31.25, 64, 17.75, "player_attack", str(ALICE)),
    ]
    assert storage.sql(BOARD) == [("Alice", 1, 1, 1, 0, 30), ("Bob", 1, 0, 0, 1, 30)]


def test_teams_and_days_are_kept_for_other_games(storage):
    start, kill, end = duel(mode="siege")
    standings = tuple(replace(standing, team="red") for standing in end.standings)
    end = replace(end, winner=None, stats={"days": 4}, standings=standings)
    keep(storage.store(), start, kill, end)
    assert storage.sql("SELECT mode, winner_uuid, days FROM rounds") == [("siege", None, 4)]
    assert storage.sql("SELECT team FROM round_players") == [("red",), ("red",)]


def test_a_removal_is_no_death_but_has_its_moment(storage):
    start, out, end = Round("Alice", "Bob").kill("Bob", cause="removed").end()
    removed = replace(out.standings[0], deaths=0)
    later = replace(end, at=end.at + timedelta(minutes=5), standings=(removed,))
    store = keep(storage.store(), start, replace(out, standings=(removed,)), later)
    players = store.browse(lambda db: db.round(1)).result().players
    assert {p.name: p.died_at for p in players} == {"Alice": None, "Bob": out.at}


def test_results_that_come_again_change_nothing_not_even_a_correction(storage):
    game = duel().award("Alice", "crown", commands=["say hi"])
    store = keep(storage.store(), *game)
    storage.sql("UPDATE round_players SET kills = 7 WHERE won")
    storage.sql("DELETE FROM player_permissions")
    tables = ["players", "rounds", "round_players", "player_permissions", "prize_commands"]
    before = [storage.sql(f"SELECT * FROM {table}") for table in tables]
    keep(store, *game, *reversed(game.results))
    assert [storage.sql(f"SELECT * FROM {table}") for table in tables] == before


def test_only_finished_hunger_games_between_people_count(storage):
    store = keep(storage.store(), *duel(), *duel())
    assert store.top(5).result()[0].wins == 2
    assert [store.void(number).result() for number in (2, 2, 99, 10**30)] == [1, 1, 0, 0]
    assert store.top(5).result()[0].wins == 1
    for game in (
        Round("Alice", "Bob").end(Outcome.DRAW),
        Round("Alice", "Bob").end(Outcome.ENDED),
        Round("Alice", "Bob").kill("Bob", by="Alice").end(Outcome.INTERRUPTED),
        Round("Alice", "Bob").kill("Bob", by="Alice"),
        duel(mode="siege"),
        duel(loser="Robo", bots=["Robo"]),
    ):
        keep(store, *game)
    expected = [("Alice", 3, 1, 1, 0, 30), ("Bob", 3, 0, 0, 1, 30)]
    assert storage.sql(BOARD) == expected
    assert [tuple(vars(totals).values())[:6] for totals in store.top(5).result()] == expected
    assert store.totals("Alice").result() == store.top(1).result()[0]
    assert store.totals("Robo").result().rounds == 0


def test_an_answer_includes_what_was_recorded_just_before(storage):
    store = keep(storage.store())
    assert store.top(5).result() == []
    for result in duel():
        store.record(result)
    assert [totals.name for totals in store.top(5).result()] == ["Alice", "Bob"]


def test_wins_rank_first_then_kills(storage):
    bloodbath = Round("Zed", "Kim", "Al", "Bo").kill("Al", by="Kim").kill("Bo", by="Kim")
    store = keep(storage.store(), *bloodbath.kill("Kim", cause="fall").end())
    assert [totals.name for totals in store.top(3).result()] == ["Zed", "Kim", "Bo"]


def test_a_name_is_found_in_any_case_and_is_never_a_pattern(storage):
    store = keep(storage.store(), *duel())
    for name in ("Alice", "aLICE", str(ALICE), ALICE.hex.upper()):
        assert store.totals(name).result().name == "Alice"
    for name in ("Al%", "Alic_", "Alicé", "Alice ", "' OR ''='", "", "🏝", "\0", "\udcff"):
        assert store.totals(name).result() is None


def test_a_renamed_player_keeps_their_stats_and_a_reused_name_starts_afresh(storage):
    newcomer = uuid4()
    store = keep(storage.store(), seen("Alice"), *duel(), seen("alice", 5, newcomer))
    assert store.totals("Alice").result().uuid == newcomer
    assert store.totals("Alice").result().wins == 0
    assert store.top(1).result()[0].name_reused

    keep(store, seen("Alicia", 9, ALICE), seen("Alice", 1), *duel(at=NOON + timedelta(hours=1)))
    assert store.totals("alicia").result().wins == 2
    assert not store.totals("alicia").result().name_reused
    assert store.totals("Alice").result().uuid == newcomer


def test_rounds_on_one_map_share_its_picture(storage):
    moved = replace(PICTURE, west=7)
    store = keep(storage.store(), *duel(), *duel(), *duel(picture=moved), *duel(picture=None))
    assert storage.sql("SELECT COUNT(*) FROM arena_pictures") == [(2,)]
    pictures = store.browse(lambda db: [db.picture(number) for number in (1, 2, 3, 4)]).result()
    assert pictures == [PICTURE.png] * 3 + [None]


def test_a_history_comes_in_pages_newest_first(storage):
    store = keep(storage.store(), *duel(), *duel("Bob", "Alice"), *duel("Bob", "Cy"), *duel())
    first = store.browse(lambda db: db.player("alice", None, 2)).result()
    rest = store.browse(lambda db: db.player("alice", first.older, 2)).result()
    assert [(part.round.id, part.killer) for part in first.history] == [(4, None), (2, "Bob")]
    assert ([part.round.id for part in rest.history], rest.older) == ([1], None)
