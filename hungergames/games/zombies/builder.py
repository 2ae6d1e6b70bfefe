"""One builder's points and hammers."""

from hungergames.api import Arena, Box, Location, Message, Player, Vec3, item
from hungergames.games.zombies.defences import Defences
from hungergames.games.zombies.settings import Structure, ZombieEventSettings

REACH = 12
FALL = 4.0  # how far below a wall that was aimed at the ground may be
CLEARANCE = 1.5
HINT_TICKS = 40
# A button that is held down clicks again every 4 ticks.
REPEAT_TICKS = 6


class Builder:
    def __init__(
        self, arena: Arena, player: Player, settings: ZombieEventSettings, defences: Defences
    ) -> None:
        self.points = settings.build_points
        self._arena = arena
        self._player = player
        self._defences = defences
        self._hammers: list[tuple[str, Structure]] = list(settings.structures)
        self._clicked: tuple[int, int, Vec3 | None] | None = None  # slot, tick and ground

    def start(self, place: Location) -> None:
        player = self._player
        player.respawn(place, adventure=True)
        for slot, (kind, _) in enumerate(self._hammers):
            name = Message("zombies.hammer", structure=_name(kind))
            player.set_item(slot, item("mace", name=name))
        player.tell(Message("zombies.you_are.builder", points=self.points))
        player.show_title(Message("zombies.title.builder"), Message("zombies.title.build"))

    async def show_hints(self) -> None:
        """Scrolling past the last hammer comes round to the first, and the other way too."""
        player, shown, shown_at = self._player, None, 0
        while player.is_alive:
            if player.slot >= len(self._hammers):
                player.select(player.slot % len(self._hammers))
            if shown != (player.slot, self.points) or self._arena.tick >= shown_at + HINT_TICKS:
                shown, shown_at = (player.slot, self.points), self._arena.tick
                kind, rules = self._hammers[player.slot]
                figures = {"cost": rules.cost, "points": self.points, "range": round(rules.range)}
                player.show_hint(Message("zombies.hint", structure=_name(kind), **figures))
            await self._arena.ticks()

    def click(self, gaze: Vec3, may_build: bool) -> None:
        player, ground = self._player, self._ground_at(gaze)
        if self._is_repeat(ground):
            return
        kind, rules = self._hammers[player.slot % len(self._hammers)]
        if not may_build:
            answer = "too_late"
        elif self._defences.is_full:
            answer = "too_many"
        elif rules.cost > self.points:
            answer = "too_dear"
        elif ground is None:
            answer = "no_ground"
        elif not self._defences.has_room(kind, ground):
            answer = "no_room"
        else:
            answer, self.points = "built", self.points - rules.cost
            self._defences.add(kind, rules, player, Location(ground, gaze.yaw))
        figures = {"cost": rules.cost, "points": self.points, "reach": REACH}
        player.tell(Message(f"zombies.{answer}", structure=_name(kind), **figures))

    def _ground_at(self, gaze: Vec3) -> Vec3 | None:
        """The middle of the open ground that is aimed at, if that is inside the border."""
        world, eyes = self._arena.world, self._player.eyes
        if (hit := world.cast(eyes, eyes + gaze * REACH)) is None:
            return None
        before = hit.point - gaze * 0.01
        above = before.block.floor._replace(y=before.y + 0.5)
        if (floor := world.cast(above, above.above(-FALL))) is None:
            return None
        ground = above._replace(y=round(floor.point.y, 4))
        is_open = world.is_free(Box.standing_at(ground, 0.5, CLEARANCE))
        return ground if is_open and world.is_inside_border(ground) else None

    def _is_repeat(self, ground: Vec3 | None) -> bool:
        slot, now = self._player.slot, self._arena.tick
        last, self._clicked = self._clicked, (slot, now, ground)
        if last is None or last[0] != slot or now - last[1] > REPEAT_TICKS:
            return False
        return now == last[1] or ground == last[2]


def _name(kind: str) -> Message:
    return Message(f"zombies.structure.{kind}")
