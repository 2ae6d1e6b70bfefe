"""One client, as those who send to many at once need it."""

from hungergames.protocol.server import Client
from hungergames.view.packs import ClientPacks
from hungergames.view.wording import Wording
from hungergames.world.state import Player


class Watcher:
    def __init__(self, client: Client, player: Player, wording: Wording) -> None:
        self.client = client
        self.player = player
        self.wording = wording
        self.wire = client.wire
        self.send = client.send
        self.packs = ClientPacks(client)
        self.bit = 0  # a power of two, which stands for it in its audience's groups

    def forget(self, entity_ids: list[int]) -> None:
        if entity_ids:
            self.send(self.wire.remove_entities(entity_ids))
