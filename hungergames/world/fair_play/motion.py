"""What the server remembers of how one player has been moving."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from hungergames.core.geometry import ZERO, BlockPos, Face, Vec3
from hungergames.vanilla.blocks import BlockState
from hungergames.world.fair_play.lag import LAG_TICKS, Lag
from hungergames.world.fair_play.survey import Nearby

SLACK = 1.5  # blocks of unexplained travel that may be saved up
SLACK_AFTER_TELEPORT = 0.3
TRAIL_TICKS = 20
MAX_PUSHES = 64
NO_GHOSTS = frozenset[BlockPos]()
HIDDEN_PER_TICK = 3
SHOWN_PACE = 0.7  # blocks a tick, at which others can follow a player who catches up


class Push(NamedTuple):
    sent: int
    speed: float
    adds: bool = False  # to the client's own speed, which any other push replaces


class Ghost(NamedTuple):
    """A block that the client has placed on its own side, whatever the server made of it."""

    placed: int
    position: BlockPos
    state: BlockState


class Move(NamedTuple):
    arrived: int
    position: Vec3
    on_ground: bool


@dataclass(slots=True)
class Owed:
    """A push that the client's moves have not shown yet."""

    sent: int
    velocity: Vec3
    moves: int = 0  # in a row that agree with it
    speed: float = 0.0  # the least that those leave, its way
    has_risen: bool = False
    shortfall: float = math.inf  # a tick, of the moves that came nearest to it
    is_jostled: bool = False  # by enough others to explain that


@dataclass(slots=True)
class Tally:
    """How often a check has failed since the staff were last told."""

    count: int = 0
    since: int = 0
    noted_at: int = -1
    quiet_until: int = 0
    evidence: str = ""


@dataclass(slots=True)
class Motion:
    lag: Lag

    # The most that the client can carry into its next move, in blocks a tick.
    momentum: float = 0.0
    rise: float = 0.0
    slack: float = SLACK
    jostle: float = 0.0  # that those around may add to each move, when they were last counted
    jostle_until: int = 0

    # How the last move ended.
    stride: Vec3 = ZERO
    last_rise: float = 0.0
    has_footing: bool = True
    claims_ground: bool = True
    friction: float = 0.0
    was_lifted: bool = False  # by water, a ladder or the like
    is_ballistic: bool = False  # so `rise` is exact
    is_natural: bool = True  # this hop has been no shorter than gravity makes it
    swim_moves: int = 0  # for so many more moves the client may be lying flat
    spin_moves: int = 0  # and for so many it may be flying on Riptide
    hop: float = 0.0  # by which its next move may rise beyond `rise`, without any speed from it

    has_moved: bool = False  # since the last teleport
    slow_moves: int = 0  # in a row with an item in use, or sneaking
    moved_using: bool = False  # an item, on the last move
    used_between_moves: str | None = None  # an item that is put down for each move still slows
    leap_moves: int = 0  # for so many more its last sprint-jump would have lasted
    may_leap_early: bool = True  # unless that was cut short for no reason
    air_moves: int = 0
    left_ground_at: int = 0

    # Since the player last stood on something real.
    ticks_behind: int = 0  # server ticks in mid-air that no move has answered
    was_set_back: bool = False
    ghosts_used: frozenset[BlockPos] = NO_GHOSTS

    # While the client is stalled.
    hangs_at: Vec3 | None = None  # its last position, while the player is shown below that
    hazard_ticks_owed: int = 0  # left for its late moves to say where they were spent
    is_in_doubt: bool = False

    paused_velocity: Vec3 | None = None  # of one who is held in the air until the pause ends

    # What the client may not have acted on yet, or may still be acting on.
    shoves: deque[Push] = field(default_factory=lambda: deque(maxlen=MAX_PUSHES))
    tosses: deque[Push] = field(default_factory=lambda: deque(maxlen=MAX_PUSHES))
    effects: dict[str, tuple[int, int]] = field(default_factory=dict)  # level, when last had
    ghosts: deque[Ghost] = field(default_factory=lambda: deque(maxlen=32))
    clicked: tuple[int, BlockPos, Face] | None = None  # with a bucket, and on which tick
    waiting: deque[Move] = field(default_factory=deque)  # for a block that it has dug to break

    dug_early: deque[BlockPos] = field(default_factory=lambda: deque(maxlen=8))
    owed: list[Owed] = field(default_factory=list)
    # Back to where the push came, which is judged up to LAG_TICKS later.
    owed_along: deque[Vec3] = field(default_factory=lambda: deque(maxlen=LAG_TICKS + TRAIL_TICKS))
    slowness: tuple[int, int] = (0, 0)  # level, and since when

    shown_at: Vec3 | None = None  # where others see the player, if that is behind
    held_hits: list[Callable[[], bool]] = field(default_factory=list)  # true once settled
    swings: int = 0
    swung_at: int = -2
    tallies: dict[str, Tally] = field(default_factory=dict)  # by check

    trail: deque[Vec3] = field(default_factory=lambda: deque(maxlen=TRAIL_TICKS))
    hidden_at: deque[int] = field(default_factory=lambda: deque(maxlen=HIDDEN_PER_TICK))
    nearby: Nearby | None = None
    posed_for: object = None

    @property
    def is_overdue(self) -> bool:
        """In the air for longer than lag explains, unless the client has stalled."""
        return self.ticks_behind > LAG_TICKS

    def pushed(self, velocity: Vec3, now: int, replaces: bool) -> None:
        for pushes in (self.shoves, self.tosses):
            if replaces and pushes and pushes[-1].sent == now:
                pushes.pop()
        self.shoves.append(Push(now, velocity.horizontal.length))
        self.tosses.append(Push(now, velocity.y))
        if not self.owed:
            self.owed_along.clear()
        self.owed = [*(each for each in self.owed if each.sent != now), Owed(now, velocity)]

    def impelled(self, change: Vec3, now: int) -> None:
        self.shoves.append(Push(now, change.horizontal.length, adds=True))
        self.tosses.append(Push(now, change.y, adds=True))
        self.owed.clear()

    def leave(self, position: Vec3) -> None:
        """Before a move, which others will not see until the end of the tick."""
        if self.shown_at is None:
            self.shown_at = position

    def show(self, position: Vec3, velocity: Vec3, now: int) -> None:
        """Ends a tick. After a burst of moves, others take a while to see the player arrive."""
        ticks = self.lag.real_ticks_in(now)  # a server that is late gets several moves a tick
        if (shown := self.shown_at) is None:
            return
        gap = math.dist(shown, position)
        if gap <= SHOWN_PACE or gap <= (pace := ticks * max(SHOWN_PACE, 1.5 * velocity.length)):
            self.shown_at = None
        else:
            self.shown_at = shown + (position - shown) * (pace / gap)

    def retry_hits(self) -> None:
        hits, self.held_hits = self.held_hits, []
        self.held_hits += [settle for settle in hits if not settle()]

    def teleported(self) -> None:
        """The client stops, but one that was on the ground can still jump once."""
        self.momentum = self.rise = self.hop = 0.0
        self.friction = 1.0  # nobody knows whether its next move starts on the ground
        self.slack = max(self.slack, SLACK_AFTER_TELEPORT)
        self.has_footing = self.claims_ground = self.is_natural = True
        self.is_ballistic = self.was_set_back = False
        self.ticks_behind, self.stride, self.hangs_at = 0, ZERO, None
        self.has_moved, self.shown_at, self.air_moves = False, None, 0
        self.waiting.clear()
        self.trail.clear()
        self.owed.clear()
        self.held_hits.clear()

    def relocated(self) -> None:
        self.hazard_ticks_owed, self.paused_velocity = 0, None
        self.shoves.clear()
        self.tosses.clear()
