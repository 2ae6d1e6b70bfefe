"""What a client can tell its session. The same for every version.

Floats are finite and enums in range. Ids, slots and positions are only what the client claims.
"""

from dataclasses import dataclass
from enum import Enum, auto
from uuid import UUID

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import ItemStack


@dataclass(frozen=True, slots=True)
class ClientInformation:
    """The defaults are vanilla's for a client that has not said yet."""

    locale: str = "en_us"
    view_distance: int = 2
    skin_parts: int = 0
    left_handed: bool = False


@dataclass(frozen=True, slots=True)
class AcceptTeleport:
    id: int


@dataclass(frozen=True, slots=True)
class PlayerLoaded:
    pass


@dataclass(frozen=True, slots=True)
class TickEnd:
    pass


@dataclass(frozen=True, slots=True)
class Pong:
    id: int


@dataclass(frozen=True, slots=True)
class PackAnswer:
    id: UUID
    is_loaded: bool  # if not, it is on its way, declined or broken


@dataclass(slots=True)  # a frozen one takes three times as long to make
class Move:
    position: Vec3 | None
    rotation: tuple[float, float] | None  # yaw, pitch
    on_ground: bool


@dataclass(frozen=True, slots=True)
class MoveVehicle:
    position: Vec3
    yaw: float


@dataclass(frozen=True, slots=True)
class Paddle:
    left: bool
    right: bool


@dataclass(frozen=True, slots=True)
class WriteSign:
    position: BlockPos
    is_front: bool
    lines: tuple[str, ...]  # four, which may hold any character


@dataclass(frozen=True, slots=True)
class Input:
    sneaking: bool


@dataclass(frozen=True, slots=True)
class Sprint:
    sprinting: bool


@dataclass(frozen=True, slots=True)
class Flying:
    flying: bool


@dataclass(frozen=True, slots=True)
class Swing:
    """From 26.3 only a left click sends it: using an item or a block does not."""

    off_hand: bool


@dataclass(frozen=True, slots=True)
class Attack:
    """Before 26.1 a spectator's click is this too."""

    entity_id: int


@dataclass(frozen=True, slots=True)
class Interact:
    """One for each right-click on an entity. A `UseItem` may follow, for what is in a hand."""

    entity_id: int


@dataclass(frozen=True, slots=True)
class SpectateEntity:
    entity_id: int


@dataclass(frozen=True, slots=True)
class TeleportToEntity:
    uuid: UUID


@dataclass(frozen=True, slots=True)
class RequestRespawn:
    pass


class DigAction(Enum):
    START = auto()
    ABORT = auto()
    FINISH = auto()


@dataclass(frozen=True, slots=True)
class Dig:
    action: DigAction
    position: BlockPos
    face: Face
    sequence: int


@dataclass(frozen=True, slots=True)
class ChangeDigFace:
    face: Face
    sequence: int


@dataclass(frozen=True, slots=True)
class DropHeld:
    whole_stack: bool


@dataclass(frozen=True, slots=True)
class ReleaseUse:
    pass


@dataclass(frozen=True, slots=True)
class CancelUse:
    """Unlike a release, it shoots and throws nothing."""


@dataclass(frozen=True, slots=True)
class SwapHands:
    pass


@dataclass(frozen=True, slots=True)
class Jab:
    """An attack with a spear. The client leaves it to the server to find who is hit."""


@dataclass(frozen=True, slots=True)
class SelectSlot:
    index: int  # 0 to 8


@dataclass(frozen=True, slots=True)
class UseOnBlock:
    off_hand: bool
    position: BlockPos
    face: Face
    cursor: Vec3  # relative to the block's lowest corner
    sequence: int


@dataclass(frozen=True, slots=True)
class UseItem:
    off_hand: bool
    sequence: int
    yaw: float
    pitch: float


@dataclass(frozen=True, slots=True)
class Click:
    window_id: int
    state_id: int
    slot: int
    button: int
    mode: int  # 0 to 6
    changed_slots: tuple[int, ...]  # those that the client has already changed on its side
    # What it has in those, and then on the cursor. None if any of it has components.
    guesses: tuple[ItemStack | None, ...] | None = None


@dataclass(frozen=True, slots=True)
class PlaceRecipe:
    window_id: int
    recipe_id: int
    fill_up: bool


@dataclass(frozen=True, slots=True)
class PressButton:
    window_id: int
    button: int


@dataclass(frozen=True, slots=True)
class RenameItem:
    """All that an anvil's field holds, at each change."""

    name: str
    is_muted: bool = False  # the session fills it in


@dataclass(frozen=True, slots=True)
class SetCreativeSlot:
    slot: int
    item: str | None
    count: int


@dataclass(frozen=True, slots=True)
class CloseWindow:
    window_id: int


@dataclass(frozen=True, slots=True)
class Chat:
    text: str


@dataclass(frozen=True, slots=True)
class Command:
    text: str  # without the slash


@dataclass(frozen=True, slots=True)
class SuggestCommand:
    id: int
    text: str  # as typed, with the slash


Packet = (
    ClientInformation
    | AcceptTeleport
    | PlayerLoaded
    | TickEnd
    | Pong
    | PackAnswer
    | Move
    | MoveVehicle
    | Paddle
    | WriteSign
    | Input
    | Sprint
    | Flying
    | Swing
    | Attack
    | Interact
    | SpectateEntity
    | TeleportToEntity
    | RequestRespawn
    | Dig
    | ChangeDigFace
    | DropHeld
    | ReleaseUse
    | CancelUse
    | SwapHands
    | Jab
    | SelectSlot
    | UseOnBlock
    | UseItem
    | Click
    | PlaceRecipe
    | PressButton
    | RenameItem
    | SetCreativeSlot
    | CloseWindow
    | Chat
    | Command
    | SuggestCommand
)
