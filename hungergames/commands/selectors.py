"""Whom @a, @p, @r and @s stand for."""

from hungergames.commands.command import Sender
from hungergames.core.text import Refused
from hungergames.hub.hub import Hub


def select(hub: Hub, sender: Sender, selector: str, eligible: set[str]) -> list[str]:
    """Names, from the sender's own room. The console's room is the whole server.

    The sender comes last, so that nothing that is done to them changes it for the others.
    """
    rooms = [hub.room_of(sender.player)] if sender.player else [hub.lobby, *hub.arenas]
    players = [
        (player, room)
        for room in rooms
        for player in room.members.values()
        if player.name.lower() in eligible
    ]
    if selector == "@s" or (selector == "@p" and sender.player):  # nobody is nearer than oneself
        own = sender.in_game
        players = [(player, room) for player, room in players if player.uuid == own]
    elif selector == "@p":
        players = sorted(players, key=lambda it: it[0].position.distance(it[1].world.center))[:1]
    elif selector == "@r" and players:
        players = [hub.context.random.choice(players)]
    if not players:
        raise Refused("command.nobody_selected", selector=selector)
    players.sort(key=lambda it: it[0].uuid == sender.player)
    return [player.name for player, _ in players]
