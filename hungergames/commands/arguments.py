"""Kinds of argument that several commands take."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

from hungergames.commands.command import Argument, Selects
from hungergames.config import values
from hungergames.core.players import ANY_NAME, Profile
from hungergames.core.text import Refused
from hungergames.stats.schema import MAX_ID

TEXT = Argument("TEXT", takes_rest=True)
REASON = Argument("REASON", is_optional=True, takes_rest=True)


def online_player(online: Callable[[], Collection[Profile]]) -> Argument:
    def parse(name: str) -> Profile:
        if profile := named(online(), name):
            return profile
        raise Refused("command.not_online", name=name)

    return Argument(
        "NAME", parse, lambda: (profile.name for profile in online()), selects=Selects.MANY
    )


def any_player(choices: Callable[[], Iterable[str]], selects: Selects = Selects.MANY) -> Argument:
    def parse(name: str) -> str:
        if not re.fullmatch(ANY_NAME, name):
            raise Refused("command.invalid_name", name=name)
        return name

    return Argument("NAME", parse, choices, selects=selects)


def whole_number(name: str, low: int, high: int, is_optional: bool = False) -> Argument:
    def parse(text: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,12}", text) or not low <= int(text) <= high:
            raise Refused("command.bad_whole_number", text=text, low=low, high=high)
        return int(text)

    return Argument(name, parse, is_optional=is_optional)


def row_id(name: str, is_optional: bool = False) -> Argument:
    """The number of a round, or of anything else that the database counts."""
    return whole_number(name, 1, MAX_ID, is_optional)


def number(name: str, low: int, high: int) -> Argument:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if low <= (value := values.number(text)) <= high:
                return value
        raise Refused("command.bad_number", text=text, low=low, high=high)

    return Argument(name, parse)


def among(name: str, choices: Callable[[], Collection[str]], is_optional: bool = False) -> Argument:
    def parse(text: str) -> str:
        for choice in choices():
            if choice.lower() == text.lower():
                return choice
        if not choices():
            raise Refused("command.no_choice", text=text)
        raise Refused("command.bad_choice", text=text, choices=", ".join(choices())[:1000])

    return Argument(name, parse, choices, is_optional)


def duration() -> Argument:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if 1 <= (seconds := values.seconds(text)) <= 86400:
                return seconds
        raise Refused("command.bad_time", text=text)

    return Argument("TIME", parse, takes_rest=True)


def named(profiles: Iterable[Profile], name: str) -> Profile | None:
    wanted = name.lower()
    return next((each for each in profiles if each.name.lower() == wanted), None)
