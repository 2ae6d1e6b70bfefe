"""What all the menus are made of."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from hungergames.api import Button, Menu, Message, Player, Server, Words, item

T = TypeVar("T")

ROW = 9
PAGE = 5 * ROW


class Screen:
    """One player's menus. A button that changes anything runs a command, with all its checks."""

    def __init__(self, server: Server, player: Player) -> None:
        self.server, self.player = server, player

    def runs(self, line: str, icon: str, label: Words, *lore: Words) -> Button:
        run = partial(self.server.run_command, self.player, line)
        return Button(item(icon, name=label, lore=lore), run)

    def opens(self, menu: Callable[[], object], icon: str, label: Words, *lore: Words) -> Button:
        """Closing first would put the pointer back in the middle of the screen."""
        return Button(item(icon, name=label, lore=lore), menu, closes=False)

    def show(self, title: Words, buttons: Sequence[Button], below: Sequence[Button] = ()) -> None:
        """`below` are in the middle of the last row, on every page."""
        self.show_list(title, buttons, lambda button: button, below)

    def show_list(
        self,
        title: Words,
        things: Sequence[T],
        button_for: Callable[[T], Button],
        below: Sequence[Button],
        page: int = 0,
    ) -> None:
        """Makes only the buttons of the page that is shown."""
        slots = dict(enumerate(map(button_for, things[page * PAGE :][:PAGE])))
        last_row = max(-(-len(slots) // ROW), 1) * ROW
        slots |= dict(enumerate(below, last_row + (ROW - len(below)) // 2))
        turn = partial(self.show_list, title, things, button_for, below)
        if page:
            slots[last_row] = self.opens(lambda: turn(page - 1), "arrow", Message("menu.previous"))
        if len(things) > (page + 1) * PAGE:
            onward = self.opens(lambda: turn(page + 1), "arrow", Message("menu.next"))
            slots[last_row + ROW - 1] = onward
        self.player.open_menu(Menu(title, slots))


def named(words: Words) -> Message:
    return Message("menu.name", name=words)


def note(words: Words) -> Message:
    return Message("menu.note", text=words)


def picked(is_picked: bool) -> Message:
    return Message("menu.picked" if is_picked else "menu.click_to_pick")
