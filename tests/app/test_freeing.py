"""What the server drops is in no reference cycle, so it needs no garbage collection."""

import gc
import weakref
from collections import Counter
from contextlib import contextmanager

import pytest

from hungergames.api import Button, Menu
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.permissions import ADMIN
from hungergames.world import windows
from hungergames.world.inventory.menus import CraftingMenu
from hungergames.world.workstations.anvils import AnvilMenu
from hungergames.world.workstations.grindstones import GrindstoneMenu
from hungergames.world.workstations.smithing_tables import SmithingMenu
from hungergames.world.workstations.stonecutters import StonecutterMenu
from tests.app.kit import Rig


@contextmanager
def no_cycles():
    """Only what is made inside is looked at."""
    gc.collect(1)
    gc.disable()
    try:
        yield
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect(0)
        kinds = Counter(type(each) for each in gc.garbage)
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
    assert not {kind: n for kind, n in kinds.items() if kind.__module__.startswith("hungergames")}


@pytest.fixture
def rig(tmp_path):
    (tmp_path / "zombies.yml").write_text("{arena_size: 12, build_time: 1}")
    (tmp_path / "siege.yml").write_text("{horde: {first_after: 0, sets_out_over: 0}}")
    network = {"limits": {"exempt": ["192.0.2.1"]}, "trusted_addresses": ["192.0.2.1"]}
    return Rig(tmp_path, server=network)


def start(rig, game="hunger_games"):
    for name in ("Ann", "Bob", "Cy"):
        rig.join(name)
    rig.tick(2)
    rig.server.hub.start(game)
    while rig.round.state != "playing":
        rig.tick()
    rig.tick(2)


def hang_up(rig):
    for peer in rig.peers:
        peer.hang_up()
    rig.tick(2)


@pytest.mark.parametrize("game", ["hunger_games", "zombie_event", "siege"])
def test_a_round_is_freed_as_it_closes_and_its_players_as_they_leave(rig, game):
    with no_cycles():
        rig.run("hg bots 2")
        start(rig, game)
        rig.tick(40)
        round = weakref.ref(rig.round)
        rig.run("hg end")
        rig.tick(2)
        assert round() is None
        rig.run("hg bots 0")
        hang_up(rig)
        assert not rig.world.players


def test_a_round_that_is_won_is_freed_with_all_that_was_in_its_world(rig):
    def play(arena):
        (ann, bob, cy), world = arena.players, arena.world
        arena.allow(pvp=True)
        ann.hurt(1, by=bob)
        bob.hurt(1, by=ann)
        for ticks in (1, 10_000):
            world.schedule_tick(BlockPos(ticks, 70, 0), ticks / 20)
        mobs = [world.spawn_mob("zombie", ann.position) for _ in range(3)]
        for mob in mobs:
            mob.chase(ann)
        world.spawn_npc(ann.position, on_click=lambda player: arena.end())
        cy.open_menu(Menu("Menu", [Button("stone", lambda: arena.end())]))
        rig.tick(2)
        mobs[0].remove()
        mobs[1].hurt(100)
        ann.kill(by=bob)
        bob.kill(by=cy)

    with no_cycles():
        start(rig)
        level = weakref.ref(rig.level)
        play(rig.round)
        rig.tick(40)
        assert level() is None
        hang_up(rig)


def test_a_round_that_ends_while_its_players_are_placed_is_freed(rig):
    with no_cycles():
        rig.join("Ann"), rig.join("Bob")
        rig.tick(2)
        rig.run("hg start")
        rig.tick()
        assert rig.level and rig.round.state == "placing"
        rig.run("hg end")
        rig.tick(2)


def test_players_who_leave_in_a_fight_are_freed(rig):
    with no_cycles():
        start(rig)
        rig.round.allow(pvp=True)
        rig.peers[0].player.blame(rig.peers[1].player)
        rig.peers[1].player.blame(rig.peers[0].player)
        assert rig.peers[0].player.fight.attacker
        hang_up(rig)
        rig.run("hg end")
        rig.tick(2)


@pytest.mark.parametrize("kind", [None, AnvilMenu, GrindstoneMenu, SmithingMenu, StonecutterMenu])
def test_a_menu_is_freed_as_it_closes(rig, kind):
    player = rig.join("Ann").player
    with no_cycles():
        player.menu = kind(player, BlockPos(0, 0, 0)) if kind else CraftingMenu(player.inventory)
        player.menu.click(1, 0, 0)
        menu = weakref.ref(player.menu)
        windows.close(player)
        assert menu() is None


def test_handles_that_a_plugin_keeps_still_answer_once_the_round_is_freed(rig):
    start(rig)
    rig.run("op Ann")
    ann = next(each for each in rig.round.players if each.name == "Ann")
    world, phase, bar = rig.round.world, rig.round.phase(), rig.round.show_bar("Bar")
    mob, round = world.spawn_mob("zombie", place := ann.position), weakref.ref(rig.round)
    world.set_block(spot := BlockPos(0, 100, 0), "gold_block")
    rig.run("hg end")
    rig.tick(2)
    assert round() is None

    assert (ann.is_online, ann.health, ann.has_permission(ADMIN)) == (False, 0, True)
    assert (world.block(spot), mob.position, mob.exists) == ("gold_block", place, False)
    ann.give("stone")
    phase.allow(pvp=True)
    bar.remove()
    mob.walk_to(Vec3(0, 64, 0))
    mob.hurt(1)
    world.explode(spot.center)
    world.set_block(spot, "air")
    assert world.block(spot) == "air"
    assert not any(stack and stack.item == "stone" for stack in rig.peers[0].player.inventory.slots)
