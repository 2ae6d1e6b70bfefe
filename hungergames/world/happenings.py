"""Passing things that are seen or heard once. Lasting state is read from the level instead."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, Protocol

from hungergames.core.geometry import ZERO, BlockPos, ChunkPos, Face, Vec3
from hungergames.core.scenery import Grill, Sign
from hungergames.core.text import Message


class Identified(Protocol):
    """An entity."""

    id: int


class Status(IntEnum):
    """Vanilla's entity events."""

    SPEAR_HIT = 2
    PROJECTILE_BURST = 3
    FINISHED_USING = 9
    FIREWORK_BURST = 17
    TOTEM_USED = 35
    TELEPORTED = 46
    MAIN_HAND_BROKE = 47
    OFF_HAND_BROKE = 48
    HEAD_BROKE = 49
    CHEST_BROKE = 50
    LEGS_BROKE = 51
    FEET_BROKE = 52


@dataclass(frozen=True)
class Sound:
    name: str
    position: Vec3
    volume: float = 1.0
    pitch: float = 1.0
    category: str = "player"
    predicted_by: Identified | None = None  # whose client plays it by itself


@dataclass(frozen=True)
class Particles:
    name: str
    position: Vec3
    count: int = 1
    spread: Vec3 = ZERO
    speed: float = 0.0
    is_far: bool = False  # seen from beyond the usual 32 blocks


@dataclass(frozen=True)
class Exploded:
    position: Vec3
    power: float


@dataclass(frozen=True)
class Gusted:
    position: Vec3
    power: float


@dataclass(frozen=True)
class Smashed:
    """The ground under whoever a mace has come down on."""

    position: Vec3


@dataclass(frozen=True)
class Splashed:
    position: Vec3
    potion: str | None


@dataclass(frozen=True)
class BlocksChanged:
    section: tuple[int, int, int]
    states: dict[BlockPos, int]


@dataclass(frozen=True)
class PistonMoved:
    """Clients work out what it moves, and push their own players."""

    block: BlockPos
    name: str
    facing: Face
    stroke: Literal["extend", "pull", "retract"]


@dataclass(frozen=True)
class BlockBroken:
    block: BlockPos
    state: int
    predicted_by: Identified | None


@dataclass(frozen=True)
class BlockCracked:
    block: BlockPos
    digger: Identified
    stage: int  # 0 to 9, or -1 for none


@dataclass(frozen=True)
class BlockStruck:
    block: BlockPos
    face: Face
    is_heard: bool


@dataclass(frozen=True)
class LidMoved:
    block: BlockPos
    is_open: bool


@dataclass(frozen=True)
class MapEntityRemoved:
    id: int
    chunk: ChunkPos


@dataclass(frozen=True)
class GrillChanged:
    block: BlockPos
    grill: Grill


@dataclass(frozen=True)
class SignWritten:
    block: BlockPos
    sign: Sign


@dataclass(frozen=True)
class Swung:
    entity: Identified
    off_hand: bool
    stab_ticks: int = 0  # with a blade or a spear
    model: str | None = None  # of a blade, which stabs only for those who have it


@dataclass(frozen=True)
class CriticalHit:
    entity: Identified
    magic: bool


@dataclass(frozen=True)
class Hurt:
    entity: Identified
    damage_type: str
    attacker: Identified | None
    direct: Identified | None


@dataclass(frozen=True)
class StatusShown:
    entity: Identified
    status: Status


@dataclass(frozen=True)
class PickedUp:
    entity: Identified
    collector: Identified
    count: int


OfBlock = (
    BlocksChanged
    | PistonMoved
    | BlockBroken
    | BlockCracked
    | BlockStruck
    | LidMoved
    | SignWritten
    | GrillChanged
    | MapEntityRemoved
)
SoundOrPuff = Sound | Particles
Blast = Exploded | Gusted | Smashed | Splashed
OfEntity = Hurt | CriticalHit | StatusShown | PickedUp
Happening = SoundOrPuff | Blast | OfBlock | OfEntity | Swung


@dataclass(frozen=True)
class Chat:
    message: Message


@dataclass(frozen=True)
class ActionBar:
    message: Message


@dataclass(frozen=True)
class Title:
    title: Message
    subtitle: Message
    ticks: int


@dataclass(frozen=True)
class Jingle:
    sound: str
    pitch: float
    volume: float = 1.0


@dataclass(frozen=True)
class Pushed:
    velocity: Vec3


@dataclass(frozen=True)
class Impelled:
    change: Vec3


@dataclass(frozen=True)
class VehicleMoved:
    """For its driver, whose client takes no other word of where it is."""

    vehicle: Identified
    position: Vec3
    yaw: float


@dataclass(frozen=True)
class SignOpened:
    block: BlockPos
    is_front: bool


@dataclass(frozen=True)
class Flinched:
    yaw: float  # towards the blow, from where the player looks


@dataclass(frozen=True)
class CoolingDown:
    item: str
    ticks: int


@dataclass(frozen=True)
class SlotSelected:
    index: int


@dataclass(frozen=True)
class UseRefused:
    """The client may have begun to eat, draw or block by itself, and must stop."""


Notice = (
    Chat
    | ActionBar
    | Title
    | Jingle
    | Pushed
    | Flinched
    | CoolingDown
    | SlotSelected
    | UseRefused
    | Impelled
    | VehicleMoved
    | SignOpened
)
"""For one player alone."""
