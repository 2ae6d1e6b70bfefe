"""A square wall round a level, which may be on the move."""

from dataclasses import dataclass

from hungergames.core.geometry import Vec3


@dataclass(frozen=True)
class Border:
    center: Vec3
    from_size: float
    size: float
    starts: int = 0
    ends: int = 0
    damage: float = 0.0  # per second outside

    def size_at(self, tick: int) -> float:
        if tick >= self.ends:
            return self.size
        progress = (tick - self.starts) / (self.ends - self.starts)
        return self.from_size + (self.size - self.from_size) * progress

    def contains(self, point: Vec3, tick: int) -> bool:
        half, center = self.size_at(tick) / 2, self.center
        return -half <= point.x - center.x <= half and -half <= point.z - center.z <= half


NO_BORDER = Border(Vec3(0.0, 0.0, 0.0), 59_999_968, 59_999_968)  # vanilla's default
