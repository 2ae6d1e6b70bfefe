"""The numeric ids of Minecraft 1.12 and older, from the table of `python -m tools.legacy_ids`."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from hungergames.maps import renames
from hungergames.maps.importing.draft import Palette
from hungergames.maps.importing.nbt import Compound
from hungergames.vanilla import blocks, dyes, effects
from hungergames.vanilla.blocks import BlockState

DYES = tuple(dyes.dye_colors())  # in the order of their numbers
# Until 1.9 a potion was its damage value: one of these, and flags.
_POTIONS = {
    1: "regeneration", 2: "swiftness", 3: "fire_resistance", 4: "poison", 5: "healing",
    6: "night_vision", 8: "weakness", 9: "strength", 10: "slowness", 11: "leaping", 12: "harming",
    13: "water_breathing", 14: "invisibility",
}  # fmt: skip
_STRONG, _LONG, _SPLASH = 0x20, 0x40, 0x4000
_ID_COUNT = 4096
_SKULLS = (
    *(("skeleton", "skull"), ("wither_skeleton", "skull"), ("zombie", "head")),
    *(("player", "head"), ("creeper", "head"), ("dragon", "head")),
)


@cache
def palette() -> Palette:
    """By id * 16 + data value."""
    return Palette([entry for id in range(_ID_COUNT) for entry in _states_of(id)])


def completed(state: BlockState, entity: Compound) -> BlockState:
    """Adds the colour or kind that these releases kept in the block entity."""
    name, properties = state.name, dict(state.properties)
    if name == "red_bed":
        name = f"{DYES[entity.number('color', default=DYES.index('red')) & 15]}_bed"
    elif name in ("white_banner", "white_wall_banner"):
        name = name.replace("white", DYES[15 - entity.number("Base") & 15])
    elif name in ("skeleton_skull", "skeleton_wall_skull"):
        mob, noun = _SKULLS[entity.number("SkullType") % len(_SKULLS)]
        name = name.replace("skull", noun).replace("skeleton", mob)
        properties["rotation"] = str(entity.number("Rot") & 15)
    elif name == "flower_pot":
        plant = item(entity.text("Item") or entity.number("Item"), entity.number("Data"))
        name = f"potted_{plant}"
    return renames.block(name, properties, renames.NEWEST) or state


def item(id: str | int, damage: int) -> str | None:
    """The damage value picks among an id's items, if it has several."""
    number = _table()["item_ids"].get(renames.bare(id)) if isinstance(id, str) else id
    names: Mapping[str, str] = _table()["items"].get(str(number), {})
    return renames.item(names.get(str(damage)) or names.get("0", ""), renames.V1_13)


def potion(damage: int) -> tuple[str, str]:
    """The item, and the potion in it."""
    plain = _POTIONS.get(damage & 15, "water")
    name = ("strong_" if damage & _STRONG else "long_" if damage & _LONG else "") + plain
    item = "splash_potion" if damage & _SPLASH else "potion"
    return item, name if name in effects.potion_names() else plain


def enchantment(id: int) -> str:
    return str(_table()["enchantments"].get(str(id), ""))


def biome(id: int) -> str:
    return str(_table()["biomes"].get(str(id), "plains"))


def _states_of(id: int) -> list[BlockState | str]:
    written = _table()["blocks"].get(str(id), {})
    found = {
        int(data): renames.written_block(text, renames.V1_13) for data, text in written.items()
    }
    states = [state for state in found.values() if state]
    if not states:
        return [f"id {id}"] * 16
    # Editors leave data values that the game never wrote, such as a chest or a torch with 0.
    defaults = [state for state in states if state is blocks.state(state.name)]
    usual = found.get(0) or (defaults[-1] if defaults else states[0])
    return [found.get(data) or found.get(data & 7) or usual for data in range(16)]


@cache
def _table() -> Any:
    return json.loads((Path(__file__).parent / "data" / "legacy.json").read_bytes())
