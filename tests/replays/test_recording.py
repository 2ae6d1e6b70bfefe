"""What a round leaves on the disk."""

import errno
import gzip
import json
import math
import os
import shutil
import threading
from contextlib import closing
from random import Random
from uuid import uuid4

import pytest

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.replays import capture, library, log
from hungergames.replays.folder import Folder
from hungergames.replays.library import Library
from hungergames.replays.log import Encoder, Sample
from hungergames.world.blocks import containers
from tests.hub.kit import Evening
from tests.stats.services import until


@pytest.fixture
def evening():
    evening = Evening("Ann Bob Cy Di", grace=0, deathmatch={"enabled": False})
    evening.server.replays.start()
    with closing(evening.server.replays):
        yield evening


def replay_of(replays, uid):
    return json.loads(gzip.decompress(replays.public(uid)))


def of_kind(replay, kind):
    return [[record[0], *record[2:]] for record in replay["records"] if record[1] == kind]


def numbers(replay):
    return {record[1]: number for number, record in enumerate(of_kind(replay, "player"))}


def last_places(replay):
    """Reads the moves as docs/hosting/reference/replays.md says."""
    present, sums = set(), {}
    for _, kind, *fields in replay["records"]:
        if kind in ("in", "out"):
            present ^= {fields[0]}
        for index, number in enumerate(sorted(present) if kind == "moves" else ()):
            step = fields[0][4 * index :][:4]
            sums[number] = [a + b for a, b in zip(sums.get(number, [0] * 4), step, strict=True)]
    return {n: (x / 10, y / 10, z / 10, turn * 5 % 360) for n, (x, y, z, turn) in sums.items()}


def test_a_round_is_recorded_by_names_on_its_own_clock(evening):
    arena = evening.start()
    ann, bob, cy = (evening[name] for name in ("Ann", "Bob", "Cy"))
    chest = min(arena.stage.level.map.chests)
    halves = containers.halves(arena.stage.level, chest)
    ann.teleport(chest.floor + Vec3(1.0, 0.0, 0.0))
    evening.use_block(ann, chest)
    ann.teleport(Vec3(20.5, 64.0, 0.5)), bob.teleport(Vec3(22.5, 64.0, 0.5))
    ann.set_item(0, "iron_sword")
    evening.skip(1)
    evening.look_at(ann, bob.eyes), evening.attack(ann, bob)
    evening.skip(0.2)
    evening.command("hg pause"), evening.skip(3), evening.command("hg resume")
    bob.kill(by=ann)
    arena.world.drop_supplies(Vec3(9.0, 64.0, 9.0))
    arena.world.move_border(70)
    evening.skip(0.5)
    evening.command("hg remove Di"), evening.command("hg add Bob"), evening.skip(0.5)
    place, yaw = cy.position, cy.location.yaw
    evening.command("hg end")

    replay = replay_of(evening.server.replays, arena.recorder.uid)
    who, died, removed = numbers(replay), *arena.eliminations
    assert (replay["format"], replay["game"], replay["map"]) == (1, "hunger_games", "flat")
    assert [each[:4] for each in of_kind(replay, "death")] == [
        [round(died.seconds * 20), who["Bob"], who["Ann"], died.cause],
        [round(removed.seconds * 20), who["Di"], None, "removed"],
    ]
    assert of_kind(replay, "hit")[0][1:] == [who["Bob"], who["Ann"], "player_attack"]
    assert [who["Bob"], 14] in [each[1:] for each in of_kind(replay, "health")]
    assert [who["Ann"], "iron_sword"] in [each[1:] for each in of_kind(replay, "held")]
    assert of_kind(replay, "chest")[0][1:] == [who["Ann"], [list(each) for each in halves]]
    assert of_kind(replay, "drop")[0][1][::2] == [9, 9]
    assert of_kind(replay, "border")[-1][1][2] == 70
    assert [each[1] for each in of_kind(replay, "in")].count(who["Bob"]) == 2
    assert replay["records"][-1] == [arena.tick, "end"]
    *recorded, turned = last_places(replay)[who["Cy"]]
    assert recorded == pytest.approx(place, abs=0.051)
    assert abs((turned - yaw + 180) % 360 - 180) <= 2.5
    chests = evening.server.replays.chests(arena.recorder.uid)
    assert {each for each in chests if chests[each]} == set(halves) != set(chests)


def test_another_game_is_recorded_with_its_teams_and_mobs(evening):
    arena = evening.start("game start zombie_event")
    arena.world.spawn_mob("zombie", Vec3(3.5, 64.0, 7.5))
    evening.skip(1.1)
    evening.command("hg end")
    replay = replay_of(evening.server.replays, arena.recorder.uid)
    assert {each[2] for each in of_kind(replay, "team")} == {"Builders", "Zombies"}
    assert list(of_kind(replay, "mobs")[0][1]) == ["zombie"]


def test_a_crash_loses_only_the_last_second(evening, tmp_path):
    arena = evening.start()
    evening.skip(5)
    file = Folder(evening.folder / "data").log_of(arena.recorder.uid)
    evening.server.replays.close()  # as if killed: the round never ends
    whole, ends = file.read_bytes(), []
    for size in range(len(whole) + 1):
        (tmp_path / "cut").write_bytes(whole[:size])
        if packed := log.public(tmp_path / "cut"):
            ends += [each[0] for each in json.loads(gzip.decompress(packed))["records"][-1:]]
    assert ends == sorted(ends) and arena.tick - ends[-1] <= 20


def test_a_minute_of_fifty_restless_fighters_is_under_150_kb(tmp_path):
    random, places = Random(1), [Vec3(0.0, 64.0, 0.0)] * 50
    items = ["iron_sword", "bow", "bread", "oak_planks", None]
    with closing(started(tmp_path)) as replays:
        replays.begin(uid := uuid4(), {})
        for second in range(60):
            entries, poses = [], [(random.uniform(1, 20), random.choice(items)) for _ in places]
            for tick in range(20 * second, 20 * second + 20, capture.SAMPLE_TICKS):
                places = [at + Vec3(*(random.uniform(-1.4, 1.4) for _ in "xyz")) for at in places]
                players = {
                    n: (at, random.uniform(0, 360), *poses[n], None) for n, at in enumerate(places)
                }
                entries.append(Sample(tick, players, (0.5, 0.5, 500 - tick / 9), None))
                entries += [(tick, "hit", *random.sample(range(50), 2), "arrow") for _ in range(10)]
            replays.add(uid, entries)
        replays.finish(uid, {})
        assert len(of_kind(replay_of(replays, uid), "hit")) == 3000
    assert Folder(tmp_path).log_of(uid).stat().st_size < 150_000


def test_rounding_errors_do_not_add_up():
    random, encoder, place, lines = Random(2), Encoder(), Vec3(29_999_000.0, -60.0, 0.0), b""
    for tick in range(500):
        place, yaw = place + Vec3(0.04, random.random(), -0.26), random.uniform(-900, 900)
        lines += encoder.lines([Sample(tick, {7: (place, yaw, 20, None, None)}, None, None)])
    x, y, z, turned = last_places({"records": map(json.loads, lines.splitlines())})[7]
    assert math.dist((x, y, z), place) < 0.09 and abs((turned - yaw + 180) % 360 - 180) <= 2.5


def started(data, megabytes=1):
    replays = Library(data, lambda: megabytes)
    replays.start()
    return replays


def record(replays, kilobytes):
    replays.begin(uid := uuid4(), {})
    for _ in range(kilobytes // 100):
        replays.add(uid, [(0, "noise", os.urandom(88_000).hex())])
    replays.finish(uid, {BlockPos(1, 2, 3): True})
    replays.has(uid)
    return uid


def test_the_cap_deletes_the_oldest_and_nothing_else(tmp_path, caplog):
    with closing(started(tmp_path)) as replays:
        uids = [record(replays, 400) for _ in range(2)]
    (notes := tmp_path / "replays" / "notes.jsonl.gz").write_bytes(bytes(2_000_000))
    with closing(started(tmp_path)) as replays:
        uids.append(record(replays, 400))
        assert [replays.has(uid) for uid in uids] == [False, True, True]
        assert len(list(notes.parent.iterdir())) == 5 and not caplog.messages
        huge = record(replays, 2000)
        assert 8 < len(replay_of(replays, huge)["records"]) < 12
        assert "running rounds alone fill replays.max_megabytes" in caplog.text


def test_a_disk_that_fills_up_keeps_room_for_results(tmp_path, monkeypatch, caplog):
    with closing(started(tmp_path)) as replays:
        old = record(replays, 100)
        low = shutil.disk_usage(tmp_path)._replace(total=10**10, free=10**8)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: low)
        assert not replays.has(record(replays, 100)) and not replays.has(old)
        monkeypatch.undo()
        assert replays.has(record(replays, 100))
    assert caplog.messages == [
        "A replay is cut short: the disk is nearly full. Results come first."
    ]


@pytest.mark.parametrize("fault", ["full", "hung", "bug"])
def test_a_replay_that_fails_costs_the_round_nothing(evening, monkeypatch, caplog, fault):
    def fail(*_):
        if fault == "hung":
            answers.wait()
        else:
            raise OSError(errno.ENOSPC, "No space left on device")

    answers = threading.Event()
    monkeypatch.setattr(library, "MAX_WAITING", 2 if fault == "hung" else 300)
    broken = (capture.Capture, "_note_hits") if fault == "bug" else (library._File, "write")
    monkeypatch.setattr(*broken, fail)
    evening.start()
    evening.skip(4)
    for name in ("Bob", "Cy", "Di"):
        evening[name].kill(by=evening["Ann"])
    evening.skip(0.5)
    answers.set()
    assert [each.name for each in evening.ended[0].standings if each.won] == ["Ann"]
    until(lambda: "A replay" in caplog.text)
    assert sum("A replay" in each for each in caplog.messages) == 1


def test_a_cap_of_nothing_records_nothing():
    evening = Evening("Ann Bob", files={"server.yml": {"replays": {"max_megabytes": 0}}})
    evening.server.replays.start()
    with closing(evening.server.replays):
        evening.start()
    assert not (evening.folder / "data" / "replays").exists()
