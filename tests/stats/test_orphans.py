"""`hungergames db deliver`."""

import shutil

from typer.testing import CliRunner

from hungergames.cli.db import db
from hungergames.stats import journal_format, orphans
from hungergames.stats.timing import Timing
from tests.stats.support import Round, duel, interleaved, keep


def dead_pod(folder, *results):
    (folder / "maps").mkdir(parents=True)  # where a volume was mounted
    (folder / "journal.jsonl").write_bytes(b"\n".join(map(journal_format.encode, results)))
    return folder


def deliver(url, folder, status=0):
    arguments = ["deliver", str(folder), "--config", str(folder / "no-config")]
    result = CliRunner().invoke(db, arguments, env={"HG_DATABASE_URL": url}, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def test_dead_servers_journals_arrive_once_and_a_live_one_is_left_alone(storage):
    pods = storage.folder / "pods"
    keep(storage.store("pods/live"), *Round("Eve", "Fay"))
    won = dead_pod(pods / "won", *duel().award("Alice", commands=["give {name} cake"]))
    shutil.copytree(won, pods / "won-again")
    (dead_pod(pods / "cut", *Round("Cy", "Di")) / "staff.log").write_text("kept")
    (pods / "starting").mkdir()

    assert "live: its server is running" in deliver(storage.url, pods)
    outcomes = storage.sql("SELECT outcome FROM rounds ORDER BY id")
    assert outcomes == [(None,), ("interrupted",), ("win",)]
    assert storage.sql("SELECT state, attempts FROM prize_commands") == [("pending", 0)]
    assert sorted(each.name for each in pods.iterdir()) == ["cut", "live", "starting"]
    assert [each.name for each in (pods / "cut").iterdir()] == ["staff.log"]
    assert storage.journal("pods/live").read_bytes()


def test_two_rounds_that_were_cut_off_keep_their_own_stats(storage):
    one = Round("Al", mode="spleef").score("Al", blocks=4).score(floors=2)
    other = Round("Bo", mode="race").score("Bo", laps=1).score(crashes=9)
    pod = dead_pod(storage.folder / "pods" / "pod", *interleaved(one, other))
    deliver(storage.url, pod.parent)
    assert storage.sql(
        "SELECT mode, outcome, r.stat, r.value, p.stat, p.value FROM rounds"
        " JOIN round_stats r ON r.round_id = id JOIN round_player_stats p ON p.round_id = id"
        " ORDER BY id"
    ) == [
        ("spleef", "interrupted", "floors", 2, "blocks", 4),
        ("race", "interrupted", "crashes", 9, "laps", 1),
    ]


def test_what_cannot_be_delivered_stays(on_sqlite):
    pod = dead_pod(on_sqlite.folder / "pods" / "pod", *duel())
    before = (pod / "journal.jsonl").read_bytes()
    away = f"sqlite:///{on_sqlite.folder}/missing/results.db"
    assert "Cannot use the database" in deliver(away, pod.parent, status=1)
    assert "Set HG_DATABASE_URL" in deliver("", pod.parent, status=1)
    assert "one server's data folder" in deliver(on_sqlite.url, pod, status=1)
    assert not orphans.deliver(pod, away, "main", Timing(answer=0.1, close=0.5))
    assert (pod / "journal.jsonl").read_bytes() == before

    (pod / "journal.jsonl").write_bytes(b'{"version": 999}')
    assert "still in the journal" in deliver(on_sqlite.url, pod.parent, status=1)
    assert b"999" in (pod / "journal.jsonl").read_bytes()


def test_a_damaged_record_is_reported_and_kept(on_sqlite):
    pod = dead_pod(on_sqlite.folder / "pods" / "pod")
    (pod / "journal.jsonl").write_bytes(b'{"version":2,"ki')
    assert "damaged records" in deliver(on_sqlite.url, pod.parent, status=1)
    assert (pod / "journal-damaged.jsonl").read_bytes().strip() == b'{"version":2,"ki'
