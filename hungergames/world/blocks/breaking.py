"""Taking a block out of the level, with all that follows from it."""

from hungergames.api import events
from hungergames.core.geometry import BlockPos, Face
from hungergames.core.items import ItemStack
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.drops import drops
from hungergames.vanilla.items import item
from hungergames.world import orbs, windows
from hungergames.world.blocks import attacks, rights, sounds, updates
from hungergames.world.blocks.handler import handler_of
from hungergames.world.blocks.states import other_half, remains
from hungergames.world.happenings import BlockBroken
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player


def destroy(
    level: Level, position: BlockPos, drop_chance: float = 1.0, by: Player | None = None
) -> bool:
    """Breaks it as an explosion does: without a sound or a tool. Returns False if it stays."""
    state = level.state_at(*position)
    if state.is_air or attacks.is_refused(level, {position: remains(state)}, by):
        return False
    if level.rules.block_drops and level.random.random() < drop_chance:
        _drop(level, position, None)
    _remove(level, position, remains(state), by)
    return True


def mine(level: Level, position: BlockPos, miner: Player, tool: ItemStack | None) -> None:
    state = level.state_at(*position)
    if attacks.is_refused(level, {position: remains(state)}, miner):
        return
    if not rights.listeners_allow(events.Digging, miner, position, state.block):
        return
    level.host.report(events.BlockBroken(miner.public, position, state.name))
    if miner.is_creative:
        destroy(level, position, drop_chance=0, by=miner)
        return
    if "fire" in state.block.tags:
        sounds.play(level, position, "block.fire.extinguish", 0.5, 2.0)
    else:
        level.show(BlockBroken(position, state.id, miner))
    if miner.rules.block_drops and harvests(tool, state):
        _drop(level, position, tool)
        orbs.award_for_mining(level, position, tool)
    melts = state.name == "ice" and not (tool and tool.level_of("silk_touch"))
    below = level.state_at(*position.beside(Face.down))
    if melts and (below.has_water or "ice_melts_when_destroyed_above" in below.block.tags):
        _remove(level, position, blocks.state("water"), miner)
    else:
        _remove(level, position, remains(state), miner)


def harvests(tool: ItemStack | None, state: BlockState) -> bool:
    return item(tool.item).harvests(state.block) if tool else not state.block.needs_tool


def _drop(level: Level, position: BlockPos, tool: ItemStack | None) -> None:
    """Of two halves, the drops are the lower one's, or the head's of a bed."""
    state = level.state_at(*position)
    if handler_of(level, state).drops_itself:
        return
    if half := other_half(state):
        other = level.state_at(*position.beside(half[0]))
        is_lesser = half[0] is Face.down or state.properties.get("part") == "foot"
        if is_lesser and other.block is state.block:
            state = other
    dropped.spill(level, position.center, drops(state, tool, level.random))


def _remove(level: Level, position: BlockPos, leaving: BlockState, by: Player | None) -> None:
    windows.close_all_at(level, position)
    if remove := handler_of(level, level.state_at(*position)).remove:
        remove(level, position, by)
    updates.change(level, {position: leaving}, by)
