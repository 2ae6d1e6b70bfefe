"""What the view sends of a fight, as the names and arguments of the encoder's calls."""

import struct
from types import SimpleNamespace

from hungergames.core.geometry import Vec3
from hungergames.protocol.clientbound import EntityField
from hungergames.view import appearance, attributes
from hungergames.view.chunks import MapChunks
from hungergames.view.scene import Scene
from hungergames.world.items import dropped, using
from tests.world.combat.acts import MAIN, duel, entities, hold, raise_shield, shoot
from tests.world.kit import stack


class Watcher:
    """A viewer whose packets are lists of calls."""

    def __init__(self, scene, player, *chunks):
        self.player, self.wire, self.calls = player, Wire(), []
        self.packs = SimpleNamespace(models=frozenset())
        scene.audience.add(self)
        for chunk in chunks:
            scene.watch(self, chunk)

    def send(self, frames):
        self.calls += [self.wire.calls[index] for (index,) in struct.iter_unpack("I", frames)]

    def about(self, entity):
        return [name for name, arguments in self.calls if arguments[0] == entity.id]

    def spawned(self, kind):
        return [args for name, args in self.calls if name == "add_entity" and args[2] == kind]


class Wire:
    """Each of its frames is the number of a call."""

    def __init__(self):
        self.calls = []

    def __getattr__(self, name):
        def encode(*arguments):
            self.calls.append((name, arguments))
            return struct.pack("I", len(self.calls) - 1)

        return encode


def run(arena, scene, ticks):
    for _ in range(ticks):
        arena.tick()
        scene.flush()
        arena.world.forget_happenings()


def scene_of(arena):
    return Scene(arena.level, MapChunks(arena.level.map))


def test_an_arrow_is_left_to_the_client_until_it_sticks_and_then_costs_nothing():
    arena, archer, _ = duel("bow", -3, offhand="arrow")
    arena.put(0, 65, 9, "stone")
    arrow, scene = shoot(arena, archer), scene_of(arena)
    watcher = Watcher(scene, archer, (0, 0))
    run(arena, scene, 1)
    assert watcher.spawned("arrow")[0][-2:] == (arrow.velocity, archer.id)
    run(arena, scene, 3)
    assert watcher.about(arrow)[-3:] == ["sync_entity", "velocity", "entity_data"]
    watcher.calls.clear()
    run(arena, scene, 60)
    assert not watcher.calls


def test_a_bobber_is_shown_only_with_its_owner():
    arena, angler, onlooker = duel("fishing_rod", -3)
    angler.position = Vec3(0.5, 64.0, 14.0)
    scene = scene_of(arena)
    own, distant = Watcher(scene, angler, (0, 0), (0, 1)), Watcher(scene, onlooker, (0, 1))
    using.use(angler, MAIN)
    run(arena, scene, 20)
    [bobber] = entities(arena, "fishing_bobber")
    assert (bobber.position.chunk, distant.about(bobber)) == ((0, 1), [])
    scene.watch(distant, (0, 0))
    run(arena, scene, 2)
    for watcher in (own, distant):
        assert [spawn[-1] for spawn in watcher.spawned("fishing_bobber")] == [angler.id]
    assert distant.calls.index(("add_entity", distant.spawned("player")[0])) == 0


def test_a_merged_stack_is_shown_with_its_new_count():
    arena, player, _ = duel()
    scene = scene_of(arena)
    watcher = Watcher(scene, player, (0, 0))
    for delay in (30, 30):
        arena.level.spawn(
            dropped.DroppedItem(arena.level, Vec3(8, 64, 8), Vec3(0, 0, 0), stack("apple"), delay)
        )
        run(arena, scene, 30)
    fields = [arguments[1] for name, arguments in watcher.calls if name == "entity_data"]
    assert fields[-1] == {EntityField.ITEM: stack("apple", 2)}


def test_only_the_eater_is_told_to_finish_eating():
    arena, eater, other = duel("bread")
    scene = scene_of(arena)
    watchers = [Watcher(scene, player, (0, 0)) for player in (eater, other)]
    hold(arena, eater, 0)
    run(arena, scene, 32)
    assert [watcher.about(eater).count("entity_event") for watcher in watchers] == [1, 0]


def test_a_shield_is_in_the_hand_before_it_is_said_to_be_raised():
    arena, player, other = duel()
    scene = scene_of(arena)
    early = Watcher(scene, other, (0, 0))
    run(arena, scene, 1)
    raise_shield(arena, player)
    late = Watcher(scene, arena.player(), (0, 0))
    run(arena, scene, 1)
    for watcher in (early, late):
        assert watcher.about(player)[-2:] == ["equipment", "entity_data"]


def test_attack_speed_keeps_the_base_that_tooltips_start_from():
    _, player, _ = duel("iron_sword")
    base, [modifier] = attributes.of(player)["attack_speed"]
    assert (base, round(modifier.amount, 4), modifier.operation) == (4, -2.4, 0)


def test_a_potions_colour_is_the_mean_of_its_effects():
    """Slowness IV is 0x8BAFE0 and Resistance III is 0x9146F0."""
    assert appearance.potion_color("turtle_master") == 0x8D82E6
    assert appearance.potion_color("water") == 0x385DC6
