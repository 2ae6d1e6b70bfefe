"""What surely slows a client on its next move. Where clients differ, it is not slowed."""

from typing import NamedTuple

from hungergames.core.geometry import BlockPos, Box
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.items import item
from hungergames.world.fair_play import clients
from hungergames.world.fair_play.survey import SURFACE, Nearby
from hungergames.world.happenings import UseRefused
from hungergames.world.items import equipment
from hungergames.world.state import Player
from hungergames.world.survival import surroundings

# Shares of the keys' thrust: vanilla's 0.2 and 0.3, with two keys down.
USING, SNEAKING = 0.3, 0.43
GRACE_MOVES = 3
SLOWNESS_PER_LEVEL = 0.15
WEB_ACROSS, WEB_UPRIGHT = 0.25, 0.05
SOUL_SAND = 0.4
DRAGS = {"water": 0.9, "lava": 0.5}
MARGIN = 0.15  # old clients are in a liquid only once they are this far in from the side
DEEP = 0.55  # and with their feet this low in its block


class Slowdown(NamedTuple):
    keys: float = 1.0  # the share of the thrust that is left
    cause: str = ""
    liquid: str | None = None
    is_in_web: bool = False
    grip: float = 1.0  # the share of the momentum that the floor leaves


NONE = Slowdown()


def of(player: Player, near: Nearby) -> Slowdown:
    """Called once for each move, before it is judged."""
    motion, found = player.motion, NONE
    used = player.using.stack.item if player.using else motion.used_between_moves
    motion.moved_using, motion.used_between_moves = player.using is not None, None
    if used or player.sneaking:
        motion.slow_moves += 1
        if motion.slow_moves > GRACE_MOVES:
            found = _of_keys(player, near, used)
    else:
        motion.slow_moves = 0
    if near.is_plain or near.shoves or motion.spin_moves:
        return found
    return _of_blocks(player, found)


def haste(player: Player) -> float:
    """What Slowness leaves of the speed on the ground, once the client has heard of it."""
    level, since = player.motion.slowness
    if since >= clients.seen_until(player):
        return 1.0
    return max(1 - SLOWNESS_PER_LEVEL * min(level, player.effect_level("slowness")), 0.0)


def end(player: Player) -> bool:
    """Lowers their item and stands them up, so that a client that never slowed can go on."""
    if player.motion.slow_moves <= GRACE_MOVES:
        return False
    player.motion.slow_moves, player.sneaking = 0, False
    if player.using:
        player.using = None
        player.notices.append(UseRefused())
    return True


def _of_keys(player: Player, near: Nearby, used: str | None) -> Slowdown:
    if used and "spears" not in item(used).tags:
        return Slowdown(USING, f"using {used}")
    if player.sneaking and not (near.is_wet or equipment.enchantment_worn(player, "swift_sneak")):
        return Slowdown(SNEAKING, "sneaking")
    return NONE


def _of_blocks(player: Player, found: Slowdown) -> Slowdown:
    (x, y, z), half = player.position, player.width / 2 - MARGIN
    # Its lowest part, whatever the pose; and the rest if it surely stands.
    height = 1.4 if player.pose == "standing" and not player.motion.swim_moves else 0.5
    core = Box(x - half, y + 0.005, z - half, x + half, y + height, z + half)
    is_java = not clients.is_bedrock(player)
    for position, state in player.level.states_in(core):
        name = state.name
        if name not in ("cobweb", "soul_sand", *DRAGS) or not _is_seen(player, position):
            continue
        if name == "cobweb":
            # It is caught at the end of a move, and a teleport is none.
            found = found._replace(is_in_web=player.motion.has_moved, cause="in a cobweb")
        elif name == "soul_sand":
            is_on_it = is_java and position == player.position.block
            if is_on_it and not equipment.enchantment_worn(player, "soul_speed"):
                found = found._replace(grip=SOUL_SAND, cause="on soul sand")
        elif is_java and found.liquid != "water" and _is_deep(player, position, state):
            found = found._replace(liquid=name, cause=f"in {name}")
    return found


def _is_seen(player: Player, position: BlockPos) -> bool:
    if not player.level.edits.former(position, clients.seen_until(player)):
        return True
    player.motion.lag.wants_ping = True
    return False


def _is_deep(player: Player, position: BlockPos, state: BlockState) -> bool:
    feet = player.position.y
    if state.name == "water" and state.properties["level"] == "0":
        return feet < position.y + SURFACE
    top = surroundings.fluid_top(player.level, position, state)
    return feet < min(top - 0.01, position.y + DEEP) and position.y <= feet + 0.4
