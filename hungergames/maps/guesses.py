"""What an import had to work out for itself, and how far to trust it."""

from dataclasses import dataclass
from typing import Literal

from hungergames.core.geometry import BlockPos, Vec3

Sureness = Literal["sure", "likely", "unsure"]


@dataclass(frozen=True)
class Basis:
    sureness: Sureness
    reason: str

    def __str__(self) -> str:
        return f"{self.sureness}: {self.reason}"


@dataclass(frozen=True)
class Guesses:
    """Part of the format of stored maps, so that `check` knows them from an admin's choices."""

    center: BlockPos
    center_basis: Basis
    border_size: int
    border_basis: Basis
    pedestals: tuple[Vec3, ...]
    pedestals_basis: Basis
