"""The built-in world as the zombie event's stage."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from uuid import UUID

from hungergames.core.geometry import Box, Location, Vec3
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.players import GameMode
from hungergames.core.text import Message
from hungergames.core.ticks import TICKS_PER_SECOND, to_ticks
from hungergames.games.zombies.stage import MODE
from hungergames.maps import spawns
from hungergames.world import collision, placing
from hungergames.world.combat import damage as harm
from hungergames.world.happenings import ActionBar, Notice, SlotSelected, Title
from hungergames.world.items import hands, tools
from hungergames.world.level import Level
from hungergames.world.player import MAX_FOOD, Player
from hungergames.world.structures import Structure
from hungergames.world.survival import hunger
from hungergames.world.world import World

LAIR_INSET = 3.0  # from the border
TITLE_TICKS = to_ticks(3)
FALL = 4.0  # how far below a wall that was aimed at the ground may be
CLEARANCE = 1.5


class BuiltInZombieStage:
    def __init__(self, world: World) -> None:
        self._world = world
        self._structures: dict[Vec3, Structure] = {}

    def open(self, count: int) -> Sequence[Location]:
        level, self._structures = self._level, {}
        level.game = MODE
        _keep_fed(level)
        edge = level.border.size / 2 - LAIR_INSET
        try:  # a map's pedestals are at its centre, among the builders
            return spawns.circle(replace(level.map, pedestals=()), count, edge, edge)
        except spawns.NoRoom:
            return placing.circle_inside_border(level, count, edge)

    def make_builder(self, player: UUID, hammers: Sequence[ItemStack]) -> None:
        if found := self._renewed(player, None):
            tools.hand_out(found, hammers)

    def make_zombie(self, player: UUID, place: Location | None, speed: float) -> None:
        if found := self._renewed(player, place):
            tools.hand_out(found, ())
            found.inventory[EquipmentSlot.HEAD] = ItemStack("zombie_head")
            found.speed, found.frozen = speed, not self._level.is_dangerous

    def shelter(self, player: UUID, is_sheltered: bool) -> None:
        if found := self._world.players.get(player):
            found.is_sheltered = is_sheltered

    def positions(self) -> Mapping[UUID, Vec3]:
        return {player.uuid: player.position for player in self._level.active_players()}

    def slot(self, player: UUID) -> int:
        found = self._world.players.get(player)
        return found.inventory.selected if found else 0

    def select(self, player: UUID, slot: int) -> None:
        if found := self._world.players.get(player):
            hands.select(found, slot)
            found.notices.append(SlotSelected(slot))

    def is_clear(self, start: Vec3, end: Vec3) -> bool:
        return collision.cast(self._level, start, end) is None

    def ground_at(self, eyes: Vec3, aim: Vec3) -> Vec3 | None:
        level = self._level
        if (hit := collision.cast(level, eyes, eyes + aim)) is None:
            return None
        before = hit.point - aim.unit() * 0.01
        above = before.block.floor._replace(y=before.y + 0.5)
        if (floor := collision.cast(level, above, above.above(-FALL))) is None:
            return None
        ground = above._replace(y=round(floor.point.y, 4))
        is_open = collision.is_free(level, Box.standing_at(ground, 0.5, CLEARANCE))
        return ground if is_open and level.border.contains(ground, level.now) else None

    def erect(self, kind: str, place: Location) -> None:
        self._structures[place.position] = Structure(self._level, kind, place)

    def fire(self, structure: Vec3, mark: Vec3) -> None:
        self._structures[structure].fire(mark)

    def strike(
        self, zombie: UUID, owner: UUID | None, origin: Vec3, damage: float, knockback: float
    ) -> None:
        players = self._world.players
        if victim := players.get(zombie):
            victim.blame(players.get(owner) if owner else None)
            if harm.hurt(victim, harm.Damage("mob_projectile", damage)):
                harm.knock_back(victim, victim.position - origin, knockback)

    def hint(self, player: UUID, message: Message) -> None:
        self._notify(player, ActionBar(message))

    def show_title(self, player: UUID, title: Message, subtitle: Message) -> None:
        self._notify(player, Title(title, subtitle, TITLE_TICKS))

    @property
    def _level(self) -> Level:
        assert self._world.arena is not None
        return self._world.arena

    def _renewed(self, player: UUID, place: Location | None) -> Player | None:
        if found := self._world.players.get(player):
            place = placing.safe_near(self._level, place) if place else found.location
            self._world.send(found, self._level, place, GameMode.ADVENTURE)
        return found

    def _notify(self, player: UUID, notice: Notice) -> None:
        if found := self._world.players.get(player):
            found.notices.append(notice)


def _keep_fed(level: Level) -> None:
    """There is nothing to eat, and the hungry cannot sprint."""
    for player in level.players.values():
        hunger.feed(player, MAX_FOOD, 0)
    level.after(TICKS_PER_SECOND, lambda: _keep_fed(level))
