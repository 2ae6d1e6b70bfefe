"""Fireworks, the podium, and supply drops."""

from functools import partial

from hungergames.core.geometry import BlockPos, Box, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.vanilla import blocks
from hungergames.world import collision
from hungergames.world.happenings import Sound, Status, StatusShown
from hungergames.world.state import Entity, Level

COLORS = (0xFFD83D, 0xF9FFFE, 0xB02E26, 0x3AB3DA, 0x80C71F, 0xC74EBD)
FLIGHT_TICKS = 22
SPEED, THRUST = 0.05, 0.04  # in blocks a tick
AUDIENCE_DISTANCE = 10
EYE_HEIGHT = 1.62
# Each place's block, its height, and its distance east of the centre.
STEPS = (("gold_block", 3, 0), ("iron_block", 2, -2), ("waxed_copper_block", 1, 2))
SALUTES, SALUTE_TICKS = 14, 8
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


def build_podium(level: Level) -> list[Location]:
    """Returns where the first, second and third stand."""
    x, y, z = level.map.center
    for position, _ in list(level.states_in(_podium_space(level))):
        level.set_state(position, blocks.by_id(blocks.AIR))
    for block, height, east in STEPS:
        for rise in range(height):
            level.set_state(BlockPos(x + east, y + rise, z), blocks.state(block))
    for salute in range(SALUTES):
        level.after(salute * SALUTE_TICKS, partial(_salute, level))
    return [Location(BlockPos(x + east, y + height, z).floor) for _, height, east in STEPS]


def audience_spot(level: Level) -> Location:
    return Location(level.map.center.floor + Vec3(0.0, 2.0, AUDIENCE_DISTANCE), 180.0, -12.0)


def land_supplies(level: Level, position: BlockPos) -> None:
    level.set_state(position, blocks.state("chest"))
    for flare in range(FLARES):
        level.after(flare * FLARE_TICKS, partial(_flare, level, position))


def _podium_space(level: Level) -> Box:
    x, y, z = level.map.center
    return Box(x - 3, y, z - 1, x + 4, y + 6, z + AUDIENCE_DISTANCE + 2)


def _salute(level: Level) -> None:
    """From beside the podium, where the audience sees it burst. Under a roof it bursts early."""
    eyes, random = audience_spot(level).position.above(EYE_HEIGHT), level.random
    for widest in (9, 9, 9, 9, 9, 9, 6, 6, 3):  # the last is within the podium's own space
        aside = random.choice((-1, 1)) * random.uniform(widest / 3, widest)
        start = level.map.center.floor + Vec3(aside, 1.0, random.uniform(-1, 1))
        roof = collision.cast(level, start, start.above(_rise(FLIGHT_TICKS) + 1))
        room = roof.point.y - start.y - 1 if roof else _rise(FLIGHT_TICKS)
        ticks = max(each for each in range(FLIGHT_TICKS + 1) if _rise(each) <= max(room, 0))
        if ticks > FLIGHT_TICKS / 2 and not collision.cast(level, eyes, start.above(_rise(ticks))):
            break
    _launch(level, start, ticks)


def _rise(ticks: int) -> float:
    return SPEED * ticks + THRUST * ticks * (ticks + 1) / 2


def _flare(level: Level, chest: BlockPos) -> None:
    if level.state_at(*chest).name == "chest" and chest not in level.chests:
        _launch(level, chest.floor.above(1))


def _launch(level: Level, position: Vec3, flight_ticks: int = FLIGHT_TICKS) -> None:
    level.spawn(Firework(level, position, flight_ticks))
    level.show(Sound("entity.firework_rocket.launch", position, 3.0, category="ambient"))
