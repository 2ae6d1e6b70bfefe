"""The API's world, behind the proxy."""

from collections.abc import Callable, Iterable, Sequence

from hungergames import api
from hungergames.api import checks
from hungergames.core.geometry import ZERO, BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.proxy.stage import ProxyStage


class ProxyWorld(api.World):
    """It remembers the border, since a result is stored after the round has let go of the world."""

    def __init__(self, stage: ProxyStage, is_open: Callable[[], bool]) -> None:
        self._stage = stage
        self._is_open = is_open
        self._border_size = 0.0

    @property
    def center(self) -> Vec3:
        return self._stage.round.control.center if self._stage.round else ZERO

    @property
    def border_size(self) -> float:
        if self._is_open() and self._stage.round:
            self._border_size = self._stage.round.control.border.square.size
        return self._border_size

    @property
    def stocked_chests(self) -> frozenset[BlockPos]:
        return frozenset()

    def move_border(self, size: float, seconds: float = 0) -> None:
        size, ticks = checks.border_size(size), checks.ticks_in(seconds)
        if self._is_open():
            self._stage.move_border(size, ticks)

    def fill_chest(self, chest: BlockPos, slots: Sequence[ItemStack | None]) -> None:
        chest, stacks = checks.point(chest).block, checks.chest_slots(slots)
        if self._is_open():  # a plugin's item would do nothing here
            self._stage.fill_chest(chest, [None if s and s.custom else s for s in stacks])

    def drop_supplies(self, near: Vec3) -> None:
        near = checks.point(near)
        if self._is_open():
            self._stage.drop_supplies(near)

    def regroup(self, players: Iterable[api.Player]) -> None:
        if self._is_open():
            self._stage.regroup([each.uuid for each in players])
