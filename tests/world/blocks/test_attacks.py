"""Harm done through blocks has a blow's credit and a blow's refusals."""

import pytest

from hungergames.core.geometry import BlockPos
from hungergames.world.blocks import digging
from hungergames.world.combat import explosions
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.survival import hazards
from tests.world.blocks.hands import click, dig, has, place, told
from tests.world.combat.acts import deaths, lost, unfed
from tests.world.courses import Client, built_arena, fill
from tests.world.kit import GROUND, allow

# The victim stands at x = 0, z = 0, and the attacker two blocks south.
FLOOR, FEET = BlockPos(0, GROUND - 1, 0), BlockPos(0, GROUND, 0)
SHAFT = fill("air", 0, (-16, -1), 0)
HATCH = SHAFT | fill("oak_trapdoor[half=top]", 0, -1, 0)
IRON_HATCH = SHAFT | fill("iron_trapdoor[half=top]", 0, -1, 0)
SWITCH = (0, GROUND, 1)


def digs(x, y, z):
    return lambda arena, attacker: dig(arena, attacker, (x, GROUND + y, z))


def clicks(position):
    return lambda arena, attacker: click(attacker, position)


def digs_early(arena, attacker):
    digging.start(attacker, FLOOR)
    digging.finish(attacker, FLOOR)


def blasts(arena, attacker):
    attacker.is_sheltered = True
    explosions.prime(arena.level, BlockPos(0, GROUND - 3, 0), attacker, 1)


def lights_floor(arena, attacker):
    place(attacker, "flint_and_steel", FLOOR)


DROPS = {
    "digging": (SHAFT | fill("dirt", 0, -1, 0), digs(0, -1, 0)),
    "a dig that lag brought early": (SHAFT | fill("dirt", 0, -1, 0), digs_early),
    "a trapdoor": (HATCH, clicks(FLOOR)),
    "a lever": (IRON_HATCH | fill("lever[face=floor]", 0, 0, 1), clicks(SWITCH)),
    "a button": (
        IRON_HATCH | fill("stone_button[face=floor]", 0, -1, 1),
        clicks((0, GROUND - 1, 1)),
    ),
    "a redstone block": (
        IRON_HATCH | fill("air", 0, -1, 1),
        lambda arena, attacker: place(attacker, "redstone_block", (0, GROUND - 2, 1)),
    ),
    "undermining sand": (
        SHAFT | fill("sand", 0, -1, 0) | fill("dirt", 0, -2, 0) | fill("air", 0, (-2, -1), 1),
        digs(0, -2, 0),
    ),
    "a ladder's wall": (
        SHAFT | fill("ladder[facing=north]", 0, (-1, 0), 0) | fill("dirt", 0, (-1, 0), 1),
        lambda arena, attacker: [digs(0, y, 1)(arena, attacker) for y in (0, -1)],
    ),
    "a blast": (SHAFT | fill("dirt", 0, -1, 0), blasts),
    "lighting the floor": (SHAFT | fill("tnt", 0, -1, 0), lights_floor),
}
REFUSALS = {
    "grace": lambda level, victim: allow(level, pvp=False, traps=False),
    "team": lambda level, victim: level.teams.update(
        {player.uuid: "red" for player in level.players.values()}
    ),
    "frozen": lambda level, victim: setattr(victim, "frozen", True),
}


def scene(built, refusal=None, y=GROUND):
    arena = built_arena(built)
    victim = unfed(arena.player(y=y))
    attacker = arena.player(z=2.5, yaw=180)
    if refusal:
        REFUSALS[refusal](arena.level, victim)
    return arena, attacker, victim


def killer_of(arena, victim):
    hurt(victim, Damage("generic", 100))
    return deaths(arena)[-1][2]


@pytest.mark.parametrize("trap", DROPS)
def test_whoever_takes_the_floor_away_gets_the_kill(trap):
    built, spring = DROPS[trap]
    arena, attacker, victim = scene(built)
    victim.vitals.health = 1000 if trap == "a blast" else 20
    spring(arena, attacker)
    victim.is_away = True  # so the server does the falling
    arena.tick(3)
    victim.vitals.health = 20
    arena.tick(200)
    assert (victim.uuid, "out_of_world", attacker.uuid) in deaths(arena)


@pytest.mark.parametrize("refusal", REFUSALS)
@pytest.mark.parametrize("trap", DROPS)
def test_the_floor_stays_under_one_who_may_not_be_hurt(trap, refusal):
    built, spring = DROPS[trap]
    arena, attacker, victim = scene(built, refusal)
    spring(arena, attacker)
    arena.tick(20)
    assert not has(arena, FLOOR, "air") or has(arena, FEET, "ladder")
    assert arena.level.state_at(*FLOOR).properties.get("open") != "true"
    arena.tick(200)
    assert (victim.position.y, lost(victim), victim.fight.attacker) == (GROUND, 0, None)


def test_a_refused_dig_says_so_and_costs_and_drops_nothing():
    arena, attacker, _ = scene(fill("dirt", 0, -1, 0), "grace")
    dig(arena, attacker, FLOOR)
    assert (has(arena, FLOOR, "dirt"), arena.on_ground(), len(told(attacker))) == (True, [], 1)


@pytest.mark.parametrize("refusal", [None, "team"])
def test_digging_beside_someone_or_half_of_their_floor_is_no_attack(refusal):
    arena, attacker, victim = scene(fill("dirt", (-1, 1), -1, 0), refusal)
    victim.position = victim.position._replace(x=0.9)
    for x in (-1, 1):
        dig(arena, attacker, (x, GROUND - 1, 0))
        assert has(arena, (x, GROUND - 1, 0), "air")
    assert killer_of(arena, victim) is None


def test_anyone_digs_under_themselves_and_opens_a_hatch_in_the_lobby():
    arena, attacker, _ = scene(HATCH | fill("dirt", 0, -1, 2), "grace")
    dig(arena, attacker, (0, GROUND - 1, 2))
    assert has(arena, (0, GROUND - 1, 2), "air")
    arena.allow(damage=False)
    click(attacker, FLOOR)
    assert has(arena, FLOOR, "oak_trapdoor[open=true]")


ABOVE = {
    "the floor under a jump": (HATCH, 1.2, clicks(FLOOR)),
    "the hay under a fall": (fill("hay_block", 0, -1, 0), 20, digs(0, -1, 0)),
    "a block in the water under a fall": (
        fill("water", 0, -1, 0),
        20,
        lambda arena, attacker: place(attacker, "stone", (0, GROUND - 2, 0)),
    ),
    "a stalagmite under a fall": (
        {},
        10,
        lambda arena, attacker: place(attacker, "pointed_dripstone", FLOOR),
    ),
    "a cobweb": ({}, 0, lambda arena, attacker: place(attacker, "cobweb", FLOOR)),
    "a lid over a diver": (
        fill("water", 0, (-3, -1), 0) | fill("stone", 0, 0, 1),
        -3,
        lambda arena, attacker: place(attacker, "stone", (0, GROUND, 1), "north"),
    ),
}


@pytest.mark.parametrize("refusal", [None, "grace", "team"])
@pytest.mark.parametrize("trap", ABOVE)
def test_spoiling_a_landing_or_trapping_someone_is_an_attack(trap, refusal):
    built, height, spring = ABOVE[trap]
    arena, attacker, victim = scene(built, refusal, GROUND + height)
    attacker.pitch, before = 45, dict(arena.level.revisions)
    spring(arena, attacker)
    assert (arena.level.revisions == before) == bool(refusal)
    assert killer_of(arena, victim) == (None if refusal else attacker.uuid)


def test_a_mate_may_break_a_fall():
    _, mate, _ = scene({}, "team", GROUND + 20)
    assert place(mate, "cobweb", FLOOR)


@pytest.mark.parametrize("outcome", ["falls in", "gets round it", "team"])
def test_a_hatch_that_is_opened_just_ahead_of_a_runner(outcome):
    client = Client(built_arena(HATCH), -1.5, 0.5)
    arena, runner, attacker = client.arena, client.player, client.arena.player(z=2.5)
    if outcome == "team":
        REFUSALS["team"](arena.level, runner)
    client.step(x=0.25)
    click(attacker, FLOOR)
    assert has(arena, FLOOR, "oak_trapdoor[open=true]") == (outcome != "team")
    for _ in range(7 if outcome == "falls in" else 60):
        client.step(x=0.25 * (outcome == "falls in"))
    speed = 0.0
    for _ in range(50 if outcome == "falls in" else 0):
        client.step(y=(speed := (speed - 0.08) * 0.98), on_ground=False)
    assert killer_of(arena, runner) == (attacker.uuid if outcome == "falls in" else None)


@pytest.mark.parametrize("refusal", [None, "grace", "team"])
@pytest.mark.parametrize(
    ("item", "y"),
    [
        ("flint_and_steel", 0),
        ("campfire", 0.4375),
        ("magma_block", 1),
        ("cactus", 0.9375),
        ("stone", -1),
        ("cobweb", 0),
    ],
)
def test_a_block_that_was_laid_as_a_trap_strikes_for_its_placer(item, y, refusal):
    arena, attacker, victim = scene(fill("sand", 2, -1, 2))
    place(attacker, item, (2, GROUND - 1, 2))
    if y < 0:
        arena.put(2, GROUND - 1, 2, "air")
    arena.tick(100)
    if refusal:
        REFUSALS[refusal](arena.level, victim)
    victim.position = BlockPos(2, GROUND, 2).floor.above(y)
    hazards.tick(victim)
    assert bool(lost(victim)) == (not refusal and item != "cobweb")
    assert killer_of(arena, victim) == (None if refusal else attacker.uuid)


@pytest.mark.parametrize("refusal", [None, "team"])
@pytest.mark.parametrize("switch", ["lever", "stone_button", "stone_pressure_plate"])
def test_tnt_that_a_switch_lights_has_an_owner(switch, refusal):
    arena, attacker, victim = scene(fill("tnt", 1, -1, 0), refusal)
    spot = FEET if "plate" in switch else BlockPos(1, GROUND, 1)
    assert place(attacker, switch, (spot.x, GROUND - 1, spot.z))
    if spot != FEET:
        click(attacker, spot)
    attacker.is_sheltered, victim.vitals.health = True, 20 if refusal else 5
    arena.tick(90)
    assert has(arena, (1, GROUND - 1, 0), "air")
    assert deaths(arena) == ([] if refusal else [(victim.uuid, "player_explosion", attacker.uuid)])
    assert refusal is None or lost(victim) == 0
