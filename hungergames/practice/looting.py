"""Chests and dropped items. A bot knows where the map's chests are, but not what is in them."""

from hungergames.core.geometry import BlockPos, Face, Vec3
from hungergames.core.items import CHEST_SLOTS
from hungergames.core.ticks import to_ticks
from hungergames.maps.map import holds_loot
from hungergames.practice import building, gear, senses, tunnelling, walking
from hungergames.practice.bot_state import Activity, BotState
from hungergames.world import collision, windows
from hungergames.world.blocks import containers
from hungergames.world.blocks.states import conducts, is_chest
from hungergames.world.inventory.menus import LEFT, Mode
from hungergames.world.items.dropped import DroppedItem
from hungergames.world.state import Level

CHEST_RANGE, UNARMED_CHEST_RANGE = 64.0, 160.0
MOST_IN_THE_WAY = 3  # blocks between a bot and the chest beside it
ITEM_RANGE = 12.0
ITEMS_PER_DECISION = 12
OPENING_DISTANCE = 2.5
LOOTED_RANGE = 12.0
IGNORE_TICKS = to_ticks(300)


def next_chest(bot: BotState) -> BlockPos | None:
    """A near one. Not always the nearest, or bots would go about in a herd."""
    level, position = bot.player.level, bot.player.position
    radius = senses.safe_radius(level)
    furthest = CHEST_RANGE if gear.is_armed(bot.player) else UNARMED_CHEST_RANGE
    choices = [
        (distance + bot.random.uniform(0, 8), chest)
        for chest in level.map.chests
        if (distance := position.distance(chest.floor)) <= furthest
        and not bot.ignores(chest)
        and senses.offset_from_center(level, chest.floor) <= radius
    ]
    return min(choices)[1] if choices else None


def next_item(bot: BotState) -> DroppedItem | None:
    player, level = bot.player, bot.player.level
    near = sorted(
        (distance, entity.id, entity)
        for entity in level.entities.values()
        if isinstance(entity, DroppedItem)
        and (distance := player.position.distance(entity.position)) <= ITEM_RANGE
        and not bot.ignores(entity.id)
    )
    for *_, dropped in near[:ITEMS_PER_DECISION]:
        if (
            gear.wants(player, dropped.stack)
            and senses.offset_from_center(level, dropped.position) <= senses.safe_radius(level)
            and senses.is_clear(level, player.eyes, dropped.position.above(0.2))
        ):
            return dropped
        bot.ignore(dropped.id, to_ticks(10))
    return None


def collect(bot: BotState, dropped: DroppedItem) -> Activity[None]:
    bot.ignore(dropped.id, to_ticks(10))
    if not (yield from walking.go(bot, dropped.position, within=1.2)):
        bot.ignore(dropped.id, IGNORE_TICKS)
        return
    while dropped.id in bot.player.level.entities and bot.now <= dropped.collectable_at:
        yield


def loot(bot: BotState, chest: BlockPos) -> Activity[None]:
    player, level, lid = bot.player, bot.player.level, chest.floor.above(0.8)

    def shows_chest(eyes: Vec3) -> bool:
        hit = collision.cast(level, eyes, lid)
        return hit is None or hit.block == chest

    def is_good(place: BlockPos) -> bool:
        return shows_chest(place.floor.above(player.eye_height))

    def is_beside(place: BlockPos) -> bool:
        x, y, z = chest - place
        is_near = place.floor.distance(chest.floor) <= OPENING_DISTANCE
        return (abs(x) + abs(z) == 1 and -1 <= y <= 1) or (is_near and is_good(place))

    tries = 1 if player.rules.may_dig("dirt") else walking.TRIES
    has_arrived = yield from walking.go(bot, chest.floor, OPENING_DISTANCE, True, is_good, tries)
    if not has_arrived and holds_loot(level.state_at(*chest)):
        has_arrived = yield from tunnelling.go(bot, chest.floor, is_beside)
    if has_arrived and holds_loot(level.state_at(*chest)):
        yield from bot.pause(2, 4)
        yield from _uncover(bot, chest, lid)
        if shows_chest(player.eyes):
            yield from walking.right_click(bot, chest, lid)
    for half in (chest, *player.menu_blocks):
        bot.ignore(half, IGNORE_TICKS)
    if player.menu_blocks and not (yield from _take(bot)) and bot.random.random() < 0.6:
        for other in level.map.chests:
            if other.floor.distance(chest.floor) <= LOOTED_RANGE:
                bot.ignore(other, IGNORE_TICKS)


def _uncover(bot: BotState, chest: BlockPos, lid: Vec3) -> Activity[None]:
    """Digs away what hides the chest, or holds its lid down."""
    level = bot.player.level
    for _ in range(MOST_IN_THE_WAY):
        hit = collision.cast(level, bot.player.eyes, lid)
        obstacles = [hit.block] if hit and hit.block != chest else _on_the_lid(level, chest)
        if not obstacles or not (yield from building.dig(bot, obstacles[0])):
            return


def _on_the_lid(level: Level, chest: BlockPos) -> list[BlockPos]:
    tops = (half.beside(Face.up) for half in containers.halves(level, chest))
    has_lid = is_chest(level.state_at(*chest).block)
    return [top for top in tops if has_lid and conducts(level.state_at(*top))]


def _take(bot: BotState) -> Activity[bool]:
    """Returns whether the open chest held anything of use."""
    player, menu, has_taken = bot.player, bot.player.menu, False
    yield from bot.pause(8, 14)
    for slot in range(CHEST_SLOTS * len(player.menu_blocks)):
        if player.menu is menu and (stack := menu.stacks()[slot]) and gear.wants(player, stack):
            windows.click(player, slot, LEFT, Mode.SHIFT)
            has_taken = True
            yield from bot.pause(4, 9)
    windows.close(player)
    return has_taken
