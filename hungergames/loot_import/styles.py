"""Names and lore: from vanilla's text components and MiniMessage, and into `&6` codes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from hungergames.core.text import COLORS, FORMATS, Span, Text, harmless
from hungergames.loot_import.node import Node
from hungergames.vanilla import text_components

MAX_LENGTH = 256
MAX_LORE_LINES = 32

_CODES = {name: code for code, name in (COLORS | FORMATS).items()}
_LEGACY_CODE = re.compile("(§[0-9a-fk-or])", re.IGNORECASE)
_PLUGIN_HEX = re.compile("<#[0-9a-f]{6}>|&x(?:&[0-9a-f]){6}", re.IGNORECASE)
_MISTAKEN_FOR_A_CODE = re.compile("(?<=&)(?=[0-9a-fk-or#])", re.IGNORECASE)
_TAG = re.compile(r"(?<!\\)<(/?)([!#\w][^<>]*)>")
_TAG_ALIASES = {
    "b": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underlined",
    "st": "strikethrough",
    "obf": "obfuscated",
    "grey": "gray",
    "dark_grey": "dark_gray",
}


def from_component(node: Node) -> Text:
    def note(path: text_components.KeyPath, why: str) -> None:
        replace(node, key=(*node.key, *path)).note(why)

    component = node.text() if isinstance(node.value, str) else node.value
    return _line(text_components.spans(component, note), node)


def from_item_data(node: Node) -> Text:
    """A component, which may be JSON inside a string."""
    value = text_components.from_json(node.value) if isinstance(node.value, str) else node.value
    return from_component(node.holding(value))


def from_mini_message(node: Node) -> Text:
    return _line(_mini_message(node), node)


def from_codes(node: Node) -> Text:
    """`&6` or `§6`, and a colour as `<#ff8800>`, `&#ff8800` or `&x&f&f&8&8&0&0`."""
    written = _LEGACY_CODE.sub(lambda code: "&" + code[0][1], node.text().replace("§x", "&x"))
    written = _PLUGIN_HEX.sub(lambda hex: "&#" + re.sub("[<#>&xX]", "", hex[0]), written)
    return _line(Text.styled(written).spans, node)


def lore(lines: Iterable[Text], source: Node) -> tuple[Text, ...]:
    lines = tuple(lines)
    if len(lines) > MAX_LORE_LINES:
        source.note(f"only the first {MAX_LORE_LINES} lines of lore are kept")
    return lines[:MAX_LORE_LINES]


def with_codes(text: Text) -> str:
    """The inverse of `Text.styled`."""
    written = ""
    for span in text.spans:
        color = _CODES.get(span.color, span.color) if span.color else "r"
        style = "".join(
            f"&{code}" for code in (color, *sorted(map(_CODES.__getitem__, span.formats)))
        )
        # Restating the style keeps the & of "R&D" apart from the letter after it.
        written += style + _MISTAKEN_FOR_A_CODE.sub(style, span.text)
    return written.removeprefix("&r")


def _line(spans: Iterable[Span], source: Node) -> Text:
    kept: list[Span] = []
    for span in spans:
        if harmless(span.text) != span.text:
            source.note("line breaks and control characters are left out")
        if text := harmless(span.text.replace("\n", " ")):
            kept.append(replace(span, text=text))
    line = Text(tuple(kept))
    if len(with_codes(line)) > MAX_LENGTH:
        source.note(f"is over {MAX_LENGTH} characters with its codes, so it is plain, and cut")
        line = Text.literal(str(line)[:MAX_LENGTH])
        while len(with_codes(line)) > MAX_LENGTH:
            line = Text.literal(str(line)[:-1])
    return line


def _mini_message(node: Node) -> Iterator[Span]:
    opened = [("", Span(""))]
    parts = _TAG.split(node.text())
    for index in range(0, len(parts), 3):
        style = opened[-1][1]
        yield from text_components.coded_spans(parts[index].replace("\\<", "<"), style)
        if index + 1 == len(parts):
            return
        closes, tag = parts[index + 1], parts[index + 2].lower()
        name, _, argument = tag.removeprefix("!").partition(":")
        name = _TAG_ALIASES.get(name, name)
        color = _TAG_ALIASES.get(argument, argument) if name in ("color", "colour", "c") else name
        if closes:
            depths = [depth for depth, (each, _) in enumerate(opened) if depth and each == name]
            del opened[max(depths, default=len(opened)) :]
        elif name == "reset":
            del opened[1:]
        elif name in FORMATS.values():
            is_off = tag.startswith("!") or argument == "false"
            formats = style.formats - {name} if is_off else style.formats | {name}
            opened.append((name, replace(style, formats=formats)))
        elif text_components.is_color(color):
            opened.append((name, replace(style, color=color)))
        else:
            node.note(f"the tag <{tag}> is left out")
