"""Styled text. Only a template can carry styles: what is put into it stays text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

COLORS = {
    "0": "black",
    "1": "dark_blue",
    "2": "dark_green",
    "3": "dark_aqua",
    "4": "dark_red",
    "5": "dark_purple",
    "6": "gold",
    "7": "gray",
    "8": "dark_gray",
    "9": "blue",
    "a": "green",
    "b": "aqua",
    "c": "red",
    "d": "light_purple",
    "e": "yellow",
    "f": "white",
}
FORMATS = {"k": "obfuscated", "l": "bold", "m": "strikethrough", "n": "underlined", "o": "italic"}

_MARKUP = re.compile(r"([&§](?:#[0-9a-f]{6}|[0-9a-fk-or])|\{\w+\})", re.IGNORECASE)
# The client obeys § even inside a component, and a console obeys control characters.
_NOT_TEXT = re.compile("[§\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# An address that Java cannot parse would disconnect the client.
WEB_ADDRESS = (
    r"https?://(?:[A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(?::[0-9]{1,5})?"
    r"(?:[/?](?:[A-Za-z0-9._~/?&=+:@,-]|%[0-9A-Fa-f]{2})*)?(?:#[A-Za-z0-9._&=-]*)?"
)
_LINK = re.compile(f"/.{{1,254}}|{WEB_ADDRESS}")


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    color: str | None = None  # a name from COLORS, or #rrggbb
    formats: frozenset[str] = frozenset()
    key: str | None = None  # of the client's own language, which then stands for the text
    link: str | None = None  # see Message.linked


@dataclass(frozen=True, slots=True)
class Text:
    """Words with their colours, the same in every language."""

    spans: tuple[Span, ...] = ()

    @classmethod
    def literal(cls, text: str) -> Text:
        """Plain text, in which nothing is a code."""
        return cls((Span(harmless(text)),))

    @classmethod
    def styled(cls, template: str, values: Mapping[str, Text] | None = None) -> Text:
        """Reads `&6` style codes and fills `{name}` placeholders."""
        return cls(tuple(_spans(template, values or {})))

    def __str__(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True, slots=True, init=False)
class Message:
    """Names a text of the catalogue. It is put into words only when it is shown to someone."""

    key: str
    values: tuple[tuple[str, Value], ...]
    link: str | None

    def __init__(self, key: str, /, **values: Value) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", tuple(values.items()))
        object.__setattr__(self, "link", None)

    def __call__(self, **values: object) -> Message:
        """The same text with these placeholders filled in. A value is shown as plain text."""
        given = {name: _as_value(value) for name, value in values.items()}
        filled = Message(self.key, **(dict(self.values) | given))
        return filled.linked(self.link) if self.link else filled

    def linked(self, to: str) -> Message:
        """The same text, to be clicked in chat. `to` is a web address, or a `/command`.

        The command is run, unless it ends in a space: then it is typed for the player to finish.
        """
        if not _LINK.fullmatch(to) or to != harmless(to):
            raise ValueError(f"a link is a /command or a web address, not {to!r}")
        copy = Message(self.key, **dict(self.values))
        object.__setattr__(copy, "link", to)
        return copy


Value = str | int | Text | Message | tuple[Message, ...]  # the last are shown with spaces between
Render = Callable[[Message], Text]


@dataclass(frozen=True, slots=True)
class Sidebar:
    title: Message
    lines: tuple[Message, ...]


class Refused(Exception):
    """Says no to a command, a click or an event. The reason is shown to whoever made it.

    It is a Message, a key of messages.yml, or else plain text.
    """

    def __init__(self, reason: str | Text | Message, /, **values: Value) -> None:
        if isinstance(reason, Text):
            reason = Message("chat.plain", text=reason)
        self.reason = reason(**values) if isinstance(reason, Message) else Message(reason, **values)
        super().__init__(self.reason.key)


def harmless(text: str) -> str:
    return _NOT_TEXT.sub("", text)


def plural(count: float, noun: str) -> str:
    """`1 chest`, `2 chests`: for English that is not in the catalogue."""
    return f"{count:,.12g} {noun}{'' if count == 1 else 's'}"


def placeholders(template: str) -> set[str]:
    return {token[1:-1] for token in _MARKUP.findall(template) if token.startswith("{")}


def _as_value(value: object) -> Value:
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    if isinstance(value, tuple) and all(isinstance(each, Message) for each in value):
        return value
    return value if isinstance(value, str | int | Text | Message) else str(value)


def _spans(template: str, values: Mapping[str, Text]) -> Iterator[Span]:
    style = Span("")
    for index, token in enumerate(_MARKUP.split(template)):
        is_markup = index % 2 == 1
        if is_markup and not token.startswith("{"):
            style = _restyled(style, token[1:].lower())
        elif is_markup and token[1:-1] in values:
            for span in values[token[1:-1]].spans:
                color, formats = span.color or style.color, span.formats | style.formats
                yield Span(span.text, color, formats, span.key, span.link)
        elif token:
            yield Span(token, style.color, style.formats)


def _restyled(style: Span, code: str) -> Span:
    if code in FORMATS:
        return Span("", style.color, style.formats | {FORMATS[code]})
    return Span("", None if code == "r" else COLORS.get(code, code))
