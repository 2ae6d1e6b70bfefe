"""How far a client may be behind the server, and the records that allow for it."""

import math
from collections import deque
from collections.abc import Callable
from itertools import repeat, takewhile

from hungergames.core.geometry import BlockPos
from hungergames.core.ticks import to_ticks
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState

LAG_TICKS = 60  # any client may be this far behind, without having fallen silent
QUIET_TICKS = 25  # a client that stands still sends its position every 20
STALL_TICKS = to_ticks(40)  # a connection is closed after at most 35 s of silence
CLOCK_DRIFT = 1.02
MOVES_AT_RELEASE = 5
JITTER_TICKS = 5  # the longest gap between the packets of a client that sends on each tick
ROUND_TRIP_TICKS = 12  # one can be far slower than the last that was measured
PING_TICKS = 20
PING_IDS = 32767  # Via can pass on a negative short to its oldest clients
STEADY_TICKS = 5  # with a move on each, or at rest, after which a client is on time
SPARE_TICKS = 10  # that one who is on time keeps: the game runs up to ten in one frame
PATCH_BITS = 2  # what is known of the blocks round a player is dropped by patches of 4 by 4

_Cell = tuple[int, int, int]


def ticks_to_obey(latency_ms: int) -> int:
    """From telling a client something until its moves show that."""
    return ROUND_TRIP_TICKS + to_ticks(latency_ms / 1000)


class RecentEdits:
    """What a level's blocks were until lately: a client may still see any of it.

    A flood leaves many thousands of records. As plain tuples of numbers, they cost the garbage
    collector nothing.
    """

    def __init__(self) -> None:
        self.history: dict[_Cell, tuple[tuple[int, int], ...]] = {}  # ticks, with former state ids
        self.revision = 0  # grows when an edit is made, and again when it is LAG_TICKS old
        self._revised: dict[tuple[int, int], int] = {}  # the same for each patch of the map
        self._edited_at: dict[tuple[int, int], int] = {}  # the tick of each patch's last edit
        self._order: deque[tuple[int, _Cell]] = deque()
        self._fresh: deque[tuple[int, _Cell]] = deque()

    def record(self, position: BlockPos, former: BlockState, now: int) -> None:
        entry = _, cell = now, (position.x, position.y, position.z)
        self.history[cell] = (*self.history.get(cell, ()), (now, former.id))
        self._order.append(entry)
        self._fresh.append(entry)
        self._edited_at[position.x >> PATCH_BITS, position.z >> PATCH_BITS] = now
        self._revise(cell)

    def has_changed(self, west: float, north: float, east: float, south: float, since: int) -> bool:
        """Whether an edit in or near this area has come or grown old after that revision."""
        area = math.floor(west), math.floor(north), math.floor(east), math.floor(south)
        return _any_above(self._revised, *area, since)

    def any_since(self, west: int, north: int, east: int, south: int, tick: int) -> bool:
        """Whether there was an edit in or near these columns, on that tick or later."""
        return _any_above(self._edited_at, west, north, east, south, tick - 1)

    def former(self, position: _Cell, since: int) -> list[BlockState]:
        """The states that were replaced there on that tick or later."""
        edits = takewhile(lambda edit: edit[0] >= since, reversed(self.history.get(position, ())))
        return [blocks.by_id(id) for _, id in edits][::-1]

    def expire(self, now: int) -> None:
        while self._fresh and self._fresh[0][0] < now - LAG_TICKS:
            self._revise(self._fresh.popleft()[1])
        while self._order and self._order[0][0] < now - STALL_TICKS - LAG_TICKS:
            _, cell = self._order.popleft()
            if later := self.history.pop(cell)[1:]:
                self.history[cell] = later

    def _revise(self, cell: _Cell) -> None:
        self.revision += 1
        self._revised[cell[0] >> PATCH_BITS, cell[2] >> PATCH_BITS] = self.revision


def _any_above(
    patches: dict[tuple[int, int], int], west: int, north: int, east: int, south: int, limit: int
) -> bool:
    for x in range(west >> PATCH_BITS, (east >> PATCH_BITS) + 1):
        for z in range(north >> PATCH_BITS, (south >> PATCH_BITS) + 1):
            if patches.get((x, z), limit) > limit:
                return True
    return False


class Lag:
    """One client's clock. It moves once a tick, and may catch up but never run ahead.

    Each tick of a stall, in which it sends nothing at all, lets it be one tick further behind.
    Its late moves use those ticks up. A client that answers a ping has delivered all the moves
    that it made before, so from then on it can be no further behind than that.
    """

    def __init__(self, real_ticks: Callable[[], float], now: int) -> None:
        self.is_stalled = False
        self.is_catching_up = False  # the last move was a late one
        self.horizon = now - LAG_TICKS  # it has surely heard of all that happened before this tick
        self._in_step = deque(range(self.horizon, now + 1), maxlen=LAG_TICKS + 1)
        self._missed: deque[int] = deque(maxlen=STALL_TICKS)
        self._quiet_for: float = math.inf  # before its first packet it has nothing to be late with
        self._last_gap: float = math.inf
        self._moved_at: int | None = None
        self.real_ticks = real_ticks
        self._lateness: float | None = None
        self._used_until = -math.inf
        self.moves = 0  # packets in this tick, with or without a step
        self.spoke_at = self.answered_at = self.horizon  # the last move, and the last ping answered
        self.wants_ping = False
        self._pings: deque[tuple[int, int, float]] = deque(maxlen=PING_TICKS)  # id, tick, time
        self._on_time_at: float | None = None  # what its last answer proves, until that is applied
        self._steady_for = 0
        self._ended_at = math.inf

    @property
    def missed_ticks(self) -> int:
        return len(self._missed)

    @property
    def is_behind(self) -> bool:
        """Stalled, or suddenly silent. Some bots are silent whenever they stand still."""
        return self.is_stalled or self._last_gap <= JITTER_TICKS < self._quiet_for

    def hear(self) -> None:
        self._last_gap = self._quiet_for or self._last_gap
        self._quiet_for = 0

    def tick(self, now: int) -> None:
        self._quiet_for += 1
        self.is_stalled = QUIET_TICKS < self._quiet_for <= STALL_TICKS
        if self.is_stalled:
            self._missed.append(now)
        elif not self.is_catching_up:
            self._in_step.append(now)
        self.is_catching_up = False
        oldest = now - STALL_TICKS
        while self._missed and self._missed[0] < oldest:
            self._missed.popleft()
        in_step = self._in_step[0]
        self.horizon = in_step if in_step > oldest - LAG_TICKS else oldest - LAG_TICKS

    def keep_time(self, now: int, is_at_rest: bool) -> None:
        """Ends a tick. A client that is on time banks no lag.

        A proxy may answer for a client that has stalled, so only a steady one is held to it.
        """
        moves, self.moves = self.moves, 0
        if moves:
            self.spoke_at = now
        is_steady = moves == 1 or (is_at_rest and not moves)
        self._steady_for = self._steady_for + 1 if is_steady else 0
        if self._steady_for < STEADY_TICKS:
            return
        if self._on_time_at is not None:
            self._used_until = max(self._used_until, self._on_time_at - SPARE_TICKS)
            self._on_time_at = None
        if moves and self._moved_at != now - 1:  # a tick in which it stood still is spent too
            spent = min(self._used_until + 1 / CLOCK_DRIFT, self._time(now) - SPARE_TICKS)
            self._used_until = max(self._used_until, spent)

    def ask(self, now: int, phase: int) -> int | None:
        """The id of a ping, if one is due."""
        is_due = self.wants_ping or (now + phase) % PING_TICKS == 0
        if not is_due or (self._pings and self._pings[-1][1] == now):
            return None
        self.wants_ping, id = False, -1 - now % PING_IDS
        self._pings.append((id, now, self._time(now)))
        return id

    def pong(self, id: int, latency_ms: int) -> None:
        for each, asked_at, time in reversed(self._pings):
            if asked_at < self.answered_at:
                return
            if each == id:
                self.answered_at = asked_at
                self._on_time_at = time - to_ticks(latency_ms / 1000)

    def was_on_time(self, at: int, now: int) -> None:
        self._on_time_at = self._time(now) - (now - at)

    def admits(self, now: int) -> bool:
        """Whether it has the time for one more move."""
        time = self._time(now)
        used_until, earliest = self._used_until, time - LAG_TICKS - len(self._missed)
        used_until = (used_until if used_until > earliest else earliest) + 1 / CLOCK_DRIFT
        if used_until > time:
            return False
        self.is_catching_up = self._moved_at == now and bool(self._missed)
        if self.is_catching_up:
            self._missed.popleft()
        self._used_until, self._moved_at = used_until, now
        return True

    def answered(self, asked_at: int, now: int) -> None:
        """It has answered something, and so has delivered all that it did before the question."""
        self.hear()
        while len(self._missed) > now - asked_at:
            self._missed.popleft()
        first = max(self._in_step[-1] + 1, asked_at - LAG_TICKS)
        self._in_step.extend(range(first, asked_at + 1))

    def hold(self, now: int) -> None:
        """Time spent frozen buys no head start."""
        self._used_until = self._time(now) - MOVES_AT_RELEASE
        self._missed.clear()

    def real_ticks_in(self, now: int) -> float:
        """How long this tick took, and at least 1. Ask once in each."""
        before, self._ended_at = self._ended_at, self._time(now)
        return ticks if (ticks := self._ended_at - before) > 1 else 1.0

    def _time(self, now: int) -> float:
        # An overloaded server's ticks fall behind real time. Its clients' ticks do not.
        lateness = self.real_ticks() - now
        if self._lateness is None:
            self._lateness = lateness
        elif lateness > self._lateness:
            self._missed.extend(repeat(now, min(int(lateness - self._lateness), STALL_TICKS)))
            self._lateness = lateness
        return now + self._lateness
