"""What a stage reports to the game that runs on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.players import Profile
from hungergames.core.results import ArenaPicture
from hungergames.core.text import Message


@dataclass(frozen=True)
class Joined:
    profile: Profile


@dataclass(frozen=True)
class Left:
    """Someone who leaves a fight dies first, with the cause `left`, unless their body stays."""

    player: UUID
    body_stays: bool = False


@dataclass(frozen=True)
class Placed:
    """Answers `Stage.place`: everyone stands on the circle and can see the arena."""

    map: str
    center: Vec3
    border_size: float
    picture: ArenaPicture | None = None
    stocked: frozenset[BlockPos] = frozenset()  # chests that keep the map's own contents


@dataclass(frozen=True)
class PlacingFailed:
    reason: Message


@dataclass(frozen=True)
class StageFailed:
    """The game cannot go on. The stage still takes calls, and tidies up when it can."""

    reason: Message


@dataclass(frozen=True)
class Died:
    player: UUID
    position: Vec3
    cause: str
    killer: UUID | None


@dataclass(frozen=True)
class InDoubt:
    """Their client has stalled where they may have died. Only its late moves can tell."""

    player: UUID
    is_in_doubt: bool


@dataclass(frozen=True)
class Struck:
    """One player's blow at another, before shield and armour."""

    victim: UUID
    attacker: UUID
    amount: float


@dataclass(frozen=True)
class Sighted:
    """Once a second in a fight: the players who are there, free and visible."""

    positions: Mapping[UUID, Vec3]
    pairs: Mapping[frozenset[UUID], bool]  # those who are near, and whether nothing is between them


@dataclass(frozen=True)
class ChestOpened:
    """Also sent when a chest is broken, since that shows what is in it too."""

    halves: tuple[BlockPos, ...]
    container: str = "chest"  # the block's name


@dataclass(frozen=True)
class ChestPlaced:
    position: BlockPos


@dataclass(frozen=True)
class SuppliesLanded:
    """Answers `Stage.drop_supplies`."""

    position: BlockPos


@dataclass(frozen=True)
class PowerUpUsed:
    player: UUID
    power_up: str


@dataclass(frozen=True)
class ToolUsed:
    """A right-click by a player whose hotbar a game has filled."""

    player: UUID
    slot: int
    eyes: Vec3
    gaze: Vec3


@dataclass(frozen=True)
class Said:
    player: UUID
    text: str


Event = (
    Joined
    | Left
    | Placed
    | PlacingFailed
    | StageFailed
    | Died
    | InDoubt
    | Struck
    | Sighted
    | ChestOpened
    | ChestPlaced
    | SuppliesLanded
    | PowerUpUsed
    | ToolUsed
    | Said
)
