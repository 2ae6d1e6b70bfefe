"""How the zombie event's structures look and sound."""

from typing import NamedTuple

from hungergames.core.geometry import Box, Location, Vec3, direction
from hungergames.games.zombies.stage import SHAPES, SHOT_TICKS
from hungergames.vanilla.blocks import state
from hungergames.world.happenings import Particles, Sound
from hungergames.world.state import Level
from hungergames.world.puppets import Prop


class Part(NamedTuple):
    block: str
    shape: Box  # from the structure's foot, with z forwards


class Design(NamedTuple):
    base: tuple[Part, ...]
    gun: tuple[Part, ...]  # turns to its target
    shot: Part
    sound: str
    pitch: float


def _part(block: str, width: float, low: float, high: float, back: float, front: float) -> Part:
    return Part(block, Box(-width / 2, low, back, width / 2, high, front))


def _ball(block: str, size: float) -> Part:
    return _part(block, size, -size / 2, size / 2, -size / 2, size / 2)


DESIGNS = {
    # A slim white sentry on a post.
    "turret": Design(
        base=(_part("polished_andesite", 0.25, 0.0, 1.1, -0.125, 0.125),),
        gun=(
            _part("iron_block", 0.55, 1.05, 1.55, -0.35, 0.3),
            _part("red_concrete", 0.14, 1.23, 1.37, 0.3, 0.85),
        ),
        shot=_ball("redstone_block", 0.18),
        sound="entity.firework_rocket.blast",
        pitch=1.6,
    ),
    # A wide green hull on black tracks.
    "tank": Design(
        base=(
            _part("black_concrete", 1.8, 0.0, 0.5, -1.1, 1.1),
            _part("green_terracotta", 1.4, 0.2, 0.9, -1.2, 1.2),
        ),
        gun=(
            _part("green_concrete", 1.0, 0.9, 1.5, -0.6, 0.5),
            _part("gray_concrete", 0.22, 1.09, 1.31, 0.5, 1.9),
        ),
        shot=_ball("gold_block", 0.32),
        sound="entity.firework_rocket.large_blast",
        pitch=0.6,
    ),
    # A thick black barrel with a brass mouth, on a wooden carriage.
    "cannon": Design(
        base=(),
        gun=(
            _part("spruce_log[axis=x]", 1.2, 0.0, 0.7, -0.45, 0.25),
            _part("coal_block", 0.55, 0.7, 1.25, -0.8, 1.1),
            _part("gold_block", 0.67, 0.64, 1.31, 0.85, 1.0),
        ),
        shot=_ball("magma_block", 0.5),
        sound="entity.generic.explode",
        pitch=1.3,
    ),
}


class Structure:
    def __init__(self, level: Level, kind: str, place: Location) -> None:
        self._level = level
        self._design = DESIGNS[kind]
        self._muzzle = place.position.above(SHAPES[kind].muzzle_height)
        for part in self._design.base:
            self._show(part, place)
        self._gun = [self._show(part, place) for part in self._design.gun]
        level.show(Sound("block.anvil.use", place.position, 0.5, category="block"))
        level.show(Particles("poof", self._muzzle, 12, Vec3(0.4, 0.4, 0.4), 0.02))

    def fire(self, mark: Vec3) -> None:
        level, design, yaw = self._level, self._design, (mark - self._muzzle).yaw
        for prop in self._gun:
            prop.glide(prop.position, yaw)
        mouth = self._muzzle + direction(yaw) * max(part.shape.max_z for part in design.gun)
        shot = self._show(design.shot, Location(mouth, yaw))
        level.after(1, lambda: shot.glide(mark, yaw))  # once clients have it at the mouth
        level.after(SHOT_TICKS + 2, lambda: level.despawn(shot))
        level.show(Particles("large_smoke", mouth, 2, speed=0.02))
        level.show(Sound(design.sound, mouth, 1.5, design.pitch, "block"))

    def _show(self, part: Part, place: Location) -> Prop:
        prop = Prop(self._level, place.position, state(part.block), part.shape)
        prop.yaw = place.yaw
        self._level.spawn(prop)
        return prop
