"""What the dead, and others who watch, can do next."""

import math
from collections import deque
from functools import partial

from hungergames.addons.lobby.buttons import Screen, named
from hungergames.addons.lobby.menus import Menus
from hungergames.api import (
    Arena,
    Button,
    GameSettings,
    Message,
    Player,
    Server,
    events,
    item,
    to_ticks,
)

MENU_DELAY = to_ticks(2.5)  # their place is on the screen until then
MENUS_PER_TICK = 2  # hundreds may die at once
HINT_TICKS = to_ticks(1.5)  # players take turns in these. A hint fades after two seconds.


async def help_spectators(arena: Arena, settings: GameSettings, server: Server) -> None:
    menus_due: deque[tuple[int, Player]] = deque()  # the tick, and for whom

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
    def eliminated(event: events.Eliminated) -> None:
        menus_due.append((arena.tick + MENU_DELAY, event.player))

    while True:
        for _ in range(MENUS_PER_TICK):
            is_due = menus_due and menus_due[0][0] <= arena.tick
            if is_due and is_watching(player := menus_due.popleft()[1]):
                offer(player)
                open_teleporter(arena, server, player)
        for player in filter(is_watching, arena.everyone[arena.tick % HINT_TICKS :: HINT_TICKS]):
            player.show_hint(_hint(arena, player))
        await arena.ticks()


def open_teleporter(arena: Arena, server: Server, player: Player) -> None:
    def button_for(other: Player) -> Button:
        lore = [Message("watching.figures", hearts=_hearts(other), kills=other.kills)]
        lore += [Message("sidebar.team", team=other.team)] if other.team else []
        head = item("player_head", name=named(other.name), lore=[*lore, Message("watching.click")])
        return Button(head, partial(player.watch, other))

    screen = Screen(server, player)
    shown = _mates(arena, player) or [each for each in arena.alive if not each.is_spectator]
    shown.sort(key=lambda each: (each.team or "", each.name.lower()))
    below = [
        screen.runs("play", "compass", Message("watching.again")),
        screen.opens(Menus(server, player).main, "chest", Message("watching.more")),
        screen.runs("lobby", "red_bed", Message("watching.lobby")),
    ]
    screen.show_list(Message("watching.title"), shown, button_for, below)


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
