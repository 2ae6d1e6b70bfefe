"""siege.yml: the numbers of the siege."""

from typing import Annotated

from pydantic import field_validator

from hungergames.api import (
    GameOptions,
    Options,
    Presets,
    Prizes,
    Range,
    Seconds,
    between,
    range_between,
)

Span = Annotated[Seconds, between(0.1, 86400, "seconds")]
Wait = Annotated[Seconds, between(0, 3600, "seconds")]
Chance = Annotated[float, between(0, 1)]
Amount = Annotated[int, between(0, 100_000)]
Drop = Annotated[Range, range_between(1, 1000)]
Speed = Annotated[float, between(0.1, 10, "blocks a second")]


class SurvivorSettings(Options):
    count: Annotated[int, between(1, 8)] = 5
    speed: Speed = 3.5


class HordeSettings(Options):
    first_after: Annotated[Seconds, between(0, 20, "seconds")] = 15.0
    rest: Wait = 15.0
    size: Annotated[int, between(1, 10_000)] = 12
    growth: Annotated[float, between(1, 10)] = 1.3
    from_city: Annotated[float, between(0.5, 1)] = 0.8
    sets_out_over: Wait = 10.0
    at_once: Annotated[int, between(1, 500)] = 300
    next_level: Annotated[float, between(1, 10)] = 1.5


class ZombieSettings(Options):
    speed: Speed = 2.0
    attack_interval: Span = 1.0


class WallSettings(Options):
    cost: Amount = 1
    hits: Annotated[int, between(2, 10_000)] = 10
    layers: Annotated[int, between(2, 5)] = 3


class TrapSettings(Options):
    cost: Amount = 15
    holds: Annotated[int, between(1, 100)] = 4


class MaterialSettings(Options):
    start: Amount = 60
    chance: Chance = 0.5
    drop: Drop = Range(1, 2)


class Weapon(Options):
    reach: Annotated[float, between(1.5, 64, "blocks")]
    """In blocks."""
    reload: Span
    """From one attack to the next."""
    chance: Chance = 0.0
    """That a zombie drops one."""
    start: Amount = 0
    """How many the survivors take up at the start."""


class Firearm(Weapon):
    bullets: Amount = 0
    """At the start."""
    bullet_chance: Chance = 0.0
    """That a zombie drops its bullets."""
    bullet_drop: Drop = Range(1, 1)
    """How many it then drops."""


class Firearms(Presets):
    pistol: Firearm = Firearm(
        reach=12,
        reload=2.5,
        chance=0.03,
        start=2,
        bullets=20,
        bullet_chance=0.1,
        bullet_drop=Range(1, 3),
    )
    rifle: Firearm = Firearm(
        reach=24, reload=3, chance=0.02, bullet_chance=0.08, bullet_drop=Range(1, 3)
    )
    machine_gun: Firearm = Firearm(
        reach=10, reload=0.4, chance=0.01, bullet_chance=0.03, bullet_drop=Range(4, 10)
    )


class MeleeWeapons(Presets):
    knife: Weapon = Weapon(reach=2, reload=3)
    axe: Weapon = Weapon(reach=2.5, reload=1.5, chance=0.03)
    spear: Weapon = Weapon(reach=3.5, reload=2, chance=0.03, start=1)
    katana: Weapon = Weapon(reach=3.5, reload=0.5)


class SiegePrizes(Prizes):
    @field_validator("winner", "winner_commands")
    @classmethod
    def _nobody_wins(cls, prizes: tuple[str, ...]) -> tuple[str, ...]:
        if prizes:
            raise ValueError("a siege has no winner")
        return prizes


class SiegeSettings(GameOptions):
    survivors: SurvivorSettings = SurvivorSettings()
    horde: HordeSettings = HordeSettings()
    zombies: ZombieSettings = ZombieSettings()
    wall: WallSettings = WallSettings()
    trap: TrapSettings = TrapSettings()
    materials: MaterialSettings = MaterialSettings()
    firearms: Firearms = Firearms()
    melee: MeleeWeapons = MeleeWeapons()
    rejoin_window: Wait = 60.0
    countdown: Wait = 0.0
    prizes: SiegePrizes = SiegePrizes()
