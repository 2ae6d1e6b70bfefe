"""Tells players how a round of any game is going, and how it went."""

from hungergames.addons.announcer import border, card, kills
from hungergames.api import Arena, GameSettings, Plugin, Server

plugin = Plugin("announcer", GameSettings)


@plugin.extends(behind_proxy=True, until_closed=True)
async def announce(arena: Arena, settings: GameSettings, server: Server) -> None:
    kills.announce_kills(arena)
    arena.start(border.warn(arena))
    await card.show_at_the_end(arena, settings, server)
