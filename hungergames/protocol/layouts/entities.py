"""Entities: where they are, what they look like and what they do."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import starmap
from struct import Struct, pack
from typing import Any
from uuid import UUID

from hungergames.core.geometry import ZERO, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.protocol.clientbound import Attribute, EntityField
from hungergames.protocol.components import text_nbt
from hungergames.protocol.layouts.items import ItemLayouts
from hungergames.protocol.tables import Tables
from hungergames.protocol.wire import (
    NO,
    YES,
    angle,
    array,
    boolean,
    identifier,
    packed_vector,
    varint,
)

Delta = tuple[int, int, int]

_FIELDS = {
    EntityField.FLAGS: (0, "byte"),
    EntityField.AIR: (1, "int"),
    EntityField.NAME: (2, "optional_component"),
    EntityField.SHOWS_NAME: (3, "boolean"),
    EntityField.POSE: (6, "pose"),
    EntityField.HAND_STATE: (8, "byte"),
    EntityField.HEALTH: (9, "float"),
    EntityField.EFFECT_COLORS: (10, "particles"),
    EntityField.LEFT_HANDED: (15, "humanoid_arm"),
    EntityField.SKIN_PARTS: (16, "byte"),
    EntityField.ABSORPTION: (17, "float"),
    EntityField.SKIN: (17, "resolvable_profile"),
    EntityField.DESCRIPTION: (19, "optional_component"),
    EntityField.ITEM: (8, "item_stack"),
    EntityField.ARROW_FLAGS: (8, "byte"),
    EntityField.ARROW_IN_GROUND: (10, "boolean"),
    EntityField.ARROW_COLOR: (11, "int"),
    EntityField.LOYALTY: (11, "byte"),
    EntityField.GLINTS: (12, "boolean"),
    EntityField.IS_AIMED: (10, "boolean"),
    EntityField.RADIUS: (8, "float"),
    EntityField.IS_WAITING: (9, "boolean"),
    EntityField.CLOUD_COLOR: (10, "particle"),
    EntityField.SHAKE_TICKS: (8, "int"),
    EntityField.SHAKE_SIDE: (9, "int"),
    EntityField.SHAKE: (10, "float"),
    EntityField.LEFT_PADDLE: (11, "boolean"),
    EntityField.RIGHT_PADDLE: (12, "boolean"),
    EntityField.POINTS: (8, "int"),
    EntityField.FUSE: (8, "int"),
    EntityField.HOOKED: (8, "int"),
    EntityField.GLIDE_TICKS: (10, "int"),
    EntityField.OFFSET: (11, "vector3"),
    EntityField.SIZE: (12, "vector3"),
    EntityField.BILLBOARD: (15, "byte"),
    EntityField.BLOCK: (23, "block_state"),
    EntityField.TEXT: (23, "component"),
}
_END_OF_FIELDS = b"\xff"
_FIXED, _FACES_VIEWER = 0, 3
_POSES = {"standing": 0, "swimming": 3, "spin_attack": 4, "crouching": 5}
_EQUIPMENT_SLOTS = ("mainhand", "offhand", "feet", "legs", "chest", "head")
_ANOTHER_FOLLOWS = 0x80
_SHOW_PARTICLES_AND_ICON = b"\x06"
_OPAQUE = 0xFF000000
_THREE_SHORTS = Struct(">hhh").pack


class EntityLayouts(ItemLayouts):
    _CRITICAL_HIT = 4
    _MAGIC_CRITICAL_HIT = 5

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self._move_headers = lru_cache(4096)(self._encode_move_headers)
        self._field = lru_cache(1024, typed=True)(self._encode_field)

    def add_entity(
        self,
        id: int,
        uuid: UUID,
        kind: str,
        position: Vec3,
        yaw: float,
        pitch: float,
        velocity: Vec3,
        data: int = 0,
    ) -> bytes:
        """The client drops a player who is not yet in its tab list."""
        if kind.endswith("_boat") and not self.tables.has("entity_type", kind):
            kind = self.tables.names("item")[self.tables.id("item", kind)]  # of a near wood
        return self.packet(
            "add_entity",
            varint(id),
            uuid.bytes,
            self._id("entity_type", kind),
            pack(">ddd", *position),
            packed_vector(velocity),
            bytes((angle(pitch), angle(yaw), angle(yaw))),
            varint(data),
        )

    def remove_entities(self, ids: Collection[int]) -> bytes:
        return self.packet("remove_entities", array([varint(id) for id in ids]))

    def move_entity(
        self, id: int, delta: Delta | None, angles: bytes | None, on_ground: bool
    ) -> bytes:
        """`delta` is in 4096ths of a block, and fits a short. The head turns with the body."""
        step, turn, step_and_turn, head = self._move_headers(id)
        if angles is None:
            return step + self._step(delta or (0, 0, 0), b"", on_ground)
        if delta is None:
            return turn + self._turn(angles, on_ground) + head + angles[:1]
        return step_and_turn + self._step(delta, angles, on_ground) + head + angles[:1]

    def sync_entity(
        self, id: int, position: Vec3, yaw: float, pitch: float, on_ground: bool
    ) -> bytes:
        """Later deltas start from here. The head turns with the body."""
        entity = varint(id)
        look = pack(">ff?", yaw, pitch, on_ground)
        body = self.packet("entity_position_sync", entity, self._destination(position), look)
        return body + self.packet("rotate_head", entity, bytes((angle(yaw),)))

    def camera(self, entity_id: int) -> bytes:
        """The client must have that entity. Its own id, or a respawn, gives the view back."""
        return self.packet("set_camera", varint(entity_id))

    def velocity(self, id: int, velocity: Vec3) -> bytes:
        return self.packet("set_entity_motion", varint(id), packed_vector(velocity))

    def passengers(self, id: int, riders: Sequence[int]) -> bytes:
        """The first drives. The client passes over any that it does not have."""
        return self.packet("set_passengers", varint(id), array([varint(each) for each in riders]))

    def place_vehicle(self, id: int, position: Vec3, yaw: float) -> bytes:
        """Stops the one that the client drives. It answers with a move to that place."""
        place = self.packet("move_vehicle", pack(">dddff", *position, yaw, 0))
        return self.velocity(id, ZERO) + place

    def entity_data(self, id: int, fields: Mapping[EntityField, object]) -> bytes:
        entries = starmap(self._field, fields.items())
        return self.packet("set_entity_data", varint(id), *entries, _END_OF_FIELDS)

    def equipment(self, id: int, stacks: Mapping[EquipmentSlot, ItemStack | None]) -> bytes:
        if not stacks:
            return b""  # the layout cannot say "none"
        entries: list[bytes] = []
        for number, (slot, stack) in enumerate(stacks.items(), start=1):
            follows = _ANOTHER_FOLLOWS if number < len(stacks) else 0
            entries += bytes((_EQUIPMENT_SLOTS.index(slot) | follows,)), self._stack(stack)
        return self.packet("set_equipment", varint(id), *entries)

    def attributes(self, id: int, attributes: Mapping[str, Attribute]) -> bytes:
        """Only for living entities. The modifiers replace all that the client has."""
        entries = [
            self._id("attribute", name)
            + pack(">d", base)
            + array([identifier(m.id) + pack(">dB", m.amount, m.operation) for m in modifiers])
            for name, (base, modifiers) in attributes.items()
        ]
        return self.packet("update_attributes", varint(id), array(entries))

    def add_effect(self, id: int, name: str, amplifier: int, ticks: int) -> bytes:
        return self.packet(
            "update_mob_effect",
            varint(id),
            self._id("mob_effect", name),
            varint(amplifier),
            varint(ticks),
            _SHOW_PARTICLES_AND_ICON,
        )

    def remove_effect(self, id: int, name: str) -> bytes:
        return self.packet("remove_mob_effect", varint(id), self._id("mob_effect", name))

    def swing(self, id: int, off_hand: bool) -> bytes:
        return self.packet("animate", varint(id), varint(3 if off_hand else 0))

    def stab(self, id: int, ticks: int) -> bytes:
        """Before 26.3 the client reads a swing's kind and length from the held item."""
        return self.swing(id, off_hand=False)

    def critical_hit(self, id: int, magic: bool) -> bytes:
        animation = self._MAGIC_CRITICAL_HIT if magic else self._CRITICAL_HIT
        return self.packet("animate", varint(id), varint(animation))

    def damage(
        self, id: int, damage_type: str, cause_id: int | None, direct_id: int | None
    ) -> bytes:
        sources = (NO if each is None else varint(each + 1) for each in (cause_id, direct_id))
        kind = self._id("damage_type", damage_type)
        return self.packet("damage_event", varint(id), kind, *sources, NO)

    def hurt_tilt(self, id: int, yaw: float) -> bytes:
        return self.packet("hurt_animation", varint(id), pack(">f", yaw))

    def entity_event(self, id: int, code: int) -> bytes:
        return self.packet("entity_event", pack(">ib", id, code))

    def take_item(self, item_id: int, collector_id: int, count: int) -> bytes:
        return self.packet("take_item_entity", varint(item_id), varint(collector_id), varint(count))

    def _encode_move_headers(self, id: int) -> tuple[bytes, ...]:
        """Moves are most of all packets, and these frames differ only in their last few bytes."""
        sizes = {"move_entity_pos": 7, "move_entity_rot": 3, "move_entity_pos_rot": 9}
        sizes["rotate_head"] = 1
        return tuple(self.packet(name, varint(id), bytes(n))[:-n] for name, n in sizes.items())

    def _encode_field(self, field: EntityField, value: object) -> bytes:
        index, kind = _FIELDS[field]
        if field is EntityField.BILLBOARD:
            value = _FACES_VIEWER if value else _FIXED
        return bytes((index,)) + self._id("entity_data_type", kind) + self._datum(kind, value)

    def _step(self, delta: Delta, angles: bytes, on_ground: bool) -> bytes:
        return _THREE_SHORTS(*delta) + angles + (YES if on_ground else NO)

    def _turn(self, angles: bytes, on_ground: bool) -> bytes:
        return angles + boolean(on_ground)

    def _destination(self, position: Vec3) -> bytes:
        return pack(">ddd24x", *position)  # then a velocity, which the client does not use

    def _datum(self, kind: str, value: Any) -> bytes:
        match kind:
            case "byte":
                return bytes((value & 0xFF,))
            case "int":
                return varint(value)
            case "float":
                return pack(">f", value)
            case "boolean":
                return boolean(value)
            case "pose":
                return varint(_POSES[value])
            case "humanoid_arm":
                return boolean(not value)  # left is 0
            case "component":
                return text_nbt(value)
            case "optional_component":
                return NO if value is None else YES + text_nbt(value)
            case "resolvable_profile":
                nobody, no_cape_or_elytra, wide_arms = NO * 4, NO * 2, YES + NO
                texture = YES + identifier(f"entity/player/wide/{value}")
                return nobody + texture + no_cape_or_elytra + wide_arms
            case "vector3":
                return pack(">fff", *value)
            case "block_state":
                return varint(int(self.tables.block_states[value]))
            case "item_stack":
                return self._stack(value)
            case "particle":
                return self._id("particle_type", "entity_effect") + pack(">I", _OPAQUE | value)
            case _:
                return array([self._datum("particle", color) for color in value])
