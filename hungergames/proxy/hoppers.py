"""Where there may be hoppers near the arena. No command finds blocks, but clients are sent them."""

import logging

from hungergames.core.geometry import BlockPos, ChunkPos
from hungergames.protocol import relayed
from hungergames.protocol.relayed import Observed
from hungergames.protocol.tables import Tables
from hungergames.protocol.wire import BadPacket
from hungergames.proxy.area import Square
from hungergames.vanilla import blocks

log = logging.getLogger(__name__)

_CHUNK_HEAD_BYTES = 10


class HopperFinder:
    """It forgets none and ignores dimensions, so look at a block before acting on it."""

    PACKETS = ("level_chunk_with_light", "block_update", "section_blocks_update")

    def __init__(self, area: Square) -> None:
        self.positions: set[BlockPos] = set()
        self._area = area.grown(16)
        self._sizes: dict[ChunkPos, int] = {}  # a chunk that gains a hopper grows
        self._states: dict[int, frozenset[int]] = {}  # by protocol
        self._has_complained = False

    def look_at(self, name: str, packet: Observed, tables: Tables) -> None:
        try:
            found = self._hoppers_in(name, packet, tables)
        except BadPacket as error:  # the client may well understand it
            if not self._has_complained:
                log.warning("Hoppers may go unnoticed, as a %s cannot be read: %s.", name, error)
            self._has_complained = True
        else:
            self.positions.update(each for each in found if self._is_near(each))

    def _hoppers_in(self, name: str, packet: Observed, tables: Tables) -> list[BlockPos]:
        if name == "block_update":
            return relayed.changed_block(packet.read(packet.size), self._states_in(tables))
        if name == "section_blocks_update":
            return relayed.changed_blocks(packet.read(packet.size), self._states_in(tables))
        x, z = chunk = packet.read(_CHUNK_HEAD_BYTES).unpack(">ii")
        if not self._is_near(BlockPos(x * 16, 0, z * 16)) or self._sizes.get(chunk) == packet.size:
            return []
        self._sizes[chunk] = packet.size
        hopper = tables.id("block_entity_type", "hopper")
        return relayed.block_entities(packet.read(packet.size), hopper)

    def _is_near(self, position: BlockPos) -> bool:
        return self._area.beyond(position.floor) <= 0

    def _states_in(self, tables: Tables) -> frozenset[int]:
        if tables.protocol not in self._states:
            ours = blocks.state("hopper").block.ids
            self._states[tables.protocol] = frozenset(int(tables.block_states[id]) for id in ours)
        return self._states[tables.protocol]
