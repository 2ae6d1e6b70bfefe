"""What a handle needs of the stage in `world/stage.py` that made it."""

from collections.abc import Container
from typing import Protocol
from uuid import UUID

from hungergames import api
from hungergames.api.backend import Host
from hungergames.world.state import Level, Player
from hungergames.world.world import World


class Stage(Protocol):
    engine: World
    host: Host

    @property
    def members(self) -> Container[UUID]: ...

    @property
    def level(self) -> Level: ...

    def holds(self, player: Player) -> bool:
        """Whether their body is there."""


def body_of(stage: Stage, player: api.Player | None) -> Player | None:
    if player is not None and not isinstance(player, api.Player):
        raise TypeError(f"expected a Player, not {type(player).__name__}")
    found = stage.engine.players.get(player.uuid) if player else None
    return found if found and stage.holds(found) else None
