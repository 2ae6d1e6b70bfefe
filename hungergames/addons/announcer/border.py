"""Which way to run from the border."""

import math

from hungergames.api import Arena, Message, Player, Vec3

EVERY_TICKS = 10  # players take turns in these
ARROWS = "↑↗→↘↓↙←↖"
BEARINGS = ("s", "sw", "w", "nw", "n", "ne", "e", "se")  # by yaw


async def warn(arena: Arena) -> None:
    while True:
        center, size = arena.world.center, arena.world.border_size
        safe = min(size, arena.next_border_size or size) / 2
        for player in arena.alive[arena.tick % EVERY_TICKS :: EVERY_TICKS]:
            offset = player.position - center
            farthest = max(abs(offset.x), abs(offset.z))
            if farthest > safe and not player.is_spectator:
                key = "border.outside" if farthest > size / 2 else "border.coming"
                player.show_hint(_way_in(player, offset, safe, Message(key)))
        await arena.ticks()


def _way_in(player: Player, offset: Vec3, safe: float, warning: Message) -> Message:
    """To the nearest point that is safe."""
    x, z = (min(max(each, -safe), safe) - each for each in (offset.x, offset.z))
    way = Vec3(x, 0, z)
    return Message(
        "border.run",
        warning=warning,
        arrow=ARROWS[round((way.yaw - player.location.yaw) / 45) % 8],
        bearing=Message(f"border.bearing.{BEARINGS[round(way.yaw / 45) % 8]}"),
        distance=math.ceil(way.length),
    )
