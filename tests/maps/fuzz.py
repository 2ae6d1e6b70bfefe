"""`python -m tests.maps.fuzz FIRST_SEED COUNT`: imports spoilt maps, in capped time and memory.

Each must be refused with a MapError and leave nothing, or give a map that can be played and sent.
"""

import copy
import resource
import signal
import sys
import warnings
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from hungergames.maps.map import MapError
from hungergames.maps.spawns import NoRoom, circle
from hungergames.protocol.encoder import Encoder
from hungergames.protocol.tables import tables
from hungergames.view.chunks import MapChunks
from tests.maps import saves

MAX_MEMORY = 1 << 30
MAX_CPU_SECONDS = 10  # for one case

ODD_VALUES = [
    *(0, -1, 1, 15, 16, 255, 4096, 65535, 2**31 - 1, -(2**31), float("nan")),
    *("", "minecraft:", "a[b=c", "\0§", "x" * 60_000, '{"extra": [[], {"color": []}]}', "[" * 999),
    *(b"", b"\xff" * 256, b"\xff" * 2048, b"\xff" * 4096),
    *([], [[]], [1], ["x"] * 300, [{}], {}, {"": 1}),
    *(np.full(size, -1, kind) for size in (0, 3, 64, 256, 1024) for kind in (np.int32, np.int64)),
]
ITEM = {
    "Slot": 0,
    "id": "minecraft:potion",
    "Count": 1,
    "Damage": 1,
    "tag": {"display": {"Name": '"a"', "Lore": ['"b"']}, "ench": [{"id": 16, "lvl": 1}]},
    "components": {"enchantments": {"power": 1}, "potion_contents": {"potion": "poison"}},
}
ENTITY = {
    "Items": [ITEM],
    "Text1": '{"text": "a", "extra": ["b"]}',
    "back_text": {"messages": [{"text": "a", "bold": 1, "color": "red"}], "color": "red"},
    "Owner": {"Name": "a", "Properties": {"textures": [{"Value": "e30="}]}},
    "Patterns": [{"Pattern": "cre", "Color": 1}],
    **dict.fromkeys(("SkullType", "Rot", "Base", "color", "Item", "Data"), 3),
}
FIELDS = {
    "Pos": [1.5, 1.0, 1.5],
    **dict.fromkeys(("Item", "item"), ITEM),
    **dict.fromkeys(("Facing", "TileX", "ItemRotation", "CustomNameVisible", "background"), 3),
    **dict.fromkeys(("text", "CustomName"), '"a"'),
    "ArmorItems": [ITEM],
    "Pose": {"Head": [1.0, 2.0, 3.0]},
    "transformation": {"scale": [1.0, 2.0, 3.0]},
    "block_state": {"Name": "stone"},
    "Passengers": [{"id": "painting", "Motive": "Pool"}],
}
KINDS = ("item_frame", "armor_stand", "block_display", "item_display", "text_display")
ENTITIES = [{"id": kind, **FIELDS} for kind in KINDS]
LEVEL = {"Data": {"DayTime": 1, "raining": 1, "SpawnX": 900, "GameRules": {"a": "true"}}}
NAMES = ["chest[facing=east]", "oak_sign", "player_head", "red_banner", "oak_fence", "stone"]
NUMBERS = [(54, 2), (63, 0), (144, 1), (176, 0), (64, 8), (175, 0), (26, 0), (140, 0), (1, 0)]
PALETTE = [{"Name": "air"}, {"Name": "chest", "Properties": {"facing": "east"}}, {"Name": "planks"}]
XYZ = {"x": 2, "y": 2, "z": -2}
REGION = {"Position": XYZ, "Size": XYZ, "BlockStatePalette": PALETTE, "Entities": ENTITIES}
BOXES = {
    "litematic": {
        "Regions": {"a": REGION | {"BlockStates": np.uint64([0x9999]), "TileEntities": [ENTITY]}}
    },
    "structure": {
        "size": [2, 2, 2],
        "palette": PALETTE,
        "blocks": [{"pos": [1, 0, 1], "state": 1, "nbt": ENTITY}],
        "entities": [{"pos": [0.5, 0.5, 0.5], "nbt": each} for each in ENTITIES],
    },
}


def main(first_seed, count):
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    signal.signal(signal.SIGPROF, _out_of_time)
    warnings.simplefilter("error")
    outcomes = Counter()
    for seed in range(first_seed, first_seed + count):
        signal.setitimer(signal.ITIMER_PROF, MAX_CPU_SECONDS)
        try:
            with TemporaryDirectory() as folder:
                outcomes[_attempt(Random(seed), Path(folder))] += 1
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise
    print(f"{outcomes['imported']} imported, {outcomes['refused']} refused")


def _attempt(random, folder):
    source, data = _spoilt_source(random, folder), folder / "data"
    try:
        map, _ = saves.imported(source, data)
    except MapError as error:
        assert not data.exists(), error
        return "refused"
    with suppress(NoRoom):
        circle(map, 2, 16, map.border_size / 2 - 1)
    wire, chunks = Encoder(tables(774)), MapChunks(map)
    assert all(chunks.encoded(wire, position) for position in map.chunks)
    for entity in map.entities:
        wire.map_entity(1, entity)
    return "imported"


def _spoilt_source(random, folder):
    kind = random.choice([0, saves.V1_15, saves.V1_16, saves.V26_3, "mcedit", 2, 3, *BOXES])
    choices = NUMBERS if kind in (0, "mcedit") else NAMES
    blocks = {at: random.choice(choices) for at in np.ndindex(3, 2, 2)}
    entities = dict.fromkeys(blocks, ENTITY)
    is_schematic = kind in ("mcedit", 2, 3, *BOXES)
    if kind in BOXES:
        root = BOXES[kind]
    elif is_schematic:
        biomes = {"Palette": {"a": 0, "b": 1}, "Data": b"\0\1" * 6}
        root = saves.schematic(blocks, (3, 2, 2), kind, entities, Biomes=biomes, Entities=ENTITIES)
    else:
        extra = {} if kind == saves.V26_3 else {"Biomes": bytes(range(256))}
        root = saves.chunks_of(blocks, kind, entities, Entities=ENTITIES, **extra)[0, 0]
        for section in root.get("sections", ()):
            section["biomes"] = {"palette": ["a", "b"], "data": saves.longs([0, 1] * 32, 1)}

    root, layer = copy.deepcopy(root), random.choice(["tags"] * 3 + ["nbt", "file", "zip"])
    for _ in range(random.randint(1, 6) if layer == "tags" else 0):
        _spoil_tag(random, root)
    content = _spoilt(random, saves.nbt(root)) if layer == "nbt" else saves.nbt(root)
    if is_schematic:
        source = file = folder / "a.schem"
        file.write_bytes(saves.compressed(content, saves.GZIP))
    else:
        source = saves.write_world(folder / "world", {(0, 0): content}, random.randint(1, 4))
        _spoil_tag(random, level := copy.deepcopy(LEVEL))
        saves.write_schematic(source / "level.dat", level)
        file = source / "region/r.0.0.mca"
        if layer == "zip":
            source = file = saves.zipped(source, folder / "a.zip")
    if layer in ("file", "zip"):
        file.write_bytes(_spoilt(random, file.read_bytes()))
    return source


def _spoil_tag(random, root):
    # By key first, or the many block entities would get nearly all the attention.
    places = defaultdict(list)
    for parent, key in _places(root):
        places[key].append(parent)
    if not places:
        return
    key = random.choice(list(places))
    parent = random.choice(places[key])
    if random.random() < 0.2:
        del parent[key]
    else:
        parent[key] = copy.deepcopy(random.choice(ODD_VALUES))


def _places(parent):
    for key in parent if isinstance(parent, dict) else range(min(len(parent), 4)):
        yield parent, key
        if isinstance(parent[key], dict | list):
            yield from _places(parent[key])


def _spoilt(random, content):
    spoilt = bytearray(content)
    used = np.flatnonzero(np.frombuffer(content, np.uint8))  # most of a region file is padding
    for _ in range(random.randint(1, 4)):
        at = random.choice(
            [random.choice(used), random.choice(used[:40]), random.choice(used[-90:])]
        )
        patch = random.choice([random.randbytes(1), b"\0", b"\xff" * 4, b"\x7f\xff\xff\xff"])
        spoilt[at : at + len(patch)] = patch
    return bytes(spoilt[: random.choice(used)] if random.random() < 0.1 else spoilt)


def _out_of_time(*_):
    raise AssertionError(f"one case took more than {MAX_CPU_SECONDS} s of CPU")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
