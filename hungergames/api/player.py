"""A player, as one room knows them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal
from uuid import UUID

from hungergames.api.entities import Entity
from hungergames.api.errors import NeedsBuiltInWorld
from hungergames.api.ui import Menu
from hungergames.api.words import Words
from hungergames.core.geometry import BlockPos, Location, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.players import Profile

Slot = int | Literal["head", "chest", "legs", "feet", "offhand"]
"""0 to 8 are the hotbar, and 9 to 35 the rest of the inventory."""


class Player:
    """Someone who plays or watches. They are the same object for as long as the arena lasts,
    even if they reconnect, so it can be a key in a dict. Once they have gone elsewhere, its
    methods do nothing.

    Everything down to `track_nearest` also works behind a proxy. There, items, effects and
    tracking go only to those who are playing a round.
    """

    def __init__(self, profile: Profile) -> None:
        self.name: str = profile.name
        """Their Minecraft name."""
        self.uuid: UUID = profile.uuid
        """Their account's id, which outlasts a change of name."""
        self.is_bot: bool = profile.is_bot
        """Whether this is a practice bot."""
        self.is_alive: bool = False
        """Whether they are still in the round. Change it with `Arena.eliminate`."""
        self.team: str | None = None
        """Their team's name. Change it with `Arena.set_team`."""
        self.kills: int = 0
        """In this round."""
        self.deaths: int = 0
        """In this round."""
        self.stats: Counter[str] = Counter()
        """The game's own figures, as in `player.stats["coins"] += 1`. See `Plugin.game`."""

    def __repr__(self) -> str:
        return f"<Player {self.name}>"

    def __str__(self) -> str:
        return self.name

    @property
    def is_online(self) -> bool:
        """Whether they are connected, and in this room."""
        raise NotImplementedError

    @property
    def is_editing(self) -> bool:
        """Whether they are staff who build on a map. They are in the lobby, but join no round."""
        return False

    @property
    def is_spectator(self) -> bool:
        """Whether they are only watching, as the dead do."""
        raise NotImplementedError

    @property
    def position(self) -> Vec3:
        """Where their feet are, or last were."""
        raise NotImplementedError

    @property
    def location(self) -> Location:
        """Their position, and which way they face."""
        raise NotImplementedError

    @property
    def health(self) -> float:
        """In half hearts, up to 20."""
        raise NotImplementedError

    def has_permission(self, permission: str) -> bool:
        """By permissions.yml, or by a prize."""
        raise NotImplementedError

    def tell(self, words: Words) -> None:
        """A line in their chat."""
        raise NotImplementedError

    def show_title(self, title: Words, subtitle: Words = "", seconds: float = 3) -> None:
        """Large text in the middle of their screen."""
        raise NotImplementedError

    def show_hint(self, words: Words) -> None:
        """A line above their hotbar, which fades after two seconds."""
        raise NotImplementedError

    def play_sound(self, sound: str, pitch: float = 1.0, volume: float = 1.0) -> None:
        """A vanilla sound that they alone hear, such as `entity.player.levelup`."""
        raise NotImplementedError

    def give(self, *items: ItemStack | str) -> None:
        """Armour is put on if that slot is free. What does not fit drops at their feet."""
        raise NotImplementedError

    def add_effect(self, effect: str, seconds: float, level: int = 1) -> None:
        """A potion effect, such as `speed`."""
        raise NotImplementedError

    def reveal_nearby(self, radius: float, seconds: float) -> None:
        """Rivals within the radius glow, for this player alone."""
        raise NotImplementedError

    def track_nearest(self, seconds: float) -> None:
        """Shows them the way to their nearest rival."""
        raise NotImplementedError

    @property
    def eyes(self) -> Vec3:
        """Where they look from."""
        raise NeedsBuiltInWorld

    @property
    def gaze(self) -> Vec3:
        """Which way they look, as a vector of length 1."""
        raise NeedsBuiltInWorld

    @property
    def standing_on(self) -> list[BlockPos]:
        """The blocks that hold them up, nearest first: up to four, and none in the air."""
        raise NeedsBuiltInWorld

    @property
    def is_sneaking(self) -> bool:
        """Whether they hold the sneak key."""
        raise NeedsBuiltInWorld

    @property
    def can_fly(self) -> bool:
        """True of spectators, in creative mode, and after `fly`."""
        raise NeedsBuiltInWorld

    @property
    def level(self) -> int:
        """Their experience level, which pays for enchanting. It is 0 again after a death."""
        raise NeedsBuiltInWorld

    @property
    def slot(self) -> int:
        """The selected slot of their hotbar, from 0 to 8."""
        raise NeedsBuiltInWorld

    @property
    def held(self) -> ItemStack | None:
        """What is in their main hand."""
        raise NeedsBuiltInWorld

    @property
    def drawn(self) -> ItemStack | None:
        """What `draw` has put in their hand, until it is put away."""
        raise NeedsBuiltInWorld

    @property
    def items(self) -> list[ItemStack]:
        """All that they carry and wear."""
        raise NeedsBuiltInWorld

    def item_in(self, slot: Slot) -> ItemStack | None:
        """What one slot holds."""
        raise NeedsBuiltInWorld

    def set_item(self, slot: Slot, item: ItemStack | str | None) -> None:
        """Replaces what one slot holds."""
        raise NeedsBuiltInWorld

    def take(self, item: ItemStack | str, count: int = 1) -> bool:
        """Removes so many of an item. If they have fewer, it removes none and returns False."""
        raise NeedsBuiltInWorld

    def set_level(self, level: int) -> None:
        """Sets their experience level, up to 10,000."""
        raise NeedsBuiltInWorld

    def give_experience(self, points: int) -> None:
        """Up to 100,000 points at a time. The first level takes 7, and the first thirty 1,395."""
        raise NeedsBuiltInWorld

    def select(self, slot: int) -> None:
        """Selects a slot of their hotbar."""
        raise NeedsBuiltInWorld

    def draw(self, item: ItemStack | None) -> None:
        """Puts an item in their hand without using a slot, so that it cannot be dropped or stored.

        None puts it away. So do selecting another slot and opening or clicking in a window.
        """
        raise NeedsBuiltInWorld

    def teleport(self, to: Vec3 | Location) -> None:
        """Moves them, and ends any fall. A Location also turns them."""
        raise NeedsBuiltInWorld

    def push(self, velocity: Vec3) -> None:
        """Throws them, in blocks a tick. `Vec3(0, 1, 0)` lifts them about six blocks."""
        raise NeedsBuiltInWorld

    def knock_back(self, away_from: Vec3, strength: float = 0.4) -> None:
        """As a blow from there does. A punch has a strength of 0.4."""
        raise NeedsBuiltInWorld

    def hurt(self, amount: float, cause: str = "generic", by: "Player | None" = None) -> bool:
        """Does so many half hearts of a vanilla damage type, before armour. `by` gets the kill.

        Returns False if it did nothing: the rules forbid it, or they were hurt a moment ago.
        """
        raise NeedsBuiltInWorld

    def heal(self, amount: float = 20) -> None:
        """Gives back so many half hearts."""
        raise NeedsBuiltInWorld

    def kill(self, cause: str = "generic", by: "Player | None" = None) -> None:
        """They die, whatever the rules say."""
        raise NeedsBuiltInWorld

    def blame(self, attacker: "Player", seconds: float = 15) -> None:
        """Gives the attacker the kill if this player dies of anything within that time."""
        raise NeedsBuiltInWorld

    def respawn(self, at: Vec3 | Location | None = None, *, adventure: bool = False) -> None:
        """Makes them as new, with full health and an empty inventory, dead or not.

        Without a place, it is the one of their team's spawns that is farthest from the others.
        In adventure mode their client does not even try to dig or build.
        """
        raise NeedsBuiltInWorld

    def fly(self, allowed: bool = True) -> None:
        """Lets them fly until they respawn. Nothing harms a player who can fly."""
        raise NeedsBuiltInWorld

    def set_speed(self, factor: float) -> None:
        """How many times the usual speed they walk at, until they respawn."""
        raise NeedsBuiltInWorld

    @property
    def watching(self) -> "Player | None":
        """Through whose eyes this spectator looks."""
        raise NeedsBuiltInWorld

    def watch(self, other: "Player") -> None:
        """A spectator looks through a living player's eyes until they sneak, as the rules allow."""
        raise NeedsBuiltInWorld

    def open_menu(self, menu: Menu) -> None:
        """Replaces any window that they have open. It works for spectators too."""
        raise NeedsBuiltInWorld

    def close_menu(self) -> None:
        """Closes any window that they have open."""
        raise NeedsBuiltInWorld

    def outline(self, entities: Iterable[Entity]) -> None:
        """Makes just these glow, for this player alone."""
        raise NeedsBuiltInWorld

    def highlight(self, blocks: Mapping[BlockPos, str]) -> None:
        """Shows this player alone these blocks in place of the real ones, until the next call."""
        raise NeedsBuiltInWorld
