"""Finds the command for a line, checks who may run it, and completes half-typed lines."""

import logging
import re
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from hungergames.commands.command import Argument, Command, Guard, Selects, Sender
from hungergames.core.logs import staff_log
from hungergames.core.permissions import ADMIN, STAFF
from hungergames.core.text import Message, Refused, harmless
from hungergames.protocol.clientbound import CommandNode

log = logging.getLogger(__name__)

MAX_SUGGESTIONS = 200
EVERYONE = "@a"
SELECTORS = (EVERYONE, "@p", "@r", "@s")


Select = Callable[[Sender, str, set[str]], list[str]]
"""The names that a selector stands for, out of those (in lower case) that would fit."""


class _Call(NamedTuple):
    target: str | None  # the player whom a staff command acts on
    values: list[Any]


class CommandTree:
    def __init__(
        self,
        commands: Iterable[Command],
        has_arenas: bool = False,
        texts: Container[str] = (),
        select: Select | None = None,
        guard: Guard = lambda sender, name: None,
    ) -> None:
        """Of two commands with one name, the later stands."""
        self._has_arenas = has_arenas
        by_name = {command.name: command for command in commands}
        self._texts = texts
        self._select, self._guard = select, guard
        topic = Argument("COMMAND", str.lower, is_optional=True, takes_rest=True)
        self._commands = [*by_name.values(), Command("help", self._help, [topic], None)]
        self._permissions = {each.permission for each in self._commands if each.permission}
        self._nodes: dict[frozenset[str], list[CommandNode]] = {}  # by the permissions held

    def run(self, sender: Sender, line: str) -> None:
        words = line.split()
        if not words:
            return
        words[0] = words[0].removeprefix("/")
        try:
            self._dispatch(sender, words)
        except Refused as refusal:
            sender.reply(refusal.reason)
        except Exception:
            log.exception("%s's command failed: %s", sender.name, harmless(line))
            sender.reply(Message("command.failed"))

    def may_run(self, sender: Sender, line: str) -> bool:
        command = self._find(line.removeprefix("/").split())
        return command is not None and command.is_for(sender)

    def complete(self, sender: Sender, line: str) -> tuple[int, list[str]]:
        """Where the last word starts, and what it could be."""
        start = max(line.rfind(" ") + 1, line.startswith("/"))
        typed = line[:start].removeprefix("/").lower().split()
        options: set[str] = set()
        for command in self._available(sender):
            words = command.words
            if len(typed) < len(words) and words[: len(typed)] == typed:
                options.add(words[len(typed)])
            elif typed[: len(words)] == words and command.arguments:
                options.update(_choices(command, len(typed) - len(words)))
        begun = line[start:].lower()
        matches = sorted(option for option in options if option.lower().startswith(begun))
        return start, matches[:MAX_SUGGESTIONS]

    def nodes(self, sender: Sender) -> list[CommandNode]:
        held = frozenset(filter(sender.allows, self._permissions))
        if ADMIN not in held and sender.allows(STAFF):  # few are, and this asks of every command
            held |= {each.name for each in self._available(sender)}
        if held not in self._nodes:
            self._nodes[held] = _nodes(self._as_shown(sender), depth=0)
        return self._nodes[held]

    def _available(self, sender: Sender) -> list[Command]:
        allows = cache(sender.allows)
        if not allows(STAFF):  # which anyone with a single command's permission has
            return [e for e in self._commands if e.permission is None or allows(e.permission)]
        sender = replace(sender, allows=allows)
        return [command for command in self._commands if command.is_for(sender)]

    def _as_shown(self, sender: Sender) -> list[Command]:
        arena = Argument("#ARENA", is_optional=True)
        return [
            replace(each, arguments=[*each.arguments, arena])
            if each.takes_arena and self._has_arenas
            else each
            for each in self._available(sender)
        ]

    def _find(self, words: list[str]) -> Command | None:
        lowered = [word.lower() for word in words]
        found = (each for each in self._commands if lowered[: len(each.words)] == each.words)
        return max(found, key=lambda each: len(each.words), default=None)

    def _dispatch(self, sender: Sender, words: list[str]) -> None:
        if (command := self._find(words)) is None:
            first = words[0].lower()
            group = [each.words[1] for each in self._available(sender) if each.words[0] == first]
            if choices := "|".join(dict.fromkeys(group)):
                raise Refused("command.usage", usage=f"/{first} {choices}")
            raise Refused("command.unknown")
        if not command.is_for(sender):
            if sender.allows(STAFF):
                staff_log.info("%s may not run /%s", sender.name, harmless(" ".join(words)))
            raise Refused("command.no_permission")
        given = words[len(command.words) :]
        number = "#[0-9]{1,3}" if command.arguments else "#?[0-9]{1,3}"
        if command.takes_arena and given and re.fullmatch(number, given[-1]):
            sender = replace(sender, arena=int(given.pop().removeprefix("#")))
        if given and not command.arguments:
            forms = [e for e in self._available(sender) if e.name.startswith(f"{command.name} ")]
            raise Refused("command.usage", usage=" | ".join(f.usage for f in [command, *forms]))
        calls = [
            _Call(_target(command, each), _parse(command, each))
            for each in self._selected(sender, command, given)
        ]
        if command.permission:
            staff_log.info("%s ran /%s", sender.name, harmless(" ".join(words)))
        self._run_calls(sender, command, calls)

    def _run_calls(self, sender: Sender, command: Command, calls: list[_Call]) -> None:
        """There is a call for each player whom a selector has found. A refusal stops only one."""
        brief = sender if len(calls) == 1 else replace(sender, reply=_once_a_key(sender.reply))

        def succeeds(step: Callable[..., None], *values: Any) -> bool:
            try:
                step(brief, *values)
            except Refused as refusal:
                if command.permission:
                    staff_log.info("%s's /%s was refused", sender.name, command.name)
                brief.reply(refusal.reason)
                return False
            return True

        allowed = [e.values for e in calls if e.target is None or succeeds(self._guard, e.target)]
        if command.takes_list and allowed:
            firsts, rest = [each[0] for each in allowed], allowed[0][1:]
            done = len(allowed) if succeeds(command.run, firsts, *rest) else 0
        else:
            done = sum(succeeds(command.run, *values) for values in allowed)
        if done and len(calls) > 1:
            sender.reply(Message("command.done_for", done=done, count=len(calls)))

    def _selected(self, sender: Sender, command: Command, given: list[str]) -> list[list[str]]:
        """The words with a name in place of each selector: once for each player that @a finds."""
        lines = [given]
        for index, (argument, word) in enumerate(zip(command.arguments, given, strict=False)):
            if not (self._select and word.startswith("@") and _selectors(command, argument)):
                continue
            if (selector := word.lower()) not in SELECTORS:
                raise Refused("command.bad_choice", text=word, choices=", ".join(SELECTORS))
            is_last = index == len(given) - 1 and argument.selects is Selects.MANY_UNLESS_LAST
            is_one = argument.selects is Selects.ONE or is_last or len(lines) > 1
            if selector == EVERYONE and is_one:
                raise Refused("command.only_one", selector=word)
            names = self._select(sender, selector, {each.lower() for each in argument.choices()})
            lines = [[*line[:index], name, *line[index + 1 :]] for line in lines for name in names]
        return lines

    def _help(self, sender: Sender, topic: str = "") -> None:
        """Staff commands come last, where a chat window still shows them."""
        wanted = topic.removeprefix("/").split()
        found = [each for each in self._as_shown(sender) if set(wanted) <= set(each.words)]
        if not found:
            raise Refused("command.unknown")
        for command in sorted(found, key=lambda each: each.permission is not None):
            key = "help." + "_".join(command.words)
            about = Message(key) if key in self._texts else command.description
            line = Message("command.help_line", usage=command.usage, description=about)
            sender.reply(line.linked(f"/{command.name} "))


def _selectors(command: Command, argument: Argument) -> Sequence[str]:
    if command.permission is None or argument.selects is Selects.NOBODY:
        return ()
    return SELECTORS[1:] if argument.selects is Selects.ONE else SELECTORS


def _choices(command: Command, index: int) -> Iterable[str]:
    if index >= len(command.arguments) and not command.arguments[-1].takes_rest:
        return ()
    argument = command.arguments[min(index, len(command.arguments) - 1)]
    return *argument.choices(), *_selectors(command, argument)


def _target(command: Command, given: list[str]) -> str | None:
    for argument, word in zip(command.arguments, given, strict=False):
        if argument.selects is Selects.MANY_UNLESS_LAST:  # /tp moves the sender, in its odd forms
            return None if len(given) % 2 else word
        if _selectors(command, argument):
            return word
    return None


def _once_a_key(reply: Callable[[Message], None]) -> Callable[[Message], None]:
    """Of each kind of reply only the first is shown, or sixty players would be sixty lines."""
    shown: set[str] = set()

    def reply_if_new(message: Message) -> None:
        if message.key not in shown:
            shown.add(message.key)
            reply(message)

    return reply_if_new


def _parse(command: Command, given: list[str]) -> list[Any]:
    arguments = command.arguments
    if arguments and arguments[-1].takes_rest and len(given) > len(arguments):
        given = [*given[: len(arguments) - 1], " ".join(given[len(arguments) - 1 :])]
    if not sum(not each.is_optional for each in arguments) <= len(given) <= len(arguments):
        raise Refused("command.usage", usage=command.usage)
    return [argument.parse(word) for argument, word in zip(arguments, given, strict=False)]


def _nodes(commands: list[Command], depth: int) -> list[CommandNode]:
    nodes = []
    for word in dict.fromkeys(command.words[depth] for command in commands):
        below = [command for command in commands if command.words[depth] == word]
        children = _nodes([each for each in below if len(each.words) > depth + 1], depth + 1)
        own = next((each for each in below if len(each.words) == depth + 1), None)
        if own and own.arguments:
            # One node for all the arguments: the client's own parsers would reject ~ or a colon.
            children.append(CommandNode(own.hint, True, True, (), greedy=True))
        is_complete = own is not None and all(each.is_optional for each in own.arguments)
        nodes.append(CommandNode(word, False, is_complete, children))
    return nodes
