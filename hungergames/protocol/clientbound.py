"""The small values that `Encoder` takes. The same for every version."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from hungergames.core.players import GameMode, Profile


class TabEntry(NamedTuple):
    profile: Profile
    game_mode: GameMode
    latency_ms: int


class EntityField(IntEnum):
    """A field sent for a kind of entity that lacks it disconnects the client."""

    # Any entity
    FLAGS = auto()  # int
    AIR = auto()  # int
    NAME = auto()  # Text or None
    SHOWS_NAME = auto()  # bool
    POSE = auto()  # standing, swimming, spin_attack or crouching
    # Living entities
    HAND_STATE = auto()  # int
    HEALTH = auto()  # float
    EFFECT_COLORS = auto()  # tuple of RGB ints
    # Players
    ABSORPTION = auto()  # float
    SKIN_PARTS = auto()  # int
    LEFT_HANDED = auto()  # bool
    # Mannequins
    SKIN = auto()  # one of the client's own, such as steve
    DESCRIPTION = auto()  # Text or None
    # Dropped and thrown items
    ITEM = auto()  # ItemStack
    # Arrows, spectral arrows and tridents
    ARROW_FLAGS = auto()  # int
    ARROW_IN_GROUND = auto()  # bool
    # Plain arrows only
    ARROW_COLOR = auto()  # RGB int, or -1
    # Tridents only
    LOYALTY = auto()  # int
    GLINTS = auto()  # bool
    # Fireworks
    IS_AIMED = auto()  # bool: it flies straight
    # Clouds of potion
    RADIUS = auto()  # float
    IS_WAITING = auto()  # bool
    CLOUD_COLOR = auto()  # RGB int
    # Boats
    SHAKE_TICKS = auto()  # int
    SHAKE_SIDE = auto()  # 1 or -1
    SHAKE = auto()  # float
    LEFT_PADDLE = auto()  # bool
    RIGHT_PADDLE = auto()  # bool
    # Experience orbs
    POINTS = auto()  # int
    # Primed TNT
    FUSE = auto()  # int
    # Fishing bobbers
    HOOKED = auto()  # entity id + 1, or 0
    # Block and text displays
    GLIDE_TICKS = auto()  # int: how long each move and turn takes
    OFFSET = auto()  # Vec3
    SIZE = auto()  # Vec3
    BILLBOARD = auto()  # bool: it always faces the viewer
    # Block displays
    BLOCK = auto()  # our state id
    # Text displays
    TEXT = auto()  # Text, with any line breaks. The client also wraps it at about 35 letters


class Modifier(NamedTuple):
    id: str
    amount: float
    operation: int  # 0 adds, 1 multiplies the base, 2 multiplies the total


class Attribute(NamedTuple):
    base: float
    modifiers: tuple[Modifier, ...] = ()


class CommandNode(NamedTuple):
    """A literal, or an argument: a string for which the client asks the server's suggestions."""

    name: str
    is_argument: bool
    executable: bool
    children: Sequence[CommandNode]
    greedy: bool = False  # an argument that takes the rest of the line
