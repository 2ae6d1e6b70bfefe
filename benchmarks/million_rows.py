"""How the site answers, and what it does to the tick, with a million rows in round_players.

python -m benchmarks.million_rows [--mariadb] [--visitors N] [--seconds N]

The real store and site share a reactor with a stand-in tick: 10 ms of Python, then a write to each
of 60 sockets. Visitors in another process ask for random pages without a pause. Then the
writer catches up on a backlog, as after an outage.
"""

import argparse
import multiprocessing
import socket
import tempfile
import time
import urllib.request
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random
from uuid import UUID

from sqlalchemy import insert
from twisted.internet.task import LoopingCall

from benchmarks import kit
from hungergames.app import garbage
from hungergames.app.process import favour_the_tick
from hungergames.core.live import LiveRound
from hungergames.stats import schema
from hungergames.stats.address import database_address
from hungergames.stats.database import Database
from hungergames.stats.store import Store
from tests.stats.services import MariaDB
from tests.stats.support import NOON, Round, duel
from tests.web.site import Site

PLAYERS, ROUNDS, ROUND_SIZE = 20_000, 20_000, 50
TICK, TICK_WORK, SOCKETS = 0.05, 0.01, 60
BACKLOG_ROUNDS = 40
PAGES = ["/", "/live", "/leaderboard", "/api/leaderboard", "/players/Player{}", "/rounds/{}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--mariadb", action="store_true", help="a throwaway one, not SQLite")
    parser.add_argument("--visitors", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(closing(MariaDB())).new_database() if options.mariadb else None
        outside = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
        outside.submit(fill, database_address(url, data)).result()
        store = stack.enter_context(closing(Store(data, url, "main", lambda: None)))
        store.start()
        store.totals("Player1").result()
        site = stack.enter_context(closing(Site(store)))
        alive = tuple((f"Player{number}", 0) for number in range(SOCKETS))
        site.live = LiveRound("playing", SOCKETS, "flat", 600, 200, alive)
        garbage.Collector()  # for its thresholds
        favour_the_tick()
        measure(site, outside, options)


def measure(site, outside, options):
    tick = Tick(site.reactor)
    time.sleep(options.seconds)
    tick.report("no visitors")
    began = time.monotonic()
    site.store.top(10).result()
    print(f"summing the leaderboard: {time.monotonic() - began:.2f} s")
    time_rankings(site.store)
    tick.report("while those were ranked")
    for visitors in (1, options.visitors):
        for result in duel():  # so that the leaderboard is summed again meanwhile
            site.store.record(result)
        waits = outside.submit(browse, site.url, visitors, options.seconds).result()
        rate = sum(map(len, waits.values())) / options.seconds
        tick.report(f"{visitors} visitors, {rate:.0f} pages a second")
        for page, milliseconds in sorted(waits.items()):
            print(f"  {page:20} {kit.percentiles(milliseconds)}")
    catch_up(site.store, tick)


def time_rankings(store):
    for mode in ("hunger_games", "spleef"):
        questions = {
            "best rounds": partial(store.best_rounds, mode, "floors"),
            "best players by wins": partial(store.best_players, mode, "wins"),
            "best players by an own stat": partial(store.best_players, mode, "blocks"),
            "the game's page": partial(store.cached_game_rankings, mode),
        }
        for label, ask in questions.items():
            time.sleep(0.2)  # the thread rests after each
            began = time.monotonic()
            assert ask(20).result()
            print(f"{mode}, {label}: {time.monotonic() - began:.3f} s")


def catch_up(store, tick):
    names = [f"Player{number}" for number in range(ROUND_SIZE)]
    results = []
    for _ in range(BACKLOG_ROUNDS):
        game = Round(*names, picture=None)
        for name in names[1:]:
            game.kill(name, by=names[0])
        results += game.end()
    tick.restart()
    for result in results:
        store.record(result)
    while store.health().waiting_results:
        time.sleep(0.25)
    tick.report(f"storing {len(results)} results")


class Tick:
    """Notes how long after its due time each tick is finished. Over 50 ms, the next one waits."""

    def __init__(self, reactor):
        self._pairs = [socket.socketpair() for _ in range(SOCKETS)]
        self._finished = []
        self._loop = LoopingCall.withCount(self._run)
        self._loop.clock = reactor
        self._count = 0
        reactor.callFromThread(self._loop.start, TICK, now=False)

    def restart(self):
        self._finished = []

    def report(self, label):
        finished, self._finished = self._finished, []
        late = sum(seconds > TICK for seconds in finished)
        after = kit.percentiles([1000 * seconds for seconds in finished])
        print(f"{label}: ticks finished after {after}; {late} of {len(finished)} late")

    def _run(self, due):
        due_at = self._loop.starttime + (self._count + 1) * TICK
        self._count += due
        until = time.thread_time() + TICK_WORK
        while time.thread_time() < until:
            sum(range(1000))
        for ours, theirs in self._pairs:
            ours.send(b"x")
            theirs.recv(1)
        self._finished.append(self._loop.clock.seconds() - due_at)


def browse(url, visitors, seconds):
    waits, deadline = defaultdict(list), time.monotonic() + seconds
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def visit(seed):
        random = Random(seed)
        while (began := time.monotonic()) < deadline:
            page = random.choice(PAGES)
            with direct.open(url + page.format(random.randrange(1, min(PLAYERS, ROUNDS)))) as reply:
                reply.read()
            waits[page].append(1000 * (time.monotonic() - began))

    with ThreadPoolExecutor(visitors) as pool:
        list(pool.map(visit, range(visitors)))
    return waits


def fill(address):
    random = Random(1)
    uuids = [UUID(int=random.getrandbits(128)) for _ in range(PLAYERS)]
    with closing(Database(address)) as database:
        database.upgrade()
        with database.writing() as db:
            named = [{"uuid": uuid, "name": f"Player{n}"} for n, uuid in enumerate(uuids)]
            db.execute(insert(schema.players).values(first_seen=NOON, last_seen=NOON), named)
        for first in range(1, ROUNDS + 1, 500):
            played = {n: random.sample(uuids, ROUND_SIZE) for n in range(first, first + 500)}
            rows = [
                part_row(number, uuid, place, random.choice(order), random)
                for number, order in played.items()
                for place, uuid in enumerate(order, 1)
            ]
            with database.writing() as db:
                db.execute(insert(schema.rounds), [round_row(n, o[0]) for n, o in played.items()])
                db.execute(insert(schema.round_players), rows)
                floors = [{"round_id": n, "value": random.randrange(99)} for n in played]
                db.execute(insert(schema.round_stats).values(stat="floors"), floors)
                for stat in ("blocks", "jumps"):
                    own = [stat_row(row, random) for row in rows]
                    db.execute(insert(schema.round_player_stats).values(stat=stat), own)


def round_row(number, winner):
    at = NOON + timedelta(hours=number)
    return {
        "id": number,
        "uid": UUID(int=number),
        "mode": "hunger_games" if number % 20 else "spleef",
        "map": "flat",
        "server": "main",
        "started_at": at,
        "ended_at": at + timedelta(minutes=15),
        "outcome": "win",
        "winner_uuid": winner,
        "center_x": 0,
        "center_z": 0,
        "first_border": 256,
        "last_border": 20,
    }


def part_row(number, uuid, place, killer, random):
    return {
        "round_id": number,
        "player_uuid": uuid,
        "placement": place,
        "won": place == 1,
        "kills": random.randrange(3),
        "deaths": int(place > 1),
        "seconds_alive": 900 / place,
        "death_x": random.uniform(-99, 99),
        "death_y": 64,
        "death_z": random.uniform(-99, 99),
        "death_cause": "player_attack",
        "killer_uuid": killer,
    }


def stat_row(part, random):
    return {key: part[key] for key in ("round_id", "player_uuid")} | {"value": random.randrange(99)}


if __name__ == "__main__":
    main()
