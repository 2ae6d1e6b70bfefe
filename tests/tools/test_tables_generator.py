"""The generator, on a tiny release laid out as Mojang's data generator writes one."""

import json

import pytest

from tools.tables import bodies, loot, shared, wire
from tools.tables.derived import derive, edited
from tools.tables.files import write_tables
from tools.tables.sources import read_release


def numbered(*names):
    ids = {f"minecraft:{name}": {"protocol_id": id} for id, name in enumerate(names)}
    return dict(sorted(ids.items()))


def release(folder, blocks=("air", "log", "slab"), **files):
    report, id = {}, 0
    for name in blocks:
        properties = [{"type": "top"}, {"type": "double"}] if name.endswith("slab") else [{}]
        states = [{"id": id + n, "properties": each} for n, each in enumerate(properties)]
        states[-1]["default"] = True
        report[f"minecraft:{name}"] = {"states": states}
        id += len(states)
    registries = {f"minecraft:{name}": {"entries": numbered(*blocks)} for name in wire.BUILT_IN}
    contents = {
        "reports/packets": {"play": {"clientbound": numbered("ping", "animate")}},
        "reports/registries": registries,
        "reports/blocks": dict(sorted(report.items(), reverse=True)),
        "reports/minecraft/components/item/log": {"components": {"minecraft:max_stack_size": 16}},
        "data/minecraft/worldgen/biome/plains": {},
        "data/minecraft/tags/block/logs": {"values": ["minecraft:log"]},
        "data/minecraft/tags/block/mineable/axe": {"values": ["minecraft:slab", "#minecraft:logs"]},
    } | {f"data/minecraft/{path}": body for path, body in files.items()}
    for name, body in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_text(json.dumps(body))
    return read_release(1, [folder.name], {"generated": folder}, ["worldgen/biome"])


def test_mojangs_reports_become_a_table(tmp_path):
    read = release(tmp_path / "1")
    assert read.default_states["slab"] == "slab[type=double]"
    assert read.components == {"log": {"max_stack_size": 16}}
    write_tables(tmp_path / "out", {"1": wire.table(read, newer=[])})
    table = json.loads((tmp_path / "out" / "1.json").read_text())
    assert table["packets"] == {"play": {"clientbound": ["ping", "animate"]}}
    assert table["synced"] == {"worldgen/biome": ["plains"]}
    assert table["tags"] == {"block": {"logs": [1], "mineable/axe": [2, 1]}}
    assert table["block_state_runs"] == [[0, 4]]


def test_a_missing_registry_stops_the_generator(tmp_path):
    release(tmp_path)
    with pytest.raises(ValueError, match=r"no entries for .*timeline"):
        read_release(1, ["1"], {"generated": tmp_path}, ["timeline"])


def test_a_new_block_needs_a_near_one(tmp_path):
    old = release(tmp_path / "old")
    new = release(tmp_path / "new", ("air", "wool_slab", "log", "slab"))
    new.backwards = {"blockstates": {}, "items": {}, "biomes": {}}
    with pytest.raises(ValueError, match=r"wool_slab.* has no near state in old"):
        wire.table(old, [new])
    new.backwards["blockstates"]["wool_slab"] = "slab["
    with pytest.raises(ValueError, match="wool_slab has nothing near in old"):
        wire.table(old, [new])
    new.backwards["items"]["wool_slab"] = "slab"
    table = wire.table(old, [new])
    assert table["block_state_runs"] == [[0, 1], [2, 2], [1, 3]]
    assert table["near"]["block"] == table["near"]["item"] == {"wool_slab": "slab"}


def test_insertions_are_at_their_final_ids():
    edit = {"remove": ["b"], "rename": {"c": "C"}, "insert": {3: "y", 1: "x"}}
    assert edited(["a", "b", "c", "d"], edit) == ["a", "x", "C", "y", "d"]
    assert edited(["b", "a"], {"after": {"b": ["d", "c"]}}) == ["b", "d", "c", "a"]
    assert edited(["b", "a"], {"after": {"b": ["d", "c"]}, "sort": True}) == ["a", "b", "c", "d"]


def derived(folder, **more):
    before = release(folder, **{"tags/item/logs": {"values": []}, "loot_table/blocks/slab": {}})
    before.components |= {"air": {}, "slab": {}}
    added = {"after": {"log": ["ice_slab"]}}
    changes = {"built_in": {"block": added, "item": added}, "like": {"ice_(.*)": r"\1"}}
    unchanged = {part: {} for part in ("packets", "synced", "recipes_like", "tags")}
    return derive(before, unchanged | changes | more, {}, ["worldgen/biome"])


def test_a_new_block_copies_the_one_that_it_is_like(tmp_path):
    new = derived(tmp_path, new_flags={"log": ["lit"]})
    assert new.states == [
        *("air", "log[lit=true]", "log[lit=false]"),
        *("ice_slab[type=top]", "ice_slab[type=double]", "slab[type=top]", "slab[type=double]"),
    ]
    assert new.default_states["log"] == "log[lit=false]"
    assert new.default_states["ice_slab"] == "ice_slab[type=double]"
    assert "ice_slab" in new.members("block", "mineable/axe")
    assert new.backwards == {"blockstates": {"ice_slab": "slab"}, "items": {"ice_slab": "slab"}}


def test_an_id_that_is_not_as_expected_stops_the_generator(tmp_path):
    with pytest.raises(ValueError, match="expected 3 for state slab, but it is 4"):
        derived(tmp_path, expect={"count": {"block": 4}, "state": {"slab": 3}})


SHEARS = {"type": "match_tool", "predicate": {"items": "shears"}}
UP_TO_26_2 = {
    "conditions": [
        {"condition": "match_tool", "predicate": {"items": "shears"}},
        {"condition": "random_chance", "chance": 0.25},
    ],
    "functions": [
        {
            "function": "set_count",
            "count": 2.0,
            "conditions": [{"condition": "block_state_property", "properties": {"type": "double"}}],
        }
    ],
}
FROM_26_3 = {
    "condition": {"type": "all_of", "terms": ["shear", {"type": "random_chance", "chance": 0.25}]},
    "modifier": {
        "type": "set_count",
        "count": 2,
        "condition": {"type": "match_block", "state": {"type": "double"}},
    },
}


def slab_drops(folder, entry):
    table = {"pools": [{"rolls": 1, "entries": [{"type": "item", "name": "slab", **entry}]}]}
    files = {"loot_table/blocks/slab": table, "predicate/shear": SHEARS}
    return loot.table(release(folder, **files))["slab"]


@pytest.mark.parametrize("entry", [UP_TO_26_2, FROM_26_3])
def test_both_spellings_of_a_loot_table(tmp_path, entry):
    assert slab_drops(tmp_path, entry) == [
        [{"type": "top"}, ["shears", "silk_shears"], [["slab", 1, 0.25]]],
        [{"type": "double"}, ["shears", "silk_shears"], [["slab", 2, 0.25]]],
    ]


def test_unknown_loot_stops_the_generator(tmp_path):
    with pytest.raises(ValueError, match="unknown loot condition moon_phase"):
        slab_drops(tmp_path, {"condition": {"type": "moon_phase"}})


def test_nbt_strings_are_modified_utf8():
    """As java.io.DataInput documents it: two bytes for NUL, three for each surrogate."""
    tag = {"type": "compound", "value": {"a": {"type": "string", "value": "\0é😀"}}}
    assert bodies.network_nbt(tag).hex() == "0a08000161" + "000a" + "c080c3a9eda0bdedb880" + "00"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("desert", "", "differs in"), ("plains", "#minecraft:planks", "unknown tags")],
)
def test_bodies_must_agree_with_the_release(tmp_path, name, text, cause):
    read = release(tmp_path)
    entries = [{"key": f"minecraft:{name}", "value": {"type": "string", "value": text}}]
    read.login_packet = {"dimensionCodec": {"minecraft:worldgen/biome": {"entries": entries}}}
    with pytest.raises(ValueError, match=cause):
        bodies.table(read)


def shared_tables(folder, monkeypatch, **notes):
    releases = [
        release(folder / "old", ("cow", "ant", "dust", "gone")),
        release(folder / "new", ("cow", "ant", "dust", "added")),
    ]
    for each in releases:
        each.synced["damage_type"] = dict.fromkeys(("fall", each.names[0]))
    usual = {"mobs_left_out": ["ant"], "mobs_changed": {}, "particles_with_options": ["dust"]}
    monkeypatch.setattr(shared, "manifest", lambda _: usual | notes)
    animal = {"mob": True, "dimension": [1, 2], "max_health": 10}
    return shared.tables(releases, {"cow": animal, "ant": animal, "added": animal, "dust": {}})


def test_only_what_every_release_has_is_shared(tmp_path, monkeypatch):
    assert shared_tables(tmp_path, monkeypatch, mobs_changed={"cow": {"health": 3}}) == {
        "mobs": {"cow": {"width": 1, "height": 2, "health": 3}},
        "particles": ["ant", "cow"],
        "damage_types": ["fall"],
    }


def test_a_misspelt_exception_stops_the_generator(tmp_path, monkeypatch):
    with pytest.raises(ValueError, match=r"no release has the particle_type \['dsut'\]"):
        shared_tables(tmp_path, monkeypatch, particles_with_options=["dsut"])
