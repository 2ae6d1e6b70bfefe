"""A replay's format: lines of JSON, in one gzip stream. See docs/hosting/reference/replays.md.

Later releases must read these files. Kinds of record may be added, and fields at a record's end;
any other change needs a new FORMAT.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from hungergames.core.geometry import Vec3

FORMAT = 1
STEPS_PER_BLOCK = 10
DEGREES_PER_STEP = 5
_FULL_TURN = 360 // DEGREES_PER_STEP
_FLAG = b'"flag",'

Record = tuple[Any, ...]  # the tick on the round's clock, the kind, and that kind's fields
Pose = tuple[Vec3, float, float, str | None, str | None]  # place, yaw, health, held item, team


class Sample(NamedTuple):
    """The state at one tick, as the tick can copy it cheaply."""

    tick: int
    players: Mapping[int, Pose]  # those with a body, by their number in the replay
    border: tuple[float, float, float] | None  # the centre's x and z, and the width
    mobs: list[tuple[str, Vec3]] | None  # None if they were not looked at


class Encoder:
    """Turns samples into records of what has changed."""

    def __init__(self) -> None:
        self._present: set[int] = set()
        self._steps: dict[int, tuple[int, int, int, int]] = {}
        self._last: dict[tuple[str, int | None], object] = {("mobs", None): {}}

    def lines(self, entries: Iterable[Sample | Record]) -> bytes:
        groups = (self._changes(each) if isinstance(each, Sample) else [each] for each in entries)
        return b"".join(line(record) for group in groups for record in group)

    def _changes(self, sample: Sample) -> Iterator[Record]:
        tick, players = sample.tick, sample.players
        yield from ((tick, "out", each) for each in sorted(self._present - players.keys()))
        yield from ((tick, "in", each) for each in sorted(players.keys() - self._present))
        self._present, moves = set(players), list[int]()
        for number in sorted(players):
            position, yaw, health, held, team = players[number]
            moves += self._move(number, position, yaw)
            for kind, value in (("health", round(health, 1)), ("held", held), ("team", team)):
                if self._has_changed(kind, number, value):
                    yield tick, kind, number, value
        yield tick, "moves", moves
        border = sample.border and [round(each, 1) for each in sample.border]
        if self._has_changed("border", None, border):
            yield tick, "border", border
        if sample.mobs is not None:
            mobs: dict[str, list[int]] = {}
            for kind, position in sample.mobs:
                mobs.setdefault(kind, []).extend((position.block.x, position.block.z))
            if self._has_changed("mobs", None, mobs):
                yield tick, "mobs", mobs

    def _move(self, number: int, position: Vec3, yaw: float) -> tuple[int, int, int, int]:
        old_x, old_y, old_z, old_turn = self._steps.get(number, (0, 0, 0, 0))
        x, y, z, turn = self._steps[number] = (
            round(position.x * STEPS_PER_BLOCK),
            round(position.y * STEPS_PER_BLOCK),
            round(position.z * STEPS_PER_BLOCK),
            round(yaw / DEGREES_PER_STEP) % _FULL_TURN,
        )
        turned = (turn - old_turn + _FULL_TURN // 2) % _FULL_TURN - _FULL_TURN // 2
        return x - old_x, y - old_y, z - old_z, turned

    def _has_changed(self, kind: str, number: int | None, value: object) -> bool:
        if self._last.get((kind, number)) == value:
            return False
        self._last[kind, number] = value
        return True


class Flag(NamedTuple):
    tick: int
    name: str
    check: str
    evidence: str


def line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def public(file: Path) -> bytes | None:
    """As one JSON object, gzipped. Flags are mere suspicions, so it has none of them."""
    lines = _whole_lines(file)
    if (header := next(lines, None)) is None:
        return None
    records = b",".join(each for each in lines if not _is_flag(each))
    return gzip.compress(b'%s,"records":[%s]}' % (header.rstrip()[:-1], records), 6)


def flags(file: Path) -> list[Flag]:
    _, *records = [*map(json.loads, _whole_lines(file))] or [None]
    names = [record[2] for record in records if record[1] == "player"]
    return [Flag(each[0], names[each[2]], *each[3:5]) for each in records if each[1] == "flag"]


def _is_flag(record: bytes) -> bool:
    return record.startswith(_FLAG, record.find(b",") + 1)


def _whole_lines(file: Path) -> Iterator[bytes]:
    """A crash or a full disk leaves a stream without its end."""
    with suppress(EOFError, zlib.error, gzip.BadGzipFile), gzip.open(file) as stream:
        yield from (each for each in stream if each.endswith(b"\n"))
