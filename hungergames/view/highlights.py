"""Blocks that one client sees in place of the real ones."""

from collections.abc import Container

from hungergames.core.geometry import BlockPos, ChunkPos
from hungergames.protocol.server import Client
from hungergames.world.state import Player


class Highlights:
    def __init__(self, client: Client, player: Player) -> None:
        self._client = client
        self._player = player
        self._shown: dict[BlockPos, tuple[int, int]] = {}  # the state, and the one that it hides

    @property
    def are_shown(self) -> bool:
        return bool(self._shown)

    def flush(self, loaded: Container[ChunkPos]) -> None:
        """A change to the real block wipes out its highlight, which is then sent again."""
        if not (self._player.highlights or self._shown):
            return
        client, level = self._client, self._player.level
        wanted = {
            block: (state.id, level.state_at(*block).id)
            for block, state in self._player.highlights.items()
            if block.chunk in loaded
        }
        for block in self._shown.keys() - wanted.keys():
            if block.chunk in loaded:
                client.send(client.wire.block(block, level.state_at(*block).id))
        for block, (state, _) in wanted.items() - self._shown.items():
            client.send(client.wire.block(block, state))
        self._shown = wanted
