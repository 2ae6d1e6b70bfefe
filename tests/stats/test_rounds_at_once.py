"""One server with several rounds running."""

import shutil
from contextlib import closing
from random import Random

from hungergames.core.players import offline_uuid
from hungergames.core.results import Outcome, RoundVoided
from hungergames.stats import journal_format, result_rows
from hungergames.stats.address import database_address
from hungergames.stats.database import Database
from tests.stats.services import until
from tests.stats.support import NOON, Round, interleaved, keep

OUTCOMES = "SELECT mode, outcome FROM rounds ORDER BY mode"


def play(mode, winner, loser, points):
    game = Round(winner, loser, mode=mode, map=f"{mode} map", picture=None)
    game.score(winner, points=1).score(laps=points).kill(loser, by=winner, after=points)
    return game.score(winner, points=points).end().award(winner, f"{mode}.won", "won")


def journalled(storage):
    lines = storage.journal().read_bytes().split(b"\n")
    return {journal_format.decode(line).uid for line in lines if line}


def test_any_interleaving_stores_what_each_round_would_alone(storage):
    store = storage.store()
    for seed in range(6):
        games = [play("race", "Al", "Bo", 5), play("spleef", "Cy", "Di", 7)]
        turns = [each for game in map(iter, games) for each in [game] * len(games[0].results)]
        Random(seed).shuffle(turns)
        keep(store, *map(next, turns))
    reports = store.browse(lambda db: [db.round(n) for n in range(1, 13)]).result()
    assert sorted(
        (r.mode, r.map, r.winner, r.stats, [(p.name, p.killer, p.stats) for p in r.players])
        for r in reports
    ) == [
        *[("race", "race map", "Al", {"laps": 5}, [("Al", None, {"points": 5}), ("Bo", "Al", {})])]
        * 6,
        *[
            (
                "spleef",
                "spleef map",
                "Cy",
                {"laps": 7},
                [("Cy", None, {"points": 7}), ("Di", "Cy", {})],
            )
        ]
        * 6,
    ]
    assert store.permissions_of(offline_uuid("Cy")) == {"spleef.won", "won"}


def test_a_crash_after_one_has_ended_interrupts_only_the_others(storage):
    over, *running = play("a", "Al", "Bo", 5), Round("Cy", mode="b"), Round("Di", mode="c")
    store = keep(storage.store(), *interleaved(over, *running))
    until(lambda: journalled(storage) == {game.uid for game in running})
    assert store.health().waiting_results == 0
    (storage.folder / "crashed").mkdir()
    shutil.copy(storage.journal(), storage.journal("crashed"))
    keep(storage.store("crashed"))
    assert storage.sql(OUTCOMES) == [("a", "win"), ("b", "interrupted"), ("c", "interrupted")]


def test_the_heartbeat_covers_every_running_round(storage):
    keep(storage.store(), *Round("Al", mode="a"), *Round("Bo", mode="b"))
    database = Database(database_address(storage.url, storage.folder))
    with closing(database), database.writing() as db:
        result_rows.interrupt_abandoned(db, silent_seconds=-60)
    until(lambda: storage.sql(OUTCOMES) == [("a", None), ("b", None)])


def test_cancelling_one_takes_nothing_from_the_other(storage):
    kept, voided = play("race", "Al", "Bo", 5), play("spleef", "Al", "Cy", 7)
    cancelled = Round("Al", mode="race").award("Al", "played").end(Outcome.CANCELLED)
    store = storage.store()
    keep(store, *interleaved(voided, kept, cancelled), RoundVoided(voided.uid, NOON))
    assert store.permissions_of(offline_uuid("Al")) == {"race.won", "won"}
    assert [best.value for best in store.best_players("race", "points", 9).result()] == [5]
    assert store.best_players("spleef", "points", 9).result() == []
    assert store.best_rounds("spleef", "laps", 9).result() == []
