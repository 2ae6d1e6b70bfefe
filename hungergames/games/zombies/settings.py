"""zombies.yml: the numbers of the zombie event."""

from typing import Annotated

from hungergames.api import GameOptions, Options, Presets, Seconds, between, option

Span = Annotated[Seconds, between(0.1, 86400, "seconds")]
Wait = Annotated[Seconds, between(0, 3600, "seconds")]


class Structure(Options):
    cost: Annotated[int, between(1, 10_000)]
    """In build points."""
    range: Annotated[float, between(1, 64, "blocks")]
    """In blocks."""
    reload: Span
    """From one shot to the next."""
    damage: Annotated[float, between(0.5, 1000)]
    """In half hearts."""
    knockback: Annotated[float, between(0, 3)]
    """A punch has 0.4."""


class Structures(Presets):
    """In the order of the hotbar."""

    turret: Structure = Structure(cost=10, range=8, reload=1, damage=1.5, knockback=0.15)
    tank: Structure = Structure(cost=30, range=13, reload=2.5, damage=6, knockback=0.6)
    cannon: Structure = Structure(cost=25, range=20, reload=5, damage=8, knockback=1.1)


class ZombieRules(Options):
    speed: float = option(1.3, low=0.5, high=3)
    respawn_time: Wait = 3.0
    protection: Wait = 2.0


class ZombieEventSettings(GameOptions):
    countdown: Wait = 0.0
    rejoin_window: Wait = 0.0
    arena_size: int = option(96, low=8, high=1024, unit="blocks")
    build_time: Span = 150.0
    attack_time: Span = 150.0
    announce_every: Span = 30.0
    reveal_for: Wait = 30.0
    build_points: int = option(100, low=0, high=10_000)
    structures: Structures = Structures()
    zombies: ZombieRules = ZombieRules()
