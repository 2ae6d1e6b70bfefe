"""How a practice bot plays. Each activity is short, since its side may change."""

from hungergames.api import Arena, Bot, Player, direction
from hungergames.games.zombies.horde import ZOMBIES
from hungergames.games.zombies.structures import DESIGNS

ALARM_DISTANCE = 7.0
STAB_REACH = 3.0
BORDER_MARGIN = 4
TURN_TICKS, LUNGE_TICKS = 12, 10


async def play(arena: Arena, bot: Bot) -> None:
    player = bot.player
    while True:
        # Name tags show through walls.
        foes = (p for p in arena.players if p.team != player.team and not p.is_spectator)
        foe = min(foes, key=lambda each: each.position.distance(player.position), default=None)
        is_building = not arena.rules_for().pvp
        if foe is None or player.is_spectator or (is_building and player.team == ZOMBIES):
            await arena.ticks(arena.random.randint(4, 8))
        elif is_building:
            await build(arena, bot)
        else:
            await (chase if player.team == ZOMBIES else hold_out)(arena, bot, foe)


async def build(arena: Arena, bot: Bot) -> None:
    random = arena.random
    bot.player.select(random.randrange(len(DESIGNS)))
    site = bot.player.position + direction(random.uniform(0, 360)) * random.uniform(2, 7)
    for _ in range(TURN_TICKS):
        bot.look_at(site)
        await arena.ticks()
    bot.use()
    await arena.ticks(random.randint(10, 40))


async def chase(arena: Arena, bot: Bot, builder: Player) -> None:
    for _ in range(LUNGE_TICKS):
        bot.look_at(builder.eyes)
        is_clear = bot.walk(builder.position - bot.player.position, sprint=True)
        await arena.ticks()
    if not (is_clear and bot.sees(builder)):
        await bot.go_to(builder.position, within=1.5, seconds=3)


async def hold_out(arena: Arena, bot: Bot, zombie: Player) -> None:
    """Stays by its structures, backs away from a zombie, and stabs one that is in reach."""
    player, world = bot.player, arena.world
    if player.position.distance(zombie.position) > ALARM_DISTANCE:
        await arena.ticks(arena.random.randint(4, 8))
        return
    x, _, z = player.position - world.center
    if max(abs(x), abs(z)) > world.border_size / 2 - BORDER_MARGIN:
        await bot.go_to(world.center, seconds=0.5)
    if not player.drawn:
        bot.press_drop()  # which draws the knife, if the event has it
    for _ in range(LUNGE_TICKS):
        bot.look_at(zombie.eyes)
        bot.walk(player.position - zombie.position)
        is_near = player.position.distance(zombie.position) < STAB_REACH
        if is_near and arena.random.random() < 0.2 + 0.4 * bot.skill:
            bot.attack(zombie)
        await arena.ticks()
