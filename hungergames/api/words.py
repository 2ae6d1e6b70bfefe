"""Anything that can be shown to a player."""

from hungergames.core.text import Message, Text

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
