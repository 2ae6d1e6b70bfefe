"""The siege: players fly over a settlement, and keep its people alive for as long as they can.

This file joins the game to the server. `commander` turns clicks into orders, `display` shows the
fight, and `settlement` draws the map. The other modules are its rules, which need no server.
"""

import math

from hungergames.api import (
    Announcements,
    Arena,
    Message,
    Outcome,
    Player,
    Plugin,
    Result,
    Sender,
    events,
)
from hungergames.games.siege import settlement
from hungergames.games.siege.battle import Battle
from hungergames.games.siege.commander import Commander, tools
from hungergames.games.siege.display import Display
from hungergames.games.siege.settings import SiegeSettings

SECRET_WORD = "michonne"
HOW_TO = ("aim", "people", "building", "stock")
NAMES_SHOWN = 5
DUSK = 18.6
SAYS = Announcements(
    sidebar=Message("siege.sidebar.title"),
    opening=Message("siege.sidebar.day", day=1),
    too_few=Message("siege.nobody"),
    starting=Message("siege.starting"),
    discord=Message("discord.siege"),
    rules=None,
    started=None,
    eliminated=None,
    ended=None,
)

plugin = Plugin("siege", SiegeSettings)


@plugin.game(
    description="Command the survivors against a horde that grows every day.",
    map=lambda settings: settlement.draw(),
    icon="crossbow",
    map_name="settlement",
    players=(1, None),
    stats={"days": "Days survived"},
    respawns=True,
    join_late=True,
    bots=False,
    says=SAYS,
)
async def siege(arena: Arena, settings: SiegeSettings) -> Result:
    arena.allow(damage=False, move_items=False)
    arena.world.set_time(DUSK)
    battle = arena.attach(Battle(settlement.SITE, settings, arena.random))
    display = Display(arena, battle)
    commanders: dict[Player, Commander] = {}
    arena.sidebar(display.sidebar)

    @arena.on
    def add_commander(event: events.Entered) -> None:
        player = event.player
        commanders[player] = Commander(player, battle)
        player.respawn(settlement.OVERLOOK, adventure=True)
        player.fly()
        for slot, tool in enumerate(tools(settings)):
            player.set_item(slot, tool)
        for topic in HOW_TO:
            player.tell(Message(f"siege.how_to.{topic}"))

    @arena.on
    def remove_commander(event: events.Withdrew) -> None:
        commanders.pop(event.player, None)
        display.hide_guide(event.player)
        if commanders:
            return
        if event.player.is_online:  # they gave up
            arena.end()
        else:  # with `join_late`, the server ends it if nobody comes
            arena.announce(Message("siege.waiting", seconds=math.ceil(settings.rejoin_window)))

    @arena.on
    def place_spectator(event: events.Joined | events.Withdrew) -> None:
        if event.player.is_spectator:
            event.player.teleport(settlement.OVERLOOK)

    @arena.on
    def click(event: events.Using) -> None:
        event.cancel()
        if event.player in commanders:
            commanders[event.player].click(event.gaze)

    @arena.on
    async def listen(event: events.Chatting) -> None:
        if event.player in commanders and event.text.strip().lower() == SECRET_WORD:
            await arena.ticks()  # until the line has been shown, and any pause is over
            if battle.survivors and not battle.has_swordswoman:
                arena.announce(Message("siege.next_level", name=battle.call_swordswoman().name))

    @arena.on
    def score(event: events.Ended) -> None:
        """The days so far are a score whatever stopped it, so it never counts as interrupted."""
        if event.outcome is Outcome.INTERRUPTED:
            event.outcome = Outcome.ENDED
        display.show_result(event.outcome, commanders)

    while battle.survivors:
        arena.stats["days"] = battle.days.survived
        arena.publish(day=battle.days.today)
        await arena.ticks()
        if commanders:  # without any, it stands still
            display.show(battle.tick(), commanders.values())
    return Result(Outcome.LOSS)


@plugin.command("siege start")
def start(sender: Sender) -> None:
    sender.server.start("siege")


@plugin.command("siege end")
def end(arena: Arena) -> None:
    arena.end()  # a plugin's command is given only an arena of its own game


@plugin.command("siege top", permission=None)
async def top(sender: Sender) -> None:
    best = await sender.server.best_rounds("siege", "days")
    sender.reply(Message("siege.top_title" if best else "siege.top_empty"))
    for rank, each in enumerate(best, 1):
        shown, more = ", ".join(each.names[:NAMES_SHOWN]), len(each.names) - NAMES_SHOWN
        names = Message("siege.top_more", names=shown, count=more) if more > 0 else shown
        sender.reply(Message("siege.top_line", rank=rank, days=int(each.value), names=names))
