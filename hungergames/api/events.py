"""What listeners hear of. See `Phase.on`.

An event whose name ends in -ing is about to happen, and a listener can `cancel` it. The others
have happened, and are told of within the same tick. Those marked so also come behind a proxy.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from hungergames.api.entities import Mob
from hungergames.api.player import Player
from hungergames.core.geometry import BlockPos, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.results import Outcome


@dataclass
class Event:
    """The base of all events. A plugin can declare its own, and pass one to `Room.fire`."""


@dataclass
class Cancellable(Event):
    """The base of events that are about to happen."""

    is_cancelled: bool = field(default=False, init=False)
    has_happened: bool = field(default=False, init=False)

    def cancel(self) -> None:
        """It does not happen, and later listeners do not hear of it."""
        if self.has_happened:
            raise RuntimeError("it has happened already: cancel an event before the first await")
        self.is_cancelled = True


@dataclass
class Damaging(Cancellable):
    """A player is about to be hurt. Change `amount`: half hearts, before shield and armour.

    `cause` is vanilla's damage type, such as `player_attack`, `arrow` or `fall`.
    """

    player: Player
    amount: float
    cause: str
    attacker: Player | None = None
    mob: Mob | None = None


@dataclass
class Dying(Cancellable):
    """A player has no health left. If it is cancelled they keep half a heart."""

    player: Player
    cause: str
    killer: Player | None


@dataclass
class Digging(Cancellable):
    """A player is about to break a block that the rules allow."""

    player: Player
    position: BlockPos
    block: str


@dataclass
class Placing(Cancellable):
    """A player is about to place a block, or light a fire, that the rules allow."""

    player: Player
    position: BlockPos
    block: str


@dataclass
class Using(Cancellable):
    """A right-click with an item. `gaze` points exactly at what was clicked."""

    player: Player
    item: ItemStack
    gaze: Vec3


@dataclass
class UsingBlock(Cancellable):
    """A right-click on any block, such as a door or a button. It comes before `Using`."""

    player: Player
    position: BlockPos
    block: str


@dataclass
class Dropping(Cancellable):
    """A player is about to throw an item away, with the drop key or out of a window."""

    player: Player
    item: ItemStack


@dataclass
class PressingKey(Cancellable):
    """Q, Ctrl+Q or F outside a window, even with an empty hand. It comes before `Dropping`."""

    player: Player
    key: Literal["drop", "drop_stack", "swap_hands"]


@dataclass
class OpeningChest(Cancellable):
    """A player is about to open a chest, or any other block that holds items."""

    player: Player
    position: BlockPos


@dataclass
class Chatting(Cancellable):
    """A player who is not muted has typed a line. Change `text` to change what the others read."""

    player: Player
    text: str


@dataclass
class MobDamaging(Cancellable):
    """A mob is about to be hurt. Change `amount`, in half hearts."""

    mob: Mob
    amount: float
    cause: str
    attacker: Player | None = None


@dataclass
class Joined(Event):
    """Someone has come into the room, or was there when the game began. Also behind a proxy.

    `has_connected` is true if they have just come to the server.
    """

    player: Player
    has_connected: bool = False


@dataclass
class Left(Event):
    """Someone has disconnected, or gone to another room. Also behind a proxy."""

    player: Player


@dataclass
class Entered(Event):
    """A player takes part from now on: each one at the start, and whoever is added later.

    Listen before the game's first `await`, or you miss those who are there from the start.
    Staff can `/hg add` a player only to a game that listens to this or has `kits`.
    `has_items` is true if their death was undone, and they carry what they had.
    Also behind a proxy.
    """

    player: Player
    has_items: bool = False


@dataclass
class Withdrew(Event):
    """A player, alive or not, has quit, has been removed, or did not reconnect in time.

    Also behind a proxy.
    """

    player: Player


@dataclass
class Damaged(Event):
    """One player's blow has reached another, before shield and armour. Also behind a proxy."""

    player: Player
    attacker: Player
    amount: float


@dataclass
class Died(Event):
    """A player has died, and is a spectator now. Also behind a proxy.

    `cause` is vanilla's damage type, or else `left` or `removed`.
    """

    player: Player
    position: Vec3
    cause: str
    killer: Player | None


@dataclass
class Eliminated(Event):
    """A player is out of the round, for whatever cause. Also behind a proxy."""

    player: Player
    cause: str
    killer: Player | None


@dataclass
class BlockBroken(Event):
    """A player has dug a block."""

    player: Player
    position: BlockPos
    block: str


@dataclass
class BlockPlaced(Event):
    """A player has placed a block."""

    player: Player
    position: BlockPos
    block: str


@dataclass
class ChestOpened(Event):
    """A chest's contents are in view: it was opened or broken. Also behind a proxy.

    A double chest has two `halves`. `block` is its name, such as `barrel`.
    """

    halves: tuple[BlockPos, ...]
    block: str = "chest"


@dataclass
class ChestPlaced(Event):
    """A player has placed a chest or a barrel. Also behind a proxy."""

    position: BlockPos


@dataclass
class SuppliesLanded(Event):
    """The chest of `World.drop_supplies` stands there now. Also behind a proxy."""

    position: BlockPos


@dataclass
class ProjectileHit(Event):
    """An arrow or a thrown item, such as a `snowball`, has hit a block or a player."""

    shooter: Player
    projectile: str
    position: Vec3
    block: BlockPos | None = None
    victim: Player | None = None


@dataclass
class MobDied(Event):
    """`killer` is the last player who hurt it."""

    mob: Mob
    killer: Player | None


@dataclass
class Sighted(Event):
    """Once a second while `pvp` is on: the players who can be seen. Also behind a proxy.

    `pairs` holds those within ten blocks of each other, and whether nothing is between them.
    """

    positions: Mapping[Player, Vec3]
    pairs: Mapping[frozenset[Player], bool]


@dataclass
class Flagged(Event):
    """A player's client has done something impossible or suspicious, and staff are told.

    `check` names the kind, such as `reach`, and `evidence` gives the figures in English.
    """

    player: Player
    check: str
    evidence: str


@dataclass
class Ended(Event):
    """The round is over, and about to be stored. Also behind a proxy.

    A listener may still change stats. If the round was stopped, it may change `outcome` too.
    """

    outcome: Outcome
    winners: list[Player]


@dataclass
class ResultShown(Event):
    """The result is final, and has been announced. Also behind a proxy.

    Only a plugin that `extends` the game `until_closed` hears of it.
    """

    outcome: Outcome
