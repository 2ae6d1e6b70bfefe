"""A level as a graph: the blocks in which one can stand, and the steps between them."""

import math
from enum import Enum, auto
from typing import NamedTuple

from hungergames.core.geometry import BlockPos, Box, Vec3
from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks.handler import SAFE_FALL, BlockHandler, handler_of
from hungergames.world.state import Level

STEP_HEIGHT = 0.6
JUMP_HEIGHT = 1.2
DEEPEST_DROP = 12
# Costs are in blocks of level ground.
CLIMB_COST = 1.0
COST_PER_DAMAGE = 15.0
EDGE_COST = 3.0
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
MIDDLE = Box(0.2, 0.0, 0.2, 0.8, 2.0, 0.8)  # of a block, where a player stands


class Kind(Enum):
    OPEN = auto()
    WATER = auto()
    LADDER = auto()
    DOOR = auto()
    SNARE = auto()
    FLOOR = auto()
    WALL = auto()  # in the way, and nothing to stand on
    HARM = auto()


PASSAGE_COSTS = {
    Kind.OPEN: 0.0,
    Kind.WATER: 2.5,
    Kind.LADDER: 0.5,
    Kind.DOOR: 2.0,
    Kind.SNARE: 12.0,
}


class Cell(NamedTuple):
    kind: Kind
    top: float = 0.0  # of a floor
    cost: float | None = None  # of passing through, if one can


class Step(NamedTuple):
    place: BlockPos
    height: float  # of the feet there
    cost: float
    damage: int = 0
    is_easy: bool = False  # level, and clear of anything to be careful of


class WalkGraph:
    """It remembers no place, so it is never wrong about a block that has just changed."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._cells: dict[BlockState, Cell] = {}

    def place_of(self, feet: Vec3) -> BlockPos:
        """Where someone stands or is about to land, who may overhang an edge or be under water."""
        x, y, z = feet.above(1 - STEP_HEIGHT - 0.01).block
        if self.cell(x, y, z).kind is Kind.FLOOR and self._footing(x, y, z) is None:
            y += 1
        while self.cell(x, y + 1, z).kind is Kind.WATER:
            y += 1
        offsets = ((0, 0), (-0.3, -0.3), (-0.3, 0.3), (0.3, -0.3), (0.3, 0.3))
        columns = [(math.floor(feet.x + dx), math.floor(feet.z + dz)) for dx, dz in offsets]
        for below in range(3):
            for column_x, column_z in columns:
                if self._footing(column_x, y - below, column_z) is not None:
                    return BlockPos(column_x, y - below, column_z)
        return BlockPos(x, y, z)

    def is_safe(self, feet: Vec3) -> bool:
        """Whether someone who heads for this point meets no harm and no fall that hurts."""
        x, y, z = feet.block
        for depth in range(-1, int(SAFE_FALL) + 2):
            kind = self.cell(x, y - depth, z).kind
            if kind in (Kind.HARM, Kind.SNARE):
                return False
            if depth >= 0 and kind in (Kind.FLOOR, Kind.WALL, Kind.WATER):
                return True
        return False

    def cell(self, x: int, y: int, z: int) -> Cell:
        state = self._level.state_at(x, y, z)
        if (cell := self._cells.get(state)) is None:
            cell = self._cells[state] = _cell(state, handler_of(self._level, state))
        return cell

    def steps(self, place: BlockPos) -> list[Step]:
        x, y, z = place
        here = self._footing(x, y, z)
        height, kind = y if here is None else here, self.cell(x, y, z).kind
        can_jump = self.cell(x, y + 2, z).cost is not None
        sides = [self._step_to(x + dx, y, z + dz, height, can_jump) for dx, dz in SIDES]
        steps = [step for step in sides if step]
        is_level = [step is not None and step.is_easy for step in sides]
        for index, (dx, dz) in enumerate(SIDES):
            if is_level[index] and is_level[index - 1] and kind is not Kind.DOOR:
                ex, ez = SIDES[index - 1]
                corner = self._step_to(x + dx + ex, y, z + dz + ez, height, can_jump)
                if corner and corner.is_easy:
                    steps.append(corner._replace(cost=math.sqrt(2)))
        for rung, ladder in ((y + 1, y), (y - 1, y - 1)):
            is_ladder = self.cell(x, ladder, z).kind is Kind.LADDER
            if is_ladder and self._footing(x, rung, z) is not None:
                steps.append(Step(BlockPos(x, rung, z), rung, 1 + CLIMB_COST))
        is_at_edge = any(
            (step is None or step.damage) and not self.is_safe(Vec3(x + dx, y, z + dz))
            for step, (dx, dz) in zip(sides, SIDES, strict=True)
        )
        if is_at_edge:
            return [step._replace(cost=step.cost + EDGE_COST, is_easy=False) for step in steps]
        return steps

    def _step_to(self, x: int, y: int, z: int, height: float, can_jump: bool) -> Step | None:
        head = self.cell(x, y + 1, z)
        if head.cost is None and not (head.kind is Kind.FLOOR and can_jump):
            return None
        for landing in range(y + 1, y - DEEPEST_DROP - 1, -1):
            cell = self.cell(x, landing, z)
            floor = self._footing(x, landing, z)
            if floor is None or (landing > y and self.cell(x, y, z).kind is Kind.LADDER):
                if cell.cost is None:
                    return None
                continue
            rise = floor - height
            if rise > (JUMP_HEIGHT if can_jump else STEP_HEIGHT):
                return None
            is_caught = cell.kind in (Kind.WATER, Kind.LADDER, Kind.SNARE)
            damage = 0 if is_caught else max(math.ceil(-rise - SAFE_FALL), 0)
            extra = max(cell.cost or 0, head.cost or 0) + damage * COST_PER_DAMAGE
            extra += CLIMB_COST if abs(rise) > STEP_HEIGHT else 0
            return Step(BlockPos(x, landing, z), floor, 1 + extra, damage, is_easy=not extra)
        return None

    def _footing(self, x: int, y: int, z: int) -> float | None:
        """How high the feet are of someone in this block, if they can stay there."""
        cell = self.cell(x, y, z)
        if cell.cost is None:
            if cell.kind is not Kind.FLOOR or cell.top > STEP_HEIGHT:
                return None
            if cell.top > 0.2 and self.cell(x, y + 2, z).cost is None:
                return None
            height = y + cell.top
        elif cell.kind in (Kind.WATER, Kind.LADDER):
            height = y
        else:
            below = self.cell(x, y - 1, z)
            if below.top <= STEP_HEIGHT:
                return None
            height = y - 1 + below.top
        head = self.cell(x, y + 1, z)
        return None if head.cost is None or head.kind is Kind.WATER else height


def _cell(state: BlockState, handler: BlockHandler) -> Cell:
    tags = state.block.tags
    if handler.hazard or state.name == "powder_snow":
        return Cell(Kind.HARM)
    if state.name == "ladder":
        return Cell(Kind.LADDER, 1.0, PASSAGE_COSTS[Kind.LADDER])
    is_iron = state.name == "iron_door" and state.properties["open"] == "false"
    if tags & {"doors", "fence_gates"} and not is_iron:
        kind = Kind.DOOR
    elif state.boxes:
        top = max((box.max_y for box in state.boxes if box.overlaps(MIDDLE)), default=0.0)
        return Cell(Kind.FLOOR, top) if 0 < top <= 1 else Cell(Kind.WALL)
    elif handler.is_snare:
        kind = Kind.SNARE
    else:
        kind = Kind.WATER if state.has_water else Kind.OPEN
    return Cell(kind, cost=PASSAGE_COSTS[kind])
