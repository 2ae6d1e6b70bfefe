"""What the dead, and others who watch, can do next."""

import math
from functools import partial

from hungergames.addons.lobby.buttons import Screen, named
from hungergames.addons.lobby.menus import Menus
from hungergames.api import Arena, Button, GameSettings, Message, Player, Server, events, item

MENU_DELAY = 2.5  # their place is on the screen until then
HINT_SECONDS = 1.5  # a hint fades after two


async def look_after(arena: Arena, settings: GameSettings, server: Server) -> None:
    def is_watching(player: Player) -> bool:
        comes_back = player.is_alive or (arena.respawns and player in arena.players)
        return player.is_online and player.is_spectator and not (comes_back or player.is_bot)

    def offer(player: Player) -> None:
        links = (
            Message("watching.players").linked("/hg menu"),
            Message("watching.play_again").linked("/play"),
        )
        player.tell(Message("watching.choices", links=links))

    @arena.on
    def joined(event: events.Joined) -> None:
        if is_watching(event.player):
            offer(event.player)

    @arena.on
    async def eliminated(event: events.Eliminated) -> None:
        await arena.seconds(MENU_DELAY)
        if is_watching(event.player):
            offer(event.player)
            open_teleporter(arena, server, event.player)

    while True:
        for player in filter(is_watching, arena.everyone):
            player.show_hint(_hint(arena, player))
        await arena.seconds(HINT_SECONDS)


def open_teleporter(arena: Arena, server: Server, player: Player) -> None:
    screen, buttons = Screen(server, player), []
    shown = _mates(arena, player) or [each for each in arena.alive if not each.is_spectator]
    for each in sorted(shown, key=lambda each: (each.team or "", each.name.lower())):
        lore = [Message("watching.figures", hearts=_hearts(each), kills=each.kills)]
        lore += [Message("sidebar.team", team=each.team)] if each.team else []
        head = item("player_head", name=named(each.name), lore=[*lore, Message("watching.click")])
        buttons.append(Button(head, partial(player.watch, each)))
    below = [
        screen.runs("play", "compass", Message("watching.again")),
        screen.opens(Menus(server, player).main, "chest", Message("watching.more")),
        screen.runs("lobby", "red_bed", Message("watching.lobby")),
    ]
    screen.show(Message("watching.title"), buttons, below)


def _hint(arena: Arena, player: Player) -> Message:
    if (watched := player.watching) is None:
        return Message("watching.hint")
    key = "watching.mate" if _mates(arena, player) else "watching.eyes"
    return Message(key, name=watched.name, hearts=_hearts(watched))


def _mates(arena: Arena, player: Player) -> list[Player]:
    """The only ones whom they may watch, if there are any."""
    if player.team is None or arena.rules_for(player).watch_rivals:
        return []
    return [each for each in arena.alive if each.team == player.team and not each.is_spectator]


def _hearts(player: Player) -> str:
    return f"{math.ceil(player.health) / 2:g}"
