"""What each block does to a player who touches it or lands on it."""

import math
from typing import NamedTuple

from hungergames.vanilla.blocks import BlockState

SAFE_FALL = 3.0


class Hazard(NamedTuple):
    damage_type: str
    amount: float
    fire_seconds: float = 0


ON_TOUCH = {
    "lava": Hazard("lava", 4, 15),
    "fire": Hazard("in_fire", 1, 8),
    "soul_fire": Hazard("in_fire", 2, 8),
    "campfire": Hazard("campfire", 1),
    "soul_campfire": Hazard("campfire", 2),
    "cactus": Hazard("cactus", 1),
}
HARMFUL = frozenset({*ON_TOUCH, "magma_block"})
SNARES = frozenset({"cobweb", "sweet_berry_bush", "powder_snow"})  # they hold on, and end a fall


class Landing(NamedTuple):
    distance_factor: float = 1.0
    damage_factor: float = 1.0
    extra_distance: float = 0.0
    damage_type: str = "fall"

    def damage(self, distance: float, safe: float = SAFE_FALL) -> int:
        distance = distance * self.distance_factor + self.extra_distance
        return max(math.floor((distance + 1e-6 - safe) * self.damage_factor), 0)


BED = Landing(distance_factor=0.5)
STALAGMITE = Landing(damage_factor=2.0, extra_distance=2.5, damage_type="stalagmite")
LANDINGS = {
    "hay_block": Landing(damage_factor=0.2),
    "honey_block": Landing(damage_factor=0.2),
    "slime_block": Landing(damage_factor=0.0),
    "shelf_mushroom": BED,
}


def landing_on(floor: BlockState) -> Landing:
    if floor.name == "pointed_dripstone":
        shape = floor.properties["thickness"], floor.properties["vertical_direction"]
        return STALAGMITE if shape == ("tip", "up") else Landing()
    return BED if "beds" in floor.block.tags else LANDINGS.get(floor.name, Landing())
