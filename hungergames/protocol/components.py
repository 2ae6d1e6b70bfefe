"""Text components, and the little NBT that they and items need."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from hungergames.core.text import Span, Text

Compound: TypeAlias = Mapping[str, "str | int | Compound | Sequence[Compound]"]  # an int is a byte

_END, _BYTE, _STRING, _LIST, _COMPOUND = b"\x00", b"\x01", b"\x08", b"\x09", b"\x0a"
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")


def component(text: Text) -> Compound:
    """Serves as JSON in status and login, and as NBT after them."""
    spans = [_span(span) for span in text.spans]
    if len(spans) == 1:
        return spans[0]
    return {"text": "", "extra": spans} if spans else {"text": ""}


@lru_cache(256)  # a boss bar or a title goes to one client after another
def text_nbt(text: Text) -> bytes:
    return nbt(component(text))


def nbt(compound: Compound) -> bytes:
    """With the nameless root that the network uses."""
    return _COMPOUND + _entries(compound)


def _span(span: Span) -> Compound:
    color = {"color": span.color} if span.color else {}
    words = {"translate": span.key, "fallback": span.text} if span.key else {"text": span.text}
    link = _link(span.link) if span.link else {}
    return {**words, **color, **dict.fromkeys(sorted(span.formats), True), **link}


def _link(to: str) -> Compound:
    if not to.startswith("/"):
        click = {"action": "open_url", "url": to}
    else:
        click = {"action": "suggest_command" if to.endswith(" ") else "run_command", "command": to}
    return {"click_event": click, "hover_event": {"action": "show_text", "value": {"text": to}}}


def _entries(compound: Compound) -> bytes:
    parts: list[bytes] = []
    for key, value in compound.items():
        name = _java_string(key)
        if isinstance(value, str):
            parts += _STRING, name, _java_string(value)
        elif isinstance(value, int):
            parts += _BYTE, name, value.to_bytes()
        elif isinstance(value, Mapping):
            parts += _COMPOUND, name, _entries(value)
        else:
            parts += _LIST, name, _COMPOUND, len(value).to_bytes(4), *map(_entries, value)
    return b"".join(parts) + _END


def _java_string(text: str) -> bytes:
    """Modified UTF-8. A four-byte sequence, such as an ordinary emoji, disconnects the client."""
    paired = _BEYOND_16_BITS.sub(_surrogates, text)
    data = paired.encode(errors="surrogatepass").replace(b"\x00", b"\xc0\x80")
    return len(data).to_bytes(2) + data


def _surrogates(match: re.Match[str]) -> str:
    high, low = divmod(ord(match[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)
