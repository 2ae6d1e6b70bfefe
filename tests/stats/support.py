"""A database to look into, and rounds to put in it."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import zip_longest
from uuid import uuid4

import sqlalchemy as sa

from hungergames.core.geometry import Vec3
from hungergames.core.players import offline_uuid
from hungergames.core.results import (
    ArenaPicture,
    Outcome,
    PlayerSeen,
    Prize,
    PrizesAwarded,
    RoundEnded,
    RoundProgressed,
    RoundStarted,
    Standing,
)
from hungergames.stats.address import database_address
from hungergames.stats.store import Store
from hungergames.stats.timing import Timing
from tests.stats.services import NO_TLS, PATIENCE, until

NOON = datetime(2026, 5, 1, 12, tzinfo=UTC)
PICTURE = ArenaPicture(bytes(range(256)) * 400, -50, -50, 101, 101)  # more than a BLOB holds
QUICK = Timing(retry=0.05, heartbeat=0.1, answer=PATIENCE, close=PATIENCE)


class Storage:
    """One database, and the stores of the servers that use it."""

    def __init__(self, url, folder):
        self.url, self.folder = url, folder
        self._stores = []

    @property
    def engine(self):
        address = database_address(self.url, self.folder)
        options = {} if str(address).startswith("sqlite") else NO_TLS
        return sa.create_engine(address, poolclass=sa.NullPool, connect_args=options)

    def store(self, data="data", name="main", prize_server=None, **timing):
        store = Store(
            self.folder / data, self.url, name, lambda: prize_server, replace(QUICK, **timing)
        )
        self._stores.append(store)
        store.start()
        return store

    def sql(self, text):
        with self.engine.begin() as db:
            result = db.execute(sa.text(text))
            return [tuple(row) for row in result] if result.returns_rows else None

    def journal(self, data="data"):
        return self.folder / data / "journal.jsonl"

    def close(self):
        for store in self._stores:
            store.close()


def keep(store, *results):
    """Records them, and waits until the database has everything."""
    __tracebackhide__ = True
    for result in results:
        store.record(result)
    until(lambda: (health := store.health()).database and not health.waiting_results)
    return store


def seen(name, minutes=0, uuid=None):
    return PlayerSeen(uuid or offline_uuid(name), name, NOON + timedelta(minutes=minutes))


class Round:
    """Collects in `results` what a game would record."""

    def __init__(
        self, *names, bots=(), mode="hunger_games", map="flat", picture=PICTURE, at=NOON, border=100
    ):
        self.uid, self.at, self.seconds, self.stats = uuid4(), at, 0, {}
        self.standings = {
            name: Standing(offline_uuid(name), name, is_bot=name in bots) for name in names
        }
        self.results = [
            RoundStarted(self.uid, at, mode, map, Vec3(0.5, 64, 0.5), border, picture, self._all())
        ]

    def kill(self, name, by=None, cause="player_attack", where=(-31.25, 64, 17.75), after=30):
        self.seconds += after
        changed = [
            self._change(
                name,
                deaths=1,
                placement=len(self.alive()),
                seconds_alive=self.seconds,
                death_position=Vec3(*where),
                death_cause=cause,
                killer=by and offline_uuid(by),
            )
        ]
        if by:
            changed.append(self._change(by, kills=self.standings[by].kills + 1))
        return self._add(RoundProgressed(self.uid, self._now(), 80, tuple(changed)))

    def score(self, name=None, /, **stats):
        """Replaces a player's own stats, or without a name the round's."""
        changed = (self._change(name, stats=stats),) if name else ()
        self.stats = self.stats if name else stats
        return self._add(RoundProgressed(self.uid, self._now(), 80, changed, stats=self.stats))

    def end(self, outcome=Outcome.WIN, border=40):
        won, alive = outcome is Outcome.WIN, self.alive()
        for name in alive:
            self._change(name, won=won, placement=1, seconds_alive=self.seconds)
        winner = offline_uuid(alive[0]) if won else None
        about = {"mode": self.results[0].mode, "map": self.results[0].map, "stats": self.stats}
        return self._add(
            RoundEnded(self.uid, self._now(), outcome, winner, border, self._all(), **about)
        )

    def award(self, name, *permissions, commands=(), kind="winner"):
        prize = Prize(offline_uuid(name), name, permissions, tuple(commands))
        return self._add(PrizesAwarded(self.uid, self._now(), kind, (prize,)))

    def alive(self):
        return [name for name, standing in self.standings.items() if not standing.deaths]

    def __iter__(self):
        return iter(self.results)

    def _add(self, result):
        self.results.append(result)
        return self

    def _change(self, name, **changes):
        self.standings[name] = replace(self.standings[name], **changes)
        return self.standings[name]

    def _all(self):
        return tuple(self.standings.values())

    def _now(self):
        return self.at + timedelta(seconds=self.seconds)


def duel(winner="Alice", loser="Bob", **options):
    return Round(winner, loser, **options).kill(loser, by=winner).end()


def interleaved(*games):
    """Their results, one of each in turn."""
    return [result for turn in zip_longest(*games) for result in turn if result]


def in_teams(game, teams, winner):
    """The round's results, as if `teams` (by name) had played it."""

    def teamed(standing, is_over):
        team = teams[standing.name]
        won = is_over and team == winner and standing.death_cause != "infected"
        return replace(standing, team=team, won=won, placement=1 if won else standing.placement)

    *before, ended = (
        replace(
            each, standings=tuple(teamed(one, each is game.results[-1]) for one in each.standings)
        )
        for each in game
    )
    return [*before, replace(ended, winner=None)]


def siege(days, *names, picture=PICTURE):
    game = Round(*names, mode="siege", map="settlement", picture=picture)
    game.seconds = 60 * days
    *before, ended = game.end(Outcome.LOSS)
    return [*before, replace(ended, stats={"days": days})]
