"""Expected ids come from sources that the generator does not read for them."""

import re

import pytest
from quarry.types.buffer import Buffer

from hungergames.protocol.tables import RELEASES, tables
from hungergames.vanilla import blocks, items
from tests.samples import samples

every_version = pytest.mark.parametrize("protocol", RELEASES)


def test_the_supported_releases():
    assert [names[0] for names in RELEASES.values()] == ["1.21.11", "26.1", "26.2", "26.3", "26.4"]
    assert RELEASES[775] == ("26.1", "26.1.1", "26.1.2")
    with pytest.raises(KeyError):
        tables(773)


@pytest.mark.parametrize(
    ("protocol", "registry", "name", "id"),
    [  # minecraft-data, data/pc/26.1 and data/pc/26.3
        (775, "item", "iron_pickaxe", 934),
        (775, "entity_type", "player", 155),
        (775, "entity_data_type", "humanoid_arm", 42),
        (777, "item", "cobweb", 237),
        (777, "item", "wooden_sword", 1025),
        (777, "item", "bucket", 1128),
        (777, "item", "fishing_rod", 1186),
        (777, "item", "ocean_monument_map", 1239),
        (777, "item", "ominous_bottle", 1657),
        (777, "entity_type", "player", 159),
        (777, "entity_type", "fishing_bobber", 160),
        (777, "sound_event", "item.crossbow.shoot", 491),
        (777, "sound_event", "entity.ender_pearl.throw", 608),
        (777, "sound_event", "entity.player.attack.crit", 1306),
        (777, "sound_event", "block.red_shrub.place", 1990),
        (777, "particle_type", "entity_effect", 28),
        (777, "particle_type", "sweep_attack", 77),
        (777, "attribute", "max_health", 23),
        (777, "attribute", "movement_speed", 26),
        (777, "data_component_type", "charged_projectiles", 51),
        (777, "data_component_type", "potion_contents", 53),
        (777, "entity_data_type", "dye_color", 43),
    ],
)
def test_known_ids(protocol, registry, name, id):
    assert tables(protocol).id(registry, name) == id


def test_the_packets_that_26_3_moved():
    """From Pumpkin's assets/packets.json for protocol 777."""
    play, configuration = tables(777).packets["play"], tables(777).packets["configuration"]
    sent = {"explode": 36, "login": 50, "respawn": 84, "swing_animation": 123, "show_dialog": 143}
    assert sent.items() <= play["clientbound"].items()
    received = {"pong": 45, "punch": 46, "set_carried_item": 54, "use_item": 67}
    assert received.items() <= play["serverbound"].items()
    assert configuration["clientbound"]["select_known_packs"] == 15


@pytest.mark.parametrize(
    ("protocol", "text", "id"),
    [  # minecraft-data's default states
        (775, "iron_ore", 131),
        (775, "chest", 3988),
    ],
)
def test_known_block_states(protocol, text, id):
    assert tables(protocol).block_states[blocks.state(text).id] == id


@every_version
def test_each_state_of_a_version_is_one_of_ours(protocol):
    table = tables(protocol)
    assert len(table.block_states) == blocks.state_count()
    assert set(table.block_states.tolist()) == set(range(table.block_state_count))
    assert table.block_states[blocks.AIR] == 0


@every_version
def test_a_near_block_collides_like_the_real_one(protocol):
    """Otherwise an older client would walk where the server thinks that it cannot."""
    first, unlike = {}, set()
    for ours, theirs in enumerate(tables(protocol).block_states.tolist()):
        state = blocks.by_id(ours)
        other = first.setdefault(theirs, state)
        if (state.boxes, state.has_water) != (other.boxes, other.has_water):
            unlike.add(state.name)
    assert unlike <= {"shelf_mushroom", "straw_bed"}  # no older block has their shapes


def test_what_a_version_lacks_shows_as_a_near_one():
    old = tables(774)
    for ours, near in [
        ("poplar_door[facing=east,open=true]", "birch_door[facing=east,open=true]"),
        ("yellow_wool_slab[type=top]", "sandstone_slab[type=top]"),  # by way of 26.2's sulfur
    ]:
        assert old.block_states[blocks.state(ours).id] == old.block_states[blocks.state(near).id]
    assert not old.has("item", "poplar_log")
    assert old.id("item", "poplar_log") == old.id("item", "birch_log")
    assert old.id("block", "cinnabar") == old.id("block", "granite")
    assert old.id("worldgen/biome", "dappled_forest") == old.id("worldgen/biome", "birch_forest")
    for registry, name in ("entity_type", "cushion"), ("item", "dimond"), ("world_clock", "end"):
        assert not old.has(registry, name)
        with pytest.raises(KeyError):
            old.id(registry, name)


@every_version
def test_everything_that_the_server_can_name_has_an_id(protocol):
    table = tables(protocol)
    assert all(table.id("item", name) > 0 for name in items.item_names())
    assert all(table.id("block", name) > 0 for name in set(blocks.block_names()) - {"air"})
    assert all(table.id("worldgen/biome", n) >= 0 for n in tables(777).registries["worldgen/biome"])
    kinds = {blocks.state(name).block.block_entity for name in blocks.block_names()} - {None}
    lacking = {kind for kind in kinds if not table.has("block_entity_type", kind)}
    assert lacking == ({"potent_sulfur"} if protocol < 776 else {"bed"})


def test_26_2_has_the_tags_of_the_real_server():
    """Hyperion (pull request 986) captured 697 tags in 15 registries, 35,203 bytes."""

    def counted(parts):
        return Buffer.pack_varint(len(parts)) + b"".join(parts)

    def named(name, parts):
        return Buffer.pack_string(f"minecraft:{name}") + counted(parts)

    tags = tables(776).tags
    registries = [
        named(registry, [named(tag, list(map(Buffer.pack_varint, ids))) for tag, ids in of.items()])
        for registry, of in tags.items()
    ]
    assert (len(tags), sum(map(len, tags.values())), len(counted(registries))) == (15, 697, 35_203)


@every_version
def test_tags_that_clients_cannot_do_without(protocol):
    table = tables(protocol)
    assert table.id("block", "ladder") in table.tags["block"]["climbable"]
    assert table.tags["block"]["incorrect_for_diamond_tool"] == ()  # empty, but tools name it
    fluids = table.tags["fluid"]
    if protocol < 778:
        assert (fluids["water"], fluids["lava"]) == ((2, 1), (4, 3))
    else:  # the flowing ones are gone
        assert (fluids["water"], fluids["swimmable"], fluids["lava"]) == ((1,), (1,), (2,))
    assert table.id("timeline", "day") in table.tags["timeline"]["in_overworld"]


def test_older_versions_see_near_ones_for_what_26_4_added():
    newest, older = tables(778), tables(777)
    assert newest.registries.keys() - older.registries.keys() == {
        "block_sound_set",
        "dispense_behavior",
    }
    assert older.id("item", "ice_ball") == older.id("item", "snowball")
    for new, near, properties in [
        ("calcite_stairs", "diorite_stairs", {"facing": "east", "half": "top"}),
        ("icicle", "pointed_dripstone", {"vertical_direction": "down", "thickness": "base"}),
    ]:
        ours, twin = (blocks.state(name).changed(**properties) for name in (new, near))
        assert older.block_states[ours.id] == older.block_states[twin.id]
        assert ours.boxes == twin.boxes


def test_26_3_gets_its_own_registries_and_tags():
    new = tables(777)
    assert new.registries.keys() - tables(776).registries.keys() == {
        "block_transformer",
        "decorated_pot_pattern",
        "worldgen/block_state_provider",
    }
    assert new.id("block", "poplar_log") in new.tags["block"]["blocks_motion_in_heightmap"]
    assert new.id("block", "dirt") in new.tags["block"]["turns_into_farmland"]
    assert new.id("item", "poplar_planks") in new.tags["item"]["wooden_tool_materials"]
    assert new.tags["fluid"]["entity_floatable"] == new.tags["fluid"]["water"]


def read_nbt(buffer, kind):
    """quarry's reader fails on arrays with bitstring 5."""
    if kind <= 6:
        return buffer.unpack("bhiqfd"[kind - 1])
    if kind == 8:
        return buffer.read(buffer.unpack("H")).decode()
    if kind == 10:
        kinds = iter(lambda: buffer.unpack("b"), 0)
        return {read_nbt(buffer, 8): read_nbt(buffer, each) for each in kinds}
    element = buffer.unpack("b") if kind == 9 else {7: 1, 11: 3, 12: 4}[kind]
    return [read_nbt(buffer, element) for _ in range(buffer.unpack("i"))]


@pytest.mark.parametrize("protocol", [774, 775, 776])
def test_registry_bodies_match_the_names_and_tags_that_are_sent(protocol):
    table = tables(protocol)
    entries = {}
    assert table.registries.keys() - table.registry_bodies().keys() <= {"sulfur_cube_archetype"}
    for registry, bodies in table.registry_bodies().items():
        for name, body in zip(table.registries[registry], bodies, strict=True):
            buffer = Buffer(body)
            assert buffer.unpack("b") == 10  # a compound, with no name after it
            entries[registry, name] = read_nbt(buffer, 10)
            assert len(buffer) == 0
    overworld = entries["dimension_type", "overworld"]
    assert (overworld["min_y"], overworld["height"]) == (-64, 384)
    assert entries["damage_type", "player_attack"]["message_id"] == "player"
    assert entries["enchantment", "sharpness"]["max_level"] == 5
    named = set(re.findall(r"#minecraft:([\w/]+)", str(entries)))
    assert "in_overworld" in named
    assert named <= {tag for tags in table.tags.values() for tag in tags}


def test_26_2_s_enchantments_are_converted_to_what_its_own_server_sends():
    real = samples().with_name("protocol-data") / "26.2/registry_nbt/minecraft.enchantment.nbt"
    theirs = Buffer(real.read_bytes())
    for body in tables(776).registry_bodies()["enchantment"]:
        assert read_nbt(Buffer(body[1:]), 10) == read_nbt(theirs, theirs.unpack("b"))
    assert len(theirs) == 0


@pytest.mark.parametrize("protocol", [777, 778])
def test_versions_without_bodies_say_so(protocol):
    assert tables(protocol).registry_bodies() is None
