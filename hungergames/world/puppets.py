"""Entities without a mind or a body of their own: a plugin says where they are."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hungergames import api
from hungergames.core.geometry import Box, Vec3
from hungergames.core.items import ItemStack
from hungergames.core.text import Message
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.mobs import mob
from hungergames.world.state import Entity, Level, Player

FALLING_TICKS = 20  # the client's death animation
GLIDE_TICKS = 4


@dataclass(frozen=True)
class Costume:
    name: Message | None = None
    skin: str | None = None  # for a mannequin: one of the client's own, such as steve
    main_hand: ItemStack | None = None
    off_hand: ItemStack | None = None
    is_dead: bool = False


class Owned(Entity):
    """Made by a plugin, with which it goes."""

    def __init__(self, level: Level, position: Vec3) -> None:
        super().__init__(level, position)
        self.owner = level.host.owner
        self.handle: api.Entity | None = None

    def despawned(self) -> None:
        self.handle = None


class Puppet(Owned):
    def __init__(self, level: Level, kind: str, position: Vec3) -> None:
        super().__init__(level, position)
        self.kind = kind
        self.width, self.height, _ = mob(kind)
        self.on_ground = True
        self.costume = Costume()
        self.on_click: Callable[[Player], None] | None = None

    def despawned(self) -> None:
        super().despawned()
        self.on_click = None

    def dress(self, costume: Costume) -> None:
        if costume != self.costume:
            self.costume = costume
            self.revision += 1

    def fall_dead(self) -> None:
        self.dress(replace(self.costume, is_dead=True))
        self.level.after(FALLING_TICKS, lambda: self.level.despawn(self))


class Prop(Owned):
    """A block of any size that is only seen. It turns with its yaw, and its z points forwards."""

    kind = "block_display"

    def __init__(self, level: Level, position: Vec3, block: BlockState, shape: Box) -> None:
        super().__init__(level, position)
        self.block = block
        self.shape = shape


class Hologram(Owned):
    kind = "text_display"
    lines: tuple[Message, ...] = ()
