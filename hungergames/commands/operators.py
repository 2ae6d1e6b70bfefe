"""/op and /deop."""

from collections.abc import Callable

from hungergames.commands.arguments import any_player, named
from hungergames.commands.command import Command, Selects, Sender
from hungergames.commands.player_lists import PlayerList
from hungergames.core.permissions import ADMIN
from hungergames.core.text import Message, Refused
from hungergames.hub.hub import Hub


def commands(operators: PlayerList, hub: Hub, changed: Callable[[], None]) -> list[Command]:
    def op(sender: Sender, name: str) -> None:
        if not sender.may_grant(ADMIN):
            raise Refused("staff.cannot_grant", permission=ADMIN)
        online, server = named(hub.online.values(), name), hub.context.settings().server
        operators.add(name, online)
        changed()
        sender.reply(Message("command.opped", name=online.name if online else name))
        if online:
            will_count = hub.context.has_permission(online.uuid, ADMIN)
        else:
            will_count = server.verifies_accounts or bool(server.trusted_addresses)
        if not will_count:
            sender.reply(Message("command.op_untrusted"))

    def deop(sender: Sender, name: str) -> None:
        online = named(hub.online.values(), name)
        was_operator = operators.remove(name, online)
        changed()
        sender.reply(Message(f"command.{'deopped' if was_operator else 'not_operator'}", name=name))
        if online and hub.context.has_permission(online.uuid, ADMIN):
            sender.reply(Message("command.still_admin", name=online.name))

    return [
        Command("op", op, [any_player(lambda: (each.name for each in hub.people()), Selects.ONE)]),
        Command("deop", deop, [any_player(operators.names, Selects.ONE)]),
    ]
