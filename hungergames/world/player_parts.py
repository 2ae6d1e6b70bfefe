"""The parts of a player's state that refer to nobody else."""

from dataclasses import dataclass, field

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.vanilla.blocks import Block
from hungergames.vanilla.experience import points_in_level

MAX_HEALTH = 20.0
MAX_FOOD = 20
MAX_AIR = 300
LONG_AGO = -1_000_000

WIDTH = 0.6
# Height and eye height.
POSES = {
    "standing": (1.8, 1.62),
    "crouching": (1.5, 1.27),
    "swimming": (0.6, 0.4),
    "spin_attack": (0.6, 0.4),
}


@dataclass(frozen=True)
class Teleport:
    id: int
    position: Vec3
    rotation: tuple[float, float] | None


@dataclass(frozen=True)
class Using:
    """An item that is held down: eaten, drawn or raised."""

    hand: EquipmentSlot
    stack: ItemStack
    since: int


@dataclass
class Spin:
    """A flight on Riptide."""

    hand: EquipmentSlot
    last_place: Vec3


@dataclass
class Digging:
    position: BlockPos
    face: Face
    block: Block
    best_rate: float
    owed_until: int  # the tick by which the blocks that were claimed too early are dug
    late_by: int  # how long before its start arrived the client may have begun
    progress: float = 0.0
    shows_cracks: bool = True
    stage: int = -1


@dataclass
class Vitals:
    health: float = MAX_HEALTH
    absorption: float = 0.0
    food: int = MAX_FOOD
    saturation: float = 5.0
    exhaustion: float = 0.0
    food_timer: int = 0
    air: int = MAX_AIR
    fire_ticks: int = 0
    ticks_in_flames: int = 0
    fall_distance: float = 0.0
    cushion_height: float | None = None  # a fall hurts only below where wind or a smash caught them
    cushioned_at: int = LONG_AGO
    ticks_outside: int = 0
    effects: dict[str, dict[int, int]] = field(default_factory=dict)  # name, amplifier, end tick


@dataclass
class Experience:
    level: int = 0
    points: int = 0  # towards the next level
    seed: int = 0  # of an enchanting table's offers; 0 until they are first made

    @property
    def needed(self) -> int:
        """The points in the whole bar."""
        return points_in_level(self.level)

    @property
    def total(self) -> int:
        return sum(map(points_in_level, range(self.level))) + self.points
