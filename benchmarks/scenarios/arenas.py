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
        self._next_end = None
        self._players = {}  # by the server's number for the arena, which is the lowest one free
        self._oldest_first = []  # the numbers of those that it has not ended

    def start(self):
        """A client is not told its arena, so only one round starts at a time."""
        waiting = [each for each in self._swarm.players if not each.is_in_round]
        self._server.console("hg start")
        self._swarm.run_until(lambda: sum(each.is_in_round for each in waiting) >= ARENA_PLAYERS)
        number = min(set(range(1, len(self._players) + 2)) - self._players.keys())
        self._players[number] = [each for each in waiting if each.is_in_round]
        for player in self._players[number]:
            player.arena = number
        self._oldest_first.append(number)
        self.started += 1

    def run(self, seconds):
        swarm = self._swarm
        end = swarm.now() + seconds
        self._next_end = self._next_end or swarm.now() + self._interval
        while swarm.now() < end:
            swarm.run(0.1)
            self._forget_closed()
            self._end_oldest(self._next_end - swarm.now())
            if sum(not each.is_in_round for each in swarm.players) >= ARENA_PLAYERS:
                self.start()

    def _forget_closed(self):
        self._players = {
            number: players
            for number, players in self._players.items()
            if any(each.arena == number for each in players)
        }
        self._oldest_first = [each for each in self._oldest_first if each in self._players]

    def _end_oldest(self, seconds_left):
        for place, number in enumerate(self._oldest_first):
            if seconds_left + place * self._interval < WITHOUT_ARMOR_SECONDS:
                for player in self._players[number]:
                    player.sheds_armor = True
        if seconds_left <= 0 and self._oldest_first:
            self._server.console(f"hg end #{self._oldest_first.pop(0)}")
            self._next_end = self._swarm.now() + self._interval
