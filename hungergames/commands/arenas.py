"""Which arena a command acts on."""

from collections.abc import Callable
from uuid import UUID

from hungergames.commands.command import Sender
from hungergames.core.text import Message, Refused
from hungergames.hub.hub import Hub
from hungergames.hub.round import Round


def arena_for(
    hub: Hub,
    sender: Sender,
    named: UUID | None = None,
    applies: Callable[[Round], bool] = lambda _: True,
    if_none: str = "hg.no_round",
) -> Round:
    """The one given by number, or the named player's, or the sender's, or the only one."""
    if not hub.arenas:
        raise Refused(if_none)
    fitting = list(filter(applies, hub.arenas))
    if sender.arena is None:
        arena = _arena_of(hub, named) or _arena_of(hub, sender.player)
    elif not (arena := next((each for each in hub.arenas if each.number == sender.arena), None)):
        raise Refused("arena.no_such", number=sender.arena, arenas=_listed(hub.arenas))
    if not fitting or (arena and arena not in fitting):
        raise Refused("hg.other_game")
    if arena is None and len(fitting) > 1:
        raise Refused("arena.which", number=fitting[0].number, arenas=_listed(fitting))
    return arena or fitting[0]


def _arena_of(hub: Hub, player: UUID | None) -> Round | None:
    if player is None:
        return None
    if isinstance(room := hub.room_of(player), Round):
        return room
    return next((arena for arena, _ in filter(None, [hub.living().get(player)])), None)


def _listed(arenas: list[Round]) -> Message:
    names = (f"#{each.number} {each.title} ({each.map_title})" for each in arenas)
    return Message("chat.plain", text=", ".join(names))
