"""The siege: players fly over a settlement, and keep its people alive for as long as they can."""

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
from hungergames.games.siege.site import Sight

SECRET_WORD = "michonne"
GUIDE_TICKS = 2
HOW_TO = ("aim", "people", "building", "stock")
NAMES_SHOWN = 5
SAYS = Announcements(
    sidebar=Message("siege.sidebar.title"),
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
    map=settlement.draw,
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
    battle = Battle(settlement.SITE, settings, arena.random)
    display, commanders = Display(arena, battle), dict[Player, Commander]()
    arena.sidebar(display.sidebar)

    @arena.on
    def welcome(event: events.Entered) -> None:
        player = event.player
        commanders[player] = Commander(battle)
        player.respawn(settlement.OVERLOOK, adventure=True)
        player.fly()
        for slot, tool in enumerate(tools(settings)):
            player.set_item(slot, tool)
        for topic in HOW_TO:
            player.tell(Message(f"siege.how_to.{topic}"))

    @arena.on
    def see_off(event: events.Withdrew) -> None:
        commanders.pop(event.player, None)
        if not commanders and event.player.is_online:
            arena.end()
        elif not commanders:
            arena.announce(Message("siege.waiting", seconds=round(settings.rejoin_window)))

    @arena.on
    def click(event: events.Using) -> None:
        event.cancel()
        player, sight = event.player, Sight(event.player.slot, event.player.eyes, event.gaze)
        if (commander := commanders.get(player)) and commander.is_new_click(sight):
            plan = commander.plan(sight)
            if plan.carry_out and (failure := plan.carry_out()):
                player.tell(failure)
            player.play_sound(
                "ui.button.click" if plan.carry_out else "block.note_block.bass", 1, 0.5
            )

    @arena.on
    def listen(event: events.Chatting) -> None:
        is_called = event.player in commanders and event.text.strip().lower() == SECRET_WORD
        if is_called and not battle.has_swordswoman:
            arena.announce(Message("siege.next_level", name=battle.call_swordswoman().name))

    @arena.on
    def score(event: events.Ended) -> None:
        """The days so far are a score whatever stopped it, so it never counts as interrupted."""
        if event.outcome is not Outcome.LOSS:
            event.outcome = Outcome.ENDED
        display.show_result(event.outcome, commanders)

    while battle.survivors:
        arena.stats["days"] = battle.days.survived
        arena.publish(day=battle.days.today)
        await arena.ticks()
        if commanders:
            display.show(battle.tick())
        for player, commander in commanders.items():
            if battle.survivors and battle.now % GUIDE_TICKS == 0:
                display.guide(player, commander)
    return Result(Outcome.LOSS)


@plugin.command("siege start")
def start(sender: Sender) -> None:
    sender.server.start("siege")


@plugin.command("siege end")
def end(arena: Arena) -> None:
    arena.end()


@plugin.command("siege top", permission=None)
async def top(sender: Sender) -> None:
    best = await sender.server.best_rounds("siege", "days")
    sender.reply(Message("siege.top_title" if best else "siege.top_empty"))
    for rank, each in enumerate(best, 1):
        shown, more = ", ".join(each.names[:NAMES_SHOWN]), len(each.names) - NAMES_SHOWN
        names = Message("siege.top_more", names=shown, count=more) if more > 0 else shown
        sender.reply(Message("siege.top_line", rank=rank, days=int(each.value), names=names))
