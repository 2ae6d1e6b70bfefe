"""A player's state. The rules that change it are in the modules beside this one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import UUID

from hungergames.core.geometry import ZERO, BlockPos, Face, Location, Vec3, direction
from hungergames.core.items import EquipmentSlot, ItemStack
from hungergames.core.players import GameMode, Profile
from hungergames.core.text import Sidebar
from hungergames.core.ticks import to_ticks
from hungergames.vanilla.blocks import Block, BlockState
from hungergames.world.entity import Entity
from hungergames.world.fair_play.lag import Lag
from hungergames.world.fair_play.motion import Motion
from hungergames.world.happenings import Notice, Pushed
from hungergames.world.inventory.inventory import Inventory
from hungergames.world.inventory.menus import InventoryMenu, Menu
from hungergames.world.level import Level

MAX_HEALTH = 20.0
MAX_FOOD = 20
MAX_AIR = 300
LONG_AGO = -1_000_000
BLAME_SECONDS = 15  # as far as vanilla's death messages look back in a fight

# Height and eye height.
POSES = {"standing": (1.8, 1.62), "crouching": (1.5, 1.27), "swimming": (0.6, 0.4)}


@dataclass(frozen=True)
class Teleport:
    id: int
    position: Vec3
    rotation: tuple[float, float] | None


@dataclass(frozen=True)
class Using:
    """An item that is held down: eaten, drawn or raised."""

    hand: EquipmentSlot
    stack: ItemStack
    since: int


@dataclass
class Digging:
    position: BlockPos
    face: Face
    block: Block
    best_rate: float
    owed_until: int  # the tick by which the blocks that were claimed too early are dug
    late_by: int  # how long before its start arrived the client may have begun
    progress: float = 0.0
    shows_cracks: bool = True
    stage: int = -1


@dataclass
class Vitals:
    health: float = MAX_HEALTH
    absorption: float = 0.0
    food: int = MAX_FOOD
    saturation: float = 5.0
    exhaustion: float = 0.0
    food_timer: int = 0
    air: int = MAX_AIR
    fire_ticks: int = 0
    ticks_in_flames: int = 0
    fall_distance: float = 0.0
    ticks_outside: int = 0
    effects: dict[str, dict[int, int]] = field(default_factory=dict)  # name, amplifier, end tick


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
    swung_at: int = LONG_AGO
    bobber: Entity | None = None


class Player(Entity):
    kind = "player"
    width = 0.6

    def __init__(self, profile: Profile, level: Level) -> None:
        super().__init__(level, level.map.spawn.position, profile.uuid)
        self.profile = profile
        self.skin_parts = 0x7F
        self.left_handed = False
        self.latency_ms = 0
        self.real_ticks: Callable[[], float] = lambda: 0.0  # the time, for one with a real client
        self.release_keys()
        self.has_terrain = False
        self.is_away = False  # the client has dropped, and the body stays
        self.last_teleport_id = 0
        self.relocations = 0  # what was thrown or hooked before the last one has no hold on them
        self.pending_teleport: Teleport | None = None
        self.notices: list[Notice] = []
        self.sidebar: Sidebar | None = None
        self.reset(GameMode.ADVENTURE)

    def reset(self, game_mode: GameMode) -> None:
        """The one place where a player is made as new."""
        self.set_game_mode(game_mode)
        self.frozen = False
        self.velocity = ZERO
        self.set_pose("standing")
        self.motion = Motion(self.new_lag())
        self.vitals = Vitals()
        self.fight = Fight()
        self.inventory = Inventory()
        self.menu: Menu = InventoryMenu(self.inventory)
        self.menu_blocks: tuple[BlockPos, ...] = ()
        self.using: Using | None = None
        self.digging: Digging | None = None
        self.cooldowns: dict[str, int] = {}  # item, end tick
        self.sight_radius = 0.0
        self.sight_until = 0
        self.tracking_until = 0
        self.compass_target: BlockPos | None = None
        self.has_tools = False
        self.speed = 1.0  # times the usual
        self.is_sheltered = False
        self.outlined: set[int] = set()  # the puppets that glow for them alone
        self.highlights: dict[BlockPos, BlockState] = {}  # what they alone see in a block's place

    def new_lag(self) -> Lag:
        return Lag(lambda: self.real_ticks(), self.level.now)

    def release_keys(self) -> None:
        """A client starts each level with none down, and tells only of changes."""
        self.sneaking = self.sprinting = False

    def set_game_mode(self, game_mode: GameMode) -> None:
        self.game_mode = game_mode
        self.is_spectator = self.flying = game_mode is GameMode.SPECTATOR
        self.is_creative = game_mode is GameMode.CREATIVE
        self.may_fly = self.flying or self.is_creative  # and so is beyond harm and fair play

    def set_pose(self, pose: str) -> None:
        self.pose = pose
        self.height, self.eye_height = POSES[pose]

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
    def is_vulnerable(self) -> bool:
        return (
            self.level.is_dangerous
            and not (self.frozen or self.may_fly or self.is_sheltered)
            and self.id in self.level.players
        )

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

    def may_be_hurt_by(self, attacker: Player | None) -> bool:
        """Every attack asks this, by whatever means it is made. None is nobody's doing."""
        if not self.is_vulnerable:
            return False
        if attacker is None or attacker.uuid == self.uuid:
            return True
        return self.level.allows_pvp and not self.is_mate_of(attacker)

    def blame(
        self, attacker: Player | None, seconds: float = BLAME_SECONDS, effect: str | None = None
    ) -> None:
        """Gives the attacker the kill if this player dies of anything within so many seconds.

        It lasts longer while the named effect does, and until the end of a fall, a burn, a dive
        or an absence that is under way by then. A later attacker comes first. It does nothing for
        an attacker who may not hurt them.
        """
        # Someone who left and came back is another Player, whose old arrows are still their own.
        if attacker is None or attacker.uuid == self.uuid or not self.may_be_hurt_by(attacker):
            return
        fight, now = self.fight, self.level.now
        fight.attacker, fight.attacked_at = attacker, now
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
        self.motion.teleported()
        if rotation:
            self.yaw, self.pitch = rotation
        self.last_teleport_id += 1
        self.pending_teleport = Teleport(self.last_teleport_id, position, rotation)

    def cancel_push(self) -> None:
        """One that the client has not been sent yet, and would get after this tick's teleport."""
        self.notices = [each for each in self.notices if not isinstance(each, Pushed)]

    def relocate(self, location: Location) -> None:
        """How games and commands move a player: no fall, push, pearl or hook follows them."""
        self.cancel_push()
        self.relocations += 1
        self.vitals.fall_distance = 0.0
        self.motion.relocated()
        self.teleport(location.position, (location.yaw, location.pitch))

    def push(self, velocity: Vec3) -> None:
        """It replaces one that the client has not been sent yet."""
        others: list[Notice] = [each for each in self.notices if not isinstance(each, Pushed)]
        self.motion.pushed(velocity, self.level.now, replaces=len(others) < len(self.notices))
        self.velocity, self.notices = velocity, [*others, Pushed(velocity)]
