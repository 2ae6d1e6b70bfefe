"""Cups, seasons and disqualifications, on a whole server with its database."""

from contextlib import ExitStack, closing
from queue import SimpleQueue

import pytest

from hungergames.app.server import Server
from hungergames.core.players import offline_uuid
from hungergames.stats.address import database_address
from hungergames.stats.archive import Archive
from hungergames.stats.database import Database
from hungergames.stats.importing import import_file
from tests.hub.kit import Evening
from tests.stats.services import until
from tests.stats.support import keep
from tests.stats.test_cli import rows, run

HELD = "SELECT name FROM player_permissions JOIN players ON uuid = player_uuid WHERE permission = "
PRIZES = {"champion_commands": ["crown {name}"]}


class Cup(Evening):
    def __init__(self, url, names, rules=None, **game):
        files = {"server.yml": {"database": url}, "tournament.yml": rules or {"prizes": PRIZES}}
        super().__init__(files=files, results_time=0, **game)
        server, self._calls = self.server, SimpleQueue()
        server._on_main_thread, server.hub.context.record = self._calls.put, server._record
        server._reloaded()
        server.store.start()
        keep(server.store)
        self.add(names)

    def wait(self, condition):
        def step():
            while not self._calls.empty():
                self._calls.get()()
            self._tick()
            return condition()

        return until(step)

    def do(self, line, expected):
        """As a player who is an admin. Waits for that in their chat."""
        self.command("op A")
        heard = [self.types("A", line)]
        self.wait(lambda: heard.extend(self.news("A")) or expected in "\n".join(heard))
        self.wait(
            lambda: not self.server.standings._asked and self.server.standings._due_in is None
        )

    def play(self, deaths, end=None):
        """Pairs of victim and killer."""
        arena = self.start()
        for victim, killer in deaths.split():
            self[victim].kill(by=self[killer])
            self.skip(0.1)
        if end:
            self.command(end)
        self.wait(lambda: not self.hub.arenas and self.server.standings.is_settled)
        return arena

    @property
    def table(self):
        return [(e.rank, e.name, e.points) for e in self.hub.context.tournament.standings]


@pytest.fixture
def open_cup(storage, monkeypatch):
    monkeypatch.delenv("HG_DATABASE_URL", raising=False)

    def make(*arguments, **keywords):
        cup = Cup(storage.url, *arguments, **keywords)
        stack.callback(cup.server.store.close)
        return cup

    with ExitStack() as stack:
        yield make


def test_a_cup_from_start_to_champion(open_cup, storage):
    rules = {"points": {"places": [10, 6, 5], "multipliers": [1, 1.5]}, "prizes": PRIZES}
    cup = open_cup("A B C D", rules)
    cup.play("BA CA DA")  # before it began
    cup.do("hg tournament cut 2", "No tournament is on")
    cup.do("hg tournament start Spring", "Points for places: 10, 6, 5. For a kill: 1.")
    cup.do("hg tournament start Other", "already on")
    cup.play("DA CB BA")
    assert cup.table == [(1, "A", 12), (2, "B", 7), (3, "C", 5), (4, "D", 0)]
    assert "4. D 0 points (0 kills)" in cup.news("D")
    cup.skip(1)
    assert ["Spring", "1. A 12", "2. B 7", "3. C 5", "4. D 0"] in cup.holograms_of(cup["D"])
    cup.play("AD", end="hg cancel")
    cup.do("hg tournament points c +2.5 lost to a bug", "points of c by +2.5. lost to a bug")
    cup.do("hg tournament cut 2", "2 go on to the next rounds: A, C")
    cup.types("B", "hg leave")
    assert all("out of the tournament" in cup.types("B", each) for each in ("play", "hg join"))
    assert cup.hub.choices.of(offline_uuid("B")).sits_out  # a refusal changes nothing

    cup.server.interrupt(), cup.server.store.close()
    offline = Server(cup.server.settings(), cup.folder, cup.folder / "data", None, None)
    assert offline.hub.context.is_cut(offline_uuid("B"))
    cup = open_cup("A B C D", rules)
    cup.wait(lambda: cup.hub.context.tournament)
    assert [each.name for each in sorted(cup.play("AC").players, key=str)] == ["A", "C"]
    assert cup.table == [(1, "C", 24), (2, "A", 21), (3, "B", 7), (4, "D", 0)]
    cup.do("hg tournament end", "C is the champion of Spring!")
    assert storage.sql(HELD + "'hungergames.champion'") == [("C",)]
    assert cup["C"].has_permission("hungergames.champion")
    sheet = rows(run(storage, "stats", "--tournament", "spring", "--format", "csv"))
    assert [(row["name"], row["points"]) for row in sheet[:2]] == [("C", "24"), ("A", "21")]
    assert len(cup.play("BA CA DA").players) == 4
    cup.do("hg tournament start SPRING", "already been a tournament")

    cup.do("hg void 4", "A is the champion of Spring!")
    assert storage.sql(HELD + "'hungergames.champion'") == [("A",)]
    assert storage.sql("SELECT command, state FROM prize_commands ORDER BY id") == [
        *(("crown C", "cancelled"), ("crown A", "pending"))
    ]


def test_a_champion_who_loses_the_title_and_gets_it_back_gets_its_prizes_back(open_cup, storage):
    cup = open_cup("A B", {"points": {"multipliers": [3, 2, 1]}, "prizes": PRIZES})
    cup.do("hg tournament start cup", "For a kill: 1. Multipliers, round by round: 3, 2, 1. ")
    cup.play("BA"), cup.play("AB"), cup.play("BA")
    cup.do("hg tournament end", "A is the champion")
    cup.do("hg void 1", "B is the champion")
    cup.do("hg void 2", "A is the champion")
    assert storage.sql(HELD + "'hungergames.champion'") == [("A",)]
    assert storage.sql("SELECT command FROM prize_commands WHERE state = 'pending'") == [
        ("crown A",)
    ]


def test_teams_stay_together_and_score_together(open_cup):
    cup = open_cup("A B C D E F", team_size=2)
    cup.do("hg tournament start duos", "begins")
    first = cup.start()
    teams = {each.name: each.team for each in first.players}
    beaten = [each for each in first.players if each.team != teams["A"]][:2]
    for each in beaten:
        each.kill(by=cup["A"])
    cup.command("hg end")
    cup.wait(lambda: cup.server.standings.is_settled)
    points = {name: points for _, name, points in cup.table}
    assert (points[teams["A"]], points[beaten[0].team], len(points)) == (6 + 2, 5, 3)
    for _ in range(3):
        assert {each.name: each.team for each in cup.start().players} == teams
        cup.command("hg cancel")


def test_heats_count_as_one_round_and_a_tie_at_the_cut_keeps_both(open_cup):
    cup = open_cup("A B C D", {"points": {"multipliers": [1, 3]}}, max_tributes=2)
    cup.do("hg tournament start heats", "begins")
    cup.play("BA"), cup.play("DC")
    assert cup.table == [(1, "A", 11), (1, "C", 11), (3, "B", 6), (3, "D", 6)]
    cup.do("hg tournament cut 1", "2 go on")
    cup.play("CA")
    assert cup.table[:2] == [(1, "A", 44), (2, "C", 29)]


def test_a_winner_who_is_struck_later_hands_on_the_win_and_its_prizes(open_cup, storage):
    cup = open_cup("A B C", prizes={"winner_commands": ["pay {name}"]})
    cup.do("hg tournament start cup", "begins")
    cup.play("CB AB")
    cup.do("hg disqualify b", "The win goes to A.")
    cup.do("hg disqualify B 1", "already disqualified")
    cup.do("hg disqualify C 7", "did not play in round 7")
    assert storage.sql("SELECT name, rounds, wins, kills FROM leaderboard ORDER BY name") == [
        *(("A", 1, 1, 0), ("C", 1, 0, 0))
    ]
    assert storage.sql("SELECT winner_uuid FROM rounds") == [(str(offline_uuid("A")),)]
    assert storage.sql(HELD + "'hungergames.winner'") == [("A",)]
    assert not cup["B"].has_permission("hungergames.participant")
    assert storage.sql("SELECT command, state FROM prize_commands ORDER BY id") == [
        *(("pay B", "cancelled"), ("pay A", "pending"))
    ]
    assert cup.table == [(1, "A", 10), (2, "C", 6)]


def test_one_who_is_struck_in_the_round_keeps_nothing_of_it(open_cup, storage):
    cup = open_cup("A B C D")
    cup.start()
    cup["D"].kill(by=cup["B"])
    cup.wait(lambda: storage.sql(HELD + "'hungergames.participant'"))
    cup.command("hg disqualify B")
    cup["C"].kill()
    cup.do("hg top", "1. A")
    places = "SELECT name, placement, kills FROM round_players JOIN players ON uuid = player_uuid"
    assert sorted(storage.sql(places)) == [("A", 1, 0), ("B", None, 0), ("C", 2, 0), ("D", 3, 0)]
    assert sorted(storage.sql(HELD + "'hungergames.participant'")) == [("A",), ("C",), ("D",)]
    assert not cup["B"].has_permission("hungergames.participant")


def test_a_season_limits_the_leaderboard(open_cup, storage):
    cup = open_cup("A B")
    cup.play("BA"), cup.play("BA")
    cup.do("hg season start Winter", "has begun")
    cup.do("hg season start all", "is taken")
    cup.play("AB")
    cup.do("hg top", "Season Winter\nLeaderboard\n1. B: 1 win, 1 kill\n2. A: 0 wins")
    cup.do("hg top all", "1. A: 2 wins")
    cup.do("hg season end", "is over")
    cup.play("BA")
    cup.do("hg top", "1. A: 3 wins")
    cup.do("hg top summer", "no season called summer")
    sheet = rows(run(storage, "stats", "--season", "winter", "--format", "csv"))
    assert [(row["name"], row["rounds"]) for row in sheet] == [("B", "1"), ("A", "1")]


def test_an_import_brings_them_along(tmp_path, storage, monkeypatch):
    monkeypatch.delenv("HG_DATABASE_URL", raising=False)
    cup = Cup(f"sqlite:///{tmp_path}/old.db", "A B C")
    with closing(cup.server.store):
        cup.do("hg tournament start cup", "begins")
        cup.play("BA CA")
        cup.do("hg tournament points B 3", "by +3")
        cup.do("hg disqualify A", "is disqualified")
    with closing(Database(database_address(storage.url, tmp_path))) as target:
        target.upgrade()
        for _ in range(2):
            import_file(tmp_path / "old.db", target)
        assert Archive(target).tournament("cup") == cup.hub.context.tournament
