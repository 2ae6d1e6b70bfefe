"""TNT run: the floor vanishes wherever you step. Copy this file into config/plugins/."""

from hungergames.api import (
    Arena,
    BlockBehaviour,
    BlockPos,
    Bot,
    Face,
    GameOptions,
    MapBuilder,
    Player,
    Plugin,
    Seconds,
    Vec3,
    events,
    item,
    option,
)

BOTTOM = 64  # the height of the lowest floor
GAP = 10  # more than a double jump, so that nobody gets back up


class Settings(GameOptions):  # admins change these in config/tnt_run.yml
    floors: int = option(3, low=1, high=8)
    radius: int = option(14, low=6, high=40, unit="blocks")
    head_start: Seconds = 3
    vanish_after: Seconds = 0.4
    double_jumps: int = option(3, low=0, high=64)


plugin = Plugin("tnt_run", Settings)
READY = plugin.text("ready", "&eThe floor goes in {time}", es="&eEl suelo cae en {time}")
RUN = plugin.text("run", "&cRun!", es="&c¡Corre!")
JUMP = plugin.text("jump", "&bDouble jump", es="&bSalto doble")


def draw(settings: Settings) -> MapBuilder:
    map = MapBuilder()
    for y in range(BOTTOM, BOTTOM + settings.floors * GAP, GAP):
        map.disc((0, y - 1, 0), settings.radius, "tnt")
        sand = map.disc((0, y, 0), settings.radius, "sand")
        map.set_block([block for block in sand if (block.x + block.z) % 3 == 0], "gravel")
    return map


class Crumbling(BlockBehaviour):
    def __init__(self, arena: Arena, delay: float) -> None:
        self.world, self.delay = arena.world, delay

    def stepped_on(self, player: Player, block: BlockPos) -> None:
        # Called on each tick for every block underfoot, so standing still or on an edge is no use.
        self.world.schedule_tick(block, self.delay)

    def ticked(self, block: BlockPos) -> None:
        self.world.set_block([block, block.beside(Face.down)], "air")


@plugin.item("double_jump", item("feather", name=JUMP), cooldown=1)
def double_jump(arena: Arena, player: Player) -> None:
    player.push(player.gaze.horizontal.unit() * 0.5 + Vec3(0, 0.8, 0))
    player.stats["jumps"] += 1


async def steer(arena: Arena, bot: Bot) -> None:
    """Runs where the most floor is left, and turns as little as it can."""
    ways = [Vec3(x, 0, z).unit() for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z]
    heading = arena.random.choice(ways)

    def appeal(way: Vec3) -> float:
        path = [bot.player.position.above(-0.5) + way * step for step in range(1, 6)]
        solid = [arena.world.block(point.block) != "air" for point in path]
        return [*solid, False].index(False) + way.dot(heading) + arena.random.random()

    while bot.player.is_alive:
        if bot.player.standing_on:
            heading = max(ways, key=appeal)
        bot.look_at(bot.player.eyes + heading)
        if not bot.walk(heading):
            bot.use()  # cornered, so it is time for a double jump
        await arena.ticks()


@plugin.game(
    title="TNT run",
    description="The floor vanishes behind you. Be the last one up.",
    icon="tnt",
    map=draw,
    players=(2, 24),
    stats={"jumps": "Double jumps"},
    bots=steer,
)
async def tnt_run(arena: Arena, settings: Settings) -> None:
    arena.allow(damage=False, move_items=False, deadly_below=BOTTOM - GAP)

    @arena.on
    def equip(event: events.Entered) -> None:
        event.player.give(*[double_jump] * settings.double_jumps)

    await arena.seconds(settings.head_start, bar=READY)
    arena.show_title(RUN, seconds=1)
    arena.handle_blocks(["sand", "gravel"], Crumbling(arena, settings.vanish_after))
    await arena.last_standing()  # returning nothing places players by how long they lasted
