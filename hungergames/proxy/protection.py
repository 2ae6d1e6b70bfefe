"""Keeps a round from changing the back end's world.

Tributes are in adventure mode, and may use only the blocks and items that are listed here. What
their shots and dropped items could still reach is frozen, and what they leave lying is removed.
"""

import logging
from dataclasses import replace

from twisted.internet.defer import DeferredLock

from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.core.text import plural
from hungergames.proxy import commands, entity_commands
from hungergames.proxy.area import Square
from hungergames.proxy.bridge import Bridge
from hungergames.proxy.console import Console
from hungergames.proxy.game_rules import GameRules
from hungergames.proxy.hoppers import HopperFinder
from hungergames.proxy.snbt import POWER_UP_ITEM
from hungergames.proxy.undo_log import Undo, UndoLog

log = logging.getLogger(__name__)

# In blocks, past the border at its widest. An arrow flies 16 between two patrols.
STRAY_MARGIN, FROZEN_MARGIN, LOADED_MARGIN = 2, 24, 32
SHOT_RANGE = 128
PATROL_TICKS, PATROLS_PER_FREEZE = 5, 4

RULES = {
    **dict.fromkeys(("mob_griefing", "tnt_explodes", "projectiles_can_break_blocks"), False),
    **dict.fromkeys(("spawn_mobs", "spawner_blocks_work", "spawn_wardens", "raids"), False),
    **dict.fromkeys(("allow_entering_nether_using_portals", "ender_pearls_vanish_on_death"), False),
    "fire_spread_radius_around_player": 0,
    "players_nether_portal_default_delay": 10**6,
}
CONTAINERS = ("chest", "#copper_chests", "barrel")
WORKBENCH = "crafting_table"
SWITCHES = ("#doors", "#trapdoors", "#fence_gates", "#buttons", "lever", "#beds")

# An item's model is its own name, unless it is a power-up.
_USABLE = (
    *("consumable", "equippable", "blocks_attacks", "weapon", "tool", "kinetic_weapon"),
    *(
        f'item_model="minecraft:{item}"'
        for item in (
            *("bow", "crossbow", "fishing_rod", "snowball", "ender_pearl"),
            *("splash_potion", "lingering_potion", "spyglass", "goat_horn"),
        )
    ),
)
USABLE_ITEMS = f"*[{'|'.join(_USABLE)}]"
OTHER_ITEMS = f"*[{','.join(f'!{each}' for each in _USABLE)}]"

_EGGS = ("egg", "blue_egg", "brown_egg")
_HARMFUL_ENCHANTMENTS = ("flame", "frost_walker", "channeling", "wind_burst")
_HARMFUL_POTIONS = ("infested", "oozing", "weaving", "wind_charged")


def harmless_form(stack: ItemStack) -> ItemStack | None:
    """Of loot that may be used, but would hatch, light, freeze or put out something."""
    if stack.power_up:
        return stack
    if stack.potion in _HARMFUL_POTIONS or (stack.potion == "water" and stack.item != "potion"):
        return None
    kept = tuple(each for each in stack.enchantments if each[0] not in _HARMFUL_ENCHANTMENTS)
    return replace(stack, item="snowball" if stack.item in _EGGS else stack.item, enchantments=kept)


class Protection:
    def __init__(
        self, console: Console, undo_log: UndoLog, hoppers: HopperFinder, arena: Square
    ) -> None:
        self.fence = arena.grown(STRAY_MARGIN)
        self._console = console
        self._undo_log = undo_log
        self._hoppers = hoppers
        self._frozen = arena.grown(FROZEN_MARGIN)
        self._loaded = arena.grown(LOADED_MARGIN)
        self._seen_hoppers: set[BlockPos] = set()
        self._openable: set[BlockPos] = set()
        self._has_begun = False
        self._patrols = 0
        self._patrolling = DeferredLock()

    async def load(self) -> None:
        """An entity whose chunk unloads could not be thawed."""
        if not self._has_begun:
            chunks = plural(sum(map(len, self._loaded.strips())), "chunk")
            log.info("Loading the arena's %s.", chunks)
            await self._undo_log.load_area(self._loaded)

    async def begin(self, rules: GameRules) -> None:
        """Follows `load`. Whatever lies in the arena now is the admin's."""
        if self._has_begun:
            return
        self._has_begun = True
        console = self._console
        await rules.set(RULES)
        await console.run(entity_commands.forget_tagging())
        undos = enumerate(entity_commands.clean_and_thaw(self._frozen))
        await self._undo_log.add_all(
            {f"entities {i}": Undo(console.dimension, undo, area=self._loaded) for i, undo in undos}
        )
        await console.run_all(entity_commands.freeze_all(self._frozen))

    async def patrol(self) -> None:
        """Is skipped while the last one is still under way."""
        if self._patrolling.locked:
            return
        console, far = self._console, self._frozen.grown(SHOT_RANGE)
        async with self._patrolling:
            await console.run_all(entity_commands.remove_strays(self.fence, far))
            await self.pause_hoppers()
            self._patrols += 1
            is_due = self._patrols % PATROLS_PER_FREEZE == 0
            if is_due and await console.test(entity_commands.has_newcomers(self._frozen)):
                await console.run_all(entity_commands.freeze_newcomers(self._frozen))

    async def end_patrols(self) -> None:
        await self._patrolling.acquire()

    async def pause_hoppers(self) -> None:
        """Or they would carry off what tributes drop."""
        if len(self._seen_hoppers) == len(self._hoppers.positions):
            return
        fresh = self._hoppers.positions - self._seen_hoppers
        self._seen_hoppers |= fresh
        near = [each for each in fresh if self._frozen.beyond(each.center) <= 0]
        dimension = self._console.dimension
        await self._undo_log.add_all(
            {f"hopper {at}": Undo(dimension, commands.pause_hopper(at, False), at) for at in near}
        )
        for position in near:
            await self._console.run(commands.pause_hopper(position, True))

    async def may_use(self, player: Bridge, slot: str) -> bool:
        await player.sync_inventory()
        return await self._console.test(commands.holds(player.name, slot, USABLE_ITEMS))

    async def may_open(self, position: BlockPos) -> bool:
        """False is quick, since a click with a bow or a shield often lands on the ground first."""
        if position in self._openable:
            return True
        if await self._console.test(commands.is_none_of(position, (*CONTAINERS, WORKBENCH))):
            return False
        for block in (*CONTAINERS, WORKBENCH):
            if await self._console.verify(commands.block_is(position, block)):
                self._openable.add(position)
                return True
        return False

    async def would_have_worked(self, player: Bridge, slot: str, position: BlockPos | None) -> bool:
        """Whether a refused click would have done something, so that the player should hear why."""
        test, name = self._console.test, player.name
        if await test(commands.holds(name, slot, OTHER_ITEMS)):
            return not await test(commands.holds(name, slot, POWER_UP_ITEM))
        return position is not None and (
            await test(commands.block_has(position, "id"))
            or not await test(commands.is_none_of(position, SWITCHES))
        )
