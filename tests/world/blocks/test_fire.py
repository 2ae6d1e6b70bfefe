"""The odds are those of vanilla's FireBlock and LavaFluid."""

import pytest

from hungergames.api.events import Died
from hungergames.core.geometry import Vec3
from hungergames.world.border import Border
from tests.world.blocks.hands import SPOT, build, has, place
from tests.world.courses import fill
from tests.world.kit import Arena

HEDGE = fill("oak_leaves", (-8, 8), (0, 2), (3, 5)) | fill("oak_leaves", (-1, 1), (1, 2), 2)


def burn(arena, built=HEDGE):
    """Returns the player who has lit it."""
    for cell, name in built.items():
        arena.put(*cell, name)
    arsonist = arena.player()
    place(arsonist, "fire_charge")
    arsonist.position = Vec3(0.5, 64, -2.5)
    return arsonist


def burnt(arena, built=HEDGE):
    return [cell for cell, name in built.items() if not has(arena, cell, name)]


@pytest.mark.parametrize(
    ("name", "burns"),
    [("oak_leaves", True), ("crimson_planks", False), ("oak_leaves[waterlogged=true]", False)],
)
def test_fire_spreads_through_what_burns(name, burns):
    arena, built = Arena(), dict.fromkeys(HEDGE, name)
    burn(arena, built)
    arena.tick(1200)
    assert len(burnt(arena, built)) > len(built) / 3 if burns else burnt(arena, built) == []
    assert arena.on_ground() == []


def test_fire_stays_inside_the_border():
    arena = Arena()
    arena.level.border = Border(Vec3(0.0, 0.0, 0.0), 8, 8)
    burn(arena)
    arena.tick(1200)
    assert burnt(arena)
    assert all(-4 <= x < 4 and z < 4 for x, _, z in burnt(arena))


def test_what_may_not_be_dug_does_not_burn_and_a_maps_fire_stays_put():
    arena = Arena()
    arena.allow(dig="stone")
    burn(arena)
    arena.tick(1200)
    assert (burnt(arena), has(arena, SPOT, "air")) == ([], True)
    arena.allow(dig=True)
    build(arena, {arena.put(*SPOT, "fire") + (1, 0, 0): "stone"})  # noqa: RUF005
    arena.tick(600)
    assert (burnt(arena), has(arena, SPOT, "fire")) == ([], True)


@pytest.mark.parametrize("protection", [None, "grace", "team"])
def test_a_fire_that_has_spread_is_still_its_lighters(protection):
    arena = Arena()
    arsonist, victim = burn(arena), arena.player(30.5)
    arena.allow(pvp=protection != "grace", traps=protection != "grace")
    arena.level.teams = dict.fromkeys((arsonist.uuid, victim.uuid), "red") if protection else {}
    flames = []
    while not flames and arena.level.now < 2000:
        arena.tick(20)
        flames = [cell for cell in burnt(arena) if abs(cell[0]) > 1 and has(arena, cell, "fire")]
    x, y, z = flames[0]
    victim.position, victim.vitals.health = Vec3(x + 0.5, y, z + 0.5), 1
    arena.tick(2)
    assert [each.killer for each in arena.events(Died)] == [arsonist] * (not protection)


def test_fire_lights_tnt_and_poured_lava_lights_wood():
    arena = Arena()
    arsonist = burn(arena, fill("tnt", (-1, 1), 0, 3) | fill("tnt", (-1, 1), -1, 2))
    while not arena.level.entities and arena.level.now < 600:
        arena.tick()
    assert {each.sender for each in arena.level.entities.values()} == {arsonist}
    arena = Arena()
    roof = fill("oak_planks", (-4, 4), 2, (-4, 4))
    build(arena, roof)
    build(arena, {(0, 64, 0): "lava"}, by=arena.player(30.5))
    arena.tick(1500)
    assert burnt(arena, roof)
