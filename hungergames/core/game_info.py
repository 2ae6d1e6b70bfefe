"""A game's title and headings, for code that shows its results and cannot import plugins."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from hungergames.core.text import Message


@dataclass(frozen=True)
class GameInfo:
    """What pages, posts and reports know of a game."""

    name: str  # a round's `mode`
    title: str
    description: str = ""
    stats: Mapping[str, str] = field(default_factory=dict)  # headings, by the stat's name
    pages: Path | None = None  # a folder of templates that replace parts of the usual pages
    post: Message | None = None  # Discord's headline. It takes the round's stats as placeholders.

    def headings(self, names: Collection[str]) -> list[tuple[str, str]]:
        """These stats with their headings: first in the game's own order, then by name."""
        return [
            (name, self.stats.get(name) or name.replace("_", " ").capitalize())
            for name in dict.fromkeys([*self.stats, *sorted(names)])
            if name in names
        ]


Games = Callable[[], Mapping[str, GameInfo]]  # by name, as loaded now. Any thread may ask.
