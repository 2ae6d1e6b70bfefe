"""What holds each block in place: vanilla's `canSurvive`."""

from collections.abc import Callable

from hungergames.core.geometry import HORIZONTAL, Face, Vec3
from hungergames.vanilla.blocks import Block, BlockState
from hungergames.vanilla.connections import Neighbour, has_full_face
from hungergames.world.blocks.flammability import flammability_of
from hungergames.world.blocks.states import facing, is_set, mount
from hungergames.world.blocks.table import by_block, one_of

Rule = Callable[[BlockState, Neighbour], bool]


def is_supported(state: BlockState, neighbour: Neighbour) -> bool:
    if state.properties.get("half") == "upper":
        return True  # it stands on its lower half, and goes when that does
    return _rule(state.block)(state, neighbour)


def needs_support(block: Block) -> bool:
    return _rule(block) is not _always


def is_sturdy(neighbour: Neighbour, way: Face) -> bool:
    """Whether the block that way has a full face towards us, and is not leaves."""
    other = neighbour(way)
    return has_full_face(other, way.opposite) and "leaves" not in other.block.tags


def _holds_center(neighbour: Neighbour, way: Face) -> bool:
    """A fence post is enough for a torch."""
    other = neighbour(way)
    point = Vec3(0.5, 0.5, 0.5) - Vec3(*way.value) * 0.5
    is_met = any(box.nearest(point) == point for box in other.boxes)
    return is_sturdy(neighbour, way) or (is_met and "leaves" not in other.block.tags)


def _on(patterns: str) -> Rule:
    fits = one_of(patterns)
    return lambda _, neighbour: fits(neighbour(Face.down).block)


def _on_floor(_: BlockState, neighbour: Neighbour) -> bool:
    return is_sturdy(neighbour, Face.down)


def _on_post(_: BlockState, neighbour: Neighbour) -> bool:
    return _holds_center(neighbour, Face.down)


def _on_wall(state: BlockState, neighbour: Neighbour) -> bool:
    return is_sturdy(neighbour, facing(state).opposite)


def _on_any_wall(state: BlockState, neighbour: Neighbour) -> bool:
    return "blocks_motion" in neighbour(facing(state).opposite).block.tags


def _under_ceiling(state: BlockState, neighbour: Neighbour) -> bool:
    above = neighbour(Face.up)
    is_chained = above.name.removesuffix("_plant") == state.name.removesuffix("_plant")
    return (
        is_chained or "all_hanging_signs" in above.block.tags or _holds_center(neighbour, Face.up)
    )


def _mounted(state: BlockState, neighbour: Neighbour) -> bool:
    return is_sturdy(neighbour, mount(state))


def _lantern(state: BlockState, neighbour: Neighbour) -> bool:
    return _holds_center(neighbour, Face.up if is_set(state, "hanging") else Face.down)


def _clinging(state: BlockState, neighbour: Neighbour) -> bool:
    """A vine also hangs from the vine above."""
    above = neighbour(Face.up)
    return any(
        has_full_face(neighbour(way), way.opposite)
        or (state.name == above.name == "vine" and way in HORIZONTAL and is_set(above, way.name))
        for way in Face
        if is_set(state, way.name)
    )


def _stalk(state: BlockState, neighbour: Neighbour) -> bool:
    is_stacked = neighbour(Face.down).name.startswith(state.name.removesuffix("_plant"))
    return is_stacked or is_sturdy(neighbour, Face.down)


def _snow(_: BlockState, neighbour: Neighbour) -> bool:
    below = neighbour(Face.down)
    if "cannot_support_snow_layer" in below.block.tags:
        return False
    return has_full_face(below, Face.up) or below.properties.get("layers") == "8"


def _cactus(_: BlockState, neighbour: Neighbour) -> bool:
    below = neighbour(Face.down)
    is_crowded = any("blocks_motion" in neighbour(way).block.tags for way in HORIZONTAL)
    return not is_crowded and (below.name == "cactus" or "supports_cactus" in below.block.tags)


def _fire(_: BlockState, neighbour: Neighbour) -> bool:
    return is_sturdy(neighbour, Face.down) or any(flammability_of(neighbour(w)) for w in Face)


def _piston_head(state: BlockState, neighbour: Neighbour) -> bool:
    base = neighbour(facing(state).opposite)
    return is_set(base, "extended") and facing(base) is facing(state)


def _piston(state: BlockState, neighbour: Neighbour) -> bool:
    has_head = neighbour(facing(state)).name in ("piston_head", "moving_piston")
    return has_head or not is_set(state, "extended")


def _on_floor_or_hopper(_: BlockState, neighbour: Neighbour) -> bool:
    return is_sturdy(neighbour, Face.down) or neighbour(Face.down).name == "hopper"


def _always(*_: object) -> bool:
    return True


_RULES: dict[str, Rule] = {
    "mangrove_propagule": lambda state, near: is_set(state, "hanging") or _on_floor(state, near),
    "#saplings #small_flowers short_grass tall_grass fern large_fern bush firefly_bush red_shrub"
    " sunflower lilac rose_bush peony pitcher_plant pink_petals wildflowers sweet_berry_bush": _on(
        "#supports_vegetation"
    ),
    "dead_bush *_dry_grass": _on("#supports_dry_vegetation"),
    "#crops attached_*_stem": _on("#supports_crops"),
    "nether_wart": _on("#supports_nether_wart"),
    "crimson_fungus crimson_roots warped_fungus warped_roots nether_sprouts": _on(
        "#supports_warped_roots"
    ),
    "sugar_cane": _on("sugar_cane #supports_sugar_cane"),
    "bamboo bamboo_sapling": _on("#supports_bamboo"),
    "lily_pad": _on("water #supports_lily_pad"),
    "soul_fire": _on("#soul_fire_base_blocks"),
    "#standing_signs *cake": _on("#blocks_motion"),
    "#wall_signs *_wall_banner": _on_any_wall,
    "#banners": _on("#blocks_motion"),
    "*_carpet": lambda _, neighbour: not neighbour(Face.down).is_air,
    "ladder *wall_torch *_wall_fan tripwire_hook amethyst_cluster *_amethyst_bud": _on_wall,
    "*torch #pressure_plates #candles": _on_post,
    "#rails redstone_wire repeater comparator": _on_floor_or_hopper,
    "#doors leaf_litter red_mushroom brown_mushroom"
    " *seagrass sea_pickle *_coral *_coral_fan": _on_floor,
    "#ceiling_hanging_signs cave_vines* weeping_vines* hanging_roots spore_blossom": _under_ceiling,
    "#buttons lever": _mounted,
    "#lanterns": _lantern,
    "vine glow_lichen sculk_vein resin_clump": _clinging,
    "kelp kelp_plant twisting_vines*": _stalk,
    "cocoa": lambda state, neighbour: "supports_cocoa" in neighbour(facing(state)).block.tags,
    "snow": _snow,
    "cactus": _cactus,
    "cactus_flower": lambda _, neighbour: bool(neighbour(Face.down).boxes),
    "fire": _fire,
    "piston_head": _piston_head,
    "piston sticky_piston": _piston,
}
_rule = by_block(_RULES, otherwise=_always)
