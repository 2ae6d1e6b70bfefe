"""Any map as seen from above."""

import io
import math

import numpy as np
from PIL import Image

from hungergames.core.results import ArenaPicture
from hungergames.maps.colors import color_of
from hungergames.maps.map import Chunk, Field, Map, StateValues

VOID_COLOR = 0x14181F


def picture(map: Map, size: float) -> ArenaPicture:
    """One pixel a block, covering a border of this width, lit from the north-west."""
    reach = math.ceil((size - 1) / 2)
    west, north, width = map.center.x - reach, map.center.z - reach, 2 * reach + 1
    colors = StateValues(color_of)  # 24 bits fit a float32 exactly
    is_water = StateValues(lambda state: state.has_water and not state.boxes)

    def look_down(chunk: Chunk) -> Field:
        bottom, blocks = chunk.stacked()
        top = bottom + len(blocks)
        # Most of a deep chunk is hidden, and costly to look up.
        for depth in (48, len(blocks)):
            seen = colors(upper := blocks[: -depth - 1 : -1])
            is_bed = (seen > 0) & (is_water(upper) == 0)
            if is_bed.any(0).all():
                break
        surface, bed = (seen > 0).argmax(0), is_bed.argmax(0)
        color = np.take_along_axis(seen, surface[None], 0)[0]
        height = np.where(color > 0, top - surface, map.center.y)
        layers = [np.where(color > 0, color, VOID_COLOR), height]
        return np.dstack([*layers, bed - surface]).astype(np.float32)

    void = np.full((16, 16, 3), (VOID_COLOR, map.center.y, 0), np.float32)
    color, height, depth = np.moveaxis(map.per_column(west, north, width, look_down, void), 2, 0)
    behind = np.pad(height, (1, 0), "edge")
    slope = np.clip(2 * height - behind[:-1, 1:] - behind[1:, :-1], -4, 3)
    altitude = np.clip(height - map.center.y, -20, 30)
    light = 1 + 0.075 * slope + 0.008 * altitude - 0.05 * np.clip(depth - 1, 0, 8)
    channels = (color.astype(np.uint32)[..., None] >> np.array([16, 8, 0])) & 255
    png = io.BytesIO()
    Image.fromarray(np.clip(channels * light[..., None], 0, 255).astype(np.uint8)).save(png, "PNG")
    return ArenaPicture(png.getvalue(), west, north, width, width)
