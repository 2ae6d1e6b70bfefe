"""The welcome, the hotbar, the menus, and the lobby's NPCs and holograms."""

from typing import Literal

from hungergames.addons.lobby import spectators
from hungergames.addons.lobby.furnishings import LEADERBOARD, Furnishings
from hungergames.addons.lobby.hotbar import Hotbar
from hungergames.addons.lobby.menus import Menus
from hungergames.api import (
    Arena,
    GameSettings,
    Line,
    Location,
    Message,
    Player,
    Plugin,
    Refused,
    Room,
    Sender,
    Server,
    events,
)

plugin = Plugin("lobby", GameSettings)
plugin.extends()(spectators.help_spectators)


@plugin.lobby
async def open_lobby(lobby: Room, settings: GameSettings, server: Server) -> None:
    @lobby.on
    def greet(event: events.Joined) -> None:
        if event.has_connected and not event.player.is_bot:
            welcome(event.player, settings, server)

    hotbar = Hotbar(lobby, settings, server)
    lobby.attach(Furnishings(lobby, server, hotbar.note_click))


def welcome(player: Player, settings: GameSettings, server: Server) -> None:
    player.tell(Message("welcome.greeting", name=player.name))
    if not server.picks_of(player).plays:
        player.tell(Message("welcome.sitting_out", join=Message("welcome.join").linked("/play")))
    elif settings.auto_start:
        player.tell(Message("welcome.auto_start", count=settings.min_players))
    else:
        player.tell(Message("welcome.running" if server.arenas else "welcome.staff_start"))
    links = Message("welcome.menu").linked("/hg menu"), Message("welcome.help").linked("/help")
    player.tell(Message("welcome.hotbar", links=links))


@plugin.command("hg menu", permission=None)
async def menu(
    sender: Sender,
    name: Literal["play", "kit", "team", "vote", "watch", "stats", "staff"] | None = None,
) -> None:
    menus, player = Menus(sender.server, sender.player), sender.player
    arena: Arena | None = sender.server.arena_of(player)
    if name == "stats":
        await menus.stats()
    elif name:
        menus.by_name[name]()
    elif arena and player.is_spectator and not player.is_alive:
        spectators.open_teleporter(arena, sender.server, player)
    else:
        menus.main()


@plugin.command("hg setlobby")
def set_spawn(sender: Sender) -> None:
    furnishings, here = _standing(sender)
    if not sender.player.standing_on:
        raise Refused("furnish.no_ground")
    furnishings.set_spawn(here)
    sender.reply(Message("furnish.spawn"))


@plugin.command("hg setnpc")
def set_npc(sender: Sender, game: str) -> None:
    furnishings, here = _standing(sender)
    games = [each.name for each in sender.server.games]
    if game.lower() not in games:
        raise Refused("arena.no_such_game", game=game, games=", ".join(games))
    furnishings.set_npc(game.lower(), here)
    sender.reply(Message("furnish.npc", game=game.lower()))


@plugin.command("hg sethologram")
def set_hologram(sender: Sender, name: str, text: Line = "") -> None:
    furnishings, here = _standing(sender)
    if bool(text) == (name.lower() == LEADERBOARD):
        raise Refused("furnish.hologram_usage")
    furnishings.set_hologram(name.lower(), here.position.above(1), text)
    sender.reply(Message("furnish.hologram", name=name.lower()))


@plugin.command("hg removehologram")
def remove_hologram(sender: Sender, name: str) -> None:
    sender.server.lobby.attached(Furnishings).remove_hologram(name.lower())
    sender.reply(Message("furnish.removed", name=name.lower()))


@plugin.command("hg clearlobby")
def clear(sender: Sender) -> None:
    _standing(sender)[0].clear()
    sender.reply(Message("furnish.cleared"))


def _standing(sender: Sender) -> tuple[Furnishings, Location]:
    player, lobby = sender.player, sender.server.lobby
    if not lobby.world.holds(player):
        raise Refused("furnish.not_in_lobby")
    return lobby.attached(Furnishings), player.location
