"""The zombie event: builders put up defences, and then must not be touched."""

from collections.abc import Iterator

from hungergames.api import (
    TICKS_PER_SECOND,
    Announcements,
    Arena,
    Message,
    Outcome,
    Player,
    Plugin,
    Result,
    Sender,
    clock_face,
    events,
    to_ticks,
    whole_seconds,
)
from hungergames.games.zombies import bots, cover
from hungergames.games.zombies.builder import Builder
from hungergames.games.zombies.defences import Defences
from hungergames.games.zombies.horde import BUILDERS, ZOMBIES, Horde
from hungergames.games.zombies.settings import ZombieEventSettings

PLACING = Message("zombies.sidebar.placing")
# The event tells of its own start, deaths and winners, so the usual lines for those are left out.
SAYS = Announcements(
    sidebar=Message("zombies.sidebar.title"),
    opening=PLACING,
    starting=Message("zombies.starting"),
    deserted=Message("zombies.too_few"),
    ended=Message("zombies.ended"),
    rules=None,
    team_rules=None,
    started=None,
    eliminated=None,
    won=None,
    team_won=None,
)
DUSK = 18.6
STARTS_PER_TICK = 10

plugin = Plugin("zombies", ZombieEventSettings)


@plugin.command("zombieevent")
def start(sender: Sender) -> None:
    sender.server.start("zombie_event")


@plugin.game(
    "zombie_event",
    title="Zombie event",
    icon="zombie_head",
    description="Builders put up turrets, and then must not let a zombie touch them.",
    respawns=True,
    podium=False,
    bots=bots.play,
    says=SAYS,
)
async def zombie_event(arena: Arena, settings: ZombieEventSettings) -> Result:
    """Nobody digs or builds with blocks, so a zombie can go wherever a builder has gone."""
    arena.allow(move_items=False)
    arena.world.move_border(min(arena.world.border_size, settings.arena_size))
    arena.world.set_time(DUSK)
    arena.announce(Message("zombies.build_phase", time=clock(to_ticks(settings.build_time))))
    defences = Defences(arena)
    with arena.phase(move=False, damage=False) as placing:
        placing.sidebar(lambda _: [PLACING])
        horde, builders = await set_up(arena, settings, defences)
    attack_at = arena.tick + to_ticks(settings.build_time)
    ends_at = arena.ends_at = attack_at + to_ticks(settings.attack_time)
    arena.start(tell_time(arena, to_ticks(settings.announce_every), attack_at, ends_at))

    @arena.on
    def click(event: events.Using) -> None:
        if event.player.team:  # staff who watch may use what they like
            event.cancel()
        if event.player in horde.builders and not event.player.drawn:
            builders[event.player].click(event.gaze, may_build=arena.tick < attack_at)

    @arena.sidebar
    def lines(player: Player) -> Iterator[Message]:
        phase, due = ("build", attack_at) if arena.tick < attack_at else ("attack", ends_at)
        yield Message(f"zombies.sidebar.{phase}", time=clock(due - arena.tick))
        yield Message("zombies.sidebar.builders", count=len(horde.builders))
        yield Message("zombies.sidebar.zombies", count=len(horde.zombies))
        if player in horde.builders or player in horde.zombies:
            yield Message(f"zombies.sidebar.{'builder' if player in horde.builders else 'zombie'}")
            if phase == "attack":
                yield Message("sidebar.kills", count=player.kills)
            elif player in horde.builders:
                yield Message("zombies.sidebar.points", points=builders[player].points)
        if arena.is_paused:
            yield Message("sidebar.paused")

    def is_over() -> bool:
        return not (horde.builders and horde.zombies)

    with arena.phase(damage=False) as building, arena.phase(horde.zombies, move=False):
        for builder in builders.values():
            building.start(builder.show_hints())
        building.start(horde.wait())
        if await arena.until(is_over, settings.build_time):
            return Result(Outcome.ENDED)  # a team that is gone before the attack has lost to nobody

    arena.announce(Message("zombies.attack_phase", time=clock(ends_at - attack_at)))
    arena.show_title(Message("zombies.title.attack"), Message("zombies.title.attack_hint"))
    arena.play_sound("entity.wither.spawn")
    with arena.phase(pvp=True) as attack:
        attack.start(horde.hunt())
        attack.start(defences.shoot(horde))
        if settings.reveal_for:
            attack.start(reveal(arena, horde, ends_at, to_ticks(settings.reveal_for)))
        await arena.until(is_over, settings.attack_time)
    return (
        announce_winners(arena, horde) if horde.builders or horde.zombies else Result(Outcome.ENDED)
    )


async def set_up(
    arena: Arena, settings: ZombieEventSettings, defences: Defences
) -> tuple[Horde, dict[Player, Builder]]:
    """For a crowd, each costly step has a tick of its own."""

    async def end_step() -> None:
        if len(arena.players) > STARTS_PER_TICK:
            await arena.ticks()

    await end_step()
    if arena.map == "generated":  # any other map is as its maker meant it
        cover.scatter(arena)
    await end_step()
    horde = Horde(arena, settings.zombies)
    await end_step()
    builders = {each: Builder(arena, each, settings, defences) for each in horde.builders}
    places = dict(zip(builders, arena.world.circle(len(builders)), strict=True))
    for index, player in enumerate([*horde.zombies, *builders]):
        if index % STARTS_PER_TICK == 0:
            await end_step()
        if player in horde.builders:
            builders[player].start(places[player])
        elif player in horde.zombies and player not in builders:  # or they died, and respawn
            horde.start(player)
    return horde, builders


async def tell_time(arena: Arena, every: int, attack_at: int, ends_at: int) -> None:
    """Counted from the end, so that the times are round ones."""
    while True:
        await arena.ticks((ends_at - arena.tick) % every or every)
        key = "time_left_to_build" if arena.tick < attack_at else "time_left"
        times = {"time": clock(ends_at - arena.tick), "build": clock(attack_at - arena.tick)}
        arena.announce(Message(f"zombies.{key}", **times))


async def reveal(arena: Arena, horde: Horde, ends_at: int, ticks: int) -> None:
    """So that hiding does not win."""
    await arena.until(lambda: arena.tick >= ends_at - ticks)
    arena.announce(Message("zombies.revealed"))
    for builder in horde.builders:
        builder.add_effect("glowing", (ends_at - arena.tick) / TICKS_PER_SECOND)


def announce_winners(arena: Arena, horde: Horde) -> Result:
    """A builder who was infected wins with neither side, or giving in would pay."""
    team = BUILDERS if horde.builders else ZOMBIES
    winners = [each for each in arena.alive if each.team == team]
    headline = Message(f"zombies.{team.lower()}_win")
    arena.announce(headline)
    if winners:
        names = ", ".join(sorted(map(str, winners), key=str.lower))
        arena.announce(Message("zombies.winners", names=names))
    arena.show_title(headline, Message("zombies.title.left", count=len(horde.builders)), 6)
    arena.play_sound("ui.toast.challenge_complete")
    return arena.won_by(winners)


def clock(ticks: int) -> str:
    return clock_face(whole_seconds(ticks))
