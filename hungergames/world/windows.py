"""Opening, clicking in and closing windows."""

from hungergames.api import events
from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.core.text import Message
from hungergames.vanilla.recipes import Recipe
from hungergames.world import reach
from hungergames.world.blocks import containers, sounds
from hungergames.world.blocks.states import flag, is_chest
from hungergames.world.happenings import ActionBar, LidMoved
from hungergames.world.inventory import recipe_book
from hungergames.world.inventory.button_menu import ButtonMenu
from hungergames.world.inventory.inventory import HOTBAR
from hungergames.world.inventory.menus import ChestMenu, InventoryMenu, Menu, Mode
from hungergames.world.items import drawing, dropped
from hungergames.world.state import Level, Player

KEEP_OPEN_DISTANCE = 8.5  # vanilla's reach, plus four


def open_at(player: Player, menu: Menu, blocks: tuple[BlockPos, ...]) -> None:
    close(player)
    drawing.put_away(player)
    if isinstance(menu, ChestMenu):
        _move_lids(player.level, blocks, is_open=True)
    player.menu, player.menu_blocks = menu, blocks
    menu.block = _kind_at(player.level, blocks[0]) if blocks else None


def click(player: Player, slot: int, button: int, mode: int) -> None:
    inventory, menu = player.inventory, player.menu
    selected = inventory.selected
    is_on_hand = slot == HOTBAR[selected] or (mode == Mode.SWAP and button == selected)
    is_on_drawn = is_on_hand and inventory.drawn is not None
    drawing.put_away(player)
    if isinstance(menu, ButtonMenu):
        menu.click(slot, button, mode)
    elif _may_move_items(player) and not is_on_drawn:
        level, blocks = player.level, player.menu_blocks
        for stack in menu.click(slot, button, mode):
            may_drop = level.host.fire(events.Dropping(player.public, stack))
            if may_drop or player.inventory is not inventory:
                dropped.throw(player, [stack])
            elif (left := inventory.add(stack)) and menu.carried is None:
                menu.carried = left
            else:
                dropped.throw(player, [left])
        if blocks:
            containers.changed(level, blocks[0])


def press(player: Player, button: int) -> None:
    if _may_move_items(player):
        player.menu.press(button)


def rename(player: Player, name: str | None, is_muted: bool = False) -> None:
    if is_muted and name and name.strip():
        player.notices.append(ActionBar(Message("chat.muted")))
        name = None
    player.menu.rename(name)


def lay_out(player: Player, recipe: Recipe, fill_up: bool) -> bool:
    """Returns False if the ingredients are lacking."""
    drawing.put_away(player)
    if not _may_move_items(player):
        return True
    return recipe_book.lay_out(player.inventory, player.menu.grid, recipe, fill_up)


def close(player: Player) -> None:
    dropped.throw(player, shut(player))


def shut(player: Player) -> list[ItemStack]:
    """Closes the window, and returns what has no room in the inventory."""
    menu, blocks = player.menu, player.menu_blocks
    if menu.kind:
        player.menu, player.menu_blocks = InventoryMenu(player.inventory), ()
    if blocks and isinstance(menu, ChestMenu):
        _move_lids(player.level, blocks, is_open=False)
    return menu.close()


def close_all_at(level: Level, position: BlockPos) -> None:
    for player in level.players.values():
        if position in player.menu_blocks:
            close(player)


def tick(player: Player) -> None:
    if player.menu_blocks and not _is_at_its_block(player):
        close(player)


def _may_move_items(player: Player) -> bool:
    return player.is_active and player.rules.move_items and _is_at_its_block(player)


def _is_at_its_block(player: Player) -> bool:
    """The block may have fallen, burnt or been pushed away."""
    return all(
        reach.block_distance(player, each) <= KEEP_OPEN_DISTANCE
        and _kind_at(player.level, each) == player.menu.block
        for each in player.menu_blocks
    )


def _kind_at(level: Level, position: BlockPos) -> str:
    state = level.state_at(*position)
    return "anvil" if "anvil" in state.block.tags else state.name


def _move_lids(level: Level, blocks: tuple[BlockPos, ...], is_open: bool) -> None:
    """Only those that nobody else holds open."""
    held = {block for other in level.players.values() for block in other.menu_blocks}
    moving = [(block, level.state_at(*block)) for block in blocks if block not in held]
    sound = None
    for block, state in moving:
        if state.name == "barrel":
            level.set_state(block, state.changed(open=flag(is_open)))
            sound = sounds.of_lid(state.block, is_open)
        elif is_chest(state.block):
            level.show(LidMoved(block, is_open))
            sound = sounds.of_lid(state.block, is_open)
        elif "shulker_boxes" in state.block.tags:
            # Heard, but not seen: on a client a rising lid lifts players, who would be set back.
            sound = f"block.shulker_box.{'open' if is_open else 'close'}"
    if sound:
        sounds.play(level, moving[0][0], sound, 0.5, level.random.uniform(0.9, 1.0))
