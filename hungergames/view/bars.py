"""The boss bars that one client shows."""

from uuid import UUID

from hungergames.core.text import Message, Render
from hungergames.protocol.server import Client
from hungergames.world.state import Player


class Bars:
    def __init__(self, client: Client, player: Player) -> None:
        self._client = client
        self._player = player
        self._shown: dict[UUID, tuple[Message | None, float]] = {}
        self._state: object = None

    def reword(self) -> None:
        self._state = None
        self._shown = {id: (None, progress) for id, (_, progress) in self._shown.items()}

    def flush(self, render: Render) -> None:
        player, send, wire = self._player, self._client.send, self._client.wire
        if not (player.level.bars or self._shown):
            return
        state = [(bar, bar.text, bar.progress) for bar in player.level.bars]
        if state == self._state:
            return
        self._state = state
        bars = {bar.id: bar for bar in player.level.bars if bar.player in (None, player.uuid)}
        for id in self._shown.keys() - bars.keys():
            del self._shown[id]
            send(wire.remove_boss_bar(id))
        for id, bar in bars.items():
            if id not in self._shown:
                send(wire.add_boss_bar(id, render(bar.text), bar.progress, bar.color))
            else:
                text, progress = self._shown[id]
                if text is not bar.text and text != bar.text:
                    send(wire.boss_bar_title(id, render(bar.text)))
                if progress != bar.progress:
                    send(wire.boss_bar_progress(id, bar.progress))
            self._shown[id] = bar.text, bar.progress
