"""The API's entities and boss bars."""

from dataclasses import replace
from typing import Generic, TypeVar

from hungergames import api
from hungergames.api.checks import number, point
from hungergames.api.entities import Positioned
from hungergames.api.items import as_stack
from hungergames.api.words import Words, as_message
from hungergames.core.geometry import Vec3
from hungergames.core.items import ItemStack
from hungergames.world.bars import Bar
from hungergames.world.handles.stage import Stage, body_of
from hungergames.world.happenings import Swung
from hungergames.world.mobs import Mob, Mobs
from hungergames.world.puppets import Hologram, Owned, Prop, Puppet
from hungergames.world.state import Entity, Level

EntityT = TypeVar("EntityT", bound=Owned)
PuppetT = TypeVar("PuppetT", bound=Puppet)

MAX_LINES = 32


def remove(entity: Entity) -> None:
    entity.level.despawn(entity)
    entity.level.system(Mobs).pop(entity.id, None)


class EntityHandle(api.Entity, Generic[EntityT]):
    def __init__(self, entity: EntityT) -> None:
        self.entity, entity.handle = entity, self

    @property
    def position(self) -> Vec3:
        return self.entity.position

    @property
    def exists(self) -> bool:
        return self.entity.id in self.entity.level.entities

    def move_to(self, position: Vec3, yaw: float | None = None) -> None:
        entity = self.entity
        entity.position = point(position)
        if yaw is not None and yaw != entity.yaw:
            entity.yaw = number(yaw, -1e6, 1e6)
        entity.revision += not isinstance(entity, Puppet)  # whose moves are sent as a player's are

    def remove(self) -> None:
        remove(self.entity)


class PropHandle(EntityHandle[Prop], api.Prop):
    pass


class HologramHandle(EntityHandle[Hologram], api.Hologram):
    def set_lines(self, *lines: Words) -> None:
        if len(lines) > MAX_LINES:
            raise ValueError(f"a hologram has at most {MAX_LINES} lines")
        if (messages := tuple(map(as_message, lines))) != self.entity.lines:
            self.entity.lines = messages
            self.entity.revision += 1


class NpcHandle(EntityHandle[PuppetT], api.Npc):
    @property
    def exists(self) -> bool:
        return super().exists and not self.entity.costume.is_dead

    def set_name(self, name: Words | None) -> None:
        self.entity.dress(
            replace(self.entity.costume, name=None if name is None else as_message(name))
        )

    def hold(
        self, main_hand: ItemStack | str | None, off_hand: ItemStack | str | None = None
    ) -> None:
        main, off = (as_stack(each) if each else None for each in (main_hand, off_hand))
        self.entity.dress(replace(self.entity.costume, main_hand=main, off_hand=off))

    def swing(self, off_hand: bool = False) -> None:
        self.entity.level.show(Swung(self.entity, off_hand))

    def fall_dead(self) -> None:
        if self.exists:
            self.entity.fall_dead()


class MobHandle(NpcHandle[Mob], api.Mob):
    def __init__(self, stage: Stage, mob: Mob) -> None:
        super().__init__(mob)
        self._stage = stage

    @property
    def health(self) -> float:
        return self.entity.health

    @property
    def is_walking(self) -> bool:
        return self.exists and self.entity.goal is not None

    def move_to(self, position: Vec3, yaw: float | None = None) -> None:
        super().move_to(position, yaw)
        self.entity.displace(self.entity.position)

    def walk_to(self, position: Vec3) -> None:
        self.entity.target = None
        self.entity.walk_to(point(position))

    def chase(self, target: Positioned | None) -> None:
        def find() -> Entity | None:
            if isinstance(target, EntityHandle):
                found: Entity = target.entity
                return found if target.exists and found.level is self.entity.level else None
            body = body_of(self._stage, target) if isinstance(target, api.Player) else None
            return body if body and not body.is_spectator else None

        if target is None:
            self.entity.walk_to(None)
        elif not isinstance(target, api.Player | EntityHandle):
            raise TypeError("a mob chases a player or an entity; walk_to() takes a place")
        self.entity.target = None if target is None else find

    def hurt(self, amount: float) -> None:
        self.entity.hurt(number(amount, 0, 1e6), "generic")


class BarHandle(api.BossBar):
    def __init__(self, level: Level, bar: Bar) -> None:
        self._level, self._bar = level, bar

    def update(self, text: Words | None = None, progress: float | None = None) -> None:
        if text is not None:
            self._bar.text = as_message(text)
        if progress is not None:
            self._bar.progress = number(min(max(progress, 0), 1), 0, 1)

    def remove(self) -> None:
        if self._bar in self._level.bars:
            self._level.bars.remove(self._bar)
