"""The few packets of another server that a relay reads or rewrites.

Their layouts are the same in every version that is served, except where a comment says otherwise.
"""

from collections.abc import Callable, Collection, Iterator
from struct import pack
from typing import NamedTuple

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.protocol.wire import NO, BadPacket, Reader, array, blob, boolean, string, varint

MAX_TEXT = 32767
PERFORM_RESPAWN, REQUEST_STATS = varint(0), varint(1)
# A click on no slot, in a state that never was: the server answers with the whole inventory.
STALE_CLICK = varint(0) + varint(-1) + pack(">hb", -1, 0) + varint(0) + array([]) + NO

_ONLINE_MODE_SINCE = 776
_MAX_ENTRIES = 1 << 20
_SIGNATURE_BYTES = 256
_POSITION_BYTES = 24
_MAX_DEPTH = 128
_END, _STRING, _LIST, _COMPOUND = 0, 8, 9, 10
_NUMBER_BYTES = {1: 1, 2: 2, 3: 4, 4: 8, 5: 4, 6: 8}
_ARRAY_ITEM_BYTES = {7: 1, 11: 4, 12: 8}
_ADD_TEAM, _JOIN_TEAM = 0, 3


class Relayed(Reader):
    """A packet on its way through, read from its first field. It goes on unless it is withheld."""

    __slots__ = ("id_size", "is_withheld", "packet")

    def __init__(self, packet: bytes) -> None:
        super().__init__(packet)
        self.varint()
        self.packet, self.id_size, self.is_withheld = packet, self._at, False

    def move_to(self, position: Vec3) -> None:
        """Rewrites a move that has a position."""
        self._overwrite(self.id_size, pack(">ddd", *position))

    def confirm_at(self, position: Vec3) -> None:
        """Rewrites a teleport's confirmation, past its id. It has a position from 26.3."""
        if len(self.packet) - self._at >= _POSITION_BYTES:
            self._overwrite(self._at, pack(">ddd", *position))

    def claim_online_mode(self, protocol: int, is_online: bool) -> None:
        """Rewrites a login. From 26.2, a client that reads false here sends no chat key."""
        if protocol >= _ONLINE_MODE_SINCE:
            self._overwrite(len(self.packet) - 2, boolean(is_online))

    def _overwrite(self, start: int, data: bytes) -> None:
        self.packet = self.packet[:start] + data + self.packet[start + len(data) :]


class Observed(NamedTuple):
    """A packet that goes on as it came. `read` inflates only so many bytes of it."""

    size: int
    read: Callable[[int], Relayed]


class Signing(NamedTuple):
    """What comes with the text of a chat line or a signed command."""

    time_and_salt: bytes
    signature: bytes | None
    acknowledged: int  # messages seen since the last count
    seen: bytes


class Border(NamedTuple):
    x: float
    z: float
    size: float  # where it is heading, if it moves


class Hit(NamedTuple):
    damage_type: int
    attacker: int | None  # an entity's id


def teleport(fields: Reader, current: Vec3) -> tuple[int, Vec3]:
    id = fields.varint()
    *position, relative = fields.unpack(">ddd32xi")
    x, y, z = (position[axis] + current[axis] * (relative >> axis & 1) for axis in range(3))
    return id, Vec3(x, y, z)


def border(fields: Reader) -> Border:
    return Border(*fields.unpack(">dd8xd"))


def hit(fields: Reader) -> Hit:
    """Of a damage event, past its victim."""
    damage_type, attacker = fields.varint(), fields.varint()
    return Hit(damage_type, attacker - 1 if attacker else None)


def entity_flags(fields: Reader) -> int | None:
    """Of entity data, past its entity. Fields come in the order of their indices."""
    return fields.unpack("xB")[0] if fields.byte() == 0 else None


def attributes(packet: Relayed) -> Iterator[tuple[int, bytes]]:
    """Each attribute's id and its whole entry, past the entity."""
    for _ in range(packet.count(_MAX_ENTRIES)):
        id, base, modifiers = packet.varint(), packet.take(8), []
        for _modifier in range(packet.count(_MAX_ENTRIES)):
            modifiers.append(blob(packet.blob(MAX_TEXT)) + packet.take(9))
        yield id, varint(id) + base + array(modifiers)


def team_joined_by(fields: Reader, name: str) -> str | None:
    """A guess, for the caller to confirm: the settings before the members differ by version."""
    team, action = fields.string(MAX_TEXT), fields.byte()
    is_named = bytes((len(name),)) + name.encode() in fields.rest()
    return team if action in (_ADD_TEAM, _JOIN_TEAM) and is_named else None


def demands_signed_chat(login: Relayed) -> bool:
    return login.packet[-1] != 0


def chat_signing(fields: Reader) -> Signing:
    """Of a chat line, past its text."""
    time_and_salt = fields.take(16)
    signature = fields.take(_SIGNATURE_BYTES) if fields.byte() else None
    return Signing(time_and_salt, signature, fields.varint(), fields.rest())


def command_signing(fields: Reader) -> Signing:
    """Of a signed command, past its text. None of vanilla's has two signatures."""
    time_and_salt, signature = fields.take(16), None
    for _ in range(fields.count(8)):
        _argument, signature = fields.string(16), fields.take(_SIGNATURE_BYTES)
    return Signing(time_and_salt, signature, fields.varint(), fields.rest())


def signed_command(text: str, signing: Signing) -> bytes:
    """The fields of a command whose argument `message` is signed."""
    signatures = array([string("message") + signing.signature] if signing.signature else [])
    return (
        string(text)
        + signing.time_and_salt
        + signatures
        + varint(signing.acknowledged)
        + signing.seen
    )


def block_entities(chunk: Reader, kind: int) -> list[BlockPos]:
    x, z = chunk.unpack(">ii")
    for _ in range(chunk.count(_MAX_ENTRIES)):
        _heightmap, _longs = chunk.varint(), chunk.take(8 * chunk.count(_MAX_ENTRIES))
    _sections, found = chunk.blob(len(chunk.whole)), []
    for _ in range(chunk.count(_MAX_ENTRIES)):
        column, y = chunk.unpack(">Bh")
        if chunk.varint() == kind:
            found.append(BlockPos(x * 16 + (column >> 4), y, z * 16 + (column & 15)))
        if (tag := chunk.byte()) != _END:
            _skip_nbt(chunk, tag, 0)
    return found


def changed_block(fields: Reader, states: Collection[int]) -> list[BlockPos]:
    """Of a block update, if it is to one of these states."""
    position = fields.block_pos()
    return [position] if fields.varint() in states else []


def changed_blocks(fields: Reader, states: Collection[int]) -> list[BlockPos]:
    """Of a section's update, those that are to one of these states."""
    # A change is a state above 12 bits of position, so its last bytes are the state's alone.
    if not any(varint(state >> 2) in fields.whole for state in states):
        return []
    (bits,) = fields.unpack(">q")
    x, z, y = bits >> 42, (bits >> 20) % 2**22, bits % 2**20
    z, y = z - (z >> 21 << 22), y - (y >> 19 << 20)  # they are signed
    changes = [fields.varint() for _ in range(fields.count(_MAX_ENTRIES))]
    return [
        BlockPos(x * 16 + (each >> 8 & 15), y * 16 + (each & 15), z * 16 + (each >> 4 & 15))
        for each in changes
        if each >> 12 in states
    ]


def registry_names(fields: Reader) -> list[str]:
    """Of registry data, past the registry's name. Without `minecraft:`."""
    names = []
    for _ in range(fields.count(_MAX_ENTRIES)):
        names.append(fields.string(MAX_TEXT).removeprefix("minecraft:"))
        if fields.byte():
            _skip_nbt(fields, fields.byte(), 0)
    return names


def _skip_nbt(fields: Reader, tag: int, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise BadPacket("NBT is nested too deeply")
    if tag in _NUMBER_BYTES:
        fields.take(_NUMBER_BYTES[tag])
    elif tag in _ARRAY_ITEM_BYTES:
        fields.take(fields.unpack(">I")[0] * _ARRAY_ITEM_BYTES[tag])
    elif tag == _STRING:
        fields.take(*fields.unpack(">H"))
    elif tag == _LIST:
        inner, count = fields.unpack(">BI")
        for _ in range(count):
            _skip_nbt(fields, inner, depth + 1)
    elif tag == _COMPOUND:
        while (inner := fields.byte()) != _END:
            _skip_nbt(fields, _STRING, depth)
            _skip_nbt(fields, inner, depth + 1)
    else:
        raise BadPacket(f"NBT has a tag of type {tag}")
