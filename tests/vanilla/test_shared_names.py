"""Mobs, particles, sounds and damage types: whatever is named there, every version can be sent."""

from uuid import uuid4

import pytest

from hungergames.core.geometry import ZERO
from hungergames.protocol.tables import RELEASES
from hungergames.protocol.versions import encoder
from hungergames.vanilla.damage_types import damage_tags, damage_type_names
from hungergames.vanilla.mobs import mob, mob_names
from hungergames.vanilla.particles import particle_names
from hungergames.vanilla.sounds import sound_names


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("zombie", (0.6, 1.95, 20)),
        ("spider", (1.4, 0.9, 16)),
        ("iron_golem", (1.4, 2.7, 100)),
        ("mannequin", (0.6, 1.8, 20)),
        ("slime", (0.52, 0.52, 1)),
    ],
)
def test_a_mobs_size_and_health(name, facts):
    assert (mob(name).width, mob(name).height, mob(name).health) == facts


@pytest.mark.parametrize("name", ["ender_dragon", "piglin", "sulfur_cube", "player", "arrow"])
def test_what_is_no_mob_for_every_client(name):
    assert name not in mob_names()
    with pytest.raises(KeyError):
        mob(name)


def test_particles_that_some_version_lacks_or_needs_options_for_are_left_out():
    assert {"flame", "heart", "firefly"} <= set(particle_names())
    assert not {"dust", "flash", "current_down", "item_snowball", "freezing"} & {*particle_names()}


def test_a_newer_damage_type_is_known_but_not_offered():
    assert "is_fire" in damage_tags("sulfur_cube_hot")
    assert "sulfur_cube_hot" not in damage_type_names()
    assert {"lightning_bolt", "mob_attack"} <= set(damage_type_names())


@pytest.mark.parametrize("protocol", RELEASES)
def test_every_name_can_be_encoded(protocol):
    wire = encoder(protocol)
    assert all(wire.add_entity(1, uuid4(), name, ZERO, 0, 0, ZERO) for name in mob_names())
    assert all(wire.particles(name, ZERO, ZERO, 0, 1) for name in particle_names())
    assert all(wire.damage(1, name, None, None) for name in damage_type_names())
    heard = {name for name in sound_names() if wire.sound(name, "master", ZERO, 1, 1)}
    assert "entity.lightning_bolt.thunder" in heard
    assert ("block.red_shrub.place" in heard) == (protocol >= 777)
