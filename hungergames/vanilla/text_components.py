"""The words and styles in a text component, as JSON or NBT. Clicks and all else are left out."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from hungergames.core.text import COLORS, FORMATS, Span

KeyPath = tuple[str | int, ...]
OnLoss = Callable[[KeyPath, str], None]  # is told the place of each part that is left out, and why

_LONGEST_PATH = 32
_KEYS = frozenset({"type", "text", "fallback", "extra", "color", *FORMATS.values()})
_CODE = re.compile("§(.)", re.DOTALL)
_HEX = re.compile("#[0-9a-f]{6}")
# NBT has a byte for a flag, and older JSON may have it in quotes.
_FLAGS = {"true": True, "1": True, "false": False, "0": False}
_PLAIN = Span("")


def spans(component: object, on_loss: OnLoss = lambda path, why: None) -> Iterator[Span]:
    """They may hold control characters."""
    return _spans(component, _PLAIN, (), on_loss)


def from_json(text: str) -> object:
    """Until 1.21.5 a component was saved as JSON in a string. Other text comes back as it is."""
    try:
        return json.loads(text) if text.startswith(("{", "[", '"')) else text
    except (ValueError, RecursionError):
        return text


def coded_spans(text: str, base: Span) -> Iterator[Span]:
    """Obeys § codes as the client does: `§r` goes back to `base`, and an unknown one is skipped."""
    style = base
    for index, part in enumerate(_CODE.split(text)):
        code = part.lower()
        if index % 2 == 0:
            if part:
                yield replace(style, text=part)
        elif code in FORMATS:
            style = replace(style, formats=style.formats | {FORMATS[code]})
        elif code in COLORS:
            style = Span("", COLORS[code])
        elif code == "r":
            style = base


def is_color(name: str) -> bool:
    return name in COLORS.values() or bool(_HEX.fullmatch(name))


def _spans(component: object, style: Span, path: KeyPath, on_loss: OnLoss) -> Iterator[Span]:
    if len(path) > _LONGEST_PATH:
        on_loss(path, "is nested too deeply, and is left out")
    elif isinstance(component, str | int | float):
        yield from coded_spans(str(component), style)
    elif isinstance(component, list):
        for index, part in enumerate(component):
            yield from _spans(part, style, (*path, index), on_loss)
            if index == 0:
                style = _inherited(part, style)
    elif isinstance(component, dict):
        style = _styled(component, style, path, on_loss)
        own = "text" if "text" in component else "fallback"
        yield from _spans(component.get(own), style, (*path, own), on_loss)
        extra = component.get("extra")
        for index, part in enumerate(extra if isinstance(extra, list) else [extra]):
            yield from _spans(part, style, (*path, "extra", index), on_loss)


def _inherited(first: object, style: Span) -> Span:
    """The first entry of a list is the parent of the others."""
    while isinstance(first, list) and first:
        first = first[0]
    return _styled(first, style, (), lambda path, why: None) if isinstance(first, dict) else style


def _styled(component: dict[str, object], style: Span, path: KeyPath, on_loss: OnLoss) -> Span:
    color, formats = style.color, style.formats
    for key, value in component.items():
        word = str(value).lower() if isinstance(value, str | int) else ""
        if key not in _KEYS:
            on_loss((*path, key), "is not carried over")
        elif key == "color" and is_color(word):
            color = word
        elif key == "color":
            on_loss((*path, key), "is not a colour, and is left out")
        elif key in FORMATS.values() and word in _FLAGS:
            formats = formats | {key} if _FLAGS[word] else formats - {key}
        elif key in FORMATS.values():
            on_loss((*path, key), "is not true or false, and is left out")
    return Span("", color, formats)
