"""Opening, clicking in and closing windows."""

from hungergames.api import events
from hungergames.core.geometry import BlockPos
from hungergames.core.items import ItemStack
from hungergames.vanilla.recipes import Recipe
from hungergames.world import reach
from hungergames.world.blocks import sounds
from hungergames.world.blocks.states import flag
from hungergames.world.happenings import LidMoved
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


def click(player: Player, slot: int, button: int, mode: int) -> None:
    inventory, menu = player.inventory, player.menu
    selected = inventory.selected
    is_on_hand = slot == HOTBAR[selected] or (mode == Mode.SWAP and button == selected)
    is_on_drawn = is_on_hand and inventory.drawn is not None
    drawing.put_away(player)
    if isinstance(menu, ButtonMenu):
        menu.click(slot, button, mode)
    elif player.is_active and player.rules.move_items and not is_on_drawn:
        for stack in menu.click(slot, button, mode):
            may_drop = player.level.host.fire(events.Dropping(player.public, stack))
            if may_drop or player.inventory is not inventory:
                dropped.throw(player, [stack])
            elif (left := inventory.add(stack)) and menu.carried is None:
                menu.carried = left
            else:
                dropped.throw(player, [left])


def lay_out(player: Player, recipe: Recipe, fill_up: bool) -> bool:
    """Returns False if the ingredients are lacking."""
    drawing.put_away(player)
    if not player.is_active or not player.rules.move_items:
        return True
    return recipe_book.lay_out(player.inventory, player.menu.grid, recipe, fill_up)


def close(player: Player) -> None:
    dropped.throw(player, shut(player))


def shut(player: Player) -> list[ItemStack]:
    """Closes the window, and returns what has no room in the inventory."""
    menu, blocks = player.menu, player.menu_blocks
    if menu.kind:
        player.menu, player.menu_blocks = InventoryMenu(player.inventory), ()
    if isinstance(menu, ChestMenu):
        _move_lids(player.level, blocks, is_open=False)
    return menu.close()


def close_all_at(level: Level, position: BlockPos) -> None:
    for player in level.players.values():
        if position in player.menu_blocks:
            close(player)


def tick(player: Player) -> None:
    blocks = player.menu_blocks
    if blocks and any(reach.block_distance(player, each) > KEEP_OPEN_DISTANCE for each in blocks):
        close(player)


def _move_lids(level: Level, blocks: tuple[BlockPos, ...], is_open: bool) -> None:
    """Only those that nobody else holds open."""
    held = {block for other in level.players.values() for block in other.menu_blocks}
    moving = [block for block in blocks if block not in held]
    for block in moving:
        state = level.state_at(*block)
        if state.name == "barrel":
            level.set_state(block, state.changed(open=flag(is_open)))
        else:
            level.show(LidMoved(block, is_open))
    if moving:
        sound = sounds.of_lid(level.state_at(*moving[0]).block, is_open)
        sounds.play(level, moving[0], sound, 0.5, level.random.uniform(0.9, 1.0))
