"""How much light a block gives, and how it lets light through."""

from hungergames.core.geometry import Face
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import has_full_face

BRIGHTEST = 15

# A block that has a `lit` or `berries` property shines only while that is true.
_EMISSIONS = {
    name: level
    for level, names in {
        1: "brown_mushroom brewing_stand end_portal_frame dragon_egg small_amethyst_bud "
        "sculk_sensor calibrated_sculk_sensor",
        2: "medium_amethyst_bud firefly_bush",
        3: "magma_block",
        4: "large_amethyst_bud oxidized_copper_bulb",
        5: "amethyst_cluster",
        6: "sculk_catalyst vault",
        7: "redstone_torch redstone_wall_torch enchanting_table ender_chest glow_lichen",
        8: "weathered_copper_bulb",
        9: "redstone_ore deepslate_redstone_ore",
        10: "soul_fire soul_torch soul_wall_torch soul_lantern soul_campfire crying_obsidian",
        11: "nether_portal",
        12: "exposed_copper_bulb",
        13: "furnace smoker blast_furnace",
        14: "torch wall_torch copper_torch copper_wall_torch end_rod cave_vines cave_vines_plant",
        15: "lava fire glowstone jack_o_lantern lava_cauldron end_portal beacon sea_lantern "
        "end_gateway conduit lantern copper_lantern exposed_copper_lantern "
        "weathered_copper_lantern oxidized_copper_lantern campfire shroomlight ochre_froglight "
        "verdant_froglight pearlescent_froglight redstone_lamp copper_bulb",
    }.items()
    for name in names.split()
}
_CLEAR_ENDINGS = ("glass", "copper_grate", "barrier")
_HAZY_ENDINGS = ("leaves", "shulker_box", "spawner")
_HAZY = frozenset({
    "beacon", "chorus_flower", "chorus_plant", "cobweb", "end_gateway", "frosted_ice",
    "honey_block", "ice", "lava", "mangrove_roots", "powder_snow", "slime_block", "vault",
})  # fmt: skip
_OPAQUE = frozenset({"mud", "soul_sand", "tinted_glass"})
# Besides slabs and stairs, these stop light at each side that they cover.
_SHAPED = frozenset({
    "daylight_detector", "dirt_path", "enchanting_table", "end_portal_frame", "farmland",
    "lectern", "piston", "piston_head", "sculk_sensor", "calibrated_sculk_sensor",
    "sculk_shrieker", "sticky_piston", "stonecutter",
})  # fmt: skip


def emission(state: BlockState) -> int:
    name, properties = state.name.removeprefix("waxed_"), state.properties
    if "false" in (properties.get("lit"), properties.get("berries")):
        return 0
    if name == "light":
        return int(properties["level"])
    if name == "respawn_anchor":
        return BRIGHTEST * int(properties["charges"]) // 4
    if name == "sea_pickle":
        return 3 + 3 * int(properties["pickles"]) if state.has_water else 0
    if name.endswith(("candle", "candle_cake")):
        return 3 * int(properties.get("candles", 1))
    return _EMISSIONS.get(name, 0)


def is_opaque(state: BlockState) -> bool:
    if state.name in _OPAQUE or (state.name == "snow" and state.properties["layers"] == "8"):
        return True
    return state.is_full and not (state.name.endswith(_CLEAR_ENDINGS) or _is_hazy(state))


def dims_daylight(state: BlockState) -> bool:
    """Daylight falls through other blocks without getting weaker."""
    return state.has_water or _is_hazy(state) or is_opaque(state)


def covered_faces(state: BlockState) -> list[Face]:
    """The sides through which a block that is not opaque lets no light in or out."""
    if state.name == "snow":
        return [Face.down]
    is_shaped = state.name in _SHAPED or state.name.endswith(("_slab", "_stairs"))
    if not is_shaped or state.is_full:
        return []
    return [face for face in Face if has_full_face(state, face)]


def _is_hazy(state: BlockState) -> bool:
    return state.name in _HAZY or state.name.endswith(_HAZY_ENDINGS)
