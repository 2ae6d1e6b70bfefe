"""What a player does to blocks, as a client would send it."""

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import EquipmentSlot
from hungergames.vanilla import blocks
from hungergames.world.blocks import clicking, digging, updates
from hungergames.world.happenings import ActionBar, Sound
from hungergames.world.items import using
from tests.world.kit import stack

FLOOR = BlockPos(0, 63, 2)  # two blocks ahead of a player in the usual place
SPOT = FLOOR.beside(Face.up)


def click(player, position, face="up", cursor=None, hand="mainhand"):
    cursor = Vec3(*cursor) if cursor else Vec3(0.5, 0.5, 0.5) + Vec3(*Face[face].value) * 0.5
    clicking.click(player, EquipmentSlot(hand), BlockPos(*position), Face[face], cursor)


def build(arena, *steps, by=None):
    """Sets the blocks one after the other, and lets their neighbours answer."""
    for cell, text in (each for step in steps for each in step.items()):
        updates.change(arena.level, {BlockPos(*cell): blocks.state(text)}, by, is_placed=True)


def hold(player, item):
    player.inventory[EquipmentSlot.MAIN_HAND] = stack(item) if isinstance(item, str) else item


def place(player, item, against=FLOOR, face="up", cursor=None):
    """Returns whether the item was taken."""
    hold(player, item)
    click(player, against, face, cursor)
    return player.held is None


def use_at(player, point):
    """Looks there and uses what is held."""
    player.yaw, player.pitch = (point - player.eyes).yaw, (point - player.eyes).pitch
    using.use(player, EquipmentSlot.MAIN_HAND)


def dig(arena, player, position):
    """Takes as long as an honest client."""
    position, progress = BlockPos(*position), 0.0
    state = arena.level.state_at(*position)
    digging.start(player, position)
    if 0 < (rate := digging.rate(player, state)) < 1:
        while progress < 1:
            arena.tick()
            progress += rate
        digging.finish(player, position)


def has(arena, position, text):
    """Whether the block there has this name and these properties."""
    name, _, listed = text.rstrip("]").partition("[")
    state = arena.level.state_at(*position)
    wanted = dict(pair.split("=") for pair in listed.split(",") if pair)
    return state.name == name and wanted.items() <= state.properties.items()


def told(player):
    return [notice.message.key for notice in player.notices if isinstance(notice, ActionBar)]


def heard(arena):
    return [sound.name for sound in arena.shown(Sound)]
