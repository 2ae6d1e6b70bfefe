"""Encrypted players who fight and loot in many arenas, while rounds start and end among them."""

from benchmarks.load.player import CHESTS
from benchmarks.scenarios import report
from benchmarks.scenarios.common import FIGHT, JOINS_PER_SECOND, encrypted

ARENA_PLAYERS = 24
ROUND_SECONDS = 40
WITHOUT_ARMOR_SECONDS = 12  # at the end of a round
STRETCHES = 3  # of the run, which show whether memory grows


def run(runtime, players=480, seconds=90):
    count = max(players // ARENA_PLAYERS, 1)
    report.title(runtime, f"{count * ARENA_PLAYERS} encrypted players in {count} arenas")
    game = FIGHT | {"max_arenas": count, "max_tributes": ARENA_PLAYERS, "results_time": 2}
    with encrypted(runtime, game) as (server, swarm):
        swarm.chests = CHESTS
        rounds = Rounds(server, swarm, count)
        with swarm.phase("the arenas fill"):
            for _ in range(count):
                swarm.join(ARENA_PLAYERS, JOINS_PER_SECOND)
                rounds.start()
        with swarm.phase("rounds, in all"):
            for stretch in range(1, STRETCHES + 1):
                with swarm.phase(f"rounds, part {stretch} of {STRETCHES}") as last:
                    rounds.run(seconds / STRETCHES)
    report.table(swarm.phases, report.TICKS)
    report.table(swarm.phases, report.LOAD)
    print(f"{rounds.started - count} more rounds began. Wounds and arrows are those of one arena.")
    report.staleness([last])
    return swarm.phases


class Rounds:
    """Ends the oldest round at even intervals, and starts another with whoever is back."""

    def __init__(self, server, swarm, count):
        self.started = 0
        self._server, self._swarm = server, swarm
        self._interval = ROUND_SECONDS / count
        self._ends_at = {}  # by the server's number for the arena, which is the lowest one free
        self._players = {}

    def start(self):
        """A client is not told its arena, so only one round starts at a time."""
        swarm = self._swarm
        waiting = [each for each in swarm.players if not each.is_in_round]
        self._server.console("hg start")
        swarm.run_until(lambda: sum(each.is_in_round for each in waiting) >= ARENA_PLAYERS)
        number = min(set(range(1, len(self._players) + 2)) - self._players.keys())
        self._players[number] = [each for each in waiting if each.is_in_round]
        for player in self._players[number]:
            player.arena = number
        latest = max(self._ends_at.values(), default=swarm.now() + ROUND_SECONDS / 2)
        self._ends_at[number] = latest + self._interval
        self.started += 1

    def run(self, seconds):
        swarm = self._swarm
        end = swarm.now() + seconds
        while swarm.now() < end:
            swarm.run(0.1)
            for number, players in list(self._players.items()):
                if not any(each.is_in_round for each in players):
                    del self._players[number]
                    self._ends_at.pop(number, None)
                elif number in self._ends_at:
                    self._wind_up(number, self._ends_at[number] - swarm.now())
            if sum(not each.is_in_round for each in swarm.players) >= ARENA_PLAYERS:
                self.start()

    def _wind_up(self, number, seconds_left):
        if seconds_left < WITHOUT_ARMOR_SECONDS:
            for player in self._players[number]:
                player.sheds_armor = True
        if seconds_left <= 0:
            self._server.console(f"hg end #{number}")
            del self._ends_at[number]
