"""Tables of commands, in the words of `/help` and `--help`."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import typer

from hungergames.cli.main import app
from hungergames.commands.command import Sender
from hungergames.core.text import Message
from hungergames.simulation.server import SimulatedServer

ON_EVERY_COMMAND = ("--config", "--data")


def for_players() -> list[tuple[str, str]]:
    return _table(_help(is_admin=False))


def for_staff() -> list[tuple[str, str]]:
    return _table(_help(is_admin=True) - _help(is_admin=False))


def in_the_shell() -> Iterator[tuple[str, str, str]]:
    yield "Command", "Takes", "Meaning"
    yield from _shell_rows(typer.main.get_command(app), "hungergames")


def _table(rows: set[tuple[str, str]]) -> list[tuple[str, str]]:
    return [("Command", "What it does"), *((f"`{usage}`", about) for usage, about in sorted(rows))]


@cache
def _server() -> SimulatedServer:
    """With several arenas, so that /help shows which commands take an arena's number."""
    return SimulatedServer([], {"game.yml": {"max_arenas": 2}}, seed=0)


def _help(is_admin: bool) -> set[tuple[str, str]]:
    server = _server().server
    lines: list[Message] = []
    server.commands.run(Sender("Reader", None, lines.append, lambda _: is_admin), "help")
    rows = set()
    for line in map(dict, (each.values for each in lines)):
        about = line["description"]
        words = server.settings().messages.render(about) if isinstance(about, Message) else about
        if not words:
            raise ValueError(f"{line['usage']} needs a text under `help`, or a docstring")
        rows.add((str(line["usage"]), str(words)))
    return rows


def _shell_rows(command: Any, name: str) -> Iterator[tuple[str, str, str]]:
    if isinstance(command, typer.core.TyperGroup):
        for word, each in command.commands.items():
            yield from _shell_rows(each, f"{name} {word}")
        return
    yield f"`{name}`", "", command.help
    for each in (each for each in command.params if each.opts[0] not in ON_EVERY_COMMAND):
        value = each.metavar or each.name.upper()
        if isinstance(each, typer.core.TyperOption):
            value = each.opts[0] if each.is_flag else f"{each.opts[0]} {value}"
        if not each.help:
            raise ValueError(f"{name} {value} needs a help text")
        yield "", f"`{value}`" if each.required else f"`[{value}]`", each.help
