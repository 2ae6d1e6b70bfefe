"""A map's paintings, item frames, armour stands and displays."""

from collections.abc import Iterator
from struct import pack
from typing import Any
from uuid import UUID

from hungergames.core.geometry import ZERO, Face, Vec3
from hungergames.core.map_entities import (
    Appearance,
    ArmorStand,
    BlockDisplay,
    Hanging,
    ItemDisplay,
    ItemFrame,
    MapEntity,
    Painting,
    TextDisplay,
)
from hungergames.protocol.layouts.base import FACE_IDS
from hungergames.protocol.layouts.entities import EntityLayouts
from hungergames.protocol.wire import varint
from hungergames.vanilla import blocks

Field = tuple[int, str, Any]  # its index, type and value

_INVISIBLE = 0x20
_SMALL, _ARMS, _NO_BASE, _MARKER = 0x01, 0x04, 0x08, 0x10
_FIRST_LIMB = 16


class MapEntityLayouts(EntityLayouts):
    def map_entity(self, id: int, entity: MapEntity) -> bytes:
        if isinstance(entity, Painting) and not self.tables.has("painting_variant", entity.picture):
            return b""
        if isinstance(entity, Hanging):
            # The client works out from the block and the side where it hangs, and how it is turned.
            place, side = (Vec3(*entity.block), 0.0, 0.0), FACE_IDS[Face[entity.facing]]
        else:
            place, side = entity.location, 0
        frames = self.add_entity(id, UUID(int=id), entity.kind, *place, ZERO, side)
        if isinstance(entity, ArmorStand):
            frames += self.equipment(id, dict(entity.equipment))
        entries = (
            bytes((index,)) + self._id("entity_data_type", kind) + self._map_datum(kind, value)
            for index, kind, value in _fields(entity)
        )
        return frames + self.packet("set_entity_data", varint(id), *entries, b"\xff")

    def _map_datum(self, kind: str, value: Any) -> bytes:
        match kind:
            case "direction":
                return varint(FACE_IDS[Face[value]])
            case "painting_variant":  # 0 would be followed by a picture of our own
                return varint(self.tables.id("painting_variant", value) + 1)
            case "rotations" | "quaternion":
                return pack(f">{len(value)}f", *value)
        return self._datum(kind, value)


def _fields(entity: MapEntity) -> Iterator[Field]:
    match entity:
        case Painting():
            yield 8, "direction", entity.facing
            yield 9, "painting_variant", entity.picture
        case ItemFrame():
            yield 0, "byte", _INVISIBLE * entity.is_invisible
            yield 8, "direction", entity.facing
            yield 9, "item_stack", entity.item
            yield 10, "int", entity.turns
        case ArmorStand():
            yield from _stand_fields(entity)
        case BlockDisplay():
            yield from _display_fields(entity.appearance)
            yield 23, "block_state", blocks.state(entity.block).id
        case ItemDisplay():
            yield from _display_fields(entity.appearance)
            yield 23, "item_stack", entity.item
            yield 24, "byte", entity.context
        case TextDisplay():
            yield from _display_fields(entity.appearance)
            yield 23, "component", entity.text
            yield 24, "int", entity.line_width
            yield 25, "int", entity.background
            yield 26, "byte", entity.opacity
            yield 27, "byte", entity.style


def _stand_fields(stand: ArmorStand) -> Iterator[Field]:
    build = _SMALL * stand.is_small | _ARMS * stand.has_arms | _NO_BASE * (not stand.has_base)
    yield 0, "byte", _INVISIBLE * stand.is_invisible
    yield 2, "optional_component", stand.name
    yield 3, "boolean", stand.name is not None
    yield 5, "boolean", True  # no gravity
    yield 15, "byte", build | _MARKER * stand.is_marker
    for index, angles in enumerate(stand.pose, _FIRST_LIMB):
        if angles:
            yield index, "rotations", angles


def _display_fields(appearance: Appearance) -> Iterator[Field]:
    yield 11, "vector3", appearance.translation
    yield 12, "vector3", appearance.scale
    yield 13, "quaternion", appearance.left_rotation
    yield 14, "quaternion", appearance.right_rotation
    yield 15, "byte", appearance.billboard
    if appearance.brightness:
        block, sky = appearance.brightness
        yield 16, "int", block << 4 | sky << 20
    yield 17, "float", appearance.view_range
