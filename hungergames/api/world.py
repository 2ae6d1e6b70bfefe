"""The blocks and things of one room."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from hungergames.api.entities import Entity, Hologram, Mob, Npc, Prop
from hungergames.api.errors import NeedsBuiltInWorld
from hungergames.api.player import Player
from hungergames.api.words import Words
from hungergames.core.geometry import FULL_BLOCK, ZERO, BlockPos, Box, Location, Vec3
from hungergames.core.items import ItemStack

Weather = Literal["clear", "rain", "thunder"]
"""It only changes how the sky looks."""


class RayHit(NamedTuple):
    """Where `World.cast` met a block."""

    block: BlockPos
    point: Vec3


class BlockBehaviour:
    """What a kind of block does. Override what you need, and pass it to `Phase.handle_blocks`."""

    def stepped_on(self, player: Player, block: BlockPos) -> None:
        """Called on each tick on which a player stands on it."""

    def touched(self, player: Player, block: BlockPos) -> None:
        """Called on each tick on which a player's body is inside it."""

    def used(self, player: Player, block: BlockPos) -> bool:
        """A right-click. Return True if that is all it does, and False for the usual as well."""
        return False

    def broken(self, player: Player | None, block: BlockPos) -> None:
        """Called just before it is dug or blown up."""

    def ticked(self, block: BlockPos) -> None:
        """Called when the time given to `World.schedule_tick` is up."""


class World:
    """Every arena has its own. Nothing that is done to it outlasts the round.

    Blocks, items, sounds and mobs have vanilla's names, and one that is misspelt raises
    ValueError. Everything down to `regroup` also works behind a proxy.
    """

    @property
    def center(self) -> Vec3:
        """The middle of the map and of its border, at the height of a player's feet."""
        raise NotImplementedError

    @property
    def border_size(self) -> float:
        """The width of the square border at this moment."""
        raise NotImplementedError

    @property
    def stocked_chests(self) -> frozenset[BlockPos]:
        """The chests that came with the map's own contents."""
        raise NotImplementedError

    @property
    def chest_tiers(self) -> Mapping[BlockPos, str]:
        """The names of the loot tables that staff have given chests with `/hg tier`."""
        return {}

    @property
    def has_deathmatch_arena(self) -> bool:
        """Whether staff have marked one on the map. Behind a proxy there is none."""
        return False

    def move_border(self, size: float, seconds: float = 0) -> None:
        """Makes the border so wide, over so long. Players outside it take damage."""
        raise NotImplementedError

    def fill_chest(self, chest: BlockPos, slots: Sequence[ItemStack | None]) -> None:
        """Adds up to 27 slots to what a chest holds. What has no room drops beside it."""
        raise NotImplementedError

    def drop_supplies(self, near: Vec3) -> None:
        """Lands an empty chest on safe ground, with flares. `SuppliesLanded` says where."""
        raise NotImplementedError

    def regroup(self, players: Iterable[Player]) -> None:
        """Puts players, as they are, on a circle round the centre and inside the border."""
        raise NotImplementedError

    def open_deathmatch_arena(self) -> None:
        """Moves the centre, the border and the spectators there. `regroup` brings the players."""
        raise NeedsBuiltInWorld

    @property
    def spawn(self) -> Location:
        """Where players arrive in the lobby, and spectators in an arena."""
        raise NeedsBuiltInWorld

    def set_spawn(self, at: Location | None) -> None:
        """None is the map's own again."""
        raise NeedsBuiltInWorld

    @property
    def name(self) -> str:
        """That of its map. The built-in lobby's is `lobby`."""
        raise NeedsBuiltInWorld

    def holds(self, player: Player) -> bool:
        """Whether they are in it. Staff who visit a map are in the lobby, but not in its world."""
        raise NeedsBuiltInWorld

    def block(self, position: BlockPos) -> str:
        """The name of the block there, such as `air` or `oak_stairs`."""
        raise NeedsBuiltInWorld

    def set_block(
        self, where: BlockPos | Iterable[BlockPos], block: str, by: Player | None = None
    ) -> None:
        """Puts a block, such as `stone` or `oak_stairs[facing=east]`, in one place or many.

        Neighbours stay as they are, so sand does not fall. `by` gets the kill if someone falls,
        and where that would harm their own team mate the block stays.
        """
        raise NeedsBuiltInWorld

    def marked(self, name: str) -> list[BlockPos]:
        """The blocks that were given this name with `MapBuilder.mark`."""
        raise NeedsBuiltInWorld

    def schedule_tick(self, block: BlockPos, seconds: float) -> None:
        """Calls the block's `BlockBehaviour.ticked` after so long, unless it is gone by then.

        It does nothing while an earlier tick of that block is still to come.
        """
        raise NeedsBuiltInWorld

    def cast(self, start: Vec3, end: Vec3) -> RayHit | None:
        """The first solid block on the straight line, if there is one."""
        raise NeedsBuiltInWorld

    def is_free(self, box: Box) -> bool:
        """Whether no solid block reaches into the box."""
        raise NeedsBuiltInWorld

    def is_inside_border(self, point: Vec3) -> bool:
        """At this moment."""
        raise NeedsBuiltInWorld

    def ground_near(self, point: Vec3) -> Vec3:
        """The nearest place inside the border where a player can safely stand."""
        raise NeedsBuiltInWorld

    def circle(self, count: int, radius: float | None = None) -> list[Location]:
        """So many safe places on a circle round the centre, facing it, and inside the border.

        Without a radius, they are where `regroup` would put so many players.
        """
        raise NeedsBuiltInWorld

    def set_time(self, hour: float) -> None:
        """The time of day, from 0 to 24. It starts at 12, and stands still."""
        raise NeedsBuiltInWorld

    def set_weather(self, weather: Weather) -> None:
        """It starts clear."""
        raise NeedsBuiltInWorld

    def play_sound(self, sound: str, at: Vec3, volume: float = 1.0, pitch: float = 1.0) -> None:
        """Heard for 16 blocks, or 16 times the volume if that is above 1."""
        raise NeedsBuiltInWorld

    def show_particles(
        self, particle: str, at: Vec3, count: int = 1, spread: Vec3 = ZERO, speed: float = 0.0
    ) -> None:
        """Any that needs no colour or block, such as `flame`, `heart` or `poof`."""
        raise NeedsBuiltInWorld

    def strike_lightning(self, at: Vec3, damage: float = 5, by: Player | None = None) -> None:
        """It hurts those within three blocks, as the rules allow, and sets nothing on fire."""
        raise NeedsBuiltInWorld

    def explode(self, at: Vec3, power: float = 4, by: Player | None = None) -> None:
        """TNT has a power of 4, and 8 is the most. It breaks only what the rule `dig` allows."""
        raise NeedsBuiltInWorld

    def drop_item(self, item: ItemStack | str, at: Vec3) -> None:
        """Leaves it on the ground for anyone to pick up."""
        raise NeedsBuiltInWorld

    @property
    def entities(self) -> list[Entity]:
        """All that plugins have spawned here, and that still exist."""
        raise NeedsBuiltInWorld

    def spawn_mob(
        self,
        kind: str,
        at: Vec3 | Location,
        *,
        name: Words | None = None,
        health: float | None = None,
        speed: float = 3.0,
        damage: float = 3.0,
    ) -> Mob:
        """`kind` is such as `wolf`. `speed` is in blocks a second: a player walks at 4.3.

        `damage` is that of its blow, once a second. Without `health` it has vanilla's.
        """
        raise NeedsBuiltInWorld

    def spawn_npc(
        self,
        at: Vec3 | Location,
        *,
        kind: str = "mannequin",
        name: Words | None = None,
        skin: str = "steve",
        on_click: Callable[[Player], object] | None = None,
    ) -> Npc:
        """A mannequin looks like a player, in one of the client's own skins, such as `alex`.

        `on_click` is called for a click with either button, and may be `async`.
        """
        raise NeedsBuiltInWorld

    def spawn_hologram(self, at: Vec3, *lines: Words) -> Hologram:
        """The last line is at that height."""
        raise NeedsBuiltInWorld

    def spawn_prop(self, block: str, at: Vec3 | Location, shape: Box = FULL_BLOCK) -> Prop:
        """The block is stretched to the shape, which is measured from `at` with z forwards."""
        raise NeedsBuiltInWorld
