"""Swapping, stabbing and the two lines."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from hungergames.api import BlockPos, ItemStack, Plugin, Text, Vec3, item
from hungergames.api.testing import play
from hungergames.core.items import EquipmentSlot
from hungergames.games.knife import pack, plugin, sidebar
from hungergames.view import appearance
from hungergames.world import windows
from hungergames.world.blocks import chests, digging
from hungergames.world.combat import melee
from hungergames.world.happenings import Swung
from hungergames.world.inventory.inventory import HOTBAR
from hungergames.world.inventory.menus import OFF_HAND_KEY, OUTSIDE, Mode
from hungergames.world.items import hands, using
from tests.games.kit import defaults
from tests.games.zombies.kit import GROUND, TICK, body, entities, level, reload, server, start

MAIN = EquipmentSlot.MAIN_HAND
BOW = ItemStack("bow", damage=7, name=Text.literal("Old Faithful"))
GAME = {"countdown": 0, "border": {"start_size": 128}}


def armed(weapon=BOW, *, game=None, seed=0, **settings):
    """Hunger Games, with two of three players face to face."""
    files, settings = {"game.yml": GAME | (game or {})}, {"games": ["hunger_games"]} | settings
    round = play(plugin, ["Ann", "Bob", "Cy"], seed=seed, files=files, **settings)
    ann, bob, _ = round.players
    ann.teleport(Vec3(30.5, GROUND, 0.5))
    bob.teleport(Vec3(30.5, GROUND, 2.5))
    ann.set_item(0, weapon)
    round.look_at(ann, bob.eyes)
    return round, ann, bob


def on_ground(round):
    return [each.stack for each in entities(round) if each.kind == "item"]


def has_knife(round, player):
    """Tries Q twice, so that the hand is as it was."""
    player = round._current(player)
    round.press_drop(player)
    is_drawn = player.drawn is not None
    round.press_drop(player)
    assert is_drawn == ("Knife [Q]" in round.sidebar_of(player))
    return is_drawn


def test_it_is_on_in_the_zombie_event_and_in_listed_games_and_never_in_the_lobby():
    round = start(2, files={"game.yml": GAME})
    assert all(has_knife(round, each) for each in round.players)
    for games, is_listed in ((["zombie_event"], False), (["hunger_games"], True)):
        round.command("hg end")
        reload(round, knife={"games": games})
        assert not any(has_knife(round, each) for each in round.players)
        round.command("hg start")
        round.skip(4 * TICK)
        assert all(has_knife(round, each) == is_listed for each in round.players)


def test_it_is_put_away_with_the_result():
    round, ann, bob = armed()
    round.press_drop(ann)
    bob.kill()
    round.players[2].kill()
    round.finish(1)
    assert ann.held == BOW and "Knife" not in " ".join(round.sidebar_of(ann))


def test_q_swaps_the_weapon_for_the_knife_and_back():
    round, ann, _ = armed()
    assert appearance.equipment(body(round, ann))[MAIN] == BOW
    round.press_drop(ann)
    assert appearance.equipment(body(round, ann))[MAIN] == ann.held and ann.held.blade
    round.press_drop(ann)
    assert ann.held is BOW and on_ground(round) == []
    assert not any(each and each.blade for each in appearance.equipment(body(round, ann)).values())


def test_ctrl_q_drops_the_weapon_but_never_the_knife():
    round, ann, _ = armed()
    round.press_drop(ann)
    hands.drop(body(round, ann), whole_stack=True)
    assert ann.held.blade and on_ground(round) == []
    round.press_drop(ann)
    hands.drop(body(round, ann), whole_stack=True)
    assert ann.held is None and on_ground(round) == [BOW]


def test_without_the_knife_q_drops_one():
    round, ann, _ = armed(item("bread", 3), games=[])
    round.press_drop(ann)
    assert on_ground(round) == [item("bread")] and "Knife [Q]" not in round.sidebar_of(ann)


def test_a_click_on_the_knife_only_puts_it_away():
    round, ann, _ = armed()
    for click in ((HOTBAR[0], 0, Mode.PICK_UP), (HOTBAR[0], 1, Mode.THROW), (9, 0, Mode.SWAP)):
        round.press_drop(ann)
        assert ann.held.blade
        windows.click(body(round, ann), *click)
        assert ann.held is BOW and body(round, ann).menu.carried is None


def test_the_dead_drop_the_weapon_that_was_put_away_and_no_knife():
    round, ann, _ = armed()
    round.press_drop(ann)
    ann.kill("fall")
    assert not has_knife(round, ann)
    assert on_ground(round) == [BOW] and ann.held is None


def test_drawing_it_lets_go_of_a_drawn_bow():
    round, ann, _ = armed()
    ann.give("arrow")
    round.use(ann)
    round.skip(1)
    round.press_drop(ann)
    using.release(body(round, ann))
    assert entities(round) == []


def test_it_follows_a_reload():
    round, ann, bob = armed()
    round.press_drop(ann)
    reload(round, knife={"games": ["hunger_games"], "damage": 9})
    round.skip(0.5)
    round.attack(ann, bob)
    assert bob.health == 11
    reload(round, knife={"games": []})
    assert ann.held is BOW


def test_creative_mode_has_none():
    round, ann, _ = armed()
    round.press_drop(ann)
    round.command("gamemode creative Ann")
    assert ann.held is BOW and not has_knife(round, ann)


@pytest.mark.parametrize("combat", ["modern", "classic"])
def test_no_attack_counts_until_the_stab_before_it_is_over(combat):
    round, ann, bob = armed(game={"combat": combat}, stab_time=0.8)
    attacker, place, landed, swings = body(round, ann), bob.position, [], []
    hands.drop(attacker, whole_stack=False)
    for tick in range(50):
        melee.attack(attacker, body(round, bob))
        melee.swing(attacker, off_hand=False)
        swings += (each for each in level(round).happenings if isinstance(each, Swung))
        if bob.health < 20:
            landed.append((tick, 20 - bob.health))
            bob.heal()
            bob.teleport(place)
        round.skip(TICK)
    assert landed == [(16, 4), (32, 4), (48, 4)]
    assert swings == [Swung(attacker, False, 16, pack.MODEL)] * 3
    assert ann.held.damage == 0 and ann.item_in(0) is BOW


def test_a_miss_is_a_stab_too_and_swapping_does_not_cut_one_short():
    round, ann, bob = armed("stone_sword")
    attacker, victim = body(round, ann), body(round, bob)
    round.press_drop(ann)
    round.skip(0.5)
    melee.swing(attacker, off_hand=False)
    round.skip(9 * TICK)
    melee.attack(attacker, victim)
    hands.drop(attacker, whole_stack=False)
    hands.drop(attacker, whole_stack=False)
    melee.attack(attacker, victim)
    assert bob.health == 20
    round.skip(0.5)
    round.attack(ann, bob)
    assert bob.health == 16


def test_the_two_lines_trade_places():
    round, ann, bob = armed("bow")
    ann.give(item("arrow", 12))
    round.disconnect(bob)
    round.join("Bob", "es_es")
    assert round.sidebar_of(ann)[-2:] == ["Knife [Q]", "Bow 12"]
    assert round.sidebar_of(bob)[-2] == "Cuchillo [Q]"
    round.press_drop(ann)
    round.press_drop(bob)
    assert round.sidebar_of(ann)[-2:] == ["Bow [Q]", "Knife"]
    assert round.sidebar_of(bob)[-1] == "Cuchillo"


def test_only_what_has_ammunition_shows_any():
    round, ann, _ = armed()
    for weapon, line in [
        (None, "Bare hands"),
        (BOW, "Old Faithful 0"),
        (item("iron_axe"), "Iron Axe"),
        (item("snowball", 5), "Snowball 5"),
        (ItemStack("crossbow", charged=(item("arrow"),)), "Crossbow 1/0"),
    ]:
        ann.set_item(0, weapon)
        assert round.sidebar_of(ann)[-1] == line


def test_the_client_names_stock_items_in_its_own_language():
    _, ann, _ = armed()
    for name, key in (("bow", "item.minecraft.bow"), ("tnt", "block.minecraft.tnt")):
        ann.set_item(0, name)
        assert defaults().messages.render(sidebar.lines(ann)[2]).spans[0].key == key


sandbox = Plugin("sandbox")


@sandbox.game(respawns=True)
async def endless(arena, settings):
    await arena.until(lambda: False)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_loses_or_doubles_an_item_or_lets_the_knife_out(seed):
    """With odd seeds, the body of one who disconnects stays. Cy, who is dead, keeps it going."""
    random, files = Random(seed), {"game.yml": GAME, "knife.yml": {"games": ["sandbox"]}}
    rules = {"countdown": 0, "rejoin_window": 30 * (seed % 2)}
    round = play(sandbox, ["Ann", "Bob", "Cy"], seed=seed, files=files, **rules)
    players, spot = round.players[:2], Vec3(30.5, GROUND, 0.5)
    chest, bedrock = BlockPos(30, GROUND, 2), BlockPos(31, GROUND, 2)
    round.arena.world.set_block(chest, "chest")
    round.arena.world.set_block(bedrock, "bedrock")
    for player in players:
        player.teleport(spot)
        player.give(BOW, "stone_sword", item("flint", 40), "iron_helmet")
    round.players[2].kill()
    round.skip(TICK)

    single = cache(lambda stack: stack.with_count(1))

    def everything():
        stacks = [*on_ground(round), *level(round).chests.get(chest, ())]
        for player in players:
            stacks += [*player.items, body(round, player).menu.carried]
        counts = Counter()
        for each in filter(None, stacks):
            counts[single(each)] += each.count
        return counts

    def die(player):
        player.public.kill("fall")
        round.skip(TICK)
        player.public.respawn(spot)

    def reconnect(player):
        round.disconnect(player.public)
        if (back := round.join(player.profile.name)).is_spectator:
            back.respawn(spot)

    def click(player):
        slot = random.choice([OUTSIDE, HOTBAR[player.inventory.selected], random.randrange(63)])
        button = random.choice([0, 0, 1, 2, 5, 6, OFF_HAND_KEY, player.inventory.selected])
        windows.click(player, slot, button, random.choice(list(Mode)))

    def wait(_):
        for _ in range(8):  # the world alone, which is what picks items up
            server(round).backend.world.tick(level(round))

    acts = {
        lambda player: hands.drop(player, whole_stack=False): 8,
        click: 8,
        lambda player: hands.drop(player, whole_stack=True): 2,
        lambda player: hands.select(player, random.randrange(5)): 3,
        hands.swap: 2,
        lambda player: using.use(player, random.choice([MAIN, EquipmentSlot.OFF_HAND])): 2,
        lambda player: digging.start(player, bedrock): 1,
        lambda player: chests.open_chest(player, chest): 1,
        windows.close: 2,
        wait: 2,
        die: 0.2,
        reconnect: 0.3,
    }
    before, drawn = everything(), 0
    for act in random.choices(list(acts), list(acts.values()), k=3000):
        act(body(round, random.choice(players)))
        for dropped in entities(round):  # so that it is picked up again
            dropped.position = spot
        drawn += any(player.drawn for player in players)
        assert everything() == before
    assert drawn > 200 and round.outcome is None
