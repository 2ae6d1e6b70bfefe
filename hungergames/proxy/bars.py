"""Boss bars on relayed clients' screens. The back end knows nothing of them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from hungergames import api
from hungergames.api.ui import BarColor
from hungergames.api.words import Words, as_message
from hungergames.core.text import Message
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.stage import ProxyStage


@dataclass(eq=False)
class ProxyBar(api.BossBar):
    text: Message
    color: BarColor
    player: UUID | None
    owner: object
    progress: float = 1.0
    is_removed: bool = False
    id: UUID = field(default_factory=uuid4)
    shown: dict[Bridge, tuple[Message, float]] = field(default_factory=dict)

    def update(self, text: Words | None = None, progress: float | None = None) -> None:
        self.text = self.text if text is None else as_message(text)
        self.progress = self.progress if progress is None else min(max(progress, 0.0), 1.0)

    def remove(self) -> None:
        self.is_removed = True
        self._hide_from(self.shown)
        self.shown = {}

    def flush(self, stage: ProxyStage, members: Collection[UUID]) -> None:
        """Shows it to those in its room, and takes it from those who have left that."""
        uuids = members if self.player is None else [self.player] * (self.player in members)
        state, shown = (self.text, self.progress), self.shown
        self.shown = dict.fromkeys(filter(None, map(stage.players.get, uuids)), state)
        self._hide_from(shown.keys() - self.shown.keys())
        for bridge in (each for each in self.shown if shown.get(each) != state):
            wire, text = bridge.client.wire, stage.render(bridge, self.text)
            if bridge in shown:
                progress = wire.boss_bar_progress(self.id, self.progress)
                bridge.screen.send(wire.boss_bar_title(self.id, text) + progress)
            else:
                bridge.screen.send(wire.add_boss_bar(self.id, text, self.progress, self.color))

    def _hide_from(self, bridges: Iterable[Bridge]) -> None:
        for bridge in bridges:
            bridge.screen.send(bridge.client.wire.remove_boss_bar(self.id))
