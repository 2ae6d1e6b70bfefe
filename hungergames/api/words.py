"""Anything that can be shown to a player."""

import re
from dataclasses import replace
from functools import reduce

from hungergames.core.text import Message, Span, Text, harmless

Words = str | Text | Message
"""A `str` is shown exactly as it is, so a player's own words are safe in it. Use `styled` for
colours, and `Plugin.text` for a text that admins can reword and that has several languages."""


def styled(template: str, /, **values: object) -> Text:
    """Text with colour codes such as `&e`. Values fill `{placeholders}`, and stay plain text."""
    return Text.styled(template, {name: Text.literal(str(each)) for name, each in values.items()})


def as_message(words: Words) -> Message:
    if not isinstance(words, Words):
        raise TypeError(f"expected text, not {type(words).__name__}")
    return words if isinstance(words, Message) else Message("chat.plain", text=words)


def filled(words: Words, **values: object) -> Message:
    """Fills `{placeholders}`, in any kind of words."""
    if isinstance(words, Message):
        return words(**values)
    text = Text.literal(words) if isinstance(words, str) else words
    if not isinstance(text, Text):
        return as_message(text)  # which raises
    parts: list[Message] = []
    spans: list[Span] = []  # since the last part
    for span in text.spans:
        for piece in filter(None, re.split(r"(\{\w+\})", span.text)):
            value = values.get(piece[1:-1], piece) if piece[0] + piece[-1] == "{}" else piece
            if isinstance(value, Message):  # it has no words until its reader is known
                parts += as_message(Text(tuple(spans))), value
                spans.clear()
            else:
                spans.append(replace(span, text=harmless(str(value))))
    parts.append(as_message(Text(tuple(spans))))
    return reduce(lambda first, second: Message("chat.pair", first=first, second=second), parts)
