"""The resource pack's files: one drawing gives the knife both its texture and its shape."""

import io
import json
from collections.abc import Iterator
from itertools import groupby

from PIL import Image

from hungergames.games.knife.settings import Grip, Hold

MODEL = "hungergames:knife"
# The resource pack formats of 1.21.11 and 26.4. Nothing that we use differs between them.
MIN_FORMAT, MAX_FORMAT = 75, 104

# From the side, with the edge on the left. A letter is a pixel, and half a unit of the model.
DRAWING = """\
.....e..
....ee..
...ees..
...esd..
..eesd..
..essd..
..esfd..
..esfdd.
..esfd..
..esfdd.
..esfd..
..esfdd.
..esfd..
..esfd..
..essd..
..ssdd..
GGGGGGGg
gggggggg
..WWww..
..wwkk..
..WGww..
..WWww..
..wwkk..
..WWww..
..WGww..
..wwkk..
.GGGGg..
.ggggg..
""".splitlines()
HANDLE_ROW = 22  # the hand closes round the top of this row
# Each letter's colour, and how thick the knife is there.
MATERIALS = {
    "e": ("#f4f8fb", 0.4),  # edge
    "s": ("#c3ccd4", 0.4),  # steel
    "f": ("#6f7b88", 0.4),  # fuller
    "d": ("#97a2ad", 0.4),  # spine
    "G": ("#e0b650", 1.8),  # brass
    "g": ("#9c7427", 1.8),
    "W": ("#7a4a28", 1.3),  # wood
    "w": ("#5a341b", 1.3),
    "k": ("#38200f", 1.3),
}
TEXTURE_SIZE = 32
UNIT = 16 / TEXTURE_SIZE
MIDDLE = 8  # of a model, about which the client turns it


def files(grip: Grip) -> dict[str, bytes]:
    description = "The Hunger Games knife"
    pack = {"description": description, "min_format": MIN_FORMAT, "max_format": MAX_FORMAT}
    definition = {"model": {"type": "minecraft:model", "model": "hungergames:item/knife"}}
    return {
        "pack.mcmeta": json.dumps({"pack": pack}).encode(),
        "assets/hungergames/items/knife.json": json.dumps(definition).encode(),
        "assets/hungergames/models/item/knife.json": json.dumps(_model(grip)).encode(),
        "assets/hungergames/textures/item/knife.png": _texture(),
    }


def _texture() -> bytes:
    image = Image.new("RGBA", (TEXTURE_SIZE, TEXTURE_SIZE))
    for y, row in enumerate(DRAWING):
        for x, letter in enumerate(row):
            if letter in MATERIALS:
                image.paste(MATERIALS[letter][0], (x, y, x + 1, y + 1))
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=0)
    return buffer.getvalue()


def _model(grip: Grip) -> dict[str, object]:
    icon = {"translation": [-3.7, -3.7, 0], "rotation": [0, 0, -45], "scale": [1.3] * 3}
    return {
        "gui_light": "front",
        "textures": {"knife": "hungergames:item/knife", "particle": "#knife"},
        "elements": list(_elements()),
        "display": {
            "gui": icon,
            **_in_both_hands("firstperson", grip.first_person),
            **_in_both_hands("thirdperson", grip.third_person),
        },
    }


def _in_both_hands(view: str, hold: Hold) -> dict[str, object]:
    """The client negates y and z for a left hand, which alone would turn the edge round."""
    x, y, z = hold.rotation
    place = {"translation": hold.position, "scale": [hold.scale] * 3}
    return {
        f"{view}_righthand": {**place, "rotation": [x, y, z]},
        f"{view}_lefthand": {**place, "rotation": [x, y % 360 - 180, -z]},
    }


def _elements() -> Iterator[dict[str, object]]:
    """One box for each run of rows that have the same outline."""
    top = 0
    for (left, right, thickness), rows in groupby(DRAWING, _outline):
        bottom = top + len(list(rows))
        sides = {
            "south": (left, top, right, bottom),
            "north": (right, top, left, bottom),
            "west": (left, top, left + 1, bottom),
            "east": (right - 1, top, right, bottom),
            "up": (left, top, right, top + 1),
            "down": (left, bottom - 1, right, bottom),
        }
        yield {
            "from": _corner(left, bottom, -thickness / 2),
            "to": _corner(right, top, thickness / 2),
            "faces": {
                side: {"texture": "#knife", "uv": [each * UNIT for each in pixels]}
                for side, pixels in sides.items()
            },
        }
        top = bottom


def _outline(row: str) -> tuple[int, int, float]:
    left, right = len(row) - len(row.lstrip(".")), len(row.rstrip("."))
    return left, right, MATERIALS[row[left]][1]


def _corner(column: int, row: int, depth: float) -> list[float]:
    across, along = column - len(DRAWING[0]) / 2, HANDLE_ROW - row
    return [MIDDLE + across * UNIT, MIDDLE + along * UNIT, MIDDLE + depth]
