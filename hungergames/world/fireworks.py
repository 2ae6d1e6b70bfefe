"""Fireworks and lightning that are only for show, and the flares over a supply drop."""

from functools import partial

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.vanilla import blocks
from hungergames.world.happenings import Sound, Status, StatusShown
from hungergames.world.state import Entity, Level

COLORS = (0xFFD83D, 0xF9FFFE, 0xB02E26, 0x3AB3DA, 0x80C71F, 0xC74EBD)
FLIGHT_TICKS = 22
SPEED, THRUST = 0.05, 0.04  # in blocks a tick
FLARES, FLARE_TICKS = 15, 60


class Lightning(Entity):
    """The client draws it, plays its thunder, and removes it by itself."""

    kind = "lightning_bolt"


class Firework(Entity):
    kind = "firework_rocket"

    def __init__(self, level: Level, position: Vec3, flight_ticks: int = FLIGHT_TICKS) -> None:
        super().__init__(level, position)
        colors = tuple(level.random.sample(COLORS, 2))
        self.stack = ItemStack("firework_rocket", firework_colors=colors)
        self.velocity = Vec3(0.0, SPEED, 0.0)
        self._bursts_at = level.now + flight_ticks

    def tick(self) -> None:
        self.velocity = self.velocity.above(THRUST)
        self.position += self.velocity
        if self.level.now >= self._bursts_at:
            self.level.show(StatusShown(self, Status.FIREWORK_BURST))
            self.level.despawn(self)


def launch(level: Level, position: Vec3, flight_ticks: int = FLIGHT_TICKS) -> None:
    level.spawn(Firework(level, position, flight_ticks))
    level.show(Sound("entity.firework_rocket.launch", position, 3.0, category="ambient"))


def height_after(ticks: int) -> float:
    return SPEED * ticks + THRUST * ticks * (ticks + 1) / 2


def land_supplies(level: Level, position: BlockPos) -> None:
    level.set_state(position, blocks.state("chest"))
    for flare in range(FLARES):
        level.after(flare * FLARE_TICKS, partial(_flare, level, position))


def _flare(level: Level, chest: BlockPos) -> None:
    if level.state_at(*chest).name == "chest" and chest not in level.chests:
        launch(level, chest.floor.above(1))
