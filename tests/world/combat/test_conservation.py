"""Whatever a crowd clicks, drops, crafts, shoots or dies of, no item appears or vanishes.

Everything is counted by what it is made of, so crafting changes no total. The one way out is to be
used up, which is counted from what the world shows: a throw, a meal, an arrow in a player.
"""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.players import GameMode
from hungergames.vanilla.items import item
from hungergames.world import windows
from hungergames.world.combat import melee
from hungergames.world.combat.damage import Damage, hurt
from hungergames.world.happenings import PickedUp, Sound
from hungergames.world.inventory.menus import OUTSIDE, ChestMenu, CraftingMenu, Mode
from hungergames.world.items import dropped, equipment, hands, using
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.projectiles.arrows import Arrow
from tests.world.kit import Arena, stack

KIT = (
    *(stack("bow"), stack("bow", infinity=1), stack("crossbow", quick_charge=3)),
    *(stack("crossbow", multishot=1, quick_charge=4), stack("arrow", 20), stack("arrow", 3)),
    *(stack("spectral_arrow", 5), ItemStack("tipped_arrow", 5, potion="slowness")),
    *(stack("snowball", 9), stack("golden_apple", 3), stack("shield"), stack("diamond_helmet")),
    *(stack("blaze_rod", 7), stack("bone", 7)),
)
MADE_OF = {
    "blaze_rod": ("blaze_powder", 2),
    "bone": ("bone_meal", 3),
    "bone_block": ("bone_meal", 9),
}
MADE_OF["white_dye"] = ("bone_meal", 1)
SPENT_BY_SOUND = {"entity.snowball.throw": "snowball", "entity.player.burp": "golden_apple"}
BENCH = (BlockPos(0, 63, 0),)


def tally(stacks):
    counts = Counter()
    for each in filter(None, stacks):
        assert 0 < each.count <= item(each.item).max_stack
        name, factor = MADE_OF.get(each.item, (each.item, 1))
        counts[replace(each, item=name, count=1, damage=0, charged=())] += each.count * factor
        counts += tally(each.charged[:1])
    return counts


class Brawl:
    def __init__(self, seed):
        self.random, self.arena = Random(seed), Arena(seed)
        self.chest = [None] * 27
        self.players = [self.arena.player(*self.spot()[::2]) for _ in range(4)]
        for player in self.players:
            player.inventory.slots[31:45] = self.random.sample(KIT, 14)
        self.arrows, self.seen = [], Counter()

    def spot(self):
        return Vec3(self.random.uniform(-3, 3), 64.0, self.random.uniform(-3, 3))

    def everything(self):
        stacks = list(self.chest)
        for player in self.arena.world.players.values():
            stacks += [*player.inventory.slots, player.menu.carried]
            stacks += player.menu.stacks()[1:10] if player.menu.kind == "crafting" else []
        for entity in self.arena.level.entities.values():
            if isinstance(entity, DroppedItem):
                stacks.append(entity.stack)
            elif isinstance(entity, Arrow) and not entity.is_spare:
                stacks.append(entity.ammo)
        return tally(stacks)

    def spent(self):
        stacks = [SPENT_BY_SOUND.get(sound.name) for sound in self.arena.shown(Sound)]
        stacks = [name and stack(name) for name in stacks]
        thuds = {each.position for each in self.arena.shown(Sound) if each.name.endswith(".hit")}
        gone = [arrow for arrow in self.arrows if arrow.id not in self.arena.level.entities]
        arrows = [arrow for arrow in gone if arrow.position in thuds and not arrow.on_ground]
        self.arrows = [e for e in self.arena.level.entities.values() if isinstance(e, Arrow)]
        self.seen.update(type(up.entity).__name__ for up in self.arena.shown(PickedUp))
        self.seen.update(each.item for each in stacks if each)
        self.seen["hits"] += len(arrows)
        self.arena.world.forget_happenings()
        return tally([*stacks, *(arrow.ammo for arrow in arrows if not arrow.is_spare)])

    def act(self):
        random, player = self.random, self.random.choice(self.players)
        acts = {
            lambda: self.click(player): 12,
            lambda: self.craft(player): 2,
            lambda: using.use(player, random.choice(equipment.HANDS)): 16,
            lambda: using.release(player): 6,
            lambda: hands.select(player, random.randrange(9)): 5,
            lambda: hands.swap(player): 1,
            lambda: hands.drop(player, random.random() < 0.5): 1,
            lambda: melee.attack(player, random.choice(self.players)): 1,
            lambda: self.wander(player): 6,
            lambda: self.open(player): 2,
            lambda: windows.close(player): 2,
            lambda: hurt(player, Damage("fall", 100)): 0.2,
            lambda: self.rejoin(player): 0.2,
            self.pass_time: 12,
        }
        random.choices(list(acts), list(acts.values()))[0]()

    def click(self, player):
        random = self.random
        slot = random.choice((OUTSIDE, *range(46), *range(36, 46)))
        button, mode = random.choice((0, 0, 1, 5, 40)), random.choice(list(Mode))
        made = player.menu.stacks()[0] if player.menu.grid else None
        if not (slot == 0 and made and item(made.item).durability):  # a repair makes one of two
            windows.click(player, slot, button, mode)

    def craft(self, player):
        index = player.inventory.find(lambda each: each.item in MADE_OF)
        if index and player.menu.kind is None:
            for slot in (index, 1):
                windows.click(player, slot, 0, Mode.PICK_UP)
            self.seen["crafts"] += player.menu.stacks()[0] is not None
            windows.click(player, 0, 0, self.random.choice(list(Mode)))

    def open(self, player):
        inventory = player.inventory
        menu = self.random.choice((CraftingMenu(inventory), ChestMenu(inventory, [self.chest])))
        if player.is_active:
            windows.open_at(player, menu, BENCH)

    def wander(self, player):
        if player.is_spectator:
            self.seen["deaths"] += 1
            self.arena.world.send(
                player, self.arena.level, Location(self.spot()), GameMode.SURVIVAL
            )
        player.position = self.spot()
        aim = self.random.choice(self.players).position - player.eyes
        player.yaw, player.pitch = aim.yaw, aim.pitch - self.random.uniform(0, 10)

    def rejoin(self, player):
        self.seen["quits"] += 1
        self.arena.world.leave(player)
        self.players[self.players.index(player)] = again = self.arena.world.join(player.profile)
        self.arena.world.send(again, self.arena.level, Location(self.spot()), GameMode.SURVIVAL)

    def pass_time(self):
        self.arena.tick(self.random.choice((1, 1, 3, 15)))


@pytest.mark.parametrize("first_seed", [0, 100, 200])
def test_items_are_conserved(first_seed):
    seen = Counter()
    for seed in range(first_seed, first_seed + 3):
        brawl = Brawl(seed)
        expected = brawl.everything()
        # Too short a time for anything to despawn or wear out.
        while brawl.arena.level.now < 1100:
            before = brawl.arena.level.now
            brawl.act()
            expected.subtract(brawl.spent())
            if brawl.arena.level.now > before:
                assert brawl.everything() == expected, f"seed {seed}"
        seen += brawl.seen
    kinds = {
        "DroppedItem",
        "Orb",
        "Arrow",
        "snowball",
        "golden_apple",
        "hits",
        "crafts",
        "deaths",
        "quits",
    }
    assert set(seen) == kinds


def test_a_gift_that_does_not_fit_is_dropped():
    arena = Arena()
    player = arena.player()
    player.inventory.slots[9:45] = [stack("stone", 64)] * 36
    dropped.give(player, stack("apple"))
    assert arena.on_ground() == [stack("apple")]
