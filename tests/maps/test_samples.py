"""Real maps, which are other people's and so not in the repository, against two other readers."""

import json

import pytest

from hungergames.maps.map import MapError
from hungergames.maps.spawns import circle
from hungergames.maps.summary import summary
from tests.maps.saves import block_at, imported
from tests.maps.test_spawns import assert_safe
from tests.samples import samples

SAMPLES = samples()
FACTS = json.loads((SAMPLES / "facts.json").read_bytes())
FACINGS = {2: "north", 3: "south", 4: "west", 5: "east"}
NUMERIC = {
    **{f"54:{data}": f"chest[facing={facing}]" for data, facing in FACINGS.items()},
    **{f"146:{data}": f"trapped_chest[facing={facing}]" for data, facing in FACINGS.items()},
    "1:0": "stone",
    "1:5": "andesite",
    "7:0": "bedrock",
    "9:0": "water",
    "16:0": "coal_ore",
    "17:1": "spruce_log",
    "35:7": "gray_wool",
    "44:5": "stone_brick_slab[type=bottom]",
    "159:0": "white_terracotta",
    "159:4": "yellow_terracotta",
    "172:0": "terracotta",
    "159:8": "light_gray_terracotta",
}


@pytest.mark.parametrize("name", FACTS["worlds"])
def test_worlds(name, data):
    facts = FACTS["worlds"][name]
    if not facts["non_air_block_count"]:
        with pytest.raises(MapError, match="is empty"):
            imported(SAMPLES / "worlds" / name, data)
        return
    map, losses = imported(SAMPLES / "worlds" / name, data)
    found = summary(map)
    assert (losses.blocks, losses.items) == ({}, {})
    if name == "terrain-1.21.1":  # the other readers count its unfinished chunks too
        assert (len(map.chunks), losses.unfinished_chunks) == (16, 20)
    else:
        assert found["blocks"] == facts["non_air_block_count"]
    if name == "neighborhood-1.14":
        assert found["entities"] == {"item_frame": 8, "painting": 53}
    assert found["chests"] == sorted(chest[:3] for chest in facts["chest_blocks"])
    for *position, text in facts["chest_blocks"] + facts["sample_blocks"]:
        if losses.unfinished_chunks and (position[0] >> 4, position[2] >> 4) not in map.chunks:
            continue
        block, _, listed = NUMERIC.get(text, text).rstrip("]").partition("[")
        properties = dict(pair.split("=") for pair in listed.split(",") if pair)
        assert block_at(map, *position).name == block
        assert properties.items() <= block_at(map, *position).properties.items()
    for count in (2, 60, 200):
        limit = map.border_size / 2 - 1
        assert_safe(map, circle(map, count, 16, limit), count, limit)


@pytest.mark.parametrize("name", FACTS["schematics"])
def test_schematics(name, data):
    facts = FACTS["schematics"][name]
    map, losses = imported(SAMPLES / "schematics" / name, data)
    found = summary(map)
    assert (found["blocks"], losses.blocks) == (facts["non_air_block_count"], {})
    assert len(found["chests"]) == facts.get("chest_block_count", 1)
    known = {"mini_trees": [27, 17, 21], "smallhouse1": [6, 1, 6], "workshop": [4, 1, 1]}
    if chest := known.get(name.partition(".")[0]):
        assert chest in found["chests"]
