"""How readily each block catches fire and burns away: vanilla's odds."""

from functools import cache
from typing import NamedTuple

from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks.table import by_block


class Fuel(NamedTuple):
    catches: int
    burns: int


_FUELS = {
    "crimson_* warped_* chorus_flower": None,
    "#logs_that_burn #bamboo_blocks coal_block": Fuel(5, 5),
    "#planks #wooden_slabs #wooden_stairs #wooden_fences #fence_gates bamboo_mosaic* mangrove_roots"
    " composter beehive": Fuel(5, 20),
    "#leaves #wool dried_kelp_block azalea flowering_azalea hanging_roots": Fuel(30, 60),
    "bookshelf lectern bee_nest": Fuel(30, 20),
    "tnt vine glow_lichen": Fuel(15, 100),
    "hay_block #wool_carpets": Fuel(60, 20),
    "target": Fuel(15, 20),
    "pale_moss_* pale_hanging_moss": Fuel(5, 100),
    "bamboo scaffolding": Fuel(60, 60),
    "cave_vines*": Fuel(15, 60),
    "#flowers short_grass tall_grass *fern *bush *_dry_grass leaf_litter *_dripleaf*": Fuel(
        60, 100
    ),
}
_fuel = by_block({"potted_* mangrove_propagule": None, **_FUELS}, otherwise=None)


@cache
def fuel_in(state: BlockState) -> Fuel | None:
    return None if state.has_water else _fuel(state.block)
