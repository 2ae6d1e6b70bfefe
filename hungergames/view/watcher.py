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
        self.forgotten: list[int] = []  # entities to remove

    def flush_forgotten(self) -> None:
        if self.forgotten:
            self.send(self.wire.remove_entities(self.forgotten))
            self.forgotten = []
