"""Swapping, stabbing and the two lines."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hungergames.view.knife import lines

from hungergames.config.settings import Messages
from hungergames.core.geometry import Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.players import GameMode
from hungergames.core.text import Text
from hungergames.games.knife.settings import KnifeSettings
from hungergames.view import appearance
from hungergames.world import game_modes, windows
from hungergames.world.blocks import chests, digging
from hungergames.world.combat import death, melee
from hungergames.world.happenings import Swung
from hungergames.world.inventory.inventory import HOTBAR
from hungergames.world.inventory.menus import OFF_HAND_KEY, OUTSIDE, Mode
from hungergames.world.items import hands, knife, using
from tests.games.zombies.kit import Event
from tests.world.combat.acts import MAIN, duel, lost
from tests.world.kit import GROUND, Arena, stack

BOW = ItemStack("bow", damage=7, name=Text.literal("Old Faithful"))


def issue(arena, **rules):
    arena.level.game = "hunger_games"
    knife.issue(arena.level, KnifeSettings.model_validate({"games": ["hunger_games"]} | rules))
    return arena


def armed(weapon=BOW, **rules):
    arena, player, victim = duel(weapon, **rules)
    return issue(arena), player, victim


def q(player):
    hands.drop(player, whole_stack=False)


def display(player, language="en"):
    return [str(Messages().render(line, language)) for line in lines(player)[1:]]


def test_it_is_on_in_the_zombie_event_and_in_listed_games_and_never_in_the_lobby():
    event = Event()
    assert not any(map(knife.of, event.players))
    assert all(map(knife.of, event.start().players))
    for games, has_knife in ((["zombie_event"], False), (["hunger_games"], True)):
        event.hub.stop_all("ended")
        event.settings = replace(event.settings, knife=KnifeSettings(games=games))
        assert not any(map(knife.of, event.players))
        event.lobby.start()
        event.tick(2)
        assert all(bool(knife.of(each)) == has_knife for each in event.players)


def test_q_swaps_the_weapon_for_the_knife_and_back():
    arena, player, _ = armed()
    assert appearance.equipment(player)[MAIN] == BOW
    q(player)
    assert appearance.equipment(player)[MAIN] == player.held == arena.level.knife
    q(player)
    assert player.held is BOW and arena.on_ground() == []
    assert not any(each and each.blade for each in appearance.equipment(player).values())


def test_ctrl_q_drops_the_weapon_but_never_the_knife():
    arena, player, _ = armed()
    q(player)
    hands.drop(player, whole_stack=True)
    assert player.held.blade and arena.on_ground() == []
    q(player)
    hands.drop(player, whole_stack=True)
    assert player.held is None and arena.on_ground() == [BOW]


def test_without_the_knife_q_drops_one():
    arena, player, _ = duel(stack("bread", 3))
    q(player)
    assert arena.on_ground() == [stack("bread")] and lines(player) == ()


@pytest.mark.parametrize(
    "click",
    [(HOTBAR[0], 0, Mode.PICK_UP), (HOTBAR[0], 1, Mode.THROW), (9, 0, Mode.SWAP)],
)
def test_a_click_on_the_knife_only_puts_it_away(click):
    _, player, _ = armed()
    q(player)
    windows.click(player, *click)
    assert player.held is BOW and player.menu.carried is None


def test_the_dead_drop_the_weapon_that_was_put_away_and_no_knife():
    arena, player, _ = armed()
    q(player)
    death.die(player, "fall")
    q(player)
    assert arena.on_ground() == [BOW] and player.held is None and lines(player) == ()


def test_drawing_it_lets_go_of_a_drawn_bow():
    arena, player, _ = armed()
    player.inventory.add(stack("arrow"))
    using.use(player, MAIN)
    arena.tick(20)
    q(player)
    using.release(player)
    assert not arena.level.entities


def test_it_follows_a_reload():
    arena, player, victim = armed()
    q(player)
    issue(arena, damage=9).tick(10)
    melee.attack(player, victim)
    assert lost(victim) == 9
    issue(arena, games=[])
    assert player.held is BOW


def test_creative_mode_has_none():
    _, player, _ = armed()
    q(player)
    game_modes.switch(player, GameMode.CREATIVE)
    assert player.held is BOW and knife.of(player) is None


@pytest.mark.parametrize("combat", ["modern", "classic"])
def test_no_attack_counts_until_the_stab_before_it_is_over(combat):
    arena, player, victim = armed(combat=combat)
    issue(arena, stab_time=0.8)
    q(player)
    landed = []
    for tick in range(50):
        melee.attack(player, victim)
        melee.swing(player, off_hand=False)
        if lost(victim):
            landed.append((tick, lost(victim)))
        victim.vitals.health = 20
        arena.tick()
    assert landed == [(16, 4), (32, 4), (48, 4)]
    assert arena.shown(Swung) == [Swung(player, False, 16)] * 3
    assert player.held.damage == 0 and player.inventory.slots[HOTBAR[0]] is BOW


def test_a_miss_is_a_stab_too_and_swapping_does_not_cut_one_short():
    arena, player, victim = armed("stone_sword")
    q(player)
    arena.tick(10)
    melee.swing(player, off_hand=False)
    arena.tick(9)
    melee.attack(player, victim)
    q(player)
    q(player)
    melee.attack(player, victim)
    assert lost(victim) == 0


def test_the_two_lines_trade_places():
    _, player, _ = armed("bow")
    player.inventory.add(stack("arrow", 12))
    assert display(player) == ["Knife [Q]", "Bow 12"]
    assert display(player, "es")[0] == "Cuchillo [Q]"
    q(player)
    assert display(player) == ["Bow [Q]", "Knife"]
    assert display(player, "es")[1] == "Cuchillo"


@pytest.mark.parametrize(
    ("weapon", "line"),
    [
        (None, "Bare hands"),
        (BOW, "Old Faithful 0"),
        (stack("iron_axe"), "Iron Axe"),
        (stack("snowball", 5), "Snowball 5"),
        (ItemStack("crossbow", charged=(stack("arrow"),)), "Crossbow 1/0"),
    ],
)
def test_only_what_has_ammunition_shows_any(weapon, line):
    assert display(armed(weapon)[1])[1] == line


def test_the_client_names_stock_items_in_its_own_language():
    for item, key in (("bow", "item.minecraft.bow"), ("tnt", "block.minecraft.tnt")):
        assert Messages().render(lines(armed(item)[1])[2]).spans[0].key == key


@pytest.mark.parametrize("seed", range(40))
def test_nothing_loses_or_doubles_an_item_or_lets_the_knife_out(seed):
    random, arena = Random(seed), issue(Arena(seed))
    level, world = arena.level, arena.world
    level.keeps_bodies = seed % 2 == 0
    chest = arena.put(0, GROUND, 2, "chest")
    bedrock = arena.put(1, GROUND, 2, "bedrock")
    profiles = [arena.player(x + 0.5).profile for x in range(2)]
    for player in world.players.values():
        for each in (BOW, stack("stone_sword"), stack("flint", 40), stack("iron_helmet")):
            player.inventory.add(each)

    def everything():
        stacks = [*arena.on_ground(), *level.chests.get(chest, ())]
        for player in world.players.values():
            stacks += [*player.inventory.slots, player.menu.carried]
        counts = Counter()
        for each in filter(None, stacks):
            counts[replace(each, count=1)] += each.count
        return counts

    def revive(player):
        world.send(player, level, level.map.spawn, GameMode.SURVIVAL)

    def die(player):
        death.die(player, "fall")
        revive(player)

    def reconnect(player):
        world.leave(player)
        if (player := world.join(player.profile)).level is not level:
            revive(player)

    def click(player):
        slot = random.choice([OUTSIDE, HOTBAR[player.inventory.selected], random.randrange(63)])
        button = random.choice([0, 0, 1, 2, 5, 6, OFF_HAND_KEY, player.inventory.selected])
        windows.click(player, slot, button, random.choice(list(Mode)))

    acts = {
        q: 8,
        click: 8,
        lambda player: hands.drop(player, whole_stack=True): 2,
        lambda player: hands.select(player, random.randrange(5)): 3,
        hands.swap: 2,
        lambda player: using.use(player, random.choice([MAIN, EquipmentSlot.OFF_HAND])): 2,
        lambda player: digging.start(player, bedrock): 1,
        lambda player: chests.open_chest(player, chest): 1,
        windows.close: 2,
        lambda player: arena.tick(15): 2,
        die: 0.2,
        reconnect: 0.3,
    }
    before, drawn = everything(), 0
    for act in random.choices(list(acts), list(acts.values()), k=300):
        act(world.players[random.choice(profiles).uuid])
        for dropped in level.entities.values():  # so that it is picked up again
            dropped.position = Vec3(0.5, GROUND, 0.5)
        drawn += any(player.inventory.drawn for player in world.players.values())
        assert everything() == before
    assert drawn > 20
