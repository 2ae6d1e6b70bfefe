"""The entities that are part of a map's looks. They never move, so the world does not tick them.

Their fields and defaults are part of the format of stored maps.
"""

from dataclasses import dataclass
from typing import Literal

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.text import Text

Quaternion = tuple[float, float, float, float]

NO_TURN = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True, slots=True)
class Hanging:
    block: BlockPos  # the one that it is in; its wall is behind that
    facing: str

    @property
    def position(self) -> Vec3:
        return self.block.center


@dataclass(frozen=True, slots=True)
class Painting(Hanging):
    kind: Literal["painting"]
    picture: str


@dataclass(frozen=True, slots=True)
class ItemFrame(Hanging):
    kind: Literal["item_frame", "glow_item_frame"]
    item: ItemStack | None = None
    turns: int = 0  # eighths
    is_invisible: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    location: Location

    @property
    def position(self) -> Vec3:
        return self.location.position


@dataclass(frozen=True, slots=True)
class ArmorStand(Standing):
    kind: Literal["armor_stand"]
    equipment: tuple[tuple[EquipmentSlot, ItemStack], ...] = ()
    name: Text | None = None  # only if it is always shown
    pose: tuple[Vec3 | None, ...] = ()  # degrees: head, body, left and right arm, then the legs
    is_invisible: bool = False
    is_small: bool = False
    has_arms: bool = False
    has_base: bool = True
    is_marker: bool = False  # clicks pass through it


@dataclass(frozen=True, slots=True)
class Appearance:
    """What the three kinds of display entity have in common."""

    translation: Vec3
    scale: Vec3
    left_rotation: Quaternion = NO_TURN
    right_rotation: Quaternion = NO_TURN
    billboard: int = 0  # fixed, vertical, horizontal or center
    brightness: tuple[int, int] | None = None  # of blocks and the sky, instead of the place's own
    view_range: float = 1.0


@dataclass(frozen=True, slots=True)
class BlockDisplay(Standing):
    kind: Literal["block_display"]
    appearance: Appearance
    block: str


@dataclass(frozen=True, slots=True)
class ItemDisplay(Standing):
    kind: Literal["item_display"]
    appearance: Appearance
    item: ItemStack
    context: int = 0  # as it looks on the ground, in a hand and so on


@dataclass(frozen=True, slots=True)
class TextDisplay(Standing):
    kind: Literal["text_display"]
    appearance: Appearance
    text: Text
    line_width: int = 200
    background: int = 0x40000000  # alpha, red, green and blue, in a signed int
    opacity: int = -1
    style: int = 0  # the client's flags for shadow, alignment and being seen through blocks


MapEntity = Painting | ItemFrame | ArmorStand | BlockDisplay | ItemDisplay | TextDisplay
