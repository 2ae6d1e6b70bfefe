"""Steering a practice bot."""

from abc import ABC, abstractmethod

from hungergames.api.entities import Entity
from hungergames.api.player import Player
from hungergames.core.geometry import BlockPos, Vec3


class Bot(ABC):
    """The keys and mouse of one bot. It obeys the same physics and rules as a person does."""

    player: Player
    """The player whom it steers."""
    skill: float
    """From 0 to 1, drawn by lot, so that not all bots play alike."""

    @abstractmethod
    def look_at(self, point: Vec3) -> None:
        """Turns part of the way, as a hand would. Call it each tick: a half turn takes ten."""

    @abstractmethod
    def walk(self, heading: Vec3, sprint: bool = False) -> bool:
        """Heads in that direction for one tick. Returns False at a wall, a drop or a hazard."""

    @abstractmethod
    def jump(self, heading: Vec3) -> None:
        """Sprints that way for one tick and jumps if it can, whatever lies ahead."""

    @abstractmethod
    async def go_to(self, goal: Vec3, within: float = 1.0, seconds: float = 30) -> bool:
        """Finds a way and runs along it. Returns whether it got there in time."""

    @abstractmethod
    def sees(self, other: Player) -> bool:
        """Whether a person in its place could see that player."""

    @abstractmethod
    def attack(self, target: Player | Entity) -> None:
        """Turns to the target, and left-clicks once. It lands only within reach."""

    @abstractmethod
    def use(self) -> None:
        """One right-click with what it holds, along its gaze."""

    @abstractmethod
    async def use_block(self, block: BlockPos) -> None:
        """Right-clicks a block's top: opens it, or places on it what the bot holds."""

    @abstractmethod
    async def dig(self, block: BlockPos) -> bool:
        """Digs for as long as the block takes. Returns whether it broke."""

    @abstractmethod
    def press_drop(self) -> None:
        """Presses Q."""
