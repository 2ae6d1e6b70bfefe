"""`python -m tools.draw_arena docs/images/arena.png`: draws a generated arena in plain colours.

It follows one ray for each pixel through the blocks, and a second towards the sun.
"""

import math
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hungergames.config.game import GameSettings
from hungergames.core.geometry import Vec3
from hungergames.maps import pedestals
from hungergames.maps.colors import UNSEEN, color_of
from hungergames.maps.generated import generated
from hungergames.maps.generating.themes import THEMES
from hungergames.maps.map import Map
from hungergames.vanilla.blocks import BlockState, by_id, state

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

SUN = np.array([-0.5, 0.72, 0.48], np.float32)
ZENITH, HORIZON = np.array([96, 152, 232], np.float32), np.array([206, 224, 244], np.float32)
HAZE = 420.0  # blocks, at which most of a colour is lost
FIELD_OF_VIEW = 70  # degrees from top to bottom, as in the game


class Scene:
    """A map as one array, indexed [x, y, z], of indices into tables of colours and boxes."""

    def __init__(self, map: Map) -> None:
        corners = [(x, y, z) for (x, z), chunk in map.chunks.items() for y in chunk.sections]
        self.low = 16 * np.min(corners, axis=0)
        states = np.zeros(16 * (np.max(corners, axis=0) + 1) - self.low, np.uint16)
        for x, y, z in corners:
            a, b, c = 16 * np.array([x, y, z]) - self.low
            section = map.chunks[x, z].sections[y]
            states[a : a + 16, b : b + 16, c : c + 16] = section.transpose(2, 0, 1)
        present = [by_id(each) for each in np.flatnonzero(np.bincount(states.ravel()))]
        seen = [state("air"), *(each for each in present if color_of(each) != UNSEEN)]
        index = np.zeros(2**16, np.uint16)
        index[[each.id for each in seen]] = range(len(seen))
        self.cells = index[states]
        self.colors = np.array([_channels(color_of(each)) for each in seen], np.float32)
        self.sides = self.colors.copy()
        self.sides[[each.name in ("grass_block", "podzol") for each in seen]] = (126, 112, 66)
        self.is_chest = np.array([each.name == "chest" for each in seen])
        self.colors[self.is_chest] = self.sides[self.is_chest] = (164, 108, 40)
        self.boxes = np.array([_bounds(each) for each in seen], np.float32)
        self.is_full = (self.boxes == (0, 0, 0, 1, 1, 1)).all(axis=1) & (np.arange(len(seen)) > 0)

    def at(self, cells: Ints) -> NDArray[np.uint16]:
        found: NDArray[np.uint16] = self.cells[
            tuple(cells.clip(0, np.array(self.cells.shape) - 1).T)
        ]
        return found

    def trace(self, starts: Floats, rays: Floats) -> tuple[Floats, Ints, Ints]:
        """For each ray: how far it gets (infinity for the sky), the cell, and the face's axis."""
        distances = np.full(len(rays), np.inf, np.float32)
        hits, axes = np.zeros((len(rays), 3), np.int32), np.zeros(len(rays), np.int32)
        size, inverse = np.array(self.cells.shape), 1 / np.where(rays == 0, 1e-9, rays)
        entry = np.minimum(-starts * inverse, (size - starts) * inverse).max(axis=1).clip(0) + 1e-3
        cells = np.floor(starts + rays * entry[:, None]).astype(np.int32)
        exits, live = (cells + (inverse > 0) - starts) * inverse, np.arange(len(rays))
        while len(live):
            is_on = ((cells >= 0) & (cells < size)).all(axis=1)
            blocks = self.at(cells)
            near = np.flatnonzero(is_on & (blocks > 0))
            rows = live[near]
            sides = (
                self.boxes[blocks[near]].reshape(-1, 2, 3) + (cells[near] - starts[rows])[:, None]
            )
            sides *= inverse[rows][:, None]
            enters, leaves = sides.min(axis=1), sides.max(axis=1).min(axis=1)
            is_hit = (enters.max(axis=1) <= leaves + 1e-4) & (leaves > 0)
            rows, near, enters = rows[is_hit], near[is_hit], enters[is_hit]
            distances[rows], axes[rows] = enters.max(axis=1), enters.argmax(axis=1)
            hits[rows], is_on[near] = cells[near], False
            live, cells, exits = live[is_on], cells[is_on], exits[is_on]
            each, axis = np.arange(len(live)), exits.argmin(axis=1)
            step = inverse[live, axis]
            cells[each, axis] += np.where(step > 0, 1, -1)
            exits[each, axis] += abs(step)
        return distances, hits, axes

    def draw(self, eye: Vec3, target: Vec3, width: int, height: int) -> Image.Image:
        rays = _rays(np.array(target - eye), width, height)
        starts = np.broadcast_to((np.array(eye) - self.low).astype(np.float32), rays.shape)
        distances, cells, axes = self.trace(starts, rays)
        pixels = HORIZON + (ZENITH - HORIZON) * np.sqrt(rays[:, 1:2].clip(0))
        hit = np.isfinite(distances)
        rays, cells, axes, distances = rays[hit], cells[hit], axes[hit], distances[hit, None]
        normals = (-np.sign(rays) * np.eye(3)[axes]).astype(np.int32)
        points = (starts[hit] + rays * distances + 0.002 * normals).astype(np.float32)
        is_lit = np.isinf(self.trace(points, np.broadcast_to(SUN, points.shape))[0])
        sunlight = (normals @ SUN).clip(0) * is_lit
        skylight = (0.62 + 0.08 * normals[:, 1] + 0.04 * normals[:, 2]) * self._openness(
            points, axes
        )
        light = skylight[:, None] * (0.94, 0.98, 1.08) + sunlight[:, None] * (0.56, 0.51, 0.4)
        grain = 0.96 + 0.08 * (np.sin(cells @ (12.99, 78.23, 37.72)) * 43758.5 % 1)
        blocks = self.at(cells)
        colors = np.where(axes[:, None] == 1, self.colors[blocks], self.sides[blocks])
        colors[self.is_chest[blocks] & (abs(points[:, 1] % 1 - 0.58) < 0.05)] *= 0.3  # the lid
        haze = 1 - np.exp(-((distances / HAZE) ** 2))
        pixels[hit] = colors * light * grain[:, None] * (1 - haze) + HORIZON * haze
        return Image.fromarray(pixels.clip(0, 255).astype(np.uint8).reshape(height, width, 3))

    def _openness(self, points: Floats, axes: Ints) -> Floats:
        """Less in a corner, which makes shapes readable in the shade."""
        open: Floats = np.ones(len(points), np.float32)
        for turn in (1, 2):
            way = np.eye(3)[(axes + turn) % 3]
            within = (points % 1 * way).sum(axis=1)
            for sign, nearness in ((1, within), (-1, 1 - within)):
                beside = self.at(np.floor(points + sign * way).astype(np.int32))
                open *= 1 - 0.35 * self.is_full[beside] * nearness**2
        return open


def _rays(ahead: Floats, width: int, height: int) -> Floats:
    ahead = ahead / np.linalg.norm(ahead)
    right = np.cross(ahead, (0, 1, 0))
    right /= np.linalg.norm(right)
    pixel = 2 * math.tan(math.radians(FIELD_OF_VIEW / 2)) / height
    down, across = (np.indices((height, width)).reshape(2, -1, 1) + 0.5) * pixel
    rays = ahead + right * (across - pixel * width / 2)
    rays += np.cross(ahead, right) * (down - pixel * height / 2)
    return np.asarray(rays / np.linalg.norm(rays, axis=1, keepdims=True), np.float32)


def _channels(color: int) -> tuple[int, int, int]:
    return color >> 16, color >> 8 & 255, color & 255


def _bounds(block: BlockState) -> list[float]:
    if block.boxes:
        return [*np.min(block.boxes, axis=0)[:3], *np.max(block.boxes, axis=0)[3:]]
    if block.has_water or block.name == "vine":
        return [0, 0, 0, 1, 1, 1]
    return [0, 0, 0, 1, 0.125, 1] if block.name == "snow" else [0.38, 0, 0.38, 0.62, 0.4, 0.62]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--seed", type=int, default=5)
    parser.add_argument("--theme", choices=THEMES)
    parser.add_argument("--size", type=int, default=256, help="the border's width")
    parser.add_argument("--players", type=int, default=24)
    parser.add_argument("--eye", type=float, nargs=3, default=(22, 77, 16), metavar="XYZ")
    parser.add_argument("--target", type=float, nargs=3, default=(-8, 74, -12), metavar="XYZ")
    parser.add_argument("--width", type=int, default=960, help="in pixels")
    given = parser.parse_args()
    rules = GameSettings.model_validate(
        {"theme": given.theme, "border": {"start_size": given.size}}
    )
    map = generated(given.seed, given.size, pedestals.plan_for(given.players, rules))
    scene, width = Scene(pedestals.with_pedestals(map, given.players, rules)), given.width
    large = scene.draw(Vec3(*given.eye), Vec3(*given.target), width * 3 // 2, width * 3 // 4)
    smooth = large.resize((width, width // 2), Image.Resampling.LANCZOS)
    smooth.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(given.file, optimize=True)


if __name__ == "__main__":
    main()
