"""Menus and boss bars."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, Self

from hungergames.api.words import Words
from hungergames.core.items import ItemStack

BarColor = Literal["pink", "blue", "red", "green", "yellow", "purple", "white"]
"""The colours that a boss bar can have."""


@dataclass(frozen=True)
class Button:
    """An item in a menu, and what a click on it does."""

    item: ItemStack
    """Its name and lore are the button's label."""
    on_click: Callable[[], object] | None = None
    """May be `async`. If it raises `Refused`, the player is told why. None does nothing."""
    closes: bool = True
    """Whether a click closes the menu."""

    def __post_init__(self) -> None:
        if self.on_click is None or isinstance(self.on_click, partial):  # whose check is slow
            return
        try:
            inspect.signature(self.on_click).bind()
        except TypeError:
            raise TypeError("a button's on_click is a function without parameters") from None


@dataclass(frozen=True)
class Menu:
    """A chest window of buttons, for `Player.open_menu`. Nothing can be taken from it."""

    title: Words
    """Shown above the buttons."""
    buttons: Sequence[Button | None] | Mapping[int, Button]
    """In order, or by slot from 0 to 53. The window has as many rows of nine as they need."""


class BossBar(ABC):
    """A bar at the top of the screen, from `Room.show_bar`. `with` removes it at the end."""

    @abstractmethod
    def update(self, text: Words | None = None, progress: float | None = None) -> None:
        """Changes its text, or how full it is, from 0 to 1."""

    @abstractmethod
    def remove(self) -> None:
        """Takes it off every screen."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.remove()
