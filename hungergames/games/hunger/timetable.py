"""What happens by the clock once a round is released: grace, border and deathmatch."""

from collections.abc import Iterator
from dataclasses import replace

from hungergames.api import (
    TICKS_PER_SECOND,
    Arena,
    GameSettings,
    Message,
    Refused,
    to_ticks,
    whole_seconds,
)
from hungergames.games.hunger.border import FINAL_SIZE, BorderPlan

SMALLEST_DEATHMATCH = 16
DEATHMATCH_STEPS = 4
BORDER_WARNING = to_ticks(15)


class Timetable:
    def __init__(self, arena: Arena, rules: GameSettings) -> None:
        border_size = arena.world.border_size
        self.in_deathmatch = False
        self._arena = arena
        self._rules = rules
        self._called_for: int | None = None
        # A border that never closes would end no round, so there is always a deathmatch then.
        self._ends_in_deathmatch = rules.deathmatch.enabled or not rules.border.shrinks
        end_size = min(
            rules.deathmatch.size if self._ends_in_deathmatch else FINAL_SIZE, border_size
        )
        self._border = BorderPlan(
            0,
            to_ticks(rules.duration),
            to_ticks(rules.border.shrink_interval),
            border_size,
            end_size if rules.border.shrinks else border_size,
        )

    @property
    def now(self) -> int:
        return self._arena.tick

    @property
    def border_size(self) -> float:
        return self._border.size_at(self.now)

    @property
    def next_border_size(self) -> float:
        return self._border.step_at(self.now).size

    @property
    def seconds_left(self) -> int:
        return whole_seconds(max(self._border.closes - self.now, 0))

    @property
    def is_up(self) -> bool:
        ends = self._border.closes + to_ticks(self._rules.border.draw_after)
        return self.now >= ends and self._deathmatch_at is None

    @property
    def deathmatch_is_due(self) -> bool:
        return self._deathmatch_at is not None and self.now >= self._deathmatch_at

    @property
    def deathmatch_is_called(self) -> bool:
        return self.in_deathmatch or self._called_for is not None

    @property
    def next_step(self) -> tuple[int, str]:
        """The tick of the border's next change or of the end, and its text under `bar`."""
        step, closes = self._border.step_at(self.now), self._border.closes
        if self.now < closes and step.size < step.from_size:
            return (step.starts, "shrink") if self.now < step.starts else (step.ends, "shrinking")
        if self.now < closes and self._border.size_at(closes) < step.size:
            return self._next_shrink(step.ends), "shrink"
        if self._deathmatch_at is not None:
            return self._deathmatch_at, "deathmatch"
        return closes + to_ticks(self._rules.border.draw_after), "draw"

    def act(self) -> None:
        """Does what is due at this tick."""
        arena, rules, now = self._arena, self._rules, self.now
        arena.ends_at = self._border.closes
        if now == to_ticks(rules.grace) and not self.in_deathmatch:
            arena.allow(pvp=True, traps=True)
            if now:
                arena.announce(Message("round.grace_over"))
        step = self._border.step_at(now)
        arena.next_border_size = step.size if step.starts - now <= BORDER_WARNING else None
        if now == step.starts and step.size < step.from_size:
            arena.world.move_border(step.size, (step.ends - now) / TICKS_PER_SECOND)
            seconds = whole_seconds(step.ends - now)
            arena.announce(Message("border.shrinking", size=round(step.size), seconds=seconds))
            arena.play_sound("block.note_block.bass")
        if self._deathmatch_at is None:
            if now == self._border.closes:
                arena.announce(Message("border.closed", seconds=round(rules.border.draw_after)))
        elif self._called_for is None and self._deathmatch_at - now <= self._warning:
            self.call_deathmatch()

    def upcoming(self) -> Iterator[tuple[int, str]]:
        """Each thing's tick, and its text under `sidebar`."""
        if self.now < to_ticks(self._rules.grace) and not self.in_deathmatch:
            yield to_ticks(self._rules.grace), "grace"
        if self._called_for is not None:
            yield self._called_for, "deathmatch"

    def extend(self, ticks: int) -> None:
        """The border stops where it is, and spreads what is left over the longer time."""
        if self._called_for is not None:  # its own border is about to replace this one
            raise Refused("hg.deathmatch_called")
        size, closes = self.border_size, max(self._border.closes, self.now) + ticks
        self._border = replace(self._border, opens=self.now, closes=closes, start_size=size)
        self._arena.ends_at = closes
        self._arena.world.move_border(size)

    def call_deathmatch(self) -> None:
        if self.deathmatch_is_called:
            raise Refused("hg.deathmatch_called")
        latest = self._deathmatch_at or self.now + self._warning
        self._called_for = min(self.now + self._warning, latest)
        seconds = whole_seconds(self._called_for - self.now)
        self._arena.status = "The deathmatch is about to begin"
        self._arena.announce(Message("round.deathmatch_soon", seconds=seconds))

    def open_deathmatch(self) -> None:
        rules = self._rules
        size = min(rules.deathmatch.size, max(round(self.border_size), SMALLEST_DEATHMATCH))
        if self._arena.world.has_deathmatch_arena:
            self._arena.world.open_deathmatch_arena()
            size = rules.deathmatch.size
        ticks = to_ticks(rules.deathmatch.duration)
        interval = min(self._border.interval, max(ticks // DEATHMATCH_STEPS, 2))
        self.in_deathmatch, self._called_for = True, None
        self._arena.status = "Deathmatch"
        self._border = BorderPlan(self.now, self.now + ticks, interval, size)
        self._arena.world.move_border(size)
        self._arena.allow(pvp=True, traps=True)

    def _next_shrink(self, tick: int) -> int:
        """A small border rests through some steps, as it moves by whole blocks."""
        while (step := self._border.step_at(tick)).size == step.from_size:
            tick = step.ends
        return step.starts

    @property
    def _warning(self) -> int:
        return to_ticks(self._rules.deathmatch.warning)

    @property
    def _deathmatch_at(self) -> int | None:
        if self._called_for is None and self._ends_in_deathmatch and not self.in_deathmatch:
            return self._border.closes
        return self._called_for
