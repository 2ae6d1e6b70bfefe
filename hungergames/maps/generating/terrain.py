"""The lie of a generated arena's land.

Inside the border the ground is gentle, so every hill can be walked up and every lake and river
climbed out of. Its only cliffs are those of `plateaus`.
"""

import math
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hungergames.maps.generating.themes import Theme
from hungergames.maps.map import Field, Mask

WATER_Y = 62  # of the topmost water block
CLEARING_Y = 64  # of the clearing's ground
PEAK_Y = 114
MARGIN = 64  # beyond the border: mountains that hide the world's edge
STEEPEST = 0.36  # blocks up for each block along x or z
TERRACE = 11  # the height of a mountain's cliffs
BANK = 5  # how far round a plot the ground may be moved to level it

Window = tuple[slice, slice]
T = TypeVar("T", bound=np.generic)


class Terrain:
    def __init__(self, size: float, clearing: float, theme: Theme, random: Random) -> None:
        self.inside = math.floor((size - 1) / 2)  # the furthest x or z wholly inside the border
        self.clearing = clearing
        self.reach = 16 * math.ceil((max(size / 2, clearing) + MARGIN) / 16)
        self.rng = np.random.default_rng(random.getrandbits(64))
        steps = np.arange(-self.reach, self.reach, dtype=np.float32)
        self.x, self.z = steps[None, :], steps[:, None]
        self.distance = np.hypot(self.x, self.z)
        self.patches = self.noise(16)
        self.lowland = self._lowland(theme)  # unrounded, and without plateaus or mountains
        # The y of each column's top block of ground.
        self.heights = np.rint(self.lowland + self._mountains()).clip(0, PEAK_Y).astype(np.int16)
        self.claimed: Mask = self.distance <= clearing  # nothing more is built or planted there
        self.cliffs: Mask = np.zeros_like(self.claimed)
        self.trails: Mask = np.zeros_like(self.claimed)

    def noise(self, wavelength: float) -> Field:
        """Smooth, alike in every direction, with mean 0 and deviation 1."""
        width = 2 * self.reach
        frequency = np.hypot(np.fft.fftfreq(width)[:, None], np.fft.rfftfreq(width))
        scaled = (frequency * min(wavelength, width)).astype(np.float32)
        band = scaled < 2.5
        spectrum = np.zeros(band.shape, np.complex64)
        strength = scaled[band] ** 2 * np.exp(-1.5 * scaled[band] ** 2)
        spectrum[band] = strength * np.exp(2j * np.pi * self.rng.random(len(strength)))
        waves = np.fft.irfft2(spectrum)
        return np.asarray(waves / waves.std(), np.float32)

    def chance(self) -> Field:
        return self.rng.random(self.distance.shape, np.float32)

    def height_at(self, x: int, z: int) -> int:
        return int(self.heights[z + self.reach, x + self.reach])

    def around(self, x: int, z: int, radius: int) -> Window:
        x, z = x + self.reach, z + self.reach
        return slice(z - radius, z + radius + 1), slice(x - radius, x + radius + 1)

    def claim(self, x: int, z: int, radius: int) -> bool:
        """Levels a square to build on, if it is free, dry, inside the border and not too steep."""
        if max(abs(x), abs(z)) + radius >= self.inside or (y := self.height_at(x, z)) < WATER_Y:
            return False
        window = self.around(x, z, radius + BANK)
        steps = np.maximum(abs(np.arange(-radius - BANK, radius + BANK + 1)) - radius, 0)
        away = steps[:, None] + steps
        before = self.heights[window]
        after = np.clip(before, y - (away + 1) // 2, y + (away + 1) // 2)
        fixed = self.claimed[window] | self.cliffs[window] | (before < WATER_Y)
        if (fixed & (away <= 1)).any() or ((fixed | (away >= BANK)) & (after != before)).any():
            return False
        self.heights[window] = after
        self.claimed[self.around(x, z, radius)] = True
        return True

    def _lowland(self, theme: Theme) -> Field:
        swell, detail = self.noise(150), self.noise(34)
        hills = np.logaddexp(0, 2 * (swell + 0.55 * self.noise(75)))  # flat lows, rounded highs
        land = CLEARING_Y + theme.relief * (np.tanh(hills / 4) + 0.035 * detail)
        lakes = ramp(
            self.noise(110) - 0.6 * swell + 0.15 * detail, theme.dryness, theme.dryness + 2
        )
        land += lakes * (WATER_Y - 5 - land)
        if theme.has_river:
            course = self.noise(300) + 0.07 * self.noise(70)
            to_river = abs(course) / np.maximum(np.hypot(*np.gradient(course)), 0.012)
            land = np.minimum(land, WATER_Y - 2 + 0.3 * to_river + 0.25 * detail)

        away = np.maximum(self.distance - self.clearing, 0)
        land = CLEARING_Y + ramp(away, 0, 26) * (land - CLEARING_Y)
        return _gentle(np.maximum(land, CLEARING_Y - away / 7).astype(np.float32))

    def _mountains(self) -> Field:
        edge = max(self.inside, self.clearing) + BANK
        outside = np.hypot(np.maximum(abs(self.x) - edge, 0), np.maximum(abs(self.z) - edge, 0))
        crags = self.noise(70)
        rise = ramp(outside * (1 + 0.3 * np.tanh(crags) + 0.04 * self.patches), 0, MARGIN - 14)
        terraces, rest = np.divmod(rise * (3.3 + 0.4 * crags), 1)
        heights: Field = TERRACE * (terraces + 0.2 * rest + 0.8 * ramp(rest, 0.4, 0.7))
        return heights


def ramp(values: Field, start: float, end: float) -> Field:
    """Eases from 0 at `start` to 1 at `end`."""
    part: Field = np.clip((values - start) / (end - start), 0, 1)
    return part * part * (3 - 2 * part)


def beside(values: NDArray[T]) -> tuple[NDArray[T], ...]:
    """The value of each column's neighbour to the north, south, west and east."""
    padded = np.pad(values, 1, "edge")
    return padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]


def grown(mask: Mask, blocks: int) -> Mask:
    for _ in range(blocks):
        mask = np.logical_or.reduce([mask, *beside(mask)])
    return mask


def _gentle(heights: Field) -> Field:
    """Wears steep ground down, sweeping from each side in turn."""
    steps = STEEPEST * np.arange(len(heights), dtype=np.float32)
    for _ in range(4):
        heights = np.rot90(np.minimum.accumulate(heights - steps, axis=1) + steps)
    return np.ascontiguousarray(heights)
