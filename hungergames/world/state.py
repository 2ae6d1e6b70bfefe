"""A level and those in it. They refer to each other, so they share a file.

This is state alone. The rules that change it are in the modules beside this one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import Any, TypeVar
from uuid import UUID, uuid4

from hungergames import api
from hungergames.api.backend import Host
from hungergames.api.rules import Rules
from hungergames.core.geometry import ZERO, BlockPos, Box, Location, Vec3, direction
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.players import GameMode, Profile
from hungergames.core.scenery import Grill, Sign
from hungergames.core.text import Sidebar, Text
from hungergames.core.ticks import to_ticks
from hungergames.maps.map import Map
from hungergames.vanilla.blocks import BlockState
from hungergames.world.bars import Bar
from hungergames.world.border import NO_BORDER
from hungergames.world.crowd import Cell, Crowd
from hungergames.world.fair_play import footprints
from hungergames.world.fair_play.lag import Lag
from hungergames.world.fair_play.motion import Motion
from hungergames.world.happenings import Impelled, Notice, Pushed
from hungergames.world.inventory.inventory import Inventory, Slots
from hungergames.world.inventory.menus import InventoryMenu, Menu
from hungergames.world.player_parts import (
    LONG_AGO,
    POSES,
    WIDTH,
    Digging,
    Experience,
    Spin,
    Teleport,
    Using,
    Vitals,
)
from hungergames.world.terrain import Terrain

T = TypeVar("T")

BLAME_SECONDS = 15  # as far as vanilla's death messages look back in a fight
NOON = 6000


class Leavers(Enum):
    """What becomes of a living player whose client disconnects."""

    VANISH = auto()
    DIE = auto()
    STAY = auto()


class Level(Terrain):
    def __init__(
        self, name: str, map: Map, rules: Rules, host: Host, entity_ids: Iterator[int]
    ) -> None:
        super().__init__(map)
        self.name = name
        self.rules = rules
        self.exceptions: dict[UUID, Rules] = {}
        self.host = host
        self.public: Callable[[Player], api.Player] = _without_handle
        self.random: Random = host.random
        self.entity_ids = entity_ids
        self.border = NO_BORDER
        self.spawn_point = map.spawn
        self.spawn_radius = 0.0
        self.time_of_day = NOON if map.time_of_day is None else map.time_of_day
        self.weather = map.weather or "clear"
        self.is_paused = False
        self.leavers = Leavers.VANISH
        self.teams: dict[UUID, str] = {}
        self.players: dict[int, Player] = {}
        self.entities: dict[int, Entity] = {}  # all but the players
        self.bars: list[Bar] = []
        self.chests: dict[BlockPos, Slots] = {}  # of every block that holds items
        self.block_data: dict[BlockPos, Any] = {}  # what its handler keeps, until the block goes
        self.placers: dict[BlockPos, Player] = {}  # who put each block there, or lit it
        self.grills: dict[BlockPos, Grill] = {}
        self.signs: dict[BlockPos, Sign] = {}  # those that players have put up or written on
        self.blasted_at = -1  # the tick of the last explosion
        self.footprints = footprints.Footprints()
        self._crowd: Crowd[Player] | None = None
        self._ticked_revision = 0  # of the edits, when the entities last ticked
        self._systems: dict[type, Any] = {}

    def public_or_none(self, player: Player | None) -> api.Player | None:
        return self.public(player) if player else None

    def install(self, system: object) -> None:
        self._systems[type(system)] = system

    def system(self, kind: type[T]) -> T:
        """A part with state for each level, which this module need not know."""
        found: T = self._systems[kind]
        return found

    def spawn(self, entity: Entity) -> None:
        self.entities[entity.id] = entity

    def despawn(self, entity: Entity) -> None:
        self.entities.pop(entity.id, None)
        entity.despawned()

    def active_players(self) -> list[Player]:
        return [each for each in self.players.values() if not (each.frozen or each.is_spectator)]

    def players_within(self, west: float, east: float, north: float, south: float) -> list[Player]:
        """Those whose feet are in that rectangle, at any height."""
        return [
            each
            for each in self.players.values()
            if west < each.position.x < east and north < each.position.z < south
        ]

    @property
    def crowd(self) -> Crowd[Player]:
        """For entities as they tick. Shuffled, so that nobody always wins a race for an item."""
        if self._crowd is None:
            players = self.active_players()
            self.random.shuffle(players)
            self._crowd = Crowd(players)
        return self._crowd

    def tick(self) -> None:
        self._crowd = None
        if self.now % footprints.EVERY_TICKS == 0:
            solid = {id: e.position for id, e in self.players.items() if not e.is_spectator}
            self.footprints.take(solid)
        super().tick()
        now, is_unedited = self.now, self._ticked_revision == self.edits.revision
        self._ticked_revision = self.edits.revision
        for entity in list(self.entities.values()):
            is_idle = entity.idle_until > now and is_unedited and entity.velocity is ZERO
            if is_idle and entity.idle_in not in (self._crowd or self.crowd):
                continue
            if entity.id in self.entities:
                entity.idle_until = 0
                entity.tick()

    def close(self) -> None:
        super().close()
        for entity in list(self.entities.values()):
            self.despawn(entity)
        self.public, self._crowd = _without_handle, None
        self.block_data.clear()
        self.placers.clear()

    def _forget_block(self, position: BlockPos) -> None:
        super()._forget_block(position)
        self.placers.pop(position, None)
        self.grills.pop(position, None)
        self.signs.pop(position, None)
        self.block_data.pop(position, None)


class Entity:
    """Anything that has a place in a level and is not a block."""

    kind: str  # vanilla's entity type
    width = 0.25
    height = 0.25
    sender: Player | None = None  # who threw, shot or lit it, and answers for what it sets off

    def __init__(self, level: Level, position: Vec3, uuid: UUID | None = None) -> None:
        self.id = next(level.entity_ids)
        self.uuid = uuid or uuid4()
        self.level = level
        self.position = position
        self.velocity = ZERO
        self.yaw = 0.0
        self.pitch = 0.0
        self.on_ground = False
        # Clients move all but players by themselves. This grows with what they cannot foresee.
        self.revision = 0
        self.pressed_at: Vec3 | None = None  # where the blocks last felt it
        self.idle_until, self.idle_in = 0, (0, 0)

    def idle(self, cell: Cell, until: int) -> None:
        """It is not ticked before then, unless it is pushed, a block changes or someone is near."""
        self.idle_until, self.idle_in = until, cell

    @property
    def box(self) -> Box:
        return Box.standing_at(self.position, self.width, self.height)

    @property
    def riders(self) -> list[Player]:
        return []

    def tick(self) -> None:
        """Advances an entity that moves by itself."""

    def despawned(self) -> None:
        """Drops all that refers back to it, so that it is freed without a garbage collection."""


@dataclass
class Blame:
    attacker: Player
    until: int
    effects: set[str] = field(default_factory=set)  # of the attacker's giving, while they last


@dataclass
class Fight:
    charging_since: int = LONG_AGO
    weapon: str | None = None
    hurt_at: int = LONG_AGO
    hurt_by: float = 0.0
    attacker: Player | None = None  # the last, however long ago
    attacked_at: int = LONG_AGO
    blames: dict[UUID, Blame] = field(default_factory=dict)  # by attacker, the latest last
    blames_stand_until: int = LONG_AGO  # none of them can end before this
    swung_at: int = LONG_AGO
    clicked_at: int = LONG_AGO  # on an NPC
    bobber: Entity | None = None
    speared_at: dict[int, int] = field(default_factory=dict)  # by entity id, in this charge
    wound_up_at: int = 0  # a trident, by the client's own count of ticks
    spin: Spin | None = None
    spun_at: int = LONG_AGO
    left_vehicle_at: int = LONG_AGO


class Player(Entity):
    # With over 30 attributes, Python would keep them in a dictionary, which is slower to read.
    __slots__ = (
        *("_real_ticks", "camera", "client_ticks", "compass_target", "cooldowns", "digging"),
        *("experience", "eye_height", "fight", "flying", "frozen", "game_mode", "has_terrain"),
        *("height", "highlights", "id", "idle_in", "idle_until", "inventory", "is_away"),
        *("is_creative", "is_spectator", "last_teleport_id", "last_use", "latency_ms"),
        *("left_handed", "level", "may_fly", "menu", "menu_blocks", "motion", "notices"),
        *("on_ground", "outlined", "pending_teleport", "pitch", "pose", "position", "prefix"),
        *("pressed_at", "profile", "relocations", "revision", "rules", "sidebar", "sight_radius"),
        *("sight_until", "skin_parts", "sneaking", "speed", "sprinting", "tracking_until"),
        *("using", "uuid", "vehicle", "velocity", "vitals", "writing_on", "yaw"),
    )

    kind = "player"
    width = WIDTH

    def __init__(self, profile: Profile, level: Level) -> None:
        super().__init__(level, level.map.spawn.position, profile.uuid)
        self.profile = profile
        self.rules = level.rules
        self.skin_parts = 0x7F
        self.left_handed = False
        self.latency_ms = 0
        self.client_ticks = 0  # as their client tells them
        self._real_ticks: Callable[[], float] = lambda: 0.0
        self.release_keys()
        self.has_terrain = False
        self.is_away = False  # the client has dropped, and the body stays
        self.last_teleport_id = 0
        self.relocations = 0  # what was thrown or hooked before the last one has no hold on them
        self.pending_teleport: Teleport | None = None
        self.notices: list[Notice] = []
        self.sidebar: Sidebar | None = None
        self.prefix: Text | None = None  # of their group, for the tab list
        self.reset(GameMode.ADVENTURE)

    def reset(self, game_mode: GameMode) -> None:
        """The one place where a player is made as new."""
        self.set_game_mode(game_mode)
        self.frozen = False
        self.velocity = ZERO
        self.set_pose("standing")
        self.motion = Motion(self.new_lag())
        self.vitals = Vitals()
        self.experience = Experience()
        self.fight = Fight()
        self.inventory = Inventory()
        self.menu: Menu = InventoryMenu(self.inventory)
        self.menu_blocks: tuple[BlockPos, ...] = ()
        self.using: Using | None = None
        self.vehicle: Entity | None = None
        # The sign and the side that their editor is open for, and who put that sign up.
        self.writing_on: tuple[BlockPos, bool, Player | None] | None = None
        self.digging: Digging | None = None
        self.cooldowns: dict[str, int] = {}  # item, end tick
        self.sight_radius = 0.0
        self.sight_until = 0
        self.tracking_until = 0
        self.compass_target: BlockPos | None = None
        self.last_use: tuple[int, EquipmentSlot, bool] | None = None  # tick, and if it was allowed
        self.speed = 1.0  # times the usual
        self.outlined: set[int] = set()  # the puppets that glow for them alone
        self.highlights: dict[BlockPos, BlockState] = {}  # what they alone see in a block's place

    def new_lag(self) -> Lag:
        return Lag(self._real_ticks, self.level.now)

    def set_clock(self, real_ticks: Callable[[], float]) -> None:
        """The time, for one with a real client."""
        self._real_ticks = self.motion.lag.real_ticks = real_ticks

    def release_keys(self) -> None:
        """A client starts each level with none down, and tells only of changes."""
        self.sneaking = self.sprinting = False

    def set_game_mode(self, game_mode: GameMode) -> None:
        self.game_mode = game_mode
        self.camera: Player | None = None  # through whose eyes a spectator looks
        self.is_spectator = self.flying = game_mode is GameMode.SPECTATOR
        self.is_creative = game_mode is GameMode.CREATIVE
        self.may_fly = self.flying or self.is_creative  # and so is beyond harm and fair play

    def set_pose(self, pose: str) -> None:
        self.pose = pose
        self.height, self.eye_height = POSES[pose]

    def despawned(self) -> None:
        fight = self.fight
        fight.attacker = fight.bobber = self.camera = self.vehicle = self.writing_on = None
        fight.blames.clear()
        self.notices.clear()

    @property
    def location(self) -> Location:
        return Location(self.position, self.yaw, self.pitch)

    @property
    def is_active(self) -> bool:
        """Whether they can touch the world, and it them."""
        return not (self.frozen or self.is_spectator)

    @property
    def may_build(self) -> bool:
        return not self.frozen and self.game_mode in (GameMode.SURVIVAL, GameMode.CREATIVE)

    @property
    def public(self) -> api.Player:
        return self.level.public(self)

    @property
    def is_vulnerable(self) -> bool:
        return (
            self.rules.damage
            and not (self.frozen or self.may_fly)
            and self.id in self.level.players
        )

    @property
    def can_die(self) -> bool:
        """Where nothing hurts, there may still be a deadly height."""
        if self.rules.deadly_below is None:
            return self.is_vulnerable
        return not (self.frozen or self.may_fly) and self.id in self.level.players

    @property
    def eyes(self) -> Vec3:
        return self.position.above(self.eye_height)

    @property
    def gaze(self) -> Vec3:
        return direction(self.yaw, self.pitch)

    @property
    def held(self) -> ItemStack | None:
        return self.inventory.held

    def is_mate_of(self, other: Player) -> bool:
        teams = self.level.teams
        return self.uuid in teams and teams[self.uuid] == teams.get(other.uuid)

    def may_be_hurt_by(self, attacker: Player | None, directly: bool = True) -> bool:
        """Every attack asks this, whether a blow or a trap. None is nobody's doing."""
        if not (self.is_vulnerable if directly else self.can_die):
            return False
        if attacker is None or attacker.uuid == self.uuid:
            return True
        theirs = self.level.exceptions.get(attacker.uuid, self.level.rules)
        is_allowed = (
            self.rules.pvp and theirs.pvp if directly else self.rules.traps and theirs.traps
        )
        return is_allowed and not self.is_mate_of(attacker)

    def blame(
        self, attacker: Player | None, seconds: float = BLAME_SECONDS, effect: str | None = None
    ) -> None:
        """Gives the attacker the kill if this player dies of anything within so many seconds.

        It lasts longer while the named effect does, and until the end of a fall, a burn, a dive
        or an absence that is under way by then. A later attacker comes first. It does nothing for
        an attacker who may not hurt them.
        """
        # Someone who left and came back is another Player, whose old arrows are still their own.
        if attacker is None or attacker.uuid == self.uuid:
            return
        if not (self.may_be_hurt_by(attacker) or self.may_be_hurt_by(attacker, directly=False)):
            return
        fight, now = self.fight, self.level.now
        fight.attacker, fight.attacked_at, fight.blames_stand_until = attacker, now, LONG_AGO
        blame = fight.blames.pop(attacker.uuid, None) or Blame(attacker, now)
        fight.blames[attacker.uuid] = blame
        blame.until = max(blame.until, now + to_ticks(seconds))
        if effect:
            blame.effects.add(effect)

    def effect_level(self, effect: str) -> int:
        """As the client shows it: 1 for Speed I, and 0 for none."""
        amplifiers = self.vitals.effects.get(effect)
        return max(amplifiers) + 1 if amplifiers else 0

    def teleport(self, position: Vec3, rotation: tuple[float, float] | None = None) -> None:
        """The client's moves are ignored until it confirms."""
        # This one replaces any that the client has not had yet, so it inherits the turn.
        if rotation is None and self.pending_teleport:
            rotation = self.pending_teleport.rotation
        self.position = position
        self.velocity = ZERO
        self.vehicle = self.fight.spin = None
        self.motion.teleported()
        if rotation:
            self.yaw, self.pitch = rotation
        self.last_teleport_id += 1
        self.pending_teleport = Teleport(self.last_teleport_id, position, rotation)

    def cancel_push(self) -> None:
        """One that the client has not been sent yet, and would get after this tick's teleport."""
        self.notices = [each for each in self.notices if not isinstance(each, Pushed | Impelled)]

    def relocate(self, location: Location) -> None:
        """How games and commands move a player: no fall, push, pearl or hook follows them."""
        self.cancel_push()
        self.camera = None
        self.relocations += 1
        self.vitals.fall_distance, self.vitals.cushion_height = 0.0, None
        self.motion.relocated()
        self.teleport(location.position, (location.yaw, location.pitch))

    def push(self, velocity: Vec3) -> None:
        """It replaces one that the client has not been sent yet."""
        others: list[Notice] = [each for each in self.notices if not isinstance(each, Pushed)]
        self.motion.pushed(velocity, self.level.now, replaces=len(others) < len(self.notices))
        self.velocity, self.notices = velocity, [*others, Pushed(velocity)]

    def impel(self, change: Vec3) -> None:
        """Adds to whatever speed the client has by the time that it hears."""
        if any(isinstance(each, Pushed) for each in self.notices):
            self.push(self.velocity + change)
        else:
            self.motion.impelled(change, self.level.now)
            self.velocity += change
            self.notices.append(Impelled(change))


def _without_handle(player: Player) -> api.Player:
    return api.Player(player.profile)
