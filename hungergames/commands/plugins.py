"""Plugins' commands, as commands of the tree."""

import inspect
from collections.abc import Coroutine, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from hungergames import api
from hungergames.api.game import DeclaredCommand
from hungergames.api.signatures import Parameter
from hungergames.api.words import Words, as_message
from hungergames.commands import arguments
from hungergames.commands.arenas import arena_for
from hungergames.commands.command import Argument, Command, Sender
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.hub.hub import Hub
from hungergames.hub.room import Room
from hungergames.hub.round import Round
from hungergames.hub.supervisor import PLUGIN_ERRORS

LARGEST = 10**9


def commands(hub: Hub, server: api.Server) -> Iterator[Command]:
    for plugin in hub.context.settings().plugins.values():
        for name, declared in plugin.parts.commands.items():
            typed = [_argument(hub, each) for each in declared.parameters if each.is_typed]
            takes_arena = any(each.kind == "arena" for each in declared.parameters)
            run = partial(_run, hub, server, plugin, name, takes_arena)
            about = (inspect.getdoc(declared.run) or "").partition("\n")[0]
            yield Command(name, run, typed, declared.permission, takes_arena, about)


class SenderHandle(api.Sender):
    def __init__(self, hub: Hub, server: api.Server, sender: Sender) -> None:
        self.name, self.is_console, self.server = sender.name, sender.player is None, server
        self._sender = sender
        self._player = sender.player and hub.player(sender.player)

    @property
    def player(self) -> api.Player:
        if not self._player:
            raise Refused("command.players_only")
        return self._player

    def reply(self, words: Words) -> None:
        self._sender.reply(as_message(words))

    def has_permission(self, permission: str) -> bool:
        return self._sender.allows(permission)


def _run(
    hub: Hub,
    server: api.Server,
    plugin: api.Plugin[Any],
    name: str,
    takes_arena: bool,
    sender: Sender,
    *given: object,
) -> None:
    declared, room = plugin.parts.commands[name], None
    if takes_arena:
        named = next((each.uuid for each in given if isinstance(each, Profile)), None)
        room = arena_for(hub, sender, named, partial(_has_command, plugin, name))
        plugin = room.configuration.plugins[plugin.name]  # the code that the round began with
        declared = plugin.parts.commands[name]
    values = iter(given)
    keywords: dict[str, object] = {}
    for each in declared.parameters:
        if not each.is_typed:
            keywords[each.name] = (
                room if each.kind == "arena" else SenderHandle(hub, server, sender)
            )
        elif (value := next(values, None)) is not None:
            keywords[each.name] = _player(hub, room, value) if isinstance(value, Profile) else value
    script = _reporting_errors(hub, plugin, sender, declared, keywords)
    scopes = room.scopes if room and room.scopes.is_open_to(plugin) else hub.scopes
    scopes.root(plugin).start(script)
    hub.handle_events()


async def _reporting_errors(
    hub: Hub,
    plugin: api.Plugin[Any],
    sender: Sender,
    declared: DeclaredCommand,
    keywords: dict[str, object],
) -> None:
    """A command that fails costs only itself."""
    try:
        if isinstance(result := declared.run(**keywords), Coroutine):
            await result
    except Refused as refusal:
        sender.reply(refusal.reason)
    except api.NeedsBuiltInWorld:
        sender.reply(Message("backend.needs_built_in"))
    except PLUGIN_ERRORS as error:
        hub.context.supervisor.report(plugin, error)
        sender.reply(Message("command.failed"))


def _has_command(plugin: api.Plugin[Any], name: str, arena: Round) -> bool:
    """Whether the plugin is at work there, in a version whose command takes the same words."""
    theirs = arena.configuration.plugins.get(plugin.name)
    if theirs is None or name not in theirs.parts.commands or theirs in arena.scopes.failed:
        return False
    kinds = [[each.kind for each in p.parts.commands[name].parameters] for p in (plugin, theirs)]
    parts = theirs.parts
    extends = any(arena.game in (each.games or [arena.game]) for each in parts.extensions)
    is_general = not (parts.games or parts.extensions)
    return kinds[0] == kinds[1] and (arena.game in parts.games or extends or is_general)


def _player(hub: Hub, room: Room | None, profile: Profile) -> api.Player:
    if player := (room or hub.room_of(profile.uuid)).members.get(profile.uuid):
        return player
    raise Refused("command.elsewhere", name=profile.name)


def _argument(hub: Hub, parameter: Parameter) -> Argument:
    name = parameter.label or parameter.name.upper()
    match parameter.kind:
        case "player":
            argument = arguments.online_player(hub.online.values)
        case "whole":
            argument = arguments.whole_number(name, -LARGEST, LARGEST)
        case "number":
            argument = arguments.number(name, -LARGEST, LARGEST)
        case "seconds":
            argument = arguments.duration()
        case "choice":
            argument = arguments.among(name, lambda: list(parameter.choices()))
        case kind:
            argument = Argument(name, takes_rest=kind == "line")
    return replace(argument, name=name, is_optional=parameter.is_optional)
