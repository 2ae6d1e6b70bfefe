"""Hunger Games: loot, a shrinking border, and the last one alive. It also runs behind a proxy."""

from collections.abc import Iterator
from functools import lru_cache

from hungergames.api import (
    Announcements,
    Arena,
    GameSettings,
    Message,
    Player,
    Plugin,
    Seconds,
    clock_face,
    events,
    to_ticks,
    whole_seconds,
)
from hungergames.games.hunger import bar
from hungergames.games.hunger.supplies import Supplies
from hungergames.games.hunger.teaming import TeamingDetector
from hungergames.games.hunger.timetable import Timetable

DEATHMATCH_COUNTDOWN = 5
SAYS = Announcements(
    sidebar=Message("sidebar.title"),
    starting=Message("round.starting"),
    rules=Message("round.rules"),
    team_rules=Message("round.team_rules"),
    subtitle=Message("title.rule"),
    won=Message("round.won"),
    team_won=Message("round.team_won"),
)

plugin = Plugin("hunger", GameSettings)


@plugin.game(
    "hunger_games",
    title="Hunger Games",
    description="Loot the chests, keep inside the border, and be the last one alive.",
    icon="bow",
    teams="chosen",
    kits=True,
    says=SAYS,
    behind_proxy=True,
)
async def hunger_games(arena: Arena, settings: GameSettings) -> None:
    blocks, deathmatch = settings.blocks, settings.deathmatch
    arena.allow(hunger=True, dig=blocks.breakable, place=blocks.placeable, traps=False)
    arena.allow(max_height=blocks.max_height)
    timetable = arena.attach(Timetable(arena, settings))
    supplies = arena.attach(Supplies(arena, settings))
    if settings.teaming.enabled:
        detector = TeamingDetector(arena, settings, timetable)
        arena.on(detector.struck)
        arena.on(detector.sighted)
    if settings.grace:
        arena.announce(Message("round.grace", seconds=whole_seconds(to_ticks(settings.grace))))

    @arena.on
    def call_deathmatch(event: events.Eliminated) -> None:
        few_remain = 1 < arena.sides_alive <= deathmatch.players
        if deathmatch.enabled and few_remain and not timetable.deathmatch_is_called:
            timetable.call_deathmatch()

    show_sidebar(arena, timetable, supplies)
    arena.start(run_timetable(arena, timetable, supplies))
    arena.start(bar.count_down(arena, timetable, supplies))
    await arena.until(lambda: timetable.is_up or arena.is_settled)


async def run_timetable(arena: Arena, timetable: Timetable, supplies: Supplies) -> None:
    while not (timetable.is_up or (arena.tick and arena.is_settled)):
        timetable.act()
        supplies.act(timetable)
        if timetable.deathmatch_is_due:
            timetable.open_deathmatch()
            arena.world.regroup(arena.alive)
            arena.announce(Message("round.deathmatch"))
            arena.start(arena.countdown(DEATHMATCH_COUNTDOWN, Message("title.deathmatch")))
        await arena.ticks()


def show_sidebar(arena: Arena, timetable: Timetable, supplies: Supplies) -> None:
    @lru_cache(1)
    def shared(tick: int, is_paused: bool, alive: int, seconds_left: int) -> list[Message]:
        lines = [
            Message("sidebar.time", time=clock_face(seconds_left)),
            Message("sidebar.alive", count=alive),
            Message("sidebar.border", size=round(timetable.border_size)),
        ]
        upcoming = [*timetable.upcoming(), *supplies.upcoming(tick)]
        if is_paused:
            lines.append(Message("sidebar.paused"))
        elif upcoming and not arena.is_settled:
            due, kind = min(upcoming)
            lines.append(Message(f"sidebar.{kind}", time=clock_face(whole_seconds(due - tick))))
        return lines

    @arena.sidebar
    def lines(player: Player) -> Iterator[Message]:
        state = arena.tick, arena.is_paused, len(arena.alive), timetable.seconds_left
        time, alive, *rest = shared(*state)
        yield from (time, alive, Message("sidebar.kills", count=player.kills), *rest)
        if player.team:
            yield Message("sidebar.team", team=player.team)


@plugin.command("hg refill")
def refill(arena: Arena) -> None:
    arena.attached(Supplies).refill()


@plugin.command("hg deathmatch")
def deathmatch(arena: Arena) -> None:
    arena.attached(Timetable).call_deathmatch()


@plugin.command("hg extend")
def extend(arena: Arena, time: Seconds) -> None:
    arena.attached(Timetable).extend(to_ticks(time))
    arena.announce(Message("round.extended", time=clock_face(round(time))))
