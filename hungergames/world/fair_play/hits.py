"""A client's click on someone counts from where the others were shown the attacker.

Most clicks land at once. One waits a few ticks if the attacker has only just arrived, or does not
face the target yet: a client sends its turn and its swing after the click.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from hungergames.core.geometry import Box, Vec3
from hungergames.world import reach
from hungergames.world.combat import melee, spears
from hungergames.world.fair_play import clients, flags
from hungergames.world.mobs import Mob
from hungergames.world.state import Player

WAIT_TICKS = 4
MOST_WAITING = 8
# How far beside the target the gaze may be, in degrees. A finger can tap anywhere on a screen.
AIM, TOUCH_AIM = 40, 90
BODY_RADIUS = 1.0


@dataclass
class Hit:
    player: Player
    target: Player | Mob
    boxes: list[Box]  # where the client may have shown the target
    land: Callable[[], None]
    clicked_at: int
    swings: int  # the attacker's count before the click
    place: Vec3  # where the attacker was
    is_shown: bool
    off_aim: float = math.inf

    def settle(self) -> bool:
        """Lands or drops it. Returns False if it must wait."""
        player = self.player
        is_last_chance = player.level.now - self.clicked_at >= WAIT_TICKS
        limit = TOUCH_AIM if clients.is_bedrock(player) else AIM
        if self.off_aim > limit:
            self.off_aim = min(self.off_aim, _off_aim(player, self.boxes))
        if not self.is_shown:
            shown = shown_position(player)
            self.is_shown = reach.reaches_from(player, shown, self.place, self.target, self.boxes)
        # Bot libraries hit without turning. Unlike the game, they do not report their ticks.
        is_excused = not player.client_ticks and player.motion.swings > self.swings
        is_aimed = self.off_aim <= limit
        is_good = self.is_shown and (is_aimed or is_excused)
        if not (is_good or is_last_chance):
            return False
        if not is_aimed:
            looks = f"looking {self.off_aim:.0f} degrees away from them"
            flags.note_once(player, "aim", f"clicked on {_name(self.target)} while {looks}")
        elif not self.is_shown:
            where = f"{_gap(player, shown_position(player), self.boxes):.1f} blocks away"
            flags.note_once(player, "unseen_hit", f"hit {_name(self.target)} while shown {where}")
        if is_good:
            self.land()
        return True


def click(player: Player, target: Player | Mob) -> None:
    motion = player.motion
    if not melee.may_attack(player, target) or len(motion.held_hits) >= MOST_WAITING:
        return
    if not (boxes := reach.places_in_reach(player, target)):
        gap = _gap(player, player.position, [target.box])
        how = "through a wall" if gap <= reach.ATTACK_REACH else f"from {gap:.1f} blocks"
        flags.note_once(player, "reach", f"clicked on {_name(target)} {how}")
        return
    if (blow := melee.wind_up(player)) is None:
        return
    now, swings = player.level.now, motion.swings

    def land() -> None:
        melee.land(player, target, blow)

    def check_swing() -> None:
        if motion.swings == swings and motion.swung_at < now - 1 and player.motion is motion:
            flags.note(player, "swing", f"hit {_name(target)} without a swing")
            melee.move_arm(player)

    player.level.after(WAIT_TICKS, check_swing)
    hit = Hit(player, target, boxes, land, now, swings, player.position, motion.shown_at is None)
    if not hit.settle():
        motion.held_hits.append(hit.settle)


def swing(player: Player, off_hand: bool) -> None:
    motion = player.motion
    motion.swings, motion.swung_at = motion.swings + 1, player.level.now
    if motion.held_hits:
        motion.retry_hits()
    melee.swing(player, off_hand)


def jab(player: Player) -> None:
    """A spear has no target to judge by, so it waits until its holder is shown where they are."""
    motion, clicked_at, place = player.motion, player.level.now, player.position

    def settle() -> bool:
        is_shown = shown_position(player).distance(player.position) <= 1 + motion.stride.length
        if is_shown:
            spears.jab(player)
        elif player.level.now - clicked_at >= WAIT_TICKS:
            gap = shown_position(player).distance(place)
            flags.note_once(player, "unseen_hit", f"jabbed while shown {gap:.1f} blocks away")
            return True
        return is_shown

    if len(motion.held_hits) < MOST_WAITING and not settle():
        motion.held_hits.append(settle)


def shown_position(player: Player) -> Vec3:
    return player.motion.shown_at or player.position


def _off_aim(player: Player, boxes: list[Box]) -> float:
    """The least angle between the gaze and any of those bodies."""
    eyes, gaze, least = player.eyes, player.gaze, math.inf
    for box in boxes:
        ray = (Vec3(*box[:3]) + Vec3(*box[3:])) * 0.5 - eyes
        radius = max(BODY_RADIUS, math.dist(box[:3], box[3:]) / 2)
        if ray.length <= radius:
            return 0.0
        cosine = min(max(gaze.dot(ray) / ray.length, -1.0), 1.0)
        least = min(least, math.degrees(math.acos(cosine) - math.asin(radius / ray.length)))
        if least <= AIM:
            break
    return least


def _gap(player: Player, place: Vec3, boxes: list[Box]) -> float:
    eyes = place.above(player.eye_height)
    return min(eyes.distance(box.nearest(eyes)) for box in boxes)


def _name(target: Player | Mob) -> str:
    return target.profile.name if isinstance(target, Player) else f"a {target.kind}"
