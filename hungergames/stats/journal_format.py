"""The journal's format: a line of JSON for each result, with the format's version in it.

Every later release must read these lines. Fields with defaults and new kinds may be added; any
other change needs a new version beside these: see docs/development/formats.md.
Version 1 had no checksum, and put prizes on the line after the result that earned them.
"""

import re
import zlib
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

from hungergames.core.results import (
    Outcome,
    PlayerSeen,
    PrizesAwarded,
    Result,
    RoundEnded,
    RoundProgressed,
    RoundStarted,
    RoundVoided,
)
from hungergames.stats import legacy_games

VERSION = 2

_KINDS: dict[str, type[Result]] = {
    "player_seen": PlayerSeen,
    "round_started": RoundStarted,
    "round_progressed": RoundProgressed,
    "round_ended": RoundEnded,
    "prizes_awarded": PrizesAwarded,
    "round_voided": RoundVoided,
}
_CHECKSUM = re.compile(rb'(?P<rest>.*),"crc32":"(?P<crc>[0-9a-f]{8})"\}', re.DOTALL)
_R = TypeVar("_R")


class NewerFormat(ValueError):
    """The line is whole, and a newer release wrote it."""


class Contents(NamedTuple):
    results: list[tuple[Result, bytes]]  # each with its line
    newer: list[bytes]
    damaged: list[bytes]


def encode(result: Result) -> bytes:
    kind = next(name for name, shape in _KINDS.items() if isinstance(result, shape))
    line = _line(kind)(version=VERSION, kind=kind, result=result)
    rest = line.model_dump_json(fallback=dict).encode()[:-1]  # stats may be any Mapping
    return b'%s,"crc32":"%08x"}' % (rest, zlib.crc32(rest))


def decode(line: bytes) -> Result:
    """Raises ValueError. A line that was mended by hand may go without its checksum."""
    if checked := _CHECKSUM.fullmatch(line.strip()):
        if zlib.crc32(checked["rest"]) != int(checked["crc"], 16):
            raise ValueError("wrong checksum")
        line = checked["rest"] + b"}"
    head = _Head.model_validate_json(line)
    if head.version > VERSION or (checked and head.kind not in _KINDS):
        raise NewerFormat
    if head.kind not in _KINDS:
        raise ValueError("unknown kind of result")
    result = _line(head.kind).model_validate_json(line).result
    return legacy_games.with_days(result, line) if isinstance(result, RoundEnded) else result


def parse(lines: Sequence[bytes]) -> Contents:
    contents = Contents([], [], [])
    decoded = [_decoded_or_error(line) for line in lines]
    for index, (line, result) in enumerate(zip(lines, decoded, strict=True)):
        if isinstance(result, NewerFormat):
            contents.newer.append(line)
        elif isinstance(result, ValueError) or _lost_other_half(result, index, lines, decoded):
            contents.damaged.append(line)
        else:
            contents.results.append((result, line))
    return contents


def _decoded_or_error(line: bytes) -> Result | ValueError:
    try:
        return decode(line)
    except ValueError as error:
        return error


def _lost_other_half(
    result: Result, index: int, lines: Sequence[bytes], decoded: Sequence[Result | ValueError]
) -> bool:
    """In version 1, a win and its prizes are two lines that count only together."""
    if not lines[index].startswith(b'{"version":1,'):
        return False
    if isinstance(result, PrizesAwarded) and index > 0:
        return result.kind == "winner" and isinstance(decoded[index - 1], ValueError)
    if isinstance(result, RoundEnded) and result.outcome is Outcome.WIN and index + 1 < len(lines):
        after = lines[index + 1]
        held_prizes = b'"prizes' in after or b'{"version":1,"kind":"prizes'.startswith(after)
        return held_prizes and isinstance(decoded[index + 1], ValueError)
    return False


class _Head(BaseModel):
    version: int
    kind: str = ""


class _Line(_Head, Generic[_R]):
    model_config = ConfigDict(
        ser_json_bytes="base64", val_json_bytes="base64", ser_json_inf_nan="constants"
    )

    result: _R


def _line(kind: str) -> type[_Line[Result]]:
    return _Line[_KINDS[kind]]  # type: ignore[valid-type]
