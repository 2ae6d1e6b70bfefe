"""Spleef: dig the snow from under the others. Copy this file into config/plugins/."""

from hungergames.api import Arena, GameOptions, MapBuilder, Plugin, Seconds, events, item, option

LOWEST_FLOOR, FLOOR_GAP = 64, 6


class Settings(GameOptions):  # admins change these in spleef.yml
    floors: int = option(3, low=1, high=8)
    radius: int = option(12, low=5, high=40)
    crumble_after: Seconds = 90


plugin = Plugin("spleef", Settings)
CRUMBLES_IN = plugin.text("crumbles_in", "&cThe snow melts in {time}", es="&cSe derrite en {time}")


def draw(settings: Settings) -> MapBuilder:
    map = MapBuilder()
    for floor in range(settings.floors):
        center = 0, LOWEST_FLOOR + FLOOR_GAP * floor, 0
        map.mark("snow", map.disc(center, settings.radius, "snow_block"))
    return map


@plugin.game(
    description="Dig the snow from under the others. The last one up wins.",
    icon="diamond_shovel",
    map=draw,
    players=(2, 16),
    stats={"dug": "Blocks dug"},
)
async def spleef(arena: Arena, settings: Settings) -> None:
    arena.allow(dig="snow_block", block_drops=False, damage=False, deadly_below=LOWEST_FLOOR - 4)

    @arena.on
    def hand_out_shovel(event: events.Entered) -> None:
        event.player.give(item("diamond_shovel", efficiency=5))

    @arena.on
    def reward(event: events.BlockBroken) -> None:
        event.player.stats["dug"] += 1
        event.player.give("snowball")

    @arena.on
    def break_snow(event: events.ProjectileHit) -> None:
        if event.block:
            arena.world.set_block(event.block, "air", by=event.shooter)

    arena.start(melt(arena, settings))
    await arena.last_standing()
    # The server does the placings, ties, kills, podium, stats and prizes.


async def melt(arena: Arena, settings: Settings) -> None:
    """Takes the floors away from the top down and from the rim in, so that nobody can stall."""
    await arena.seconds(settings.crumble_after, bar=CRUMBLES_IN)
    world, snow = arena.world, arena.world.marked("snow")
    for y in sorted({block.y for block in snow}, reverse=True):
        for radius in range(settings.radius, -1, -1):
            floor = (block for block in snow if block.y == y and world.block(block) != "air")
            ring = [block for block in floor if block.x**2 + block.z**2 >= radius**2]
            world.set_block(ring, "red_wool")
            await arena.seconds(1)
            world.set_block(ring, "air")
