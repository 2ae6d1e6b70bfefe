"""One YAML file as dicts, lists and strings, with the line of every key.

YAML's own typing is never applied: to it `No` is false, `010` is 8 and `1:30` is 90. Every scalar
stays a string until the setting that it belongs to reads it. No error here quotes the file, as any
line of it may hold a password.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from yaml.reader import Reader, ReaderError

MAX_BYTES = 1_000_000
MAX_VALUES = 100_000  # with aliases expanded
MAX_DEPTH = 20
MAX_PROBLEMS = 100  # where finding each one's likely fix is slow

Key = tuple[str | int, ...]

QUOTE_AMPERSAND = 'text that starts with & needs quotes, as in "&6Name", or YAML sees an anchor'
QUOTE_HASH = (
    'YAML takes the # for a comment; put the whole value in quotes, as in "#leaves", '
    "or a space after the # if it is a comment"
)
NO_BREAK_SPACE = "this line has a no-break space; type an ordinary one"

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # libyaml's is ten times as fast
_LINE_SEARCHED = 500  # characters, for a likely cause: some of the patterns take quadratic time
_TIGHT_COMMENT = re.compile(r"[ \t]*#[^\s#]")
_TAG_AS_COMMENT = re.compile(r"[\[,\s]#[\w:/]+[ \t]*(?:[,\]]|\r?$)", re.MULTILINE)
_NO_SPACE_AFTER_KEY = re.compile(r"^\s*[\w.-]+(?::[^ \t]|\s*=)")
_LIKELY_CAUSES = (
    (re.compile(r"^ *\t"), "this line is indented with a tab; use spaces"),
    (re.compile("^```"), "this line of backticks came with a pasted example; remove it"),
    (re.compile("\xa0"), NO_BREAK_SPACE),
    (_NO_SPACE_AFTER_KEY, "write a key, a colon and a space, then the value"),
    (re.compile(r"(?:[:,-]\s+|\[\s*)&"), QUOTE_AMPERSAND),
    (re.compile(r"\[(?:[^\]]*[,\s])?#\w"), QUOTE_HASH),
    (re.compile(r'"[^"]*\\[^n"]'), "write a backslash twice inside double quotes"),
    (re.compile(r"^[\s-]*[\w.-]+:\s+[^\s\"'\[{#][^#]*:\s"), "text with a colon needs quotes"),
    (re.compile(r"[:,\[-]\s*(?:[*!%@`]|\{\w+\})|\[[^\"']*\{\w+\}"), "put the value in quotes"),
)


class ConfigError(Exception):
    def __init__(self, problems: list[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class Unquoted(str):
    """A scalar written without quotes, so it may be `null` or may have lost its end to a `#`."""

    cut_by_comment = False


class RedactedKey(str):
    """Part of a key that errors leave out, as it may be a piece of a password.

    In `{rcon_password: one,two}`, YAML takes `two` for a key with no value.
    """


@dataclass
class Document:
    name: str
    data: dict[str, Any] = field(default_factory=dict)
    lines: dict[Key, int] = field(default_factory=dict)
    overridden: list[str] = field(default_factory=list)  # a remark on each key that was given twice

    def describe(self, key: Key, text: str) -> str:
        """Gives `file:line: key: text`, with the line of as much of the key as the file has."""
        written = (key[:length] for length in range(len(key), -1, -1))
        line = next((self.lines[part] for part in written if part in self.lines), None)
        return _describe(self.name, line, key, text)


def read(path: Path, name: str) -> Document:
    """A missing file is an empty one. `name` is what errors call it."""
    return parse(read_text(path, name), name)


def read_text(path: Path, name: str) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not path.is_symlink():
            return ""
        raise ConfigError([f"{name}: cannot be read: {error.strerror}"]) from None
    _check_size(content, name)
    return decode(content, name)


def parse(text: str, name: str, last_wins: bool = False) -> Document:
    """With `last_wins`, a key may be given twice, as Bukkit allows."""
    _check_size(text.encode(), name)
    return _Builder(name, text, last_wins).build()


def _check_size(content: bytes, name: str) -> None:
    if len(content) > MAX_BYTES:
        raise ConfigError([f"{name}: is larger than the limit of {MAX_BYTES:,} bytes"])


def decode(content: bytes, name: str) -> str:
    try:
        return str(Reader(content).buffer).removeprefix("\ufeff").removesuffix("\0")
    except ReaderError as error:
        line = content[: error.position].count(b"\n") + 1
        problem = "has a character that is not UTF-8 text; save the file as UTF-8"
        raise ConfigError([_describe(name, line, (), problem)]) from None


def _describe(name: str, line: int | None, key: Key, text: str) -> str:
    path = ""
    for part in key:
        if isinstance(part, RedactedKey) or path.endswith("password"):
            break
        path += f"[{part + 1}]" if isinstance(part, int) else f".{part}"
    return ": ".join(filter(None, (f"{name}:{line}" if line else name, path[1:], text)))


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Builder:
    """Works on parser events: composed nodes no longer show anchors, and hide what aliases cost."""

    def __init__(self, name: str, text: str, last_wins: bool) -> None:
        self._document = Document(name)
        self._last_wins = last_wins
        self._text = text
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._problems: list[str] = []
        self._value_count = 0
        self._anchors: dict[str, tuple[object, int]] = {}  # the value, and how many it holds
        self._unused_anchors: dict[str, list[str]] = {}  # what to say if no alias follows

    def build(self) -> Document:
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    self._take_root(event)
        except yaml.MarkedYAMLError as error:
            # Reported alone: what was read before it may have been misread because of it.
            self._problems = [self._syntax_problem(error)]
        else:
            for problems in self._unused_anchors.values():
                self._problems += problems
        if self._problems:
            raise ConfigError(self._problems)
        return self._document

    def _take_root(self, event: Any) -> None:
        root = self._value(event, ())
        if root == "":
            return
        if self._document.data:
            self._refuse(event, (), "these keys come after a `---` line; remove that line")
        elif isinstance(root, dict):
            self._document.data = root
        else:
            self._refuse(event, (), "expected lines of `key: value`, with a space after the colon")

    def _value(self, event: Any, key: Key) -> object:
        self._document.lines.setdefault(key, _line(event))
        count_before = self._value_count
        self._count(event, key, 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, key)
        if event.tag and not event.tag.endswith(":str"):
            self._refuse(event, key, "text that starts with ! needs quotes")
        value: object
        if isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(key)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(event, key)
        else:
            value = self._scalar(event, key)
        if event.anchor:
            self._anchors[event.anchor] = value, self._value_count - count_before
            unused = self._unused_anchors.setdefault(event.anchor, [])
            unused.append(self._at(event, key, QUOTE_AMPERSAND))
        return value

    def _alias(self, event: Any, key: Key) -> object:
        if event.anchor not in self._anchors:
            self._refuse(event, key, "text that starts with * needs quotes")
            return ""
        self._unused_anchors.pop(event.anchor, None)
        value, count = self._anchors[event.anchor]
        self._count(event, key, count)
        return value

    def _mapping(self, key: Key) -> dict[str, object]:
        entries: dict[str, object] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent) or event.anchor or event.tag:
                problem = "expected a key; text that starts with {, [, &, * or ! needs quotes"
                raise ConfigError([*self._problems, self._at(event, key, problem)])
            inner = (*key, event.value)
            first_line = self._document.lines.setdefault(inner, _line(event))
            if self._last_wins:
                self._override(event, inner, entries)
            value = self._value(next(self._events), inner)
            if event.value in entries and value == "":
                self._refuse(event, key, f"repeats a key of line {first_line}")
            elif event.value in entries:
                self._refuse(event, inner, f"is given twice; the first is on line {first_line}")
            entries.setdefault(event.value, value)
        merged = entries.pop("<<", [])
        for source in merged if isinstance(merged, list) else [merged]:
            if isinstance(source, dict):
                entries |= {name: value for name, value in source.items() if name not in entries}
            else:
                self._refuse(event, (*key, "<<"), "expected keys to merge")
        return entries

    def _override(self, event: Any, key: Key, entries: dict[str, object]) -> None:
        if entries.pop(event.value, None) is not None:
            remark = f"is given again, so the one on line {self._document.lines[key]} is ignored"
            self._document.overridden.append(self._at(event, key, remark))
        self._document.lines[key] = _line(event)

    def _sequence(self, start: Any, key: Key) -> list[object]:
        values: list[object] = []
        gap_start = start.end_mark.index
        for event in self._events:
            # A tag can vanish from a list in brackets and leave valid YAML behind.
            gap = self._text[gap_start - 1 : event.start_mark.index]
            if start.flow_style and gap_start and _TAG_AS_COMMENT.search(gap):
                raise ConfigError([*self._problems, self._at(start, key, QUOTE_HASH)])
            if isinstance(event, yaml.SequenceEndEvent):
                break
            self._document.lines.pop((*key, len(values)), None)  # of a list that this overrides
            values.append(self._value(event, (*key, len(values))))
            gap_start = 0 if isinstance(event, yaml.CollectionStartEvent) else event.end_mark.index
        return values

    def _scalar(self, event: Any, key: Key) -> str:
        if event.style or event.tag:
            return str(event.value)
        start, end = event.start_mark.index, event.end_mark.index
        if re.search(r"\n[ \t]*- ", self._text[start:end]):
            self._refuse(event, key, "runs on into the next line; line up the dashes of the list")
        if re.fullmatch("[\u2018\u201c\u201e].*[\u2019\u201c\u201d]", event.value):
            self._refuse(event, key, 'is in curly quotes; type straight ones (")')
        scalar = Unquoted(event.value)
        scalar.cut_by_comment = bool(_TIGHT_COMMENT.match(self._text, end))
        return scalar

    def _count(self, event: Any, key: Key, count: int) -> None:
        self._value_count += count
        if self._value_count > MAX_VALUES or len(key) > MAX_DEPTH:
            problem = f"goes past the limit of {MAX_VALUES:,} values, {MAX_DEPTH} levels deep"
            raise ConfigError([self._at(event, key[:1], problem)])

    def _syntax_problem(self, error: yaml.MarkedYAMLError) -> str:
        lines = [line[:_LINE_SEARCHED] for line in self._text.rstrip().splitlines() or [""]]
        # An unclosed quote or bracket is noticed only further on: the context is where it opened.
        opened = None if "block" in (error.context or "") else error.context_mark
        numbers = [min(mark.line, len(lines) - 1) for mark in (error.problem_mark, opened) if mark]
        if numbers[0] and _NO_SPACE_AFTER_KEY.match(lines[numbers[0] - 1]):
            numbers.insert(0, numbers[0] - 1)  # YAML read that line as text, and tripped after it
        for number in numbers:
            for pattern, cause in _LIKELY_CAUSES:
                if pattern.search(lines[number]):
                    return _describe(self._document.name, number + 1, (), cause)
        problem = f"is not valid YAML ({error.problem}); check indentation, quotes and brackets"
        return _describe(self._document.name, numbers[-1] + 1, (), problem)

    def _refuse(self, event: Any, key: Key, text: str) -> None:
        self._problems.append(self._at(event, key, text))

    def _at(self, event: Any, key: Key, text: str) -> str:
        return _describe(self._document.name, _line(event), key, text)
