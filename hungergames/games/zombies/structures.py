"""How the zombie event's structures look and sound."""

from typing import NamedTuple

from hungergames.api import Arena, Box, Location, Prop, Vec3, direction

SHOT_TICKS = 4  # from the muzzle to the target


class Part(NamedTuple):
    block: str
    shape: Box  # from the structure's foot, with z forwards


class Design(NamedTuple):
    radius: float
    muzzle_height: float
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
        radius=0.5,
        muzzle_height=1.3,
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
        radius=1.2,
        muzzle_height=1.2,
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
        radius=0.8,
        muzzle_height=1.0,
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


class Model:
    def __init__(self, arena: Arena, design: Design, place: Location) -> None:
        self.design = design
        self.foot = place.position
        self.muzzle = place.position.above(design.muzzle_height)
        self._arena = arena
        for part in design.base:
            self._show(part, place)
        self._gun = [self._show(part, place) for part in design.gun]
        arena.world.play_sound("block.anvil.use", self.foot, 0.5)
        arena.world.show_particles("poof", self.muzzle, 12, Vec3(0.4, 0.4, 0.4), 0.02)

    async def fire(self, target: Vec3) -> None:
        arena, design, yaw = self._arena, self.design, (target - self.muzzle).yaw
        for prop in self._gun:
            prop.move_to(self.foot, yaw)
        mouth = self.muzzle + direction(yaw) * max(part.shape.max_z for part in design.gun)
        arena.world.show_particles("large_smoke", mouth, 2, speed=0.02)
        arena.world.play_sound(design.sound, mouth, 1.5, design.pitch)
        shot = self._show(design.shot, Location(mouth, yaw))
        try:
            await arena.ticks()  # so that clients have it at the mouth first
            shot.move_to(target)
            await arena.ticks(SHOT_TICKS + 1)
        finally:
            shot.remove()

    def _show(self, part: Part, place: Location) -> Prop:
        return self._arena.world.spawn_prop(part.block, place, part.shape)
