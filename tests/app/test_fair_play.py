"""What takes a real connection: pings, the pace of looting, and who is sent an invisible player."""

import pytest

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.players import GameMode
from hungergames.protocol.wire import Reader, varint
from hungergames.vanilla.effects import Effect
from hungergames.world.survival import effects
from tests.app.kit import Rig

OLDEST, SHIFT = 774, 1
LOOT = ("apple", "bread", "arrow", "bow", "stick", "flint", "string", "bone", "coal")


def heard(peer):
    names = {id: name for name, id in peer.packets["play"]["clientbound"].items()}
    stream = Reader(bytes(peer.heard))
    peer.heard.clear()
    while not stream.is_finished:
        fields = Reader(stream.blob(1 << 21))
        if not fields.varint():
            yield names[fields.varint()], fields


def put(peer, x, z=0.5):
    peer.player.relocate(Location(Vec3(x, peer.rig.level.map.center.y, z)))


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path, grace=0)
    for name in ("Ann", "Bob", "Cat"):
        rig.join(name, protocol=OLDEST)
    rig.start_round()
    rig.tick(10)
    for peer in rig.peers:
        peer.heard.clear()
    return rig


def test_a_ping_is_sent_each_second_and_its_answer_counts(rig):
    peer = rig.peers[0]
    rig.tick(40)
    pings = [fields.take(4) for name, fields in heard(peer) if name == "ping"]
    peer.send("pong", bytes(4))
    assert (len(pings), peer.player.motion.lag.answered_at < 0) == (2, True)
    peer.send("pong", pings[-1])
    assert rig.level.now - 20 < peer.player.motion.lag.answered_at <= rig.level.now


def test_a_chest_is_emptied_at_the_pace_of_a_hand_and_nothing_is_lost(rig, monkeypatch):
    peer, level, flags = rig.peers[0], rig.level, []
    chest = BlockPos(*max(level.map.chests))
    put(peer, chest.x + 1.5, chest.z + 0.5)
    rig.tick()
    peer.use_on(chest)
    level.chests[chest][:] = [ItemStack(name) for name in LOOT] * 3
    rig.tick()
    monkeypatch.setattr(level.host, "report", flags.append)
    for slot in range(27):
        peer.click(peer.window.id, slot, mode=SHIFT)
        peer.use_on((chest.x + 1, chest.y - 1, chest.z))  # which starts no new count
    peer.send("container_close", varint(peer.window.id))
    left = []
    for ticks in (0, 20, 40):
        rig.tick(ticks)
        left.append(sum(map(bool, level.chests[chest])))
    assert left == [25, 15, 0]
    assert peer.player.menu.kind is None
    assert [each.check for each in flags if hasattr(each, "check")] == ["looting"]


def test_an_invisible_player_is_sent_only_to_those_who_would_see_a_sign(rig):
    (ghost, onlooker, _), level = rig.peers, rig.level
    player, known = ghost.player, {ghost.player.id}

    def is_sent(gap=12):
        put(ghost, 20.5)
        put(onlooker, 20.5, 0.5 + gap)
        rig.tick(6)
        for name, fields in heard(onlooker):
            if name == "add_entity":
                known.add(fields.varint())
            elif name == "remove_entities":
                known.difference_update([fields.varint() for _ in range(fields.varint())])
            elif name.startswith(("move_entity", "entity_position")) and player.id not in known:
                assert fields.varint() != player.id
        return player.id in known

    player.inventory.slots[:] = [None] * len(player.inventory.slots)
    effects.apply(player, Effect("invisibility", 0, 10_000))
    assert is_sent(3)
    assert [is_sent(gap) for gap in (5, 7, 5, 4, 12)] == [True, False, False, True, False]
    for slot in EquipmentSlot:
        player.inventory[slot] = ItemStack("stone")
        assert is_sent(), slot
        player.inventory[slot] = None
        assert not is_sent(), slot
    for effect in ("glowing", "speed"):
        effects.apply(player, Effect(effect, 0, 100))
        assert is_sent(), effect
        effects.cure(player, [effect])
        assert not is_sent(), effect
    for owner, name, value in (
        (player, "sprinting", True),
        (player.vitals, "fire_ticks", 30),
        (level, "teams", {player.uuid: "Red", onlooker.player.uuid: "Red"}),
        (onlooker.player, "sight_until", 10**6),
    ):
        usual, onlooker.player.sight_radius = getattr(owner, name), 50
        setattr(owner, name, value)
        assert is_sent(), name
        setattr(owner, name, usual)
        assert not is_sent(), name
    onlooker.player.set_game_mode(GameMode.SPECTATOR)
    assert is_sent()
    onlooker.player.set_game_mode(GameMode.SURVIVAL)
    assert not is_sent()
    effects.cure(player, ["invisibility"])
    assert is_sent()
