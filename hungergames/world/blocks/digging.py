"""Digging. The client says when it starts and when it is done; the server keeps its own count."""

import math
from functools import partial

from hungergames.core.geometry import BlockPos, Face
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.ticks import to_ticks
from hungergames.vanilla.blocks import Block, BlockState
from hungergames.vanilla.items import item
from hungergames.world.blocks import breaking, rights
from hungergames.world.blocks.states import is_intangible
from hungergames.world.happenings import BlockCracked, BlockStruck
from hungergames.world.items import equipment
from hungergames.world.player_parts import Digging
from hungergames.world.state import Level, Player
from hungergames.world.survival import surroundings

LEAST_PROGRESS = 0.7  # of the work, for vanilla's server to take the client's word
# Lag can make "done" come early, and the block then breaks when it is due. No lag explains more.
MOST_TICKS_EARLY = to_ticks(2)
EXHAUSTION = 0.005
HASTE_PER_LEVEL = 0.2
FATIGUE = (1.0, 0.3, 0.09, 0.0027, 0.00081)  # by level
SLOWDOWN = 0.2  # under water, and again in the air
NO_CRACKS = -1
HIT_SOUND_TICKS = 4


def start(player: Player, position: BlockPos, face: Face = Face.up) -> None:
    abort(player)
    state = player.level.state_at(*position)
    if player.is_creative and not is_intangible(state.block):
        if rights.may_break(player, position):
            breaking.mine(player.level, position, player, None)
        return
    pace = rate(player, state)
    if not pace or not rights.may_break(player, position):
        return
    if pace >= 1:
        breaking.mine(player.level, position, player, _wear_tool(player, state.block))
    else:
        owed_until = player.digging.owed_until if player.digging else 0
        late_by = player.motion.lag.missed_ticks
        player.digging = Digging(position, face, state.block, pace, owed_until, late_by)


def turn_to(player: Player, face: Face) -> None:
    if player.digging:
        player.digging.face = face


def abort(player: Player) -> None:
    """The place is kept: a client that comes back to it, button held, sends no new start."""
    if digging := player.digging:
        digging.shows_cracks = False
        _show_cracks(player, digging, NO_CRACKS)


def finish(player: Player, position: BlockPos) -> None:
    level, digging = player.level, player.digging
    if digging is None or digging.position != position:
        return
    _advance(player, digging)  # the tick under way counts, as in vanilla
    progress, digging.progress = digging.progress, 0.0
    abort(player)
    if not digging.best_rate or not rights.may_break(player, position):
        return
    if progress >= LEAST_PROGRESS:
        breaking.mine(level, position, player, _wear_tool(player, digging.block))
        return
    ticks_short = math.ceil((1 - progress) / digging.best_rate)
    due = max(digging.owed_until, level.now - digging.late_by) + ticks_short
    if due - level.now <= MOST_TICKS_EARLY:
        digging.owed_until = due
        player.motion.dug_early.append(position)  # its client already sees what is behind
        tool = _wear_tool(player, digging.block)
        mine = partial(_mine_late, level, position, digging.block, player, tool)
        if due > level.now:
            level.after(due - level.now, mine)
        else:
            mine()


def tick(player: Player) -> None:
    digging = player.digging
    if digging is None or digging.progress >= 1:
        return
    # The place is kept after its block has gone, and costs nothing until another comes.
    if digging.best_rate or player.level.states[digging.position].block is not digging.block:
        _advance(player, digging)
        if not digging.best_rate:  # someone else has broken it
            _show_cracks(player, digging, NO_CRACKS)
        elif digging.shows_cracks:
            _show_cracks(player, digging, min(int(digging.progress * 10), 9))
            is_heard = player.level.now % HIT_SOUND_TICKS == 0
            player.level.show(BlockStruck(digging.position, digging.face, is_heard))


def rate(player: Player, state: BlockState) -> float:
    """The share of the block that the player digs in a tick."""
    block, tool = state.block, player.held
    if block.hardness < 0 or is_intangible(block):
        return 0.0
    if block.hardness == 0:
        return math.inf
    speed = item(tool.item).mining_speed(block) if tool else 1.0
    if tool and speed > 1 and (efficiency := tool.level_of("efficiency")):
        speed += efficiency**2 + 1
    speed *= 1 + HASTE_PER_LEVEL * player.effect_level("haste")
    speed *= FATIGUE[min(player.effect_level("mining_fatigue"), len(FATIGUE) - 1)]
    has_affinity = equipment.enchantment_in(player, EquipmentSlot.HEAD, "aqua_affinity")
    if not has_affinity and surroundings.eyes_in_water(player):
        speed *= SLOWDOWN
    if not player.on_ground:
        speed *= SLOWDOWN
    # Rounded, so that an exact 1 in the client's 32-bit floats is an instant break here too.
    return round(speed / block.hardness / (30 if breaking.harvests(tool, state) else 100), 12)


def _advance(player: Player, digging: Digging) -> None:
    state = player.level.state_at(*digging.position)
    if state.block is not digging.block:
        digging.block, digging.progress, digging.best_rate = state.block, 0.0, 0.0
    pace = rate(player, state)
    digging.best_rate = max(digging.best_rate, pace)
    if player.level.now >= digging.owed_until:  # nobody digs two blocks at once
        digging.progress += min(pace, 1.0)


def _wear_tool(player: Player, block: Block) -> ItemStack | None:
    """Also costs hunger. Returns the tool as it was, since this use may be its last."""
    tool = player.held
    player.vitals.exhaustion += EXHAUSTION
    if tool and (block.hardness > 0 or (tool.item == "shears" and "fire" not in block.tags)):
        equipment.wear(player, EquipmentSlot.MAIN_HAND, item(tool.item).damage_per_block)
    return tool


def _mine_late(
    level: Level, position: BlockPos, block: Block, player: Player, tool: ItemStack | None
) -> None:
    if level.state_at(*position).block is block and player.may_build:
        breaking.mine(level, position, player, tool)


def _show_cracks(player: Player, digging: Digging, stage: int) -> None:
    if stage != digging.stage:
        digging.stage = stage
        player.level.show(BlockCracked(digging.position, player, stage))
