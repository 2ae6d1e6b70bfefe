"""Reads what a client says in play, in the layouts of the oldest release that is served.

A method named `read_` and a packet's name reads that packet, and returns None to drop it.
Packets with no method are dropped unread.
"""

import math
import re
from collections.abc import Callable

from hungergames.core.geometry import Face, Vec3
from hungergames.core.items import ItemStack
from hungergames.protocol import serverbound as sb
from hungergames.protocol.tables import Tables
from hungergames.protocol.wire import BadPacket, Reader

_FACES = (Face.down, Face.up, Face.north, Face.south, Face.west, Face.east)
_MAX_COORDINATE = 3.2e7  # beyond the edge of any world
_MAX_CHAT = 256
_MAX_STRING = 32767
_MAX_SIGN_LINE = 384
_ILLEGAL_IN_CHAT = re.compile("[§\x00-\x1f\x7f]")
_SIGNATURE_BYTES = 256
_ON_GROUND, _FLYING, _SNEAKING = 0x01, 0x02, 0x20
_START_SPRINTING, _STOP_SPRINTING = 1, 2
_PACK_LOADED = 0
_TICK_END = sb.TickEnd()


class Decoder:
    _PLAYER_ACTIONS: tuple[str, ...] = (
        *("start", "abort", "finish"),
        *("drop_stack", "drop_one", "release", "swap", "stab"),
    )

    def __init__(self, tables: Tables) -> None:
        self._items = tables.names("item")
        ids = tables.packets["play"]["serverbound"]
        self.readers: dict[int, tuple[str, Callable[[Reader], sb.Packet | None]]] = {
            id: (name, read)
            for name, id in ids.items()
            if (read := getattr(self, f"read_{name}", None))
        }

    def read_move_player_pos(self, fields: Reader) -> sb.Move:
        x, y, z, flags = fields.unpack(">dddB")
        return sb.Move(_position(x, y, z), None, flags & _ON_GROUND != 0)

    def read_move_player_pos_rot(self, fields: Reader) -> sb.Move:
        x, y, z, yaw, pitch, flags = fields.unpack(">dddffB")
        return sb.Move(_position(x, y, z), _rotation(yaw, pitch), flags & _ON_GROUND != 0)

    def read_move_player_rot(self, fields: Reader) -> sb.Move:
        yaw, pitch, flags = fields.unpack(">ffB")
        return sb.Move(None, _rotation(yaw, pitch), flags & _ON_GROUND != 0)

    def read_move_player_status_only(self, fields: Reader) -> sb.Move:
        return sb.Move(None, None, fields.byte() & _ON_GROUND != 0)

    def read_move_vehicle(self, fields: Reader) -> sb.MoveVehicle:
        x, y, z, yaw, pitch, _on_ground = fields.unpack(">dddff?")
        return sb.MoveVehicle(_position(x, y, z), _rotation(yaw, pitch)[0])

    def read_paddle_boat(self, fields: Reader) -> sb.Paddle:
        return sb.Paddle(*fields.unpack(">??"))

    def read_sign_update(self, fields: Reader) -> sb.WriteSign:
        return sb.WriteSign(fields.block_pos(), fields.byte() != 0, sign_lines(fields))

    def read_client_tick_end(self, fields: Reader) -> sb.TickEnd:
        return _TICK_END

    def read_pong(self, fields: Reader) -> sb.Pong:
        return sb.Pong(*fields.unpack(">i"))

    def read_accept_teleportation(self, fields: Reader) -> sb.AcceptTeleport:
        return sb.AcceptTeleport(fields.varint())

    def read_player_loaded(self, fields: Reader) -> sb.PlayerLoaded:
        return sb.PlayerLoaded()

    def read_set_creative_mode_slot(self, fields: Reader) -> sb.SetCreativeSlot:
        (slot,), count = fields.unpack(">h"), fields.varint()
        item = fields.choice(self._items) if count > 0 else None
        fields.rest()  # its components
        return sb.SetCreativeSlot(slot, item, count)

    def read_resource_pack(self, fields: Reader) -> sb.PackAnswer:
        return sb.PackAnswer(fields.uuid(), fields.varint() == _PACK_LOADED)

    def read_client_information(self, fields: Reader) -> sb.ClientInformation:
        locale = fields.string(16)
        (view_distance,) = fields.unpack(">b")
        _chat_mode, _colors = fields.varint(), fields.byte()
        skin_parts = fields.byte()
        left_handed = fields.choice((True, False))
        _filtering, _listed, _particles = fields.byte(), fields.byte(), fields.varint()
        return sb.ClientInformation(locale, min(max(view_distance, 2), 32), skin_parts, left_handed)

    def read_client_command(self, fields: Reader) -> sb.RequestRespawn | None:
        return sb.RequestRespawn() if fields.varint() == 0 else None

    def read_player_input(self, fields: Reader) -> sb.Input:
        return sb.Input(sneaking=fields.byte() & _SNEAKING != 0)

    def read_player_command(self, fields: Reader) -> sb.Sprint | None:
        _entity_id, action, _jump_boost = fields.varint(), fields.varint(), fields.varint()
        is_sprint = action in (_START_SPRINTING, _STOP_SPRINTING)
        return sb.Sprint(action == _START_SPRINTING) if is_sprint else None

    def read_player_abilities(self, fields: Reader) -> sb.Flying:
        return sb.Flying(fields.byte() & _FLYING != 0)

    def read_swing(self, fields: Reader) -> sb.Swing:
        return sb.Swing(off_hand(fields))

    def read_interact(self, fields: Reader) -> sb.Attack | sb.Interact | None:
        entity_id = fields.varint()
        packet: sb.Attack | sb.Interact | None = None
        match fields.choice(("use", "attack", "use_at")):
            case "use":  # a click is always tried with the main hand first
                packet = None if off_hand(fields) else sb.Interact(entity_id)
            case "attack":
                packet = sb.Attack(entity_id)
            case _:  # the same click follows as "use", unless it is on an armour stand
                _point, _hand = fields.unpack(">fff"), off_hand(fields)
        _sneaking = fields.byte()
        return packet

    def read_teleport_to_entity(self, fields: Reader) -> sb.TeleportToEntity:
        return sb.TeleportToEntity(fields.uuid())

    def read_player_action(self, fields: Reader) -> sb.Packet:
        action = fields.choice(self._PLAYER_ACTIONS)
        position, face, sequence = fields.block_pos(), _FACES[fields.byte() % 6], fields.varint()
        match action:
            case "start" | "abort" | "finish":
                return sb.Dig(sb.DigAction[action.upper()], position, face, sequence)
            case "change_face":
                return sb.ChangeDigFace(face, sequence)
            case "drop_stack" | "drop_one":
                return sb.DropHeld(whole_stack=action == "drop_stack")
            case "release":
                return sb.ReleaseUse()
            case "cancel_use":
                return sb.CancelUse()
            case "swap":
                return sb.SwapHands()
        return sb.Jab()

    def read_set_carried_item(self, fields: Reader) -> sb.SelectSlot | None:
        (index,) = fields.unpack(">h")
        return sb.SelectSlot(index) if 0 <= index < 9 else None

    def read_use_item_on(self, fields: Reader) -> sb.UseOnBlock:
        hand, position, face = off_hand(fields), fields.block_pos(), fields.choice(_FACES)
        x, y, z, _inside, _hit_border = fields.unpack(">fff??")
        return sb.UseOnBlock(hand, position, face, _position(x, y, z), fields.varint())

    def read_use_item(self, fields: Reader) -> sb.UseItem:
        return sb.UseItem(off_hand(fields), fields.varint(), *_rotation(*fields.unpack(">ff")))

    def read_container_click(self, fields: Reader) -> sb.Click:
        window_id, state_id = fields.varint(), fields.varint()
        slot, button = fields.unpack(">hb")
        mode = fields.choice(range(7))
        changed: list[int] = []
        stacks = []
        for _ in range(fields.count(128)):
            changed += fields.unpack(">h")
            stacks.append(self._hashed_stack(fields))
        stacks.append(self._hashed_stack(fields))
        guesses, are_plain = zip(*stacks, strict=True)
        exact = guesses if all(are_plain) else None
        return sb.Click(window_id, state_id, slot, button, mode, tuple(changed), exact)

    def read_place_recipe(self, fields: Reader) -> sb.PlaceRecipe:
        return sb.PlaceRecipe(fields.varint(), fields.varint(), fields.byte() != 0)

    def read_container_button_click(self, fields: Reader) -> sb.PressButton:
        return sb.PressButton(fields.varint(), fields.varint())

    def read_rename_item(self, fields: Reader) -> sb.RenameItem:
        return sb.RenameItem(fields.string(_MAX_STRING))

    def read_container_close(self, fields: Reader) -> sb.CloseWindow:
        return sb.CloseWindow(fields.varint())

    def read_chat(self, fields: Reader) -> sb.Chat:
        text = _typed_text(fields)
        _time, _salt, is_signed = fields.unpack(">qq?")
        fields.take(_SIGNATURE_BYTES if is_signed else 0)
        _skip_acknowledgements(fields)
        return sb.Chat(text)

    def read_chat_command(self, fields: Reader) -> sb.Command:
        return sb.Command(_typed_text(fields))

    def read_chat_command_signed(self, fields: Reader) -> sb.Command:
        text = _typed_text(fields)
        _time, _salt = fields.unpack(">qq")
        for _ in range(fields.count(8)):
            _argument, _signature = fields.string(16), fields.take(_SIGNATURE_BYTES)
        _skip_acknowledgements(fields)
        return sb.Command(text)

    def read_command_suggestion(self, fields: Reader) -> sb.SuggestCommand:
        return sb.SuggestCommand(fields.varint(), _typed_text(fields))

    def _hashed_stack(self, fields: Reader) -> tuple[ItemStack | None, bool]:
        """Without its components, which come only as hashes, and whether it has none."""
        if not fields.byte():
            return None, True
        stack = ItemStack(fields.choice(self._items), fields.varint())
        added = [(fields.varint(), fields.take(4)) for _ in range(fields.count(256))]
        removed = [fields.varint() for _ in range(fields.count(256))]
        return stack if stack.count else None, not (added or removed)


def off_hand(fields: Reader) -> bool:
    return fields.choice((False, True))


def sign_lines(fields: Reader) -> tuple[str, ...]:
    return tuple(fields.string(_MAX_SIGN_LINE) for _ in range(4))


def _position(x: float, y: float, z: float) -> Vec3:
    limit = _MAX_COORDINATE
    if not (-limit < x < limit and -limit < y < limit and -limit < z < limit):  # NaN fails too
        raise BadPacket("a position is outside every world")
    return tuple.__new__(Vec3, (x, y, z))


def _rotation(yaw: float, pitch: float) -> tuple[float, float]:
    if not math.isfinite(yaw + pitch):
        raise BadPacket("an angle is not a finite number")
    return math.remainder(yaw, 360), pitch if -90 <= pitch <= 90 else math.copysign(90, pitch)


def _typed_text(fields: Reader) -> str:
    text = fields.string(_MAX_CHAT)
    if _ILLEGAL_IN_CHAT.search(text):
        raise BadPacket("illegal characters in chat")
    return text


def _skip_acknowledgements(fields: Reader) -> None:
    _offset, _seen_and_checksum = fields.varint(), fields.take(4)
