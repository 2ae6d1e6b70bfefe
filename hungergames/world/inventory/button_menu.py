"""A window of buttons, which nothing enters or leaves."""

from collections.abc import Callable, Mapping, Sequence

from hungergames.core.items import ItemStack
from hungergames.core.text import Message
from hungergames.world.inventory.inventory import Inventory
from hungergames.world.inventory.menus import LEFT, RIGHT, ChestMenu, Mode

ROW, MOST_SLOTS = 9, 54


class ButtonMenu(ChestMenu):
    def __init__(
        self,
        inventory: Inventory,
        title: Message,
        items: Sequence[ItemStack | None],
        actions: Mapping[int, Callable[[], None]],
        owner: object,
    ) -> None:
        padding = [None] * (-len(items) % ROW if items else ROW)
        super().__init__(inventory, [[*items, *padding]])
        self.title = title
        self.buttons = items
        self.owner = owner
        self._actions = actions

    def click(self, slot: int, button: int, mode: int) -> list[ItemStack]:
        if mode in (Mode.PICK_UP, Mode.SHIFT) and button in (LEFT, RIGHT) and slot in self._actions:
            self._actions[slot]()
        return []
