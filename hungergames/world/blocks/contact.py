"""Tells blocks of the players who touch them or stand on them, and of what else moves in them."""

from collections import Counter
from math import floor

from hungergames.core.geometry import BlockPos, Box
from hungergames.world.blocks import signals
from hungergames.world.blocks.handler import BlockHandlers
from hungergames.world.blocks.ticks import BlockTicks
from hungergames.world.fair_play import nearby
from hungergames.world.state import Entity, Level, Player
from hungergames.world.survival import surroundings

WEIGHTLESS = frozenset({"block_display", "text_display", "lightning_bolt", "area_effect_cloud"})


class Contacts:
    """What the blocks of one level were last told."""

    def __init__(self) -> None:
        self.open_trapped_chests: dict[BlockPos, Player] = {}


def tick(player: Player) -> None:
    handlers = player.level.system(BlockHandlers)
    if player.is_spectator or nearby.around(player).states.isdisjoint(handlers.felt_states):
        return
    press(player)
    for position, state in surroundings.touched(player) if player.is_active else ():
        if touch := handlers.of(state.block).touch:
            touch(player, position)
    for position, state in surroundings.supports(player) if player.is_active else ():
        if step := handlers.of(state.block).step:
            step(player, position)


def press(player: Player) -> None:
    """Also after each move, since a late client's come several to a tick."""
    handlers = player.level.system(BlockHandlers)
    if player.is_active and not nearby.around(player).states.isdisjoint(handlers.pressed_states):
        for position, state in surroundings.touched(player):
            if pressed := handlers.of(state.block).press:
                pressed(player, position)


def tick_level(level: Level) -> None:
    contacts = level.system(Contacts)
    for entity in [
        each for each in level.entities.values() if each.position is not each.pressed_at
    ]:
        entity.pressed_at = entity.position
        if entity.kind not in WEIGHTLESS:
            _press_under(entity)
    _watch_trapped_chests(level, contacts)


def visit(entity: Entity, position: BlockPos, sensor: Box) -> bool:
    """Whether it touches that part of the block. If so, the block remembers it."""
    is_felt = sensor.moved(*position).overlaps(entity.box)
    if is_felt:
        entity.level.block_data.setdefault(position, {})[entity] = None
    return is_felt


def count_visitors(level: Level, position: BlockPos, sensor: Box) -> int:
    """Those that still touch it."""
    space, visitors = sensor.moved(*position), level.block_data.get(position, {})
    level.system(BlockTicks).spend(len(visitors) // 4)
    for entity in list(visitors):
        is_active = not isinstance(entity, Player) or entity.is_active
        is_present = entity.id in level.players or entity.id in level.entities
        if not (is_active and is_present and space.overlaps(entity.box)):
            del visitors[entity]
    return len(visitors)


def spring(entity: Entity, position: BlockPos) -> Player | None:
    """Who answers for a plate or a wire that this has set off: whoever laid it, if anyone did."""
    level = entity.level
    by = level.placers.get(position) or (entity if isinstance(entity, Player) else entity.sender)
    if isinstance(entity, Player):
        level.system(BlockTicks).chain(by).victim = entity
    return by


def _press_under(entity: Entity) -> None:
    level, (x, y, z), half = entity.level, entity.position, entity.width / 2
    handlers, height = level.system(BlockHandlers), floor(y)
    for east in range(floor(x - half), floor(x + half) + 1):
        for south in range(floor(z - half), floor(z + half) + 1):
            state = level.state_at(east, height, south)
            if state.id in handlers.pressed_states and (pressed := handlers.of(state.block).press):
                pressed(entity, BlockPos(east, height, south))


def _watch_trapped_chests(level: Level, contacts: Contacts) -> None:
    """One gives as strong a signal as there are players who look into it."""
    lookers = [
        (block, player)
        for player in level.players.values()
        for block in player.menu_blocks
        if level.states[block].name == "trapped_chest"
    ]
    if not (lookers or contacts.open_trapped_chests):
        return
    counts, ticks = Counter(block for block, _ in lookers), level.system(BlockTicks)
    for block, player in (contacts.open_trapped_chests | dict(lookers)).items():
        count = min(counts[block], signals.FULL)
        if level.states[block].name == "trapped_chest" and count != signals.strength(level, block):
            level.block_data[block], by = count, spring(player, block)
            signals.notify_neighbours(level, [block], by, is_far=True)
            ticks.run_pending(by)
    contacts.open_trapped_chests = dict(lookers)
