"""Chests and barrels: one window for both halves, shared by all who look in."""

from collections.abc import Sequence

from hungergames.api import events
from hungergames.core.geometry import HORIZONTAL, BlockPos, Face
from hungergames.core.items import CHEST_SLOTS, ItemStack
from hungergames.maps.map import holds_loot
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.chests import chest_joint
from hungergames.vanilla.connections import Neighbour
from hungergames.world import windows
from hungergames.world.blocks import containers, storage
from hungergames.world.blocks.click import Click
from hungergames.world.blocks.handler import Changes
from hungergames.world.blocks.states import conducts, facing, is_chest
from hungergames.world.inventory.container import Container
from hungergames.world.inventory.menus import ChestMenu
from hungergames.world.items import dropped
from hungergames.world.state import Level, Player

CHEST = Container(CHEST_SLOTS)


def use(click: Click) -> bool:
    if storage.may_open(click):
        open_chest(click.player, click.position)
    return True


def open_chest(player: Player, position: BlockPos) -> None:
    level = player.level
    blocks = containers.halves(level, position)
    has_lid = is_chest(level.state_at(*position).block)
    if has_lid and any(conducts(level.state_at(*half.beside(Face.up))) for half in blocks):
        return
    level.host.report(events.ChestOpened(blocks, level.state_at(*position).name))
    menu = ChestMenu(player.inventory, [containers.slots_at(level, half) for half in blocks])
    if not has_lid:
        menu.title = "container.barrel"
    windows.open_at(player, menu, blocks)


def fill(level: Level, position: BlockPos, loot: Sequence[ItemStack | None]) -> None:
    """Loot arrives a moment after the opening, when the chest may be gone or a slot taken."""
    if position in level.placers or not holds_loot(level.state_at(*position)):
        dropped.spill(level, position.center, loot)
        return
    slots = containers.slots_at(level, position)
    displaced = []
    for index, stack in enumerate(loot):
        if slots[index] is None:
            slots[index] = stack
        elif stack:
            displaced.append(stack)
    while displaced and None in slots:
        slots[slots.index(None)] = displaced.pop()
    dropped.spill(level, position.beside(Face.up).floor, displaced)
    containers.changed(level, position)


def update_pairing(level: Level, position: BlockPos, _: Player | None) -> Changes:
    chest = level.state_at(*position)
    new = _paired(chest, level.around(position))
    return {} if new is chest else {position: new}


def remove(level: Level, position: BlockPos, _: Player | None = None) -> None:
    level.host.report(
        events.ChestOpened(containers.halves(level, position), level.state_at(*position).name)
    )
    containers.spill(level, position)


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
