"""The state that a placed block takes. The client predicts it, so these rules are vanilla's.

A rule offers states in order of preference, and the first that finds support is placed.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from hungergames.core.geometry import HORIZONTAL, BlockPos, Face, Vec3
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import Block, BlockState
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.states import facing, flag
from hungergames.world.blocks.table import by_block


@dataclass(frozen=True)
class Aim:
    """A click, and the place where it would put a block."""

    click: Click
    target: BlockPos

    @property
    def replaces_clicked(self) -> bool:
        return self.target == self.click.position

    @property
    def point(self) -> Vec3:
        """Where the crosshair is, from the target's lowest corner."""
        return Vec3(*self.click.position) + self.click.cursor - Vec3(*self.target)

    @property
    def heading(self) -> Face:
        return Face.of_yaw(self.click.player.yaw)

    @property
    def gaze_ways(self) -> list[Face]:
        """All six ways, the nearest to the player's gaze first."""
        gaze = self.click.player.gaze
        return sorted(Face, key=lambda way: -gaze.dot(Vec3(*way.value)))

    @property
    def support_ways(self) -> list[Face]:
        """The ways in which to look for support: to the clicked block first."""
        if self.replaces_clicked:
            return self.gaze_ways
        return sorted(self.gaze_ways, key=lambda way: way is not self.click.face.opposite)

    def beside(self, *ways: Face) -> BlockState:
        position = self.target
        for way in ways:
            position = position.beside(way)
        return self.click.player.level.state_at(*position)


Rule = Callable[[BlockState, Aim], Iterable[BlockState]]


def choices(block: Block, aim: Aim) -> Iterable[BlockState]:
    return _rule(block)(block.default, aim)


def _plain(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    """Logs lie along the click, and most things with a front turn it to the player."""
    if "axis" in state.properties:
        axis = next(name for name, step in zip("xyz", aim.click.face.value, strict=True) if step)
        yield state.changed(axis=axis)
    elif "facing" in state.properties:
        yield state.changed(facing=aim.heading.opposite.name)
    else:
        yield state


def _faces(way: Callable[[Aim], Face]) -> Rule:
    return lambda state, aim: [state.changed(facing=way(aim).name)]


def _is_high(aim: Aim) -> bool:
    face = aim.click.face
    return face is Face.down or (face is not Face.up and aim.point.y > 0.5)


def _slab(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    yield state.changed(type="top" if _is_high(aim) else "bottom")


def _stairs(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    yield state.changed(facing=aim.heading.name, half="top" if _is_high(aim) else "bottom")


def _trapdoor(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    face = aim.click.face
    if face in HORIZONTAL and not aim.replaces_clicked:
        yield state.changed(facing=face.name, half="top" if _is_high(aim) else "bottom")
    else:
        half = "bottom" if face is Face.up else "top"
        yield state.changed(facing=aim.heading.opposite.name, half=half)


def _door(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    """The hinge goes away from another door, else towards a wall, else to the side clicked."""
    right = aim.heading.clockwise

    def walls(way: Face) -> int:
        return aim.beside(way).is_full + aim.beside(way, Face.up).is_full

    def has_door(way: Face) -> bool:
        other = aim.beside(way)
        return "doors" in other.block.tags and other.properties["half"] == "lower"

    more_walls_right = walls(right) - walls(right.opposite)
    more_doors_left = has_door(right.opposite) - has_door(right)
    if more_doors_left > 0 or more_walls_right > 0:
        is_right = True
    elif more_doors_left < 0 or more_walls_right < 0:
        is_right = False
    else:
        is_right = (aim.point - Vec3(0.5, 0.5, 0.5)).dot(Vec3(*right.value)) > 0
    yield state.changed(facing=aim.heading.name, hinge="right" if is_right else "left")


def _chest(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    """It joins a single chest beside it. A sneaking player joins only the chest they click."""
    front, sneaks = aim.heading.opposite, aim.click.player.sneaking
    for way in (
        (aim.click.face.opposite,) if sneaks else (front.clockwise, front.clockwise.opposite)
    ):
        other = aim.beside(way)
        if other.block is not state.block or other.properties["type"] != "single":
            continue
        side = facing(other).clockwise
        if way in (side, side.opposite) and (sneaks or facing(other) is front):
            yield state.changed(facing=facing(other).name, type="left" if way is side else "right")
    yield state.changed(facing=front.name)


def _on_wall(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    return (
        state.changed(facing=way.opposite.name) for way in aim.support_ways if way in HORIZONTAL
    )


def _on_floor_or_wall(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    for way in aim.support_ways:
        if way is Face.down:
            yield from _rotated(state, aim)
        elif way is not Face.up:
            yield from _on_wall(_wall_form(state.block), aim)


def _rotated(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    if "rotation" in state.properties:
        yaw = aim.click.player.yaw + (0 if "skulls" in state.block.tags else 180)
        state = state.changed(rotation=str(math.floor(yaw / 22.5 + 0.5) % 16))
    yield state


def _mounted(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    for way in aim.support_ways:
        if way in HORIZONTAL:
            yield state.changed(face="wall", facing=way.opposite.name)
        else:
            face = "ceiling" if way is Face.up else "floor"
            yield state.changed(face=face, facing=aim.heading.name)


def _lantern(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    return (
        state.changed(hanging=flag(w is Face.up)) for w in aim.support_ways if w not in HORIZONTAL
    )


def _clinging(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    return (
        state.changed(**{w.name: "true"}) for w in aim.support_ways if w.name in state.properties
    )


def _cocoa(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    return (state.changed(facing=way.name) for way in aim.support_ways if way in HORIZONTAL)


def _rail(state: BlockState, aim: Aim) -> Iterator[BlockState]:
    yield state.changed(shape="east_west" if aim.heading.value[0] else "north_south")


@cache
def _wall_form(block: Block) -> BlockState:
    forms = (blocks.state(name) for name in blocks.block_names() if "wall_" in name)
    return next(form for form in forms if form.block.item == block.item)


_RULES: dict[str, Rule] = {
    "#slabs": _slab,
    "#stairs": _stairs,
    "#trapdoors": _trapdoor,
    "#doors": _door,
    "chest trapped_chest #copper_chests": _chest,
    "ladder tripwire_hook": _on_wall,
    "*torch #standing_signs #banners #skulls *_coral_fan": _on_floor_or_wall,
    "#ceiling_hanging_signs": _rotated,
    "#buttons lever grindstone": _mounted,
    "#lanterns": _lantern,
    "vine glow_lichen sculk_vein resin_clump": _clinging,
    "cocoa": _cocoa,
    "redstone_wire": lambda state, _: [state.changed(**{way.name: "side" for way in HORIZONTAL})],
    "#rails": _rail,
    "#leaves": lambda state, _: [state.changed(persistent="true")],
    "#fence_gates *_bed #campfires bell decorated_pot calibrated_sculk_sensor": _faces(
        lambda aim: aim.heading
    ),
    "#anvil": _faces(lambda aim: aim.heading.clockwise),
    "barrel dispenser dropper *piston *command_block": _faces(
        lambda aim: aim.gaze_ways[0].opposite
    ),
    "observer": _faces(lambda aim: aim.gaze_ways[0]),
    "#shulker_boxes #lightning_rods end_rod amethyst_cluster *_amethyst_bud": _faces(
        lambda aim: aim.click.face
    ),
    "hopper": _faces(
        lambda aim: aim.click.face.opposite if aim.click.face in HORIZONTAL else Face.down
    ),
}
_rule = by_block(_RULES, otherwise=_plain)
