"""Chests and barrels: one window for both halves, shared by all who look in."""

from collections.abc import Sequence

from hungergames.api import events
from hungergames.core.geometry import HORIZONTAL, BlockPos, Face
from hungergames.core.items import CHEST_SLOTS, ItemStack
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.connections import Neighbour
from hungergames.world import windows
from hungergames.world.blocks.aim import Click
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import chest_joint, conducts, facing, is_chest, is_container
from hungergames.world.inventory.inventory import Slots
from hungergames.world.inventory.menus import ChestMenu
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player


def use(click: Click) -> bool:
    player, position = click.player, click.position
    may_open = player.may_build and player.rules.chests
    is_allowed = may_open and player.level.host.fire(events.OpeningChest(player.public, position))
    if is_allowed and player.is_active and is_container(click.state.block):
        open_chest(player, position)
    return True


def open_chest(player: Player, position: BlockPos) -> None:
    level = player.level
    blocks = halves(level, position)
    has_lid = is_chest(level.state_at(*position).block)
    if has_lid and any(conducts(level.state_at(*half.beside(Face.up))) for half in blocks):
        return
    level.host.report(events.ChestOpened(blocks, level.state_at(*position).name))
    menu = ChestMenu(player.inventory, [_contents(level, half) for half in blocks])
    if not has_lid:
        menu.title = "container.barrel"
    windows.open_at(player, menu, blocks)


def halves(level: Level, position: BlockPos) -> tuple[BlockPos, ...]:
    """In the order of the window's slots: the right half first."""
    state = level.state_at(*position)
    way = chest_joint(state)
    if way is None or chest_joint(level.state_at(*position.beside(way))) is not way.opposite:
        return (position,)
    other = position.beside(way)
    return (other, position) if state.properties["type"] == "left" else (position, other)


def fill(level: Level, position: BlockPos, loot: Sequence[ItemStack | None]) -> None:
    """Loot arrives a moment after the opening, when the chest may be gone or a slot taken."""
    if position in level.placers or not is_container(level.state_at(*position).block):
        dropped.spill(level, position.center, loot)
        return
    slots = _contents(level, position)
    displaced = []
    for index, stack in enumerate(loot):
        if slots[index] is None:
            slots[index] = stack
        elif stack:
            displaced.append(stack)
    while displaced and None in slots:
        slots[slots.index(None)] = displaced.pop()
    dropped.spill(level, position.beside(Face.up).floor, displaced)


def pair_up(level: Level, position: BlockPos, _: Player | None) -> Changes:
    chest = level.state_at(*position)
    new = _paired(chest, level.around(position))
    return {} if new is chest else {position: new}


def empty_out(level: Level, position: BlockPos, _: Player | None = None) -> None:
    level.host.report(events.ChestOpened(halves(level, position), level.state_at(*position).name))
    dropped.spill(level, position.center, level.chests.pop(position, ()))


def _paired(chest: BlockState, neighbour: Neighbour) -> BlockState:
    """A half without a partner becomes single, and a single chest joins a half that needs one."""

    def is_alike(other: BlockState) -> bool:
        return other.block is chest.block and facing(other) is facing(chest)

    if way := chest_joint(chest):
        has_partner = is_alike(neighbour(way)) and chest_joint(neighbour(way)) is not way
        return chest if has_partner else chest.changed(type="single")
    for way in HORIZONTAL:
        if is_alike(neighbour(way)) and chest_joint(neighbour(way)) is way.opposite:
            return chest.changed(type="left" if way is facing(chest).clockwise else "right")
    return chest


def _contents(level: Level, position: BlockPos) -> Slots:
    return level.chests.setdefault(position, [None] * CHEST_SLOTS)
