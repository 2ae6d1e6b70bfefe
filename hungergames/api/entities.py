"""What a plugin can put into the world, beside blocks. `World` has a `spawn_` method for each."""

from abc import ABC, abstractmethod
from typing import Protocol

from hungergames.api.words import Words
from hungergames.core.geometry import Vec3
from hungergames.core.items import ItemStack


class Positioned(Protocol):
    """A player or an entity."""

    @property
    def position(self) -> Vec3:
        """Where it is."""


class Entity(ABC):
    """It lasts until it is removed, or its room closes. After that its methods do nothing."""

    @property
    @abstractmethod
    def position(self) -> Vec3:
        """Where its feet are."""

    @property
    @abstractmethod
    def exists(self) -> bool:
        """False once it has died or been removed, or its arena has closed."""

    @abstractmethod
    def move_to(self, position: Vec3, yaw: float | None = None) -> None:
        """Puts it there. Clients smooth a short move, so calling this each tick animates it."""

    @abstractmethod
    def remove(self) -> None:
        """It vanishes."""


class Hologram(Entity):
    """Floating text that faces whoever looks, in their own language."""

    @abstractmethod
    def set_lines(self, *lines: Words) -> None:
        """Replaces its text."""


class Prop(Entity):
    """A block of any size that is only seen: players and arrows pass through it."""


class Npc(Entity):
    """A mob or a figure of a player that stays where it is put. Nothing hurts it."""

    @abstractmethod
    def set_name(self, name: Words | None) -> None:
        """The tag over its head."""

    @abstractmethod
    def hold(
        self, main_hand: ItemStack | str | None, off_hand: ItemStack | str | None = None
    ) -> None:
        """What it is seen to hold."""

    @abstractmethod
    def swing(self, off_hand: bool = False) -> None:
        """Swings an arm."""

    @abstractmethod
    def fall_dead(self) -> None:
        """It topples over, and is gone."""


class Mob(Npc):
    """It falls, finds its way, and dies of players' blows, arrows, blasts, lava and the void.

    It has no will of its own, and stands still until it is told to walk or chase.
    """

    @property
    @abstractmethod
    def health(self) -> float:
        """In half hearts."""

    @property
    @abstractmethod
    def is_walking(self) -> bool:
        """False once it has arrived, or has found no way."""

    @abstractmethod
    def walk_to(self, position: Vec3) -> None:
        """Sets out for there, or for as near as it can get."""

    @abstractmethod
    def chase(self, target: Positioned | None) -> None:
        """Follows a player or an entity, and hits a player whom it reaches. None stops it."""

    @abstractmethod
    def hurt(self, amount: float) -> None:
        """Takes so many half hearts, which may kill it."""
