"""Being a zombie."""

import pytest

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.core.results import Outcome
from hungergames.vanilla import blocks
from hungergames.view import attributes
from hungergames.world import movement
from hungergames.world.combat import melee
from hungergames.world.combat.damage import Damage, hurt
from tests.games.zombies.kit import Event, flat_map
from tests.world.kit import GROUND

SPRINT = 0.2806  # blocks a tick


def is_zombie(event, player):
    head = player.inventory[EquipmentSlot.HEAD]
    looks = head is not None and head.item == "zombie_head"
    assert looks == (event.level.teams[player.uuid] == "Zombies") == (player.speed == 1.3)
    return looks


def meeting(gap, count=4):
    event = Event(count).start().attack()
    event.put(event.builder, 25.5, 25.5)
    event.put(event.zombie, 25.5 + gap, 25.5)
    return event


def runs_unhindered(event, player, speed):
    event.put(player, -30.5, 30.5)
    event.tick()
    before, pace = player.last_teleport_id, 0.0
    for _ in range(100):
        pace = pace * 0.546 + speed * 0.454
        movement.move(player, player.position + Vec3(pace, 0, 0), None, True)
        event.tick()
    return player.last_teleport_id == before


def test_zombies_wait_frozen_and_then_run():
    event = Event(build_time=5).start()
    zombie, lair = event.zombie, event.zombie.position
    event.tick()
    movement.move(zombie, lair + Vec3(0.1, 0, 0), None, True)
    assert zombie.position == lair and attributes.of(zombie)["movement_speed"].base == 0
    assert is_zombie(event, zombie) and not event.builder.frozen
    event.attack()
    assert event.hints(zombie)[:-1] == ["Waiting for build phase to end..."] * 3
    speeds = [attributes.of(each)["movement_speed"].base for each in (zombie, event.builder)]
    assert speeds == pytest.approx([0.13, 0.1])


def test_fair_play_allows_a_zombie_its_speed_and_no_more():
    event = Event().start().attack()
    assert runs_unhindered(event, event.zombie, SPRINT * 1.3)
    assert not runs_unhindered(event, event.zombie, SPRINT * 1.6)
    event.put(event.zombie, -30.5, -30.5)
    assert not runs_unhindered(event, event.builder, SPRINT * 1.3)


def test_zombies_start_at_the_border_even_on_a_map_with_pedestals():
    pedestals = tuple(Location(Vec3(x + 0.5, GROUND, 10.5)) for x in range(-12, 12, 2))
    arena = type(flat_map())(**vars(flat_map()) | {"pedestals": pedestals})
    event = Event(arena=arena).start()
    assert all(44 < each.position.horizontal.length < 48 for each in event.zombies)


@pytest.mark.parametrize(("gap", "turns"), [(0.9, True), (1.1, False)])
def test_a_touch_turns_a_builder_where_they_stand(gap, turns):
    event = meeting(gap)
    event.tick()
    assert is_zombie(event, event.builder) == turns
    assert event.builder.position == Vec3(25.5, GROUND, 25.5)
    assert (event.builder.held is None) == turns
    names = event.builder.profile.name, event.zombie.profile.name
    assert ("{} was infected by {}. (builders left: 1)".format(*names) in event.said) == turns


def test_no_touch_counts_in_the_build_phase():
    event = Event().start()
    event.put(event.builder, event.zombie.position.x, event.zombie.position.z)
    event.attack()
    assert not is_zombie(event, event.builder)
    event.tick()
    assert is_zombie(event, event.builder)


def test_no_touch_passes_a_pane():
    event = meeting(0.9)
    event.put(event.builder, 25.05, 25.5)
    event.put(event.zombie, 25.95, 25.5)
    event.level.set_state(BlockPos(25, GROUND, 25), blocks.state("glass_pane"))
    event.tick()
    assert not is_zombie(event, event.builder)


@pytest.mark.parametrize(("gap", "turns"), [(1.9, True), (2.8, False)])
def test_a_blow_from_close_by_is_a_touch(gap, turns):
    event = meeting(gap)
    melee.attack(event.zombie, event.builder)
    assert event.builder.vitals.health < 20
    event.tick()
    assert is_zombie(event, event.builder) == turns


def test_a_new_zombie_takes_two_seconds_to_turn_others():
    event = meeting(0.9, count=6)
    friend = event.builders[1]
    event.put(friend, 24.7, 25.5)
    event.tick(40)
    assert is_zombie(event, event.builder) and not is_zombie(event, friend)
    event.tick()
    assert is_zombie(event, friend)


def test_a_builder_who_dies_rises_as_a_zombie_and_drops_nothing():
    event = meeting(1.5)
    event.builder.vitals.health = 0.1
    melee.attack(event.zombie, event.builder)
    event.wait(3.1)
    assert is_zombie(event, event.builder) and not event.level.entities
    event.hub.stop_all(Outcome.ENDED)
    assert event.standing(event.builder).deaths == event.standing(event.zombie).kills == 1


def test_a_killed_zombie_respawns_and_its_killer_is_credited():
    event = Event(2).start()
    event.build("cannon")
    event.attack().put(event.zombie, 20.5, 5.5)
    event.zombie.vitals.health = 1
    event.wait(3)
    assert event.zombie.is_spectator
    event.wait(0.5)
    assert is_zombie(event, event.zombie) and event.zombie.is_active
    assert event.zombie.vitals.health == 20 and event.zombie.position.horizontal.length > 44
    assert event.sidebar(event.builder)[-1] == "Kills: 1"


def test_a_respawned_zombie_cannot_be_farmed():
    event = Event(2, structures={"cannon": {"range": 64, "reload": 0.5}}).start()
    event.build("cannon", 8.5, 8.5)
    zombie, builder = event.attack().zombie, event.builder
    hurt(zombie, Damage("generic", 20))
    event.wait(20)
    lair = zombie.position
    event.put(builder, lair.x + 2.5, lair.z)
    melee.attack(builder, zombie)
    event.put(builder, -30.5, -30.5)
    event.put(zombie, 15.5, 15.5)
    event.wait(2)
    assert zombie.vitals.health == 20 and not zombie.is_spectator
    event.wait(1)
    assert zombie.vitals.health < 20


def test_a_zombie_that_leaves_while_dead_stays_out():
    event = Event().start().attack()
    hurt(event.zombie, Damage("generic", 20))
    event.tick()
    event.hub.choices.enrol(event.zombie.uuid, False)
    event.wait(4)
    assert event.zombie.is_spectator and event.zombie.uuid not in event.level.teams


def test_nobody_goes_hungry():
    event = Event().start().attack()
    event.zombie.vitals.food = 3
    event.wait(1)
    assert event.zombie.vitals.food == 20
