"""What a game may do to the place where it is played."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Protocol, runtime_checkable
from uuid import UUID

from hungergames.config.settings import GameSettings, Settings
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.permissions import ADMIN
from hungergames.core.players import Profile
from hungergames.core.results import Record
from hungergames.core.text import Message, Sidebar
from hungergames.vanilla.effects import Effect


class Stage(Protocol):
    """Calls return nothing and answers come back as events, so a stage may be slow or remote.

    A call about a player who has gone does nothing.
    """

    tie_ticks: int
    """Deaths this many ticks apart, or more, are told apart."""

    def prepare(self, map: str, rules: GameSettings) -> None:
        """Says which map is likely to be next. Called often."""

    def place(self, tributes: Sequence[UUID], map: str, rules: GameSettings) -> None:
        """Freezes the tributes on a circle in the arena, in this order; everyone else watches."""

    def release(self, keep_bodies: bool) -> None:
        """Unfreezes every tribute on one tick. They cannot hurt each other until `allow_pvp`."""

    def pause(self) -> None:
        """Freezes the players, and stops time in the arena."""

    def resume(self) -> None: ...

    def regroup(self, tributes: Sequence[UUID]) -> None:
        """Puts them on a circle inside the border, as they are."""

    def set_teams(self, teams: Mapping[UUID, str]) -> None:
        """Team mates are marked as such, and cannot hurt each other."""

    def allow_pvp(self) -> None: ...

    def end_fight(self) -> None:
        """From now on nothing in the arena does harm."""

    def admit(self, player: UUID) -> None:
        """Brings a player into a released round, inside the border."""

    def make_spectator(self, player: UUID) -> None: ...

    def forfeit(self, player: UUID) -> None:
        """Kills a player, or the body that they left, with the cause `left`."""

    def celebrate(self, podium: Sequence[Sequence[UUID]]) -> None:
        """Who came first, second and third."""

    def reset(self) -> None:
        """Returns everyone to the lobby. They and the arena are as new."""

    def move_border(self, size: float, ticks: int) -> None: ...

    def fill_chest(self, position: BlockPos, slots: Sequence[ItemStack | None]) -> None:
        """Adds to what is in it."""

    def drop_supplies(self, near: Vec3) -> None:
        """Lands an empty chest on safe ground, at whatever height that is."""

    def equip(self, player: UUID, stacks: Sequence[ItemStack]) -> None:
        """Gives items, and puts armour on."""

    def apply_effect(self, player: UUID, effect: Effect) -> None: ...

    def reveal_nearby(self, player: UUID, radius: float, ticks: int) -> None:
        """Makes others glow for this player alone."""

    def track_nearest(self, player: UUID, ticks: int) -> None: ...

    def announce(self, message: Message) -> None:
        """Tells everyone, the console too."""

    def tell(self, player: UUID, message: Message) -> None: ...

    def show_title(self, title: Message, subtitle: Message, ticks: int) -> None: ...

    def play_sound(self, sound: str, pitch: float = 1.0) -> None: ...

    def show_sidebar(self, player: UUID, sidebar: Sidebar) -> None: ...


@runtime_checkable
class KnowsSpectators(Protocol):
    """A stage that can tell at once who is only watching."""

    def is_spectator(self, player: UUID) -> bool: ...


@dataclass
class Venue:
    """Everything outside its own rules that a game can reach."""

    stage: Stage
    settings: Callable[[], Settings]
    has_permission: Callable[[UUID, str], bool]
    record: Record
    now: Callable[[], datetime]
    random: Random
    log_for_staff: Callable[[Message], None]
    online: dict[UUID, Profile] = field(default_factory=dict)

    def people(self) -> list[Profile]:
        return [each for each in self.online.values() if not each.is_bot]

    def tell_staff(self, message: Message) -> None:
        self.log_for_staff(message)
        for player in self.online:
            if self.has_permission(player, ADMIN):
                self.stage.tell(player, message)
