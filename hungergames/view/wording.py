"""Puts each message into words and packets once, however many players of a language get it."""

from collections.abc import Iterable
from functools import lru_cache, partial

from hungergames.config.messages import Messages
from hungergames.core.text import Message, Render, Span, Text
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.world.happenings import Title

REMEMBERED = 256
TITLE_FADE_OUT = 10


class Wording:
    def __init__(self, messages: Messages, language: str) -> None:
        self.render: Render = lru_cache(REMEMBERED)(partial(messages.render, language=language))
        self.chat = lru_cache(REMEMBERED)(self._chat)
        self.title = lru_cache(REMEMBERED)(self._title)
        self.sidebar_line = lru_cache(REMEMBERED)(self._sidebar_line)

    def lines(self, messages: Iterable[Message]) -> Text:
        spans = [span for each in messages for span in (Span("\n"), *self.render(each).spans)]
        return Text(tuple(spans[1:]))

    def _chat(self, message: Message) -> EncodedPacket:
        return EncodedPacket(lambda wire: wire.chat(self.render(message)))

    def _title(self, notice: Title) -> EncodedPacket:
        title, subtitle = self.render(notice.title), self.render(notice.subtitle)
        return EncodedPacket(
            lambda wire: wire.title(title, subtitle, 0, notice.ticks, TITLE_FADE_OUT)
        )

    def _sidebar_line(self, index: int, line: Message) -> EncodedPacket:
        return EncodedPacket(lambda wire: wire.sidebar_line(index, self.render(line)))
