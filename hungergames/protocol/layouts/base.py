"""What every group of layouts needs: the version's ids."""

from hungergames.core.geometry import Face
from hungergames.protocol.framing import frame
from hungergames.protocol.tables import Tables
from hungergames.protocol.wire import varint

FACE_IDS = {face: id for id, face in enumerate(Face)}


class Layouts:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        packets = tables.packets["play"]["clientbound"]
        self._packet_ids = {name: varint(id) for name, id in packets.items()}

    def packet(self, name: str, *fields: bytes) -> bytes:
        """The frame of one play packet."""
        return frame(self._packet_ids[name] + b"".join(fields))

    def _id(self, registry: str, name: str) -> bytes:
        return varint(self.tables.id(registry, name))
