"""Blocks by name, as files have written them since 1.8."""

from collections.abc import Mapping, Sequence

from hungergames.maps import renames
from hungergames.maps.importing.nbt import Compound, Damaged
from hungergames.vanilla.blocks import BlockState

# Before 1.13. A name in braces is a property, and is followed by its default.
_OLD_NAMES = {
    "bed": "red_bed", "brick_block": "bricks", "carpet": "{color white}_carpet",
    "cobblestone_wall": "{variant cobblestone}_wall", "concrete": "{color white}_concrete",
    "concrete_powder": "{color white}_concrete_powder", "deadbush": "dead_bush",
    "daylight_detector_inverted": "daylight_detector[inverted=true", "dirt": "{variant dirt}",
    "double_plant": "{variant sunflower}", "double_stone_slab": "{variant stone}_slab[type=double",
    "double_stone_slab2": "red_sandstone_slab[type=double",
    "double_wooden_slab": "{variant oak}_slab[type=double", "end_bricks": "end_stone_bricks",
    "fence": "oak_fence", "fence_gate": "oak_fence_gate", "flowing_lava": "lava",
    "flowing_water": "water", "golden_rail": "powered_rail", "grass": "grass_block",
    "hardened_clay": "terracotta", "leaves": "{variant oak}_leaves",
    "leaves2": "{variant acacia}_leaves", "lit_furnace": "furnace[lit=true",
    "lit_pumpkin": "jack_o_lantern", "lit_redstone_lamp": "redstone_lamp[lit=true",
    "lit_redstone_ore": "redstone_ore[lit=true", "log": "{variant oak}_log",
    "log2": "{variant acacia}_log", "magma": "magma_block", "melon_block": "melon",
    "mob_spawner": "spawner", "monster_egg": "infested_{variant stone}",
    "nether_brick": "nether_bricks", "noteblock": "note_block", "piston_extension": "moving_piston",
    "planks": "{variant oak}_planks", "portal": "nether_portal",
    "powered_comparator": "comparator[powered=true", "powered_repeater": "repeater[powered=true",
    "prismarine": "{variant prismarine}", "pumpkin": "carved_pumpkin",
    "purpur_double_slab": "purpur_slab[type=double", "quartz_block": "quartz_{variant default}",
    "quartz_ore": "nether_quartz_ore", "red_flower": "{type poppy}",
    "red_nether_brick": "red_nether_bricks", "red_sandstone": "{type red_sandstone}",
    "reeds": "sugar_cane", "sand": "{variant sand}", "sandstone": "{type sandstone}",
    "sapling": "{type oak}_sapling", "silver_glazed_terracotta": "light_gray_glazed_terracotta",
    "silver_shulker_box": "light_gray_shulker_box", "skull": "skeleton_skull",
    "slime": "slime_block", "snow": "snow_block", "snow_layer": "snow",
    "stained_glass": "{color white}_stained_glass", "standing_banner": "white_banner",
    "stained_glass_pane": "{color white}_stained_glass_pane", "standing_sign": "oak_sign",
    "stained_hardened_clay": "{color white}_terracotta", "stone": "{variant stone}",
    "stone_slab": "{variant stone}_slab", "stone_slab2": "red_sandstone_slab",
    "stone_stairs": "cobblestone_stairs", "stonebrick": "{variant stonebrick}",
    "tallgrass": "{type tall_grass}_plant", "trapdoor": "oak_trapdoor",
    "unlit_redstone_torch": "redstone_torch[lit=false", "unpowered_comparator": "comparator",
    "unpowered_repeater": "repeater", "wall_banner": "white_wall_banner", "waterlily": "lily_pad",
    "web": "cobweb", "wooden_button": "oak_button", "wooden_door": "oak_door",
    "wooden_pressure_plate": "oak_pressure_plate", "wooden_slab": "{variant oak}_slab",
    "wool": "{color white}_wool", "yellow_flower": "dandelion",
}  # fmt: skip
# What the patterns above give, where that is not yet a block.
_OLD_VARIANTS = {
    "chiseled_stonebrick": "chiseled_stone_bricks", "cracked_stonebrick": "cracked_stone_bricks",
    "mossy_stonebrick": "mossy_stone_bricks", "stonebrick": "stone_bricks",
    "dead_bush_plant": "dead_bush", "fern_plant": "fern", "tall_grass_plant": "short_grass",
    "double_fern": "large_fern", "double_grass": "tall_grass", "double_rose": "rose_bush",
    "paeonia": "peony", "syringa": "lilac", "houstonia": "azure_bluet",
    "infested_chiseled_brick": "infested_chiseled_stone_bricks",
    "infested_cracked_brick": "infested_cracked_stone_bricks",
    "infested_mossy_brick": "infested_mossy_stone_bricks",
    "infested_stone_brick": "infested_stone_bricks", "quartz_chiseled": "chiseled_quartz_block",
    "quartz_default": "quartz_block", "quartz_lines_x": "quartz_pillar[axis=x",
    "quartz_lines_y": "quartz_pillar", "quartz_lines_z": "quartz_pillar[axis=z",
    "smooth_andesite": "polished_andesite", "smooth_diorite": "polished_diorite",
    "smooth_granite": "polished_granite", "smooth_red_sandstone": "cut_red_sandstone",
    "smooth_sandstone": "cut_sandstone", "wood_old_slab": "petrified_oak_slab",
}  # fmt: skip
_KEPT_NAMES = frozenset({
    "cobblestone_wall", "dirt", "grass", "prismarine", "pumpkin", "quartz_block", "red_sandstone",
    "sand", "sandstone", "snow", "stone", "stone_slab",
})  # fmt: skip
_ON_WALLS = {
    "torch": "wall_torch",
    "redstone_torch": "redstone_wall_torch",
    "skeleton_skull": "skeleton_wall_skull",
}


def saved_block(entry: object, version: int) -> BlockState | str:
    """A palette's entry, or its name if that is unknown. `version` is 0 before 1.13."""
    text = _as_text(entry)
    name, properties = renames.split(text)
    if version:
        return renames.written_block(text, version) or name
    return _old_block(renames.bare(name), properties) or name


def version_of(entries: Sequence[object], stated: int) -> int:
    """0 for names from before 1.13. The first schematics with names did not say which they had."""
    if stated:
        return stated if stated >= renames.FLAT_NAMES else 0
    blocks = (renames.split(_as_text(entry)) for entry in entries)
    return 0 if any(_is_old(renames.bare(name), keys) for name, keys in blocks) else renames.V1_13


def _as_text(entry: object) -> str:
    """26.3 changed the keys, and writes a block in its default state as a bare name."""
    if isinstance(entry, Compound):
        name, properties = entry.text("id", "Name"), entry.compound("properties", "Properties")
        return f"{name}[{','.join(f'{key}={properties.text(key)}' for key in properties)}]"
    if isinstance(entry, str):
        return entry
    raise Damaged("its palette holds something other than blocks")


def _is_old(name: str, properties: Mapping[str, str]) -> bool:
    is_gone = name in _OLD_NAMES and name not in _KEPT_NAMES
    return is_gone or "variant" in properties or (name == "grass" and "snowy" in properties)


def _old_block(name: str, properties: dict[str, str]) -> BlockState | None:
    before, _, rest = _OLD_NAMES.get(name, name).partition("{")
    choice, _, after = rest.partition("}")
    key, _, default = choice.partition(" ")
    value = properties.get(key, default).replace("silver", "light_gray") if key else ""
    name, fixed = renames.split(before + value + after)
    name, more = renames.split(_OLD_VARIANTS.get(name, name))
    facing = properties.get("facing", "up")
    if name.endswith("_slab"):
        properties["type"] = properties.get("half", "bottom")
    elif name.endswith("_log") and properties.get("axis") == "none":
        name = name.replace("_log", "_wood")
    elif name == "sponge" and properties.get("wet") == "true":
        name = "wet_sponge"
    elif name in _ON_WALLS and facing not in ("up", "down"):
        name = _ON_WALLS[name]
    elif name.endswith(("_button", "lever")) and facing.startswith(("up", "down")):
        properties["face"] = "floor" if facing.startswith("up") else "ceiling"
    return renames.block(name, properties | fixed | more, renames.V1_13)
