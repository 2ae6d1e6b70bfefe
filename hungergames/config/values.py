"""The kinds of value that settings have, each read from the text that the admin typed.

These errors never repeat the value: a slip of indentation can put a password anywhere.
"""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from hungergames.config.document import QUOTE_HASH, Unquoted
from hungergames.core.items import ItemStack
from hungergames.core.text import placeholders

_NULLS = ("", "~", "null", "Null", "NULL")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_DECIMAL = r"(?:\d{1,20}(?:\.\d*)?|\.\d+)"
_DURATION = re.compile(
    rf"(?:({_DECIMAL}) *h(?:ours?|rs?)? *)?"
    rf"(?:({_DECIMAL}) *m(?:inutes?|ins?)? *)?"
    rf"(?:({_DECIMAL}) *s(?:econds?|ecs?)?)?"
)
_PLUGIN_PLACEHOLDER = re.compile("%(?:player|player_name|name|uuid)%", re.IGNORECASE)


class Known(NamedTuple):
    """What settings may name beyond vanilla's things. Validators find it in their context."""

    maps: Collection[str] = ("generated", "flat")
    games: Collection[str] | None = None  # None takes any name
    items: Mapping[str, ItemStack] = {}  # plugins', by PLUGIN:NAME
    failed_plugins: Collection[str] = ()


class Range(NamedTuple):
    """Both ends are included."""

    low: int
    high: int


class Unknown(ValueError):
    """Finding the nearest of all items takes milliseconds, so that waits for `with_advice`."""

    def __init__(self, kind: str, name: str, known: Collection[str]) -> None:
        super().__init__(f"unknown {kind} {name[:80]!r}")
        self.name, self.known = name, known

    @property
    def with_advice(self) -> str:
        return f"{self}{suggestion(self.name, self.known)}"

    @property
    def __notes__(self) -> list[str]:  # type: ignore[override]
        """Python prints them under a traceback."""
        return [suggestion(self.name, self.known).lstrip("; ")]


def with_advice(error: object) -> str:
    return error.with_advice if isinstance(error, Unknown) else str(error)


def text(value: object) -> str:
    """Free text, in which a `#` may have been meant."""
    if isinstance(value, Unquoted) and value.cut_by_comment:
        raise ValueError(QUOTE_HASH)
    return _single(value).rstrip("\n")


def word(value: object) -> str:
    return _single(value).strip()


def flag(value: object) -> bool:
    answer = _FLAGS.get(word(value).lower())
    if answer is None:
        raise ValueError("expected true or false")
    return answer


def whole(value: object) -> int:
    match = re.fullmatch(r"([+-]?\d{1,20})(?:\.0)?", _digits(value))
    if not match:
        raise ValueError("expected a whole number, such as 12")
    return int(match[1])


def number(value: object) -> float:
    if not re.fullmatch(rf"[+-]?{_DECIMAL}(?:[eE][+-]?\d\d?)?", digits := _digits(value)):
        raise ValueError("expected a number, such as 2 or 1.5")
    return float(digits)


def seconds(value: object) -> float:
    written = _digits(value).lower()
    if re.fullmatch(f"-?{_DECIMAL}", written):
        return float(written)
    match = _DURATION.fullmatch(written)
    if not match or not written:
        raise ValueError("expected a time, such as 90s, 15m, 1m30s or 1h30m")
    hours, minutes, rest = (float(part or 0) for part in match.groups())
    return hours * 3600 + minutes * 60 + rest


def range_between(low: int, high: int) -> BeforeValidator:
    """For a setting written as 3 or 2-5: `Annotated[Range, range_between(1, 64)]`."""

    def read(value: object) -> Range:
        written = f"{value.low}-{value.high}" if isinstance(value, Range) else value
        pattern = r"(\d{1,9})(?: *(?:[-\u2013]|\.\.) *(\d{1,9}))?"
        match = None if isinstance(written, list | dict) else re.fullmatch(pattern, word(written))
        if not match:
            raise ValueError("expected a whole number or a range, such as 3 or 2-5")
        result = Range(int(match[1]), int(match[2] or match[1]))
        if result.low > result.high:
            raise ValueError(f"put the lower number first: {result.high}-{result.low}")
        if result.low < low or result.high > high:
            raise ValueError(f"must be from {low} to {high}")
        return result

    return BeforeValidator(read)


def between(low: float, high: float, unit: str = "") -> AfterValidator:
    """Limits a setting, as in `Annotated[float, between(0, 1)]`."""

    def check(value: float) -> float:
        if not low <= value <= high:
            raise ValueError(f"must be from {low} to {high} {unit}".rstrip())
        return value

    return AfterValidator(check)


def matching(pattern: str, expected: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(f"expected {expected}")
        return value

    return AfterValidator(check)


def one_of(kind: str, name: str, known: Collection[str]) -> str:
    if name not in known:
        raise Unknown(kind, name, known)
    return name


def suggestion(name: str, known: Collection[str]) -> str:
    if nearest := get_close_matches(name[:80].lower(), known, n=1):
        return f"; did you mean {nearest[0]!r}?"
    return f"; expected one of: {', '.join(known)}" if 0 < len(known) <= 16 else ""


def check_placeholders(template: str, allowed: Collection[str]) -> str:
    known = [f"{{{name}}}" for name in sorted(allowed)]
    used = [f"{{{name}}}" for name in sorted(placeholders(template))]
    for placeholder in used + _PLUGIN_PLACEHOLDER.findall(template):
        if placeholder not in known:
            advice = suggestion(placeholder, known) or "; this text has none"
            raise ValueError(f"unknown placeholder {placeholder}{advice}")
    return template


def is_nothing(value: object) -> bool:
    if isinstance(value, Unquoted):
        return value in _NULLS and not (value == "" and value.cut_by_comment)
    return value is None


def as_list(value: object) -> object:
    if is_nothing(value):
        return ()
    return (value,) if isinstance(value, str) else value


def as_mapping(value: object) -> object:
    return {} if value is None or (isinstance(value, Unquoted) and value in _NULLS) else value


def _single(value: object) -> str:
    if isinstance(value, list | dict):
        raise ValueError(
            "expected a single value; text that starts with [ or { or holds `: ` needs quotes"
        )
    if is_nothing(value):
        raise ValueError("needs a value; remove the line to use the default")
    if isinstance(value, Unquoted) and not value:
        raise ValueError(QUOTE_HASH)
    return str(value)


def _digits(value: object) -> str:
    return re.sub(r"(?<=\d)_(?=\d)", "", word(value))


def _or_none(value: object) -> object:
    return None if is_nothing(value) else value


FreeText = Annotated[str, BeforeValidator(text)]
Word = Annotated[str, BeforeValidator(word)]
Flag = Annotated[bool, BeforeValidator(flag)]
Whole = Annotated[int, BeforeValidator(whole)]
Number = Annotated[float, BeforeValidator(number)]
Seconds = Annotated[float, BeforeValidator(seconds)]
"""A length of time, which admins may write as `90`, `90s` or `1m30s`."""

OPTIONAL = BeforeValidator(_or_none)
LIST = BeforeValidator(as_list)  # one value may stand for a list of one
