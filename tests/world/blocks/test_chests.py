"""Containers, with the game's own loot rules answering what the world reports."""

from collections import Counter
from itertools import product
from random import Random
from types import SimpleNamespace
from typing import get_type_hints

import numpy as np
import pytest

from hungergames.api.events import ChestOpened
from hungergames.config.settings import GameSettings, LootSettings
from hungergames.core.geometry import BlockPos, Box, Face, Vec3
from hungergames.games.hunger.supplies import Supplies
from hungergames.vanilla.chests import chest_joint
from hungergames.vanilla.drops import drops
from hungergames.world import windows
from hungergames.world.blocks import breaking, chests
from hungergames.world.blocks.states import other_half
from hungergames.world.happenings import LidMoved
from hungergames.world.inventory.menus import Mode
from tests.world.blocks.hands import FLOOR, SPOT, click, dig, has, heard, place
from tests.world.kit import Arena, stack

EAST = SPOT.beside(Face.east)
LOOT = LootSettings.model_validate(
    {"tables": {"default": {"rolls": 1, "items": [{"item": "diamond"}]}}}
)


class Looted(Arena):
    def __init__(self, seed=0):
        super().__init__(seed)
        self._listeners, self._answered = [], 0
        world = SimpleNamespace(stocked_chests=(), center=SPOT.floor, fill_chest=self.fill_chest)
        world.chest_tiers = {}
        arena = SimpleNamespace(
            world=world, random=Random(seed), loot=LOOT, on=self._listeners.append
        )
        Supplies(arena, GameSettings())
        self.filled = []
        self.given = 0

    def answer(self):
        news, self._answered = self.host.reported[self._answered :], len(self.host.reported)
        for event, listener in product(news, self._listeners):
            if isinstance(event, get_type_hints(listener)["event"]):
                listener(event)

    def fill_chest(self, position, slots):
        self.filled.append(position)
        self.given += sum(each.count for each in slots if each)
        chests.fill(self.level, position, slots)

    def inside(self, position):
        return [each for each in self.level.chests.get(position, ()) if each]

    def double_chest(self):
        self.put(*SPOT, "chest[facing=north,type=left]")
        self.put(*EAST, "chest[facing=north,type=right]")


@pytest.mark.parametrize("name", ["chest", "trapped_chest", "copper_chest", "barrel"])
def test_only_the_maps_containers_get_loot(name):
    arena = Looted()
    player, native = arena.player(), arena.put(-2, 64, 2, name)
    place(player, name)
    for position in (SPOT, native, native):
        click(player, position)
        arena.answer()
        assert (player.menu.kind, player.menu_blocks) == ("generic_9x3", (position,))
    assert (arena.inside(SPOT), arena.inside(native)) == ([], [stack("diamond")])


def test_a_chest_joined_to_the_maps_stays_empty():
    arena = Looted()
    player = arena.player()
    arena.put(*EAST, "chest[facing=north]")
    place(player, "chest")
    assert has(arena, SPOT, "chest[type=left]")
    assert has(arena, EAST, "chest[type=right]")
    click(player, SPOT)
    arena.answer()
    assert (player.menu.kind, arena.filled) == ("generic_9x6", [EAST])
    place(player, "chest", (-1, 63, 2))
    assert has(arena, (-1, 64, 2), "chest[type=single]")


@pytest.mark.parametrize(
    ("against", "face", "state"),
    [(FLOOR, "up", "chest[type=single]"), (EAST, "west", "chest[facing=south,type=right]")],
)
def test_a_sneaking_player_joins_only_the_chest_they_click(against, face, state):
    arena = Arena()
    player = arena.player()
    arena.put(*EAST, "chest[facing=south]" if against == EAST else "chest[facing=north]")
    player.sneaking = True
    place(player, "chest", against, face)
    assert has(arena, SPOT, state)


def test_breaking_and_replacing_halves_gives_one_fill():
    arena = Looted()
    player = arena.player()
    arena.double_chest()
    for half, other in ((SPOT, EAST), (EAST, SPOT)) * 2:
        breaking.destroy(arena.level, half)
        assert has(arena, other, "chest[type=single]")
        place(player, "chest", half.beside(Face.down))  # before the game has answered
        click(player, half)
        arena.answer()
        assert arena.inside(half) == []
    assert sorted(arena.filled) == [SPOT, EAST]
    assert arena.on_ground().count(stack("diamond")) == arena.given > 0


def test_breaking_a_half_closes_the_window_of_the_whole():
    arena = Looted()
    looter, breaker = arena.player(), arena.player()
    arena.double_chest()
    click(looter, EAST)
    dig(arena, breaker, SPOT)
    assert looter.menu_blocks == ()
    assert arena.shown(LidMoved).count(LidMoved(EAST, False)) == 1


def test_loot_goes_round_what_a_chest_already_holds():
    arena = Looted()
    arena.level.chests[arena.put(*SPOT, "chest")] = [stack("apple")] * 26 + [None]
    chests.fill(arena.level, SPOT, [stack("bread"), stack("bread"), *[None] * 25])
    assert arena.inside(SPOT) == [stack("apple")] * 26 + [stack("bread")]
    assert arena.on_ground() == [stack("bread")]


@pytest.mark.parametrize(
    ("name", "cover", "opens"),
    [("chest", "stone", False), ("chest", "glass", True), ("barrel", "stone", True)],
)
def test_a_solid_block_holds_a_lid_down(name, cover, opens):
    arena = Arena()
    player = arena.player()
    arena.put(0, 65, 2, cover)
    click(player, arena.put(*SPOT, name), "north")
    assert bool(player.menu_blocks) == bool(arena.events(ChestOpened)) == opens


def test_a_barrel_is_open_until_the_last_one_leaves():
    arena = Arena()
    players, barrel = [arena.player(), arena.player()], arena.put(*SPOT, "barrel")
    for player in players:
        click(player, barrel)
        assert player.menu.title == "container.barrel"
    for player in players:
        assert has(arena, barrel, "barrel[open=true]")
        windows.close(player)
    assert has(arena, barrel, "barrel[open=false]")
    assert heard(arena) == ["block.barrel.open", "block.barrel.close"]


# Each drops itself, to a bare hand too.
KIT = (
    *("chest", "chest", "barrel", "oak_door", "red_bed", "oak_slab", "oak_stairs", "sand"),
    *("torch", "ladder", "lever", "dirt", "crafting_table", "red_carpet", "oak_fence", "candle"),
)
YARD = [BlockPos(x, y, z) for x in range(-1, 3) for y in range(64, 67) for z in range(1, 4)]
YARD_AND_BEYOND = Box(-4, 64, -2, 6, 70, 7)


def census(arena):
    """Every item that is held, stored, lying about, or standing as a block."""
    level, stacks = arena.level, arena.on_ground()
    for player in level.players.values():
        stacks += [*player.inventory.slots, player.menu.carried]
    for slots in level.chests.values():
        stacks += slots
    for position, state in level.states_in(YARD_AND_BEYOND):
        stacks += drops(state, None, Random(0))
        if half := other_half(state):
            assert level.around(position)(half[0]) is half[1]
        if way := chest_joint(state):
            assert chest_joint(level.around(position)(way)) is way.opposite
    return sum((Counter({each.item: each.count}) for each in stacks if each), Counter())


@pytest.mark.parametrize("seed", range(25))
def test_no_sequence_creates_or_destroys_items_or_changes_the_map(seed):
    arena, random = Looted(seed), Random(seed)
    level = arena.level
    pristine = level.map.chunks[0, 0].sections[3].copy()
    arena.double_chest()
    native = {SPOT, EAST, arena.put(-1, 64, 3, "barrel")}
    players = [arena.player(x, 0.2) for x in (0.5, 1.5)]
    for player in players:
        for name in random.sample(KIT, 9):
            for _ in range(1 if name == "red_bed" else 8):
                player.inventory.add(stack(name))
    start = census(arena)

    for _ in range(200):
        player, position = random.choice(players), random.choice(YARD)
        player.yaw, player.pitch = random.uniform(-180, 180), random.uniform(-90, 90)
        player.sneaking = random.random() < 0.3
        player.inventory.selected = random.randrange(9)
        cursor = Vec3(random.random(), random.random(), random.random())
        match random.choice(["click"] * 4 + ["floor"] * 3 + ["dig", "blast", "move", "wait"]):
            case "click":
                click(player, position, random.choice(list(Face)).name, cursor)
            case "floor":
                click(player, position._replace(y=63), "up", cursor)
            case "dig":
                dig(arena, player, position)
            case "blast":
                breaking.destroy(level, position)
            case "move" if (player.menu.kind or "").startswith("generic"):
                for slot in random.sample(range(len(player.menu.stacks())), 8):
                    windows.click(player, slot, 0, random.choice((Mode.SHIFT, Mode.PICK_UP)))
            case _:
                arena.answer()
                arena.tick(3)
    arena.answer()

    assert census(arena) == start + Counter(diamond=arena.given)
    assert len(arena.filled) == len(set(arena.filled))
    assert set(arena.filled) <= native
    assert all(chunk.sections.keys() == {3} for chunk in level.map.chunks.values())
    assert np.array_equal(level.map.chunks[0, 0].sections[3], pristine)
