"""A client changes blocks on its own side at once, and moves as if the server had agreed."""

from hungergames.core.geometry import BlockPos, Face
from hungergames.core.items import EquipmentSlot
from hungergames.vanilla import blocks
from hungergames.vanilla.blocks import BlockState
from hungergames.vanilla.items import item
from hungergames.world import reach
from hungergames.world.fair_play.motion import Ghost
from hungergames.world.fair_play.survey import Nearby
from hungergames.world.fair_play.traits import describe
from hungergames.world.state import Player

MAX_GHOSTS_IN_A_ROW = 3


def note_click(player: Player, hand: EquipmentSlot, position: BlockPos, face: Face) -> None:
    """Called before the click is judged."""
    level, ghosts, stack = player.level, player.motion.ghosts, player.inventory[hand]
    block = item(stack.item).block if stack else None
    if not block or not player.may_build or not reach.is_near_block(player, position):
        return
    clicked = level.state_at(*position)
    since = player.motion.lag.horizon
    is_ghost = any(each.position == position and each.placed >= since for each in ghosts)
    if clicked.is_air and not is_ghost and not level.edits.former(position, since):
        return
    targets = [position.beside(face)]
    if not (clicked.is_air or clicked.is_full):  # grass gives way, and a slab doubles
        targets.append(position)
    ghosts.extend(Ghost(level.now, each, blocks.state(block)) for each in targets)


def note_placed(player: Player, position: BlockPos, state: BlockState) -> None:
    """What a bucket leaves."""
    player.motion.ghosts.append(Ghost(player.level.now, position, state))


def expects_opening(player: Player) -> bool:
    """Whether a block in the way may be one that the client has dug, and the server soon will."""
    return player.digging is not None and player.level.now < player.digging.owed_until


def hold_up(player: Player, near: Nearby, claims_ground: bool) -> bool:
    """Whether the move ends on a ghost block. One that is climbed lends `near` its lift."""
    motion = player.motion
    while motion.ghosts and motion.ghosts[0].placed < motion.lag.horizon:
        motion.ghosts.popleft()
    for _, position, state in reversed(motion.ghosts):
        if len(motion.ghosts_used) >= MAX_GHOSTS_IN_A_ROW and position not in motion.ghosts_used:
            continue
        (x, y, z), traits = position, describe(state.id)[1]
        if traits and traits.lift and near.ends_in((x, y - 2, z, x + 1, y + 1, z + 1)):
            motion.ghosts_used |= {position}
            near.lift = max(near.lift, traits.lift)
        top = max([1.0, *(box.max_y for box in state.boxes)])
        if claims_ground and state.boxes and near.ends_in((x, y, z, x + 1, y + top, z + 1)):
            motion.ghosts_used |= {position}
            return True
    return False
