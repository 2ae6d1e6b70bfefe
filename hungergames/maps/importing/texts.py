"""Words and their styles from saved text. Clicks, commands and all else are left behind."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from hungergames.core.text import COLORS, FORMATS, Span, Text, harmless

MAX_LENGTH = 128
MAX_SPANS = 32
MAX_LINES = 16

_FIRST_NBT_TEXT = 4298  # the DataVersion from which text is no longer JSON
_MAX_DEPTH = 16
_COLOR = re.compile("|".join([*COLORS.values(), "#[0-9a-fA-F]{6}"]))
_CODE = re.compile("§(.)", re.DOTALL)


def saved_text(value: object, version: int) -> Text:
    return _text(value, version, 1, harmless)


def saved_lines(value: object, version: int) -> Text:
    """Keeps the line breaks."""
    return _text(value, version, MAX_LINES, lambda text: "\n".join(map(harmless, text.split("\n"))))


def _text(value: object, version: int, lines: int, cleaned: Callable[[str], str]) -> Text:
    if isinstance(value, str) and version < _FIRST_NBT_TEXT:
        value = _from_json(value)
    spans, room = [], lines * MAX_LENGTH
    for span in islice(_spans(value, Span(""), 0), lines * MAX_SPANS):
        if text := cleaned(span.text)[:room]:
            spans.append(replace(span, text=text))
            room -= len(text)
    return Text(tuple(spans))


def _from_json(text: str) -> object:
    """Until 1.8 text was plain, and a chunk keeps that form until a player comes near it."""
    if text == "null":
        return ""
    try:
        return json.loads(text) if text.startswith(("{", "[", '"')) else text
    except (ValueError, RecursionError):
        return text


def _spans(component: Any, style: Span, depth: int) -> Iterator[Span]:
    if depth > _MAX_DEPTH:
        return
    if isinstance(component, str):
        yield from _coded(component, style)
    elif isinstance(component, list):
        # The first entry is the parent of the others.
        for index, part in enumerate(component):
            yield from _spans(part, _styled(component[0], style) if index else style, depth + 1)
    elif isinstance(component, dict):
        style, extra = _styled(component, style), component.get("extra")
        own = component.get("text", component.get("fallback"))
        for part in (own, *(extra if isinstance(extra, list) else ())):
            yield from _spans(part, style, depth + 1)


def _styled(component: Any, style: Span) -> Span:
    if not isinstance(component, dict):
        return style
    color = component.get("color")
    flags = {name: component.get(name, name in style.formats) for name in FORMATS.values()}
    return Span(
        "",
        color if isinstance(color, str) and _COLOR.fullmatch(color) else style.color,
        frozenset(name for name, flag in flags.items() if isinstance(flag, int) and flag),
    )


def _coded(text: str, base: Span) -> Iterator[Span]:
    style = base
    for index, part in enumerate(_CODE.split(text)):
        code = part.lower()
        if index % 2 == 0:
            if part:
                yield replace(style, text=part)
        elif code in FORMATS:
            style = replace(style, formats=style.formats | {FORMATS[code]})
        else:
            style = Span("", COLORS[code]) if code in COLORS else base
