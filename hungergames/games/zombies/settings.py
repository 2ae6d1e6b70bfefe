"""zombies.yml: the numbers of the zombie event."""

from typing import Annotated

from hungergames.config.game import MapName, PrizeSettings, Span, Wait
from hungergames.config.permissions import Permissions
from hungergames.config.section import Presets, Section
from hungergames.config.values import OPTIONAL, Number, Whole, between


class Structure(Section):
    cost: Annotated[Whole, between(1, 10_000)]
    range: Annotated[Number, between(1, 64, "blocks")]
    reload: Span
    damage: Annotated[Number, between(0.5, 1000)]
    knockback: Annotated[Number, between(0, 3)]


class Structures(Presets):
    """In the order of the hotbar."""

    turret: Structure = Structure(cost=10, range=8, reload=1, damage=1.5, knockback=0.15)
    tank: Structure = Structure(cost=30, range=13, reload=2.5, damage=6, knockback=0.6)
    cannon: Structure = Structure(cost=25, range=20, reload=5, damage=8, knockback=1.1)


class ZombieRules(Section):
    speed: Annotated[Number, between(0.5, 3)] = 1.3
    respawn_time: Wait = 3.0
    protection: Wait = 2.0


class EventPrizes(PrizeSettings):
    participation: Permissions = ()
    winner: Permissions = ()


class ZombieEventSettings(Section):
    map: Annotated[MapName | None, OPTIONAL] = None
    arena_size: Annotated[Whole, between(8, 1024, "blocks")] = 96
    build_time: Span = 150.0
    attack_time: Span = 150.0
    announce_every: Span = 30.0
    reveal_for: Wait = 30.0
    results_time: Wait = 10.0
    build_points: Annotated[Whole, between(0, 10_000)] = 100
    structures: Structures = Structures()
    zombies: ZombieRules = ZombieRules()
    prizes: EventPrizes = EventPrizes()
