"""What players may do, and what can harm them."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, Literal, TypedDict, Unpack

from hungergames.config import names
from hungergames.config.values import one_of
from hungergames.core.geometry import HEIGHT
from hungergames.vanilla import blocks

Blocks = bool | str | Collection[str]
"""True for all blocks, False for none, or names and tags such as `["snow_block", "#wool"]`."""


class RuleChanges(TypedDict, total=False):
    """The keywords of `Room.allow` and `Room.phase`. `Rules` describes each."""

    move: bool
    damage: bool
    fall_damage: bool
    deadly_below: float | None
    hunger: bool
    pvp: bool
    traps: bool
    dig: Blocks
    place: Blocks
    max_height: int | None
    block_drops: bool
    chests: bool
    move_items: bool
    watch_rivals: bool
    combat: Literal["modern", "classic"]


@dataclass(frozen=True)
class Rules:
    """The rules in force. These defaults hold in an arena until its game changes them."""

    move: bool = True
    """False freezes a player: they can look round, and nothing else."""
    damage: bool = True
    """Whether anything at all can hurt a player. It is off in the lobby."""
    fall_damage: bool = True
    """Whether landing hurts."""
    deadly_below: float | None = None
    """A player whose feet are below this height dies at once, as if in the void."""
    hunger: bool = False
    """Whether the food bar empties."""
    pvp: bool = False
    """Whether players can hit, shoot and poison each other. Team mates never can."""
    traps: bool = True
    """Whether players can harm each other through the world: digging away a floor, fire, TNT."""
    dig: Blocks = False
    """The blocks that players, and their TNT, may break."""
    place: Blocks = False
    """The blocks that players may place."""
    max_height: int | None = None
    """How many blocks high players may build, over the map's own ground or else over its centre."""
    block_drops: bool = True
    """Whether a broken block drops its item."""
    chests: bool = True
    """Whether chests, and all other blocks that hold items, open."""
    move_items: bool = True
    """False locks the inventory: nothing is moved, crafted, dropped or picked up, even at death."""
    watch_rivals: bool = False
    """Whether a player who is out may watch anyone but their team while it lives."""
    combat: Literal["modern", "classic"] = "modern"
    """Classic is 1.8's, without a cooldown. It starts as `combat` in game.yml."""

    def changed(self, **changes: Unpack[RuleChanges]) -> "Rules":
        """A copy with those rules changed. A misspelt rule or block raises ValueError."""
        checked: dict[str, Any] = {one_of("rule", key, _NAMES): to for key, to in changes.items()}
        for key in checked.keys() & {"dig", "place"}:
            if not isinstance(listed := checked[key], bool):
                each = [listed] if isinstance(listed, str) else listed
                checked[key] = tuple(map(names.block_or_tag, each))
        height = checked.get("max_height")
        if height is not None and not (type(height) is int and 0 < height <= HEIGHT):
            raise ValueError(f"max_height is None or from 1 to {HEIGHT} blocks, not {height!r}")
        one_of("style of combat", checked.get("combat", self.combat), ("modern", "classic"))
        return replace(self, **checked)

    def may_dig(self, block: str) -> bool:
        """Whether `dig` covers the block of that name."""
        return _covers(self.dig, block)

    def may_place(self, block: str) -> bool:
        """Whether `place` covers the block of that name."""
        return _covers(self.place, block)


_NAMES = tuple(each.name for each in fields(Rules))


def _covers(listed: Blocks, block: str) -> bool:
    if isinstance(listed, bool):
        return listed
    return block in _names_in((listed,) if isinstance(listed, str) else tuple(listed))


@cache
def _names_in(listed: tuple[str, ...]) -> frozenset[str]:
    tagged = (blocks.tagged(entry[1:]) for entry in listed if entry.startswith("#"))
    return frozenset(listed).union(*tagged)
