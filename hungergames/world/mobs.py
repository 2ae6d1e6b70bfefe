"""Mobs that fall, walk where they are sent, fight and die."""

from collections.abc import Callable, Generator

from hungergames import api
from hungergames.api import events
from hungergames.core.geometry import ZERO, Vec3
from hungergames.core.ticks import TICKS_PER_SECOND
from hungergames.vanilla.sounds import sound_names
from hungergames.world import collision
from hungergames.world.blocks.handler import SAFE_FALL, handler_of
from hungergames.world.combat import damage
from hungergames.world.fair_play.physics import AIR_DRAG, FALL_DRAG, GRAVITY
from hungergames.world.happenings import Hurt, Particles, Sound, Swung
from hungergames.world.navigation.paths import Pathfinder
from hungergames.world.navigation.walk_graph import STEP_HEIGHT, Step
from hungergames.world.projectiles import motion
from hungergames.world.puppets import Puppet
from hungergames.world.state import Entity, Level, Player

JUMP_SPEED, SWIM_SPEED = 0.42, 0.1
GROUND_DRAG = 0.546
REACH = 0.83  # vanilla's, beyond its own box
BLOW_TICKS = 20
CLOSE = 0.35  # to a step of the path
STRAIGHT_WITHIN = 2.5
SEARCH_TICKS = 20  # between searches for a target that moves
STUCK_TICKS = 60


class Mobs(dict[int, "Mob"]):
    """The living ones of a level, by entity id."""


class Mob(Puppet):
    def __init__(
        self, level: Level, kind: str, position: Vec3, health: float, speed: float, blow: float
    ) -> None:
        super().__init__(level, kind, position)
        self.health = health
        self.on_ground = False
        self.target: Callable[[], Entity | None] | None = None
        self.goal: Vec3 | None = None
        self._pace = speed / TICKS_PER_SECOND
        self._blow = blow
        self._attacker: Player | None = None
        self._hurt_at = self._struck_at = self._searched_at = self._stepped_at = -STUCK_TICKS
        self._fall_distance = 0.0
        self._path: list[Step] = []  # the next step last
        self._search: Generator[None, None, list[Step]] | None = None
        self._rest: motion.Rest | None = None
        level.system(Mobs)[self.id] = self

    @property
    def public(self) -> api.Mob:
        assert isinstance(self.handle, api.Mob)
        return self.handle

    @property
    def is_alive(self) -> bool:
        return self.id in self.level.entities and not self.costume.is_dead

    def despawned(self) -> None:
        super().despawned()
        self.target = None

    def walk_to(self, goal: Vec3 | None) -> None:
        self.goal, self._search, self._searched_at = goal, None, self.level.now
        if goal is None:
            self._path = []
            return
        paths = self.level.system(Pathfinder)
        self._search = paths.search(self.position, goal, lambda at: at.floor.distance(goal) < 1, 0)

    def displace(self, position: Vec3) -> None:
        self.position, self.velocity, self._rest, self._fall_distance = position, ZERO, None, 0.0
        self.walk_to(self.goal)

    def hurt(
        self, amount: float, cause: str, attacker: Player | None = None, origin: Vec3 | None = None
    ) -> bool:
        """Returns whether the blow landed."""
        level = self.level
        if not self.is_alive or level.now - self._hurt_at < damage.IMMUNE_TICKS:
            return False
        event = events.MobDamaging(self.public, amount, cause, level.public_or_none(attacker))
        if not (level.host.fire(event) and self.is_alive):
            return False
        self._hurt_at, self._attacker = level.now, attacker or self._attacker
        level.show(Hurt(self, cause, attacker, attacker))
        if origin:
            self.knock_back(self.position - origin, damage.BASE_KNOCKBACK)
        self.health = max(self.health - damage.checked_amount(event.amount, amount), 0)
        if self.health < 1e-5:
            self.fall_dead()
        else:
            self._play_sound("hurt")
        return True

    def knock_back(self, away: Vec3, strength: float) -> None:
        x, y, z = self.velocity
        lift = min(y / 2 + strength, damage.MAX_LIFT) if self.on_ground else y
        self.velocity = Vec3(x / 2, lift, z / 2) + away.horizontal.unit() * strength
        self._rest = None

    def fall_dead(self) -> None:
        if self.is_alive:
            level, killer = self.level, self._attacker
            self.health, self.goal = 0.0, None
            super().fall_dead()
            level.system(Mobs).pop(self.id, None)
            self._play_sound("death")
            level.show(Particles("poof", self.position.above(self.height / 2), 10, speed=0.02))
            level.host.report(events.MobDied(self.public, level.public_or_none(killer)))

    def tick(self) -> None:
        if self.costume.is_dead:
            return
        y, deadly_below = self.position.y, self.level.rules.deadly_below
        if y < motion.VOID_Y or (deadly_below is not None and y < deadly_below):
            self.fall_dead()
            return
        heading = self._heading()
        if heading or self._rest is None or self._rest.is_disturbed():
            self._move(heading or ZERO)

    def _heading(self) -> Vec3 | None:
        """From here to where it wants to be next."""
        now, target = self.level.now, self.target and self.target()
        if target:
            offset = target.position - self.position
            if self.box.grown(REACH, 0, REACH).overlaps(target.box):
                self.yaw, self.goal = offset.yaw, None
                self._strike(target)
                return None
            if offset.length < STRAIGHT_WITHIN and abs(offset.y) <= STEP_HEIGHT:
                self.goal = target.position
                return offset
            if self._search is None and now - self._searched_at >= SEARCH_TICKS:
                self.walk_to(target.position)
        elif self.target:
            self.walk_to(None)
        self._continue_search()
        while self._path:
            offset = self._path[-1].place.floor._replace(y=self._path[-1].height) - self.position
            if offset.horizontal.length > max(CLOSE, self._pace) or not -1 < offset.y < STEP_HEIGHT:
                if now - self._stepped_at < STUCK_TICKS:
                    return offset
                self.walk_to(None)
                return None
            self._path.pop()
            self._stepped_at = now
            if not self._path and self.goal and not self.target and self._search is None:
                self.walk_to(self.goal if self.goal.distance(self.position) > 1.5 else None)
        return None

    def _continue_search(self) -> None:
        try:
            if self._search:
                next(self._search)
        except StopIteration as found:
            self._path, self._search, self._stepped_at = found.value[::-1], None, self.level.now
            if not self._path:
                self.goal = None

    def _move(self, heading: Vec3) -> None:
        level, (x, y, z), flat = self.level, self.velocity, heading.horizontal
        inside = level.state_at(*self.position.above(0.1).block)
        is_reeling = level.now - self._hurt_at < damage.IMMUNE_TICKS and not self.on_ground
        if flat != ZERO and not is_reeling and y <= max(0.0, JUMP_SPEED * (not self.on_ground)):
            x, _, z = flat.unit() * min(self._pace, flat.length)
            self.yaw = flat.yaw
        if inside.has_water or ("climbable" in inside.block.tags and heading.y > 0):
            y, self._fall_distance = SWIM_SPEED * (2 if heading.y > 0 else 1), 0.0
        before = self.position
        kept = motion.tumble(self, Vec3(x, y - GRAVITY, z))
        if self.on_ground and flat != ZERO and (kept.x, kept.z) != (x, z):
            kept = kept._replace(y=JUMP_SPEED + GRAVITY)
        drag = GROUND_DRAG if self.on_ground else AIR_DRAG
        self.velocity = Vec3(kept.x * drag, kept.y * FALL_DRAG, kept.z * drag)
        hazard = handler_of(level, inside).hazard
        is_still = self.on_ground and self.velocity.length < 1e-3 and not hazard
        self._rest = motion.Rest(self) if is_still else None
        self._fall_distance += max(before.y - self.position.y, 0)
        if hazard:
            self.hurt(hazard.amount, hazard.damage_type)
        if self.on_ground:
            fallen, self._fall_distance = self._fall_distance, 0.0
            if fallen >= SAFE_FALL + 1:
                self.hurt(int(fallen - SAFE_FALL), "fall")

    def _strike(self, target: Entity) -> None:
        level, eyes = self.level, self.position.above(self.height * 0.85)
        if not (isinstance(target, Player) and self._blow and target.is_vulnerable):
            return
        is_ready = level.now - self._struck_at >= BLOW_TICKS
        if is_ready and not collision.cast(level, eyes, target.eyes):
            self._struck_at = level.now
            level.show(Swung(self, False))
            blow = damage.Damage(
                "mob_attack", self._blow, None, self, self.position, mob=self.public
            )
            damage.hurt(target, blow)

    def _play_sound(self, kind: str) -> None:
        sound = f"entity.{self.kind}.{kind}"
        sound = sound if sound in sound_names() else f"entity.generic.{kind}"
        self.level.show(Sound(sound, self.position, category="hostile"))


def living(level: Level) -> list[Mob]:
    return list(level.system(Mobs).values())
