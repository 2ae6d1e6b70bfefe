"""What a client does for its player: turns keys into moves by vanilla's physics, and sends them."""

from hungergames.core.geometry import ZERO, Vec3, direction
from hungergames.practice import physics
from hungergames.practice.physics import Keys, Motion
from hungergames.world import movement
from hungergames.world.happenings import Impelled, Notice, Pushed
from hungergames.world.state import Player

TURN_SHARE = 0.55  # of the angle that is left, each tick: a hand slows as it nears its mark
MAX_TURN = 35.0  # degrees a tick
SPRINT_FOOD = 6
SPRINT_ARC = 0.7  # the cosine of the widest angle between a sprint and the gaze
REMINDER_TICKS = 20  # a client that stands still says so this often


class Body:
    """Keys and the wanted gaze last for one tick."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.motion = Motion(player.position)
        self._keys = Keys()
        self._gaze: Vec3 | None = None
        self._applied_notices: list[Notice] = []
        self._rested_at_revision: int | None = None

    def walk(self, heading: Vec3, sprint: bool = False, jump: bool = False) -> None:
        self._keys = Keys(heading.horizontal.unit(), sprint, jump)

    def look_at(self, point: Vec3) -> None:
        self._gaze = point - self.player.eyes

    def faces(self, point: Vec3) -> bool:
        return self.player.gaze.dot((point - self.player.eyes).unit()) > 0.99

    def tick(self) -> None:
        player, keys, rotation = self.player, self._keys, self._turned()
        self._keys, self._gaze = Keys(), None
        self.read_updates()
        if player.is_spectator:
            return
        revision = player.level.revisions.get(player.position.chunk, 0)
        is_resting = keys == Keys() and revision == self._rested_at_revision
        is_reminder = (player.level.now + player.id) % REMINDER_TICKS == 0
        is_hovering = player.flying and keys == Keys()
        if player.frozen or is_hovering or (is_resting and not is_reminder):
            if rotation:
                movement.move(player, None, rotation, player.on_ground)
            return
        player.sprinting = keys.sprint and self._can_sprint(keys.heading)
        before = self.motion.position
        self.motion = physics.advance(player, self.motion, keys)
        position, on_ground = self.motion.position, self.motion.on_ground
        self._rested_at_revision = revision if on_ground and position == before else None
        movement.move(player, position, rotation, on_ground)

    def read_updates(self) -> None:
        """Also called at the end of the tick, for what a game has done since."""
        player = self.player
        player.has_terrain = True
        if teleport := player.pending_teleport:
            self.motion, self._rested_at_revision = Motion(teleport.position), None
            movement.confirm_teleport(player, teleport.id)
        for notice in player.notices:
            if isinstance(notice, Pushed | Impelled) and not any(
                notice is e for e in self._applied_notices
            ):
                own = self.motion.velocity
                velocity = notice.velocity if isinstance(notice, Pushed) else own + notice.change
                self.motion = self.motion._replace(velocity=velocity)
                self._rested_at_revision = None
        self._applied_notices = list(player.notices)

    def _turned(self) -> tuple[float, float] | None:
        player, gaze = self.player, self._gaze or self._keys.heading
        if gaze == ZERO or player.pending_teleport:
            return None
        yaw, pitch = (gaze.yaw - player.yaw + 180) % 360 - 180, gaze.pitch - player.pitch
        return player.yaw + _eased(yaw), player.pitch + _eased(pitch)

    def _can_sprint(self, heading: Vec3) -> bool:
        player = self.player
        return (
            player.vitals.food > SPRINT_FOOD
            and not (player.using or self.motion.in_liquid or player.effect_level("blindness"))
            and direction(player.yaw).dot(heading) > SPRINT_ARC
        )


def _eased(angle: float) -> float:
    return min(max(angle * TURN_SHARE, -MAX_TURN), MAX_TURN)
