"""The text of signs, names and lore as each release saved it, cut to a safe length."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from hungergames.core.text import Text, harmless
from hungergames.vanilla import text_components

MAX_LENGTH = 128
MAX_SPANS = 32
MAX_LINES = 16

_FIRST_NBT_TEXT = 4298  # the DataVersion from which text is no longer JSON


def saved_text(value: object, version: int) -> Text:
    return _text(value, version, 1, harmless)


def saved_lines(value: object, version: int) -> Text:
    """Keeps the line breaks."""
    return _text(value, version, MAX_LINES, lambda text: "\n".join(map(harmless, text.split("\n"))))


def _text(value: object, version: int, lines: int, cleaned: Callable[[str], str]) -> Text:
    if isinstance(value, str) and version < _FIRST_NBT_TEXT:
        # Until 1.8 text was plain, and a chunk keeps that form until a player comes near it.
        value = "" if value == "null" else text_components.from_json(value)
    spans, room = [], lines * MAX_LENGTH
    for span in islice(text_components.spans(value), lines * MAX_SPANS):
        if text := cleaned(span.text)[:room]:
            spans.append(replace(span, text=text))
            room -= len(text)
    return Text(tuple(spans))
