"""`python -m tools.legacy_ids`: writes the table of the numeric ids of Minecraft 1.12 and older."""

from argparse import ArgumentParser
from pathlib import Path

from tools.tables.files import Section, read_json, write_tables

OUT = Path(__file__).parents[1] / "hungergames" / "maps" / "importing" / "data"

# 1.18 renamed some biomes, and merged those that differed only in their terrain.
_MERGED_BIOMES = {
    "badlands": "badlands_plateau modified_badlands_plateau",
    "bamboo_jungle": "bamboo_jungle_hills",
    "birch_forest": "birch_forest_hills",
    "dark_forest": "dark_forest_hills",
    "desert": "desert_hills desert_lakes",
    "jungle": "jungle_hills modified_jungle",
    "mushroom_fields": "mushroom_field_shore",
    "old_growth_birch_forest": "tall_birch_forest tall_birch_hills",
    "old_growth_pine_taiga": "giant_tree_taiga giant_tree_taiga_hills",
    "old_growth_spruce_taiga": "giant_spruce_taiga giant_spruce_taiga_hills",
    "snowy_plains": "snowy_tundra snowy_mountains",
    "snowy_taiga": "snowy_taiga_hills snowy_taiga_mountains",
    "sparse_jungle": "jungle_edge modified_jungle_edge",
    "stony_shore": "stone_shore",
    "swamp": "swamp_hills",
    "taiga": "taiga_hills taiga_mountains",
    "forest": "wooded_hills",
    "warm_ocean": "deep_warm_ocean",
    "windswept_forest": "wooded_mountains",
    "windswept_gravelly_hills": "gravelly_mountains modified_gravelly_mountains",
    "windswept_hills": "mountains mountain_edge",
    "windswept_savanna": "shattered_savanna shattered_savanna_plateau",
    "wooded_badlands": "wooded_badlands_plateau modified_wooded_badlands_plateau",
}


def main() -> None:
    parser = ArgumentParser(
        prog="python -m tools.legacy_ids", description="See docs/development/tables.md."
    )
    parser.add_argument("--via", type=Path, required=True, metavar="DIR")
    parser.add_argument("--minecraft-data", type=Path, required=True, metavar="DIR")
    folders = parser.parse_args()
    via = read_json(folders.via / "mappings" / "mapping-1.12.json")
    releases = folders.minecraft_data / "minecraft-data" / "data" / "pc"
    merged = {old: new for new, olds in _MERGED_BIOMES.items() for old in olds.split()}
    items = read_json(releases / "1.12" / "items.json")
    biomes = read_json(releases / "1.17" / "biomes.json")
    table = {
        "blocks": _by_id(via["blocks"]),
        "items": _by_id(via["items"]),
        "item_ids": Section({item["name"]: item["id"] for item in items}),
        "enchantments": via["legacy_enchantments"],
        "biomes": Section({str(b["id"]): merged.get(b["name"], b["name"]) for b in biomes}),
    }
    write_tables(OUT, {"legacy": table})


def _by_id(names: dict[str, str]) -> Section:
    """From keys of id * 16 + data value, to each id's names by data value."""
    grouped = Section()
    for key, name in names.items():
        id, value = divmod(int(key), 16)
        grouped.setdefault(str(id), {})[str(value)] = name
    return grouped


if __name__ == "__main__":
    main()
