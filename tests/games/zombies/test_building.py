"""Hammers, points and structures."""

from collections import Counter

import pytest

from hungergames.api import BlockPos, Face, Vec3, events
from hungergames.core.items import EquipmentSlot
from hungergames.games.zombies import defences
from hungergames.games.zombies.structures import DESIGNS
from hungergames.world import windows
from hungergames.world.blocks import clicking
from hungergames.world.handles.world import MAX_ENTITIES
from hungergames.world.happenings import Pushed, SlotSelected
from hungergames.world.inventory.inventory import HOTBAR
from hungergames.world.inventory.menus import Mode
from hungergames.world.items import hands, using
from tests.games.zombies.kit import (
    GROUND,
    KINDS,
    TICK,
    attack,
    body,
    build,
    entities,
    notices,
    put,
    start,
    use,
    wall,
    words,
)


def points(round):
    return int(round.sidebar_of(round.builder)[4].removeprefix("Build points: "))


def under_fire(kind, distance):
    round = start(2)
    build(round, kind)
    put(round.zombie, 20.5, 0.5 + distance)
    return round


def hits_in(round):
    """Fills with the tick, victim and amount of each."""
    hits = []

    @round.arena.on
    def note(event: events.Damaging):
        hits.append((round.arena.tick, event.player, event.amount))

    return hits


def test_a_builder_has_three_hammers_that_cannot_be_lost():
    round = start()
    builder = body(round, round.builder)
    hands.drop(builder, whole_stack=True)
    hands.swap(builder)
    windows.click(builder, HOTBAR[1], 0, Mode.THROW)
    stacks = map(round.builder.item_in, [*range(9), "offhand"])
    names = [stack and words(round, stack.label) for stack in stacks]
    assert names == ["Turret Hammer", "Tank Hammer", "Cannon Hammer", *[None] * 7]
    assert entities(round) == []


@pytest.mark.parametrize(("kind", "cost"), [("turret", 10), ("tank", 30), ("cannon", 25)])
def test_a_hammer_builds_where_it_is_aimed_for_its_cost(kind, cost):
    round = start(2)
    put(round.builder, 20.5, 0.5)
    use(round, kind, Vec3(27.2, GROUND, 4.9))
    assert {prop.position for prop in entities(round)} == {Vec3(27.5, GROUND, 4.5)}
    assert points(round) == 100 - cost
    assert round.chat_of(round.builder)[-1].startswith(f"{kind.title()} built for {cost} points.")


def test_too_few_points_are_refused():
    round = start(2)
    for z in (0.5, 4.5, 8.5):
        build(round, "tank", z=z)
    built = entities(round)
    build(round, "cannon", z=12.5)
    refusal = "Not enough build points: a Cannon costs 25, and you have 10."
    assert round.chat_of(round.builder)[-1] == refusal
    assert (entities(round), points(round)) == (built, 10)
    build(round, "turret", z=12.5)
    assert points(round) == 0


def test_a_bad_place_costs_nothing():
    round = start(2, build_time=5)
    build(round, "tank", 44.5, 0.5)
    put(round.builder, 42.5, 0.5)
    for point, refusal in [
        (Vec3(44.5, 90, 0.5), "Aim at open ground"),  # the sky
        (Vec3(24.5, GROUND, 0.5), "Aim at open ground"),  # too far
        (Vec3(50.5, GROUND, 0.5), "Aim at open ground"),  # outside the border
        (Vec3(44.5, GROUND, 1.5), "too close to another"),
    ]:
        round.skip(0.5)
        known = len(round.chat_of(round.builder))
        use(round, "turret", point)
        [answer] = round.chat_of(round.builder)[known:]
        assert refusal in answer and points(round) == 70


def test_aiming_at_a_wall_builds_at_its_foot():
    round = start(2)
    wall(round, 24)
    put(round.builder, 20.5, 0.5)
    use(round, "turret", Vec3(24, GROUND + 2.5, 0.5))
    assert entities(round)[0].position == Vec3(23.5, GROUND, 0.5)


def test_a_click_that_comes_twice_or_is_held_builds_once_and_quietly():
    round = start(2)
    put(round.builder, 20.5, 0.5)
    round.look_at(round.builder, Vec3(22.5, GROUND, 0.5))
    builder, hand = body(round, round.builder), EquipmentSlot.MAIN_HAND
    for _ in range(4):
        clicking.click(builder, hand, BlockPos(22, GROUND - 1, 0), Face.up, Vec3(0.5, 1, 0.5))
        using.use(builder, hand)
        round.skip(4 * TICK)
    assert points(round) == 90 and "built" in round.chat_of(round.builder)[-1]


def test_nothing_is_built_in_the_attack_or_with_the_knife():
    round = start(2)
    round.press_drop(round.builder)
    build(round, "turret")
    build(attack(round), "tank")
    assert round.chat_of(round.builder)[-1] == "The build phase is over."
    assert entities(round) == []


def test_the_hotbar_cycles_through_the_three():
    round = start(2)
    builder = round.builder
    for scroll, name in [(1, "Tank"), (1, "Cannon"), (1, "Turret"), (-1, "Cannon"), (-1, "Tank")]:
        hands.select(body(round, builder), (builder.slot + scroll) % 9)
        round.skip(TICK)
        assert words(round, builder.held.label) == f"{name} Hammer"
        assert round.hints_of(builder)[-1].startswith(f"{name} costs")
    assert notices(round, builder, SlotSelected) == [SlotSelected(0), SlotSelected(2)]


def test_nobody_can_wall_anyone_in_climb_out_of_reach_or_loot():
    round = start(2)
    build(round, "tank")
    world, chest = attack(round).arena.world, BlockPos(9, GROUND, 12)
    world.set_block(chest, "chest")
    for player, z in ((round.builder, 13.5), (round.zombie, 10.5)):
        put(player, 10.5, z)
        floor = player.position.above(-1).block.beside(Face.east)
        assert not round.dig(player, floor)
        player.set_item(player.slot, "stone")
        round.use_block(player, floor)
        assert world.block(floor.beside(Face.up)) == "air"
        round.use_block(player, chest)
        assert body(round, player).menu_blocks == ()


def test_the_three_look_different():
    round, looks = start(2), []
    for index, kind in enumerate(KINDS):
        known = len(entities(round))
        build(round, kind, z=4 * index + 0.5)
        looks.append({(prop.block.name, prop.shape) for prop in entities(round)[known:]})
    assert all(looks) and sum(map(len, looks)) == len(set().union(*looks))


@pytest.mark.parametrize(
    ("kind", "reach", "ticks", "damage", "knockback"),
    [("turret", 8, 20, 1.5, 0.15), ("tank", 13, 50, 6, 0.6), ("cannon", 20, 100, 8, 1.1)],
)
def test_each_has_its_own_range_rate_and_punch(kind, reach, ticks, damage, knockback):
    round = attack(under_fire(kind, reach + 0.2))
    zombie, hits = round.zombie, hits_in(round)
    round.skip(6)
    assert hits == []
    put(zombie, 20.5, 0.5 + reach - 0.2)
    round.until(lambda: hits, 1)
    assert zombie.health == 20 - damage
    [push] = [each.velocity for each in notices(round, zombie, Pushed)]
    assert (push.x, push.z) == pytest.approx((0, knockback)) and push.y > 0
    put(zombie, 20.5, 0.5 + reach - 0.2)
    round.until(lambda: hits[1:], 6)
    assert hits[1] == (hits[0][0] + ticks, zombie, damage)


def test_structures_sleep_until_the_attack_and_then_turn_and_fire_visibly():
    round = under_fire("tank", 6)
    parts, hits = entities(round), hits_in(round)
    attack(round)
    assert entities(round) == parts and hits == []
    round.skip(TICK)
    [shot] = [prop for prop in entities(round) if prop not in parts]
    # The hull stays, and the gun turns.
    assert sorted(prop.yaw for prop in parts) == pytest.approx([-90, -90, 0, 0])
    assert shot.position.z < 3
    round.skip(TICK)
    assert shot.position == round.zombie.position.above(1.2)
    round.skip(6 * TICK)
    assert entities(round) == parts and len(hits) == 1


def test_many_structures_take_turns_at_one_zombie_and_share_out_several():
    round = start(structures={"turret": {"knockback": 0}})
    for x in range(18, 24):
        build(round, "turret", x + 0.5)
    hits = hits_in(attack(round))
    for zombie in round.zombies:
        put(zombie, 20.5, 4.5)
    round.skip(3.5)
    assert Counter(victim for _, victim, _ in hits) == dict.fromkeys(round.zombies, 5)


def test_structures_spare_builders_and_whoever_is_behind_a_wall():
    round = start(2)
    build(round, "cannon")
    wall(round, 24)
    put(round.zombie, 27.5, 0.5)
    put(round.builder, 18.5, 0.5)
    hits = hits_in(attack(round))
    round.skip(6)
    assert hits == []


def test_a_structure_fires_on_after_its_builder_has_turned_but_for_nobody():
    round = start()
    build(round, "cannon")
    attack(round).zombie.teleport(round.builder.position)
    round.skip(TICK)
    put(round.zombie, 20.5, 5.5)
    body(round, round.zombie).vitals.health = 1
    round.until(lambda: round.zombie.is_spectator, 1)
    assert (round.zombie.deaths, round.builder.kills) == (1, 0)


def test_a_pause_stops_a_shot_in_the_air_and_the_next_one():
    round = attack(under_fire("turret", 3))
    parts, hits = entities(round), hits_in(round)
    round.until(lambda: entities(round) != parts, 1)
    fired_at, with_shot = round.arena.tick, entities(round)
    round.command("hg pause")
    round.skip(3)
    assert (hits, entities(round)) == ([], with_shot)
    round.command("hg resume")
    round.skip(1.5)
    assert [tick - fired_at for tick, _, _ in hits] == [4, 24]


def test_nothing_is_built_in_a_pause():
    round = start(2)
    put(round.builder, 20.5, 0.5)
    round.look_at(round.builder, Vec3(23.5, GROUND, 0.5))
    round.command("hg pause")
    round.use(round.builder)
    assert entities(round) == []
    round.command("hg resume")
    round.use(round.builder)
    assert points(round) == 90


def test_building_stops_before_the_world_is_too_full_for_the_round_to_go_on(monkeypatch):
    most_parts = max(len(each.base) + len(each.gun) + 1 for each in DESIGNS.values())
    assert defences.MAX_STRUCTURES * most_parts <= MAX_ENTITIES
    monkeypatch.setattr(defences, "MAX_STRUCTURES", 1)
    round = start(2, build_time=5)
    build(round, "turret")
    round.skip(0.5)
    build(round, "turret", z=12.5)
    assert round.chat_of(round.builder)[-1] == "The arena holds no more structures."
    assert points(round) == 90
