"""In a crowd, far players' moves come half as often, and everyone still ends in the right place."""

from collections import Counter
from dataclasses import replace

import pytest

from hungergames.core.geometry import Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.players import GameMode
from hungergames.protocol.wire import Reader, angle
from hungergames.view import attention, happenings, scene
from hungergames.world.happenings import Hurt, Sound
from hungergames.world.items import dropped
from tests.app.kit import Rig

OLDEST = 774
EAST, SOUTH = -90.0, 0.0


class Screen:
    """Where one client has the others, by the packets that it got."""

    def __init__(self, peer):
        self.peer, self.player = peer, peer.player
        self.places, self.yaws, self.counts = {}, {}, Counter()
        self._names = {id: name for name, id in peer.packets["play"]["clientbound"].items()}

    def read(self):
        stream = Reader(bytes(self.peer.heard))
        self.peer.heard.clear()
        while not stream.is_finished:
            fields = Reader(stream.blob(1 << 21))
            if not fields.varint():
                self._apply(self._names[fields.varint()], fields)

    def _apply(self, name, fields):
        if name in ("add_entity", "entity_position_sync"):
            id = fields.varint()
            if name == "add_entity":
                fields.uuid(), fields.varint()
            self.places[id] = Vec3(*fields.unpack(">ddd"))
            if name == "add_entity":
                fields.skip_packed_vector()
                self.yaws[id] = fields.take(3)[2]
        elif name in ("move_entity_pos", "move_entity_pos_rot"):
            id = fields.varint()
            self.places[id] += Vec3(*(each / 4096 for each in fields.unpack(">hhh")))
            self.counts["moves", id] += 1
        elif name == "remove_entities":
            for _ in range(fields.varint()):
                del self.places[fields.varint()]
        elif name == "rotate_head":
            id = fields.varint()
            self.yaws[id] = fields.byte()
            self.counts["turns", id] += 1
        elif name == "sound":
            self.counts["sounds"] += 1
        elif name == "set_equipment":
            self.counts["equipment", fields.varint()] += 1


class Crowd:
    """Eight in a row from west to east, who all face south. Each heeds the two nearest."""

    def __init__(self, folder):
        self.rig = Rig(folder)
        self.screens = [Screen(self.rig.join(f"P{n}", protocol=OLDEST)) for n in range(8)]
        self.players = [screen.player for screen in self.screens]
        for screen in self.screens:
            screen.peer.heard.clear()
        self.tick(4)
        for number, player in enumerate(self.players):
            player.set_game_mode(GameMode.CREATIVE)
            player.position, player.yaw = Vec3(3.0 * number - 10, 80, 0), SOUTH
        self.tick(8)

    def tick(self, count=1):
        self.rig.tick(count)
        for screen in self.screens:
            screen.read()

    def moves_seen_by(self, number):
        """Of each player, in one second in which all drift south."""
        counts = self.screens[number].counts
        counts.clear()
        for _ in range(20):
            for player in self.players:
                player.position += Vec3(0, 0, 0.01)
            self.tick()
        return [counts["moves", player.id] for player in self.players]


@pytest.fixture
def crowd(tmp_path, monkeypatch):
    monkeypatch.setattr(attention, "NEAREST", 2)
    monkeypatch.setattr(attention, "REACH_TICKS", 1)
    monkeypatch.setattr(scene, "CROWD", 2)
    crowd = Crowd(tmp_path)
    crowd.moves_seen_by(0)
    return crowd


def test_the_nearest_move_ten_times_a_second_and_the_others_five(crowd):
    assert crowd.moves_seen_by(0) == [0, 10, 10, 5, 5, 5, 5, 5]
    assert crowd.moves_seen_by(4) == [5, 5, 5, 10, 0, 10, 5, 5]


def test_so_do_those_aimed_at_but_not_those_behind(crowd):
    crowd.players[4].yaw = EAST
    assert crowd.moves_seen_by(4) == [5, 5, 5, 10, 0, 10, 10, 10]


def test_so_do_both_sides_of_a_fight_until_it_is_long_over(crowd):
    victim, attacker = crowd.players[0], crowd.players[7]
    for each in (attacker, crowd.players[5]):
        victim.level.show(Hurt(victim, "arrow", each, None))
    assert (crowd.moves_seen_by(0)[5:], crowd.moves_seen_by(7)[0]) == ([10, 5, 10], 10)
    crowd.tick(attention.FIGHT_TICKS)
    assert (crowd.moves_seen_by(0)[7], crowd.moves_seen_by(7)[0]) == (5, 5)


def test_far_viewers_get_a_slight_turn_once_it_grows_or_ends(crowd):
    player, near, far = crowd.players[0], crowd.screens[1], crowd.screens[7]
    near.counts.clear(), far.counts.clear()
    for _ in range(60):
        player.yaw += 1.5
        crowd.tick()
        assert angle(player.yaw) - far.yaws[player.id] <= angle(30)
    crowd.tick(8)
    assert near.counts["turns", player.id] >= 30
    assert far.counts["turns", player.id] == 4
    assert far.yaws[player.id] == angle(90)


def test_spectators_take_none_of_the_nearest_places(crowd):
    crowd.players[1].set_game_mode(GameMode.SPECTATOR)
    assert crowd.moves_seen_by(0) == [0, 0, 10, 10, 5, 5, 5, 5]


@pytest.mark.parametrize(
    ("count", "volume", "hearers"), [(1, 1, 6), (happenings.BUSY, 1, 3), (happenings.BUSY, 2, 8)]
)
def test_on_a_busy_tick_a_quiet_sound_goes_only_to_the_nearest(
    crowd, monkeypatch, count, volume, hearers
):
    monkeypatch.setattr(happenings, "CROWD", 2)
    monkeypatch.setattr(happenings, "NEAREST", 3)
    for _ in range(count):
        crowd.players[0].level.show(Sound("entity.player.hurt", crowd.players[0].position, volume))
    crowd.tick()
    heard = [each.counts["sounds"] for each in crowd.screens]
    assert heard == [count] * hearers + [0] * (8 - hearers)


def test_scattered_items_are_seen_where_they_lie_also_by_one_who_came_as_they_fell(crowd):
    level = crowd.players[0].level
    for player in crowd.players:
        player.set_game_mode(GameMode.SPECTATOR)
        dropped.scatter(player, [ItemStack("bow")] * 2)
    crowd.tick(5)
    crowd.screens.append(Screen(crowd.rig.join("Late", protocol=OLDEST)))
    crowd.screens[-1].peer.heard.clear()
    crowd.screens[-1].player.set_game_mode(GameMode.SPECTATOR)
    crowd.tick(100)
    items = [each for each in level.entities.values() if each.kind == "item"]
    assert len(items) == 16
    for screen in crowd.screens:
        assert all(screen.places[each.id].distance(each.position) < 1e-3 for each in items)
    assert crowd.screens[0].counts["moves", items[0].id]


def test_whatever_they_do_everyone_is_seen_where_they_are(crowd):
    random, checks = crowd.rig.random, 0
    for _ in range(40):
        for _ in range(random.randrange(1, 9)):
            for player in random.sample(crowd.players, 5):
                far = random.choice([0, 0.3, 0.3, 0.3, 5, 20])
                x, _, z = (each + random.uniform(-far, far) for each in player.position)
                player.position = Vec3(max(-15, min(x, 15)), 80, max(-15, min(z, 15)))
                if random.random() < 0.05:
                    player.position = Vec3(200, 80, 0)  # out of everyone's sight
                player.yaw = random.choice([player.yaw, player.yaw * 0.99, random.uniform(-99, 99)])
                player.set_game_mode(random.choice([GameMode.SPECTATOR, *[GameMode.CREATIVE] * 4]))
            crowd.tick()
        crowd.tick(8)
        for screen in crowd.screens:
            for player in crowd.players:
                if player.id in screen.places:
                    checks += 1
                    assert screen.places[player.id].distance(player.position) < 0.001
                    assert screen.yaws[player.id] == angle(player.yaw)
    assert checks > 200


def test_onlookers_hear_of_new_armour_but_not_of_its_wear(crowd):
    player, helmet = crowd.players[1], ItemStack("iron_helmet")
    heard = []
    for stack in (helmet, replace(helmet, damage=3), replace(helmet, dye=1), None):
        player.inventory[EquipmentSlot.HEAD] = stack
        crowd.tick()
        heard.append(crowd.screens[0].counts["equipment", player.id])
    assert heard == [1, 1, 2, 3]
