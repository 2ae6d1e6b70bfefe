"""Who sits in which boat. A client can be told only once it has both the boat and the rider."""

from collections.abc import Mapping
from functools import partial

from hungergames.protocol.encoder import Encoder
from hungergames.view.audience import Audience
from hungergames.view.tracked import Tracked
from hungergames.world.state import Level
from hungergames.world.vehicles.boats import Boats


class Riders:
    def __init__(self, level: Level) -> None:
        self._boats = level.system(Boats)
        self._shown: dict[int, object] = {}  # of the boats that have riders

    def flush(self, tracked: Mapping[int, Tracked], audience: Audience) -> None:
        before, self._shown = self._shown, {}
        for id, boat in self._boats.items():
            riders = [rider.id for rider in boat.riders]
            # A revision grows whenever someone new is shown that entity.
            state = [(each, tracked[each].revision) for each in (id, *riders)] if riders else None
            if state != before.get(id):
                audience.send(tracked[id].viewers, partial(_passengers, id, riders))
            if state:
                self._shown[id] = state


def _passengers(boat: int, riders: list[int], wire: Encoder) -> bytes:
    return wire.passengers(boat, riders)
