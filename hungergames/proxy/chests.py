"""The containers that tributes click or dig. The click waits, and that is when loot goes in.

A tribute's inventory is thrown away after the round. So whatever held something before the round
stays shut and unbroken, or its owner would lose it.
"""

import logging
from collections.abc import Callable, Iterable, Sequence

from twisted.internet.defer import Deferred, DeferredLock

from hungergames.api import events
from hungergames.config.game import BlockSettings
from hungergames.config.server import Backend
from hungergames.core.geometry import HORIZONTAL, BlockPos
from hungergames.core.items import CHEST_SLOTS, ItemStack
from hungergames.core.text import Refused
from hungergames.protocol.serverbound import Dig, UseOnBlock
from hungergames.proxy import commands
from hungergames.proxy.console import Console
from hungergames.proxy.undo_log import Undo, UndoLog

log = logging.getLogger(__name__)

# Block entities that get loot, and the blocks that have each.
LOOT_BLOCKS = {
    "chest": {"chest": "chest", "#copper_chests": "copper_chest"},
    "trapped_chest": {"trapped_chest": "trapped_chest"},
    "barrel": {"barrel": "barrel"},
}
AIRS = ("air", "cave_air")
CHEST_CONTENTS = ("Items[0]", "LootTable")
OTHER_CONTENTS = (*CHEST_CONTENTS, "item", "RecordItem", "Book")


class Chests:
    def __init__(
        self,
        console: Console,
        undo_log: UndoLog,
        rules: BlockSettings,
        backend: Backend,
        report: Callable[[events.Event], None],
    ) -> None:
        """`report` has the game act on the event before it returns."""
        self._console = console
        self._undo_log = undo_log
        self._rules = rules
        self._backend = backend
        self._report = report
        self._lock = DeferredLock()
        self._vacant: set[BlockPos] = set()  # seen with no block entity, so any there now is placed
        self._free: set[BlockPos] = set()  # they held nothing when first touched
        self._shut: set[BlockPos] = set()

    async def check(self, act: UseOnBlock | Dig) -> None:
        """As `touch`, in a world where tributes may dig and build."""
        if isinstance(act, Dig):
            await self._check_breaking(act.position)
        elif (beside := act.position.beside(act.face)) not in self._vacant:
            await self._has_entity(beside)  # where a block would be placed
        await self.touch(act.position)

    async def touch(self, position: BlockPos) -> tuple[BlockPos, ...]:
        """Raises Refused. Otherwise a chest is filled by the time that this returns its halves."""
        if not await self._has_entity(position):
            return ()
        kind = await self._kind(position)
        halves = await self._lock.run(lambda: Deferred.fromCoroutine(self._touch(position, kind)))
        await self.when_filled()
        return halves

    def when_filled(self) -> Deferred[None]:
        return self._lock.run(lambda: None)

    async def mark(self, positions: Iterable[BlockPos] | None = None) -> None:
        """All that is in these chests, or in every one that was opened, now counts as loot."""
        for position in list(self._free if positions is None else positions):
            await self._console.run(commands.mark_as_loot(position))

    def fill(self, position: BlockPos, slots: Sequence[ItemStack | None]) -> Deferred[None]:
        return self._lock.run(lambda: Deferred.fromCoroutine(self._fill(position, slots)))

    async def land(self, ground: BlockPos) -> BlockPos | None:
        """Places a chest in the first air from there up, so that it replaces no plant or snow."""
        console = self._console
        for at in (ground._replace(y=ground.y + height) for height in range(3)):
            for air in AIRS:
                if await console.verify(commands.block_is(at, air)):
                    undos = {"loot": commands.remove_loot(at)}
                    undos["drop"] = commands.remove_empty_chest(at, air)
                    await self._undo_log.add_all(
                        {f"{k} {at}": Undo(console.dimension, v, at) for k, v in undos.items()}
                    )
                    await console.run(commands.place_chest(at, air))
                    self._vacant.discard(at)
                    return at
        return None

    async def _check_breaking(self, position: BlockPos) -> None:
        for entry in self._rules.breaking:
            if entry == "all" or (
                entry != "none" and await self._console.verify(commands.block_is(position, entry))
            ):
                return
        raise Refused("blocks.no_breaking")

    async def _has_entity(self, position: BlockPos) -> bool:
        if not (is_there := await self._console.verify(commands.block_has(position, "id"))):
            self._vacant.add(position)
        return is_there

    async def _kind(self, position: BlockPos) -> str:
        for kind in (*LOOT_BLOCKS, "ender_chest"):
            if await self._console.verify(commands.block_entity_is(position, kind)):
                return kind
        return "other"

    async def _touch(self, position: BlockPos, kind: str) -> tuple[BlockPos, ...]:
        if kind == "ender_chest":
            raise Refused("backend.ender_chest")
        container, halves = await self._shape(position, kind)
        for half in halves:
            if half in self._shut or not await self._is_free(half, container is not None):
                raise Refused("backend.chest_in_use")
        for half in halves:
            if half in self._vacant:
                self._report(events.ChestPlaced(half))
        if container:
            self._report(events.ChestOpened(halves, container))
        return halves

    async def _shape(
        self, position: BlockPos, kind: str
    ) -> tuple[str | None, tuple[BlockPos, ...]]:
        test = self._console.verify
        for block, name in LOOT_BLOCKS.get(kind, {}).items():
            if kind == "barrel" or await test(commands.block_is(position, f"{block}[type=single]")):
                return name, (position,)
            if not await test(commands.block_is(position, block)):
                continue
            is_left = await test(commands.block_is(position, f"{block}[type=left]"))
            for facing in HORIZONTAL:
                if await test(commands.block_is(position, f"{block}[facing={facing.name}]")):
                    other = position.beside(
                        facing.clockwise if is_left else facing.clockwise.opposite
                    )
                    return name, (other, position) if is_left else (position, other)
        return None, (position,)

    async def _is_free(self, position: BlockPos, gets_loot: bool) -> bool:
        if position in self._free:
            return True
        console = self._console
        if not (self._backend.disposable or await console.test(commands.is_unwired(position))):
            log.info("The block at %s is part of a machine, and stays shut.", list(position))
            self._shut.add(position)
            return False
        if position not in self._vacant:
            await console.run(commands.remove_loot(position))  # of a round that was never tidied
            for path in CHEST_CONTENTS if gets_loot else OTHER_CONTENTS:
                if not await console.verify(commands.block_has(position, path)):
                    continue
                if not (gets_loot and self._backend.overwrite_chests):
                    log.info("The block at %s holds items, and stays shut.", list(position))
                    self._shut.add(position)
                    return False
                await console.run(commands.remove_from_block(position, path.removesuffix("[0]")))
        await self._undo_log.add(f"loot {position}", commands.remove_loot(position), position)
        self._free.add(position)
        return True

    async def _fill(self, position: BlockPos, slots: Sequence[ItemStack | None]) -> None:
        for index, stack in enumerate(slots):
            for offset in range(CHEST_SLOTS) if stack else ():
                assert stack is not None
                slot = (index + offset) % CHEST_SLOTS
                if not await self._console.test(commands.chest_holds(position, slot)):
                    await self._console.run(commands.put_in_chest(position, slot, stack))
                    break
