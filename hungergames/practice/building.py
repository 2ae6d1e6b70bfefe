"""Digging one block, placing one, and getting blocks to build with."""

import math
from itertools import product

from hungergames.core.geometry import ZERO, BlockPos, Face, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.practice import gear, walking
from hungergames.practice.bot_state import Activity, BotState
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.items import item
from hungergames.world import collision, reach
from hungergames.world.blocks import breaking, clicking, digging
from hungergames.world.blocks.table import one_of
from hungergames.world.combat import melee
from hungergames.world.state import Player

LONGEST_DIG = 320  # ticks: stone bricks by hand, but not an iron door
JUMP_TICKS = 12
GATHERING_RANGE = 3
PICK_UP_TICKS = 12

_falls = one_of("#sand #concrete_powders *gravel #anvil pointed_dripstone")
_gives_a_block = one_of("dirt grass_block podzol coarse_dirt mycelium #planks #logs #wool")


def ticks_to_dig(player: Player, state: BlockState) -> float:
    """With the best tool that they carry. It is infinite for what a bot leaves alone."""
    block = state.block
    if block.hardness < 0 or block.block_entity or not player.rules.may_dig(block.name):
        return math.inf
    ticks = _ticks(player.inventory.slots[_best_tool(player, state)], state)
    return ticks if ticks <= LONGEST_DIG else math.inf


def is_safe_to_dig(player: Player, position: BlockPos) -> bool:
    """Nothing would pour or fall into the hole."""
    level = player.level
    beside = (level.state_at(*position.beside(face)) for face in Face if face is not Face.down)
    is_wet = any(state.has_water or state.name == "lava" for state in beside)
    return not (is_wet or _falls(level.state_at(*position.beside(Face.up)).block))


def dig(bot: BotState, position: BlockPos) -> Activity[bool]:
    """Returns whether the block has gone."""
    player, state = bot.player, bot.player.level.state_at(*position)
    if ticks_to_dig(player, state) == math.inf:
        return False
    yield from gear.hold(bot, _best_tool(player, state))
    yield from walking.turn_to(bot, position.center)
    return (yield from dig_with_held_item(player, position))


def dig_with_held_item(player: Player, position: BlockPos) -> Activity[bool]:
    """With whatever is in hand, for as long as it takes."""
    level, before = player.level, player.level.state_at(*position)
    player.digging = None
    digging.start(player, position)
    while (work := player.digging) and work.best_rate and work.progress < 1:
        melee.move_arm(player)
        yield
    digging.finish(player, position)
    is_broken = level.state_at(*position) is not before
    yield
    return is_broken


def bridge(bot: BotState, gap: BlockPos, support: BlockPos) -> Activity[bool]:
    if (index := gear.find(bot.player, gear.is_building_block)) is None:
        return False
    yield from gear.hold(bot, index)
    yield from walking.turn_to(bot, gap.center)
    return _place(bot.player, support, Face(tuple(gap - support)))


def pillar(bot: BotState, feet: BlockPos) -> Activity[bool]:
    """Jumps, and puts a block where it stood."""
    player = bot.player
    if (index := gear.find(player, gear.is_building_block)) is None:
        return False
    yield from gear.hold(bot, index)
    yield from walking.turn_to(bot, feet.floor)
    for _ in range(JUMP_TICKS):
        if player.position.y >= feet.y + 1:
            return _place(player, feet.beside(Face.down), Face.up)
        bot.body.walk(ZERO, jump=True)
        yield
    return False


def gather(bot: BotState, count: int) -> Activity[bool]:
    """Digs soft blocks nearby until it has so many. Returns False if it has got none."""
    player, had = bot.player, gear.building_blocks(bot.player)
    for _ in range(2 * (count - had)):
        if gear.building_blocks(player) >= count or (source := _source(bot)) is None:
            break
        bot.ignore(source, LONGEST_DIG)
        before = gear.building_blocks(player)
        if (yield from dig(bot, source)):
            yield from bot.pause(PICK_UP_TICKS, PICK_UP_TICKS)
            if gear.building_blocks(player) == before:
                yield from walking.go(bot, source.floor, 1.1, sprint=False)
                yield from bot.pause(2, 4)
    return gear.building_blocks(player) > had


def _source(bot: BotState) -> BlockPos | None:
    """In sight, not underfoot, and with a floor under it, so that the hole is only one deep."""
    player, level = bot.player, bot.player.level
    feet = bot.paths.graph.place_of(player.position)
    across = range(-GATHERING_RANGE, GATHERING_RANGE + 1)
    cells = (feet + offset for offset in product(across, (0, 1, -1), across) if any(offset[::2]))
    for cell in sorted(cells, key=lambda each: each.floor.distance(feet.floor) - each.y):
        state = level.state_at(*cell)
        if (
            _gives_a_block(state.block)
            and not bot.ignores(cell)
            and level.state_at(*cell.beside(Face.down)).is_full
            and not (cell.y < feet.y and level.state_at(*cell.beside(Face.up)).boxes)
            and ticks_to_dig(player, state) < math.inf
            and is_safe_to_dig(player, cell)
            and reach.block_distance(player, cell) <= reach.BLOCK_REACH
            and (hit := collision.cast(level, player.eyes, cell.floor.above(0.95)))
            and hit.block == cell
        ):
            return cell
    return None


def _place(player: Player, support: BlockPos, face: Face) -> bool:
    """It sneaks, or the click would open the chest or the door that it builds on."""
    player.sneaking = True
    cursor = Vec3(0.5, 0.5, 0.5) + Vec3(*face.value) * 0.5
    clicking.click(player, EquipmentSlot.MAIN_HAND, support, face, cursor)
    player.sneaking = False
    return player.level.state_at(*support.beside(face)).is_full


def _best_tool(player: Player, state: BlockState) -> int:
    return gear.best(player, lambda stack: -_ticks(stack, state))


def _ticks(tool: ItemStack | None, state: BlockState) -> float:
    speed = item(tool.item).mining_speed(state.block) if tool else 1.0
    return state.block.hardness * (30 if breaking.harvests(tool, state) else 100) / speed
