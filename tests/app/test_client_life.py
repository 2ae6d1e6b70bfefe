"""What the real client does by itself, by its 26.1 and 26.3 sources, and what that asks of us."""

import struct

import pytest

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.protocol.framing import frame
from hungergames.protocol.tables import tables
from hungergames.protocol.wire import array, block_pos, varint
from hungergames.world.combat import death
from tests.app.kit import NEWEST, Rig

HAND, FLOOR = 36, BlockPos(20, 63, 22)
START, CHANGE_FACE, DROP_ONE, STAB = 0, 1, 5, 9  # as 26.4 numbers them


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, grace=0)


def fight(rig, protocol=NEWEST):
    """Two face to face, three blocks apart, and a third who keeps the round going."""
    peers = rig.join("Alice"), rig.join("Bob", protocol=protocol), rig.join("Carol")
    rig.tick(2)
    rig.start_round()
    for peer, z, yaw in zip(peers, (20.5, 23.5), (0, 180), strict=False):
        peer.player.relocate(Location(Vec3(20.5, 64.0, z), yaw))
    rig.tick(25)
    return peers[:2]


def after_tick(rig, peer, ticks=1):
    peer.heard.clear()
    rig.tick(ticks)
    return bytes(peer.heard)


def packet(name, *fields, protocol=NEWEST):
    return frame(varint(tables(protocol).packets["play"]["clientbound"][name]) + b"".join(fields))


def test_a_new_level_gives_the_client_a_new_player_with_no_key_down(rig):
    alice, _ = rig.join("Alice"), rig.join("Bob")
    rig.tick(2)
    alice.send("player_input", b"\x20")
    rig.start_round()
    assert not alice.player.sneaking

    alice.send("player_command", varint(1), varint(1), varint(0))  # sent before the respawn came
    alice.send("player_loaded")
    assert not alice.player.sprinting


def test_a_pause_stops_the_border_and_the_arrows_that_the_client_moves(rig):
    alice, bob = fight(rig)
    stopped, running = (packet("ticking_state", struct.pack(">f?", 20, on)) for on in (True, False))
    rig.run("hg pause")
    assert stopped in after_tick(rig, alice)
    bob.hang_up()
    assert stopped in after_tick(rig, rig.join("Bob"))
    rig.run("hg resume")
    assert running in after_tick(rig, alice)


def test_creative_staff_move_in_a_pause_and_freeze_on_leaving_creative(rig):
    alice, _ = fight(rig)
    rig.run("gamemode creative Alice")
    rig.run("hg pause")
    assert not alice.player.frozen
    rig.run("gamemode survival Alice")
    assert alice.player.frozen


def test_26_3_hears_and_sees_digging_only_as_it_is_told(rig):
    alice, older = fight(rig, protocol=776)
    alice.act(START, FLOOR, face=1)
    alice.act(CHANGE_FACE, FLOOR, face=5)
    older.heard.clear()
    heard = after_tick(rig, alice, 8)
    chips, knock = (struct.pack(">i", event) + block_pos(FLOOR) for event in (2019, 2020))
    east = struct.pack(">i?", 5, False)
    assert (heard.count(chips + east), heard.count(knock + east)) == (6, 2)
    assert chips not in older.heard and knock not in older.heard


@pytest.mark.parametrize(
    "deed",
    [lambda peer: peer.use_on(FLOOR), lambda peer: peer.act(DROP_ONE)],
    ids=["place", "drop"],
)
def test_26_3_does_not_say_that_it_swung_to_place_or_drop(rig, deed):
    alice, bob = fight(rig)
    alice.player.inventory.slots[HAND] = ItemStack("dirt")
    deed(alice)
    assert bob.connection.wire.swing(alice.player.id, False) in after_tick(rig, bob)


def test_with_a_spear_the_client_names_no_target(rig):
    alice, bob = fight(rig)
    alice.player.inventory.slots[HAND] = ItemStack("iron_spear")
    rig.tick(20)
    alice.act(STAB)
    assert bob.player.vitals.health == 17
    assert bob.connection.wire.stab(alice.player.id, 19) in after_tick(rig, bob)


def test_a_sprint_hit_is_one_push(rig):
    alice, bob = fight(rig)
    alice.player.sprinting = True
    alice.attack(bob.player.id)
    name = varint(tables(NEWEST).packets["play"]["clientbound"]["set_entity_motion"])
    assert after_tick(rig, bob).count(b"\0" + name + varint(bob.player.id)) == 1
    assert len(bob.player.motion.shoves) == 1


@pytest.mark.parametrize(
    "end",
    [
        lambda rig, peer: death.die(peer.player, "fall"),
        lambda rig, peer: rig.run("gamemode spectator Alice"),
        lambda rig, peer: rig.round.stage.make_spectator(peer.player.public),
        lambda rig, peer: rig.round.stage.celebrate([[], [], []]),
        lambda rig, peer: peer.hang_up(),
    ],
    ids=["death", "gamemode", "sent", "podium", "quit"],
)
def test_cracks_go_with_their_digger(rig, end):
    alice, bob = fight(rig)
    cleared = bob.connection.wire.block_cracks(alice.player.id, FLOOR, -1)
    alice.act(START, FLOOR)
    rig.tick(3)
    end(rig, alice)
    assert cleared in after_tick(rig, bob)


def test_the_body_of_one_who_dropped_is_knocked_back_and_comes_to_rest(rig):
    alice, bob = fight(rig)
    body = bob.player
    bob.hang_up()
    alice.attack(body.id)
    rig.tick(30)
    assert 25.3 < body.position.z < 25.7  # two blocks, as for anyone who stands still
    assert (body.position.y, body.on_ground, body.velocity.length) == (64, True, 0)


def test_one_who_rejoins_is_told_of_a_disabled_shield(rig):
    _, bob = fight(rig)
    bob.player.cooldowns["shield"] = rig.level.now + 80
    bob.hang_up()
    bob = rig.join("Bob")
    assert bob.connection.wire.item_cooldown("shield", 80) in after_tick(rig, bob)


def test_the_dead_cannot_reach_the_living_in_the_moment_of_joining_again(rig):
    alice, bob = fight(rig)
    death.die(bob.player, "fall")
    rig.tick(2)
    bob.hang_up()
    rig.join("Bob").chat("behind you")
    assert b"behind you" not in after_tick(rig, alice)


@pytest.mark.parametrize(
    ("count", "states_behind", "is_corrected"), [(5, 0, False), (4, 0, True), (5, 1, True)]
)
def test_a_click_is_answered_only_if_the_client_may_be_wrong(
    rig, count, states_behind, is_corrected
):
    """An echo of one click would undo, for a round trip, what the next has done."""
    alice, _ = fight(rig)
    alice.player.inventory.slots[HAND] = ItemStack("dirt", 5)
    rig.tick()
    emptied = array([struct.pack(">h", HAND) + b"\0"])
    cursor = b"\1" + varint(tables(NEWEST).id("item", "dirt")) + varint(count) + b"\0\0"
    state = varint(alice.window._state_id - states_behind)
    alice.send("container_click", b"\0", state, struct.pack(">hbb", HAND, 0, 0), emptied, cursor)
    answer = alice.connection.wire.cursor(ItemStack("dirt", 5))
    assert (answer in after_tick(rig, alice)) == is_corrected
