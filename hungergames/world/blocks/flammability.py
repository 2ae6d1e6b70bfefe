"""How readily each block catches fire and burns away: vanilla's odds."""

from functools import cache
from typing import NamedTuple

from hungergames.vanilla.blocks import BlockState
from hungergames.world.blocks.table import by_block


class Flammability(NamedTuple):
    ignite_odds: int
    burn_odds: int


_ODDS = {
    "crimson_* warped_* chorus_flower": None,
    "#logs_that_burn #bamboo_blocks coal_block": Flammability(5, 5),
    "#planks #wooden_slabs #wooden_stairs #wooden_fences #fence_gates bamboo_mosaic* mangrove_roots"
    " composter beehive": Flammability(5, 20),
    "#leaves #wool dried_kelp_block azalea flowering_azalea hanging_roots": Flammability(30, 60),
    "bookshelf lectern bee_nest": Flammability(30, 20),
    "tnt vine glow_lichen": Flammability(15, 100),
    "hay_block #wool_carpets": Flammability(60, 20),
    "target": Flammability(15, 20),
    "pale_moss_* pale_hanging_moss": Flammability(5, 100),
    "bamboo scaffolding": Flammability(60, 60),
    "cave_vines*": Flammability(15, 60),
    "#flowers short_grass tall_grass *fern *bush *_dry_grass leaf_litter *_dripleaf*": Flammability(
        60, 100
    ),
}
_listed = by_block({"potted_* mangrove_propagule": None, **_ODDS}, otherwise=None)


@cache
def flammability_of(state: BlockState) -> Flammability | None:
    return None if state.has_water else _listed(state.block)
