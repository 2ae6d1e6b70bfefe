"""Reads what a command takes from its function's annotations."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from hungergames.api.arena import Arena
from hungergames.api.commands import Choices, Line, Sender
from hungergames.api.player import Player
from hungergames.config.values import Seconds

_MOST_SPELT_OUT = 8  # words of a Literal
_KINDS: dict[Any, str] = {
    Sender: "sender",
    Arena: "arena",
    Player: "player",
    int: "whole",
    float: "number",
    str: "word",
    Line: "line",
    Seconds: "seconds",
}


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str  # one of _KINDS, or choice
    is_optional: bool
    choices: Callable[[], Iterable[str]] = tuple
    label: str = ""  # in place of its name, in the command's usage

    @property
    def is_typed(self) -> bool:
        return self.kind not in ("sender", "arena")


def parameters_of(function: Callable[..., object]) -> list[Parameter]:
    hints, found = get_type_hints(function, include_extras=True), []
    for name, declared in inspect.signature(function).parameters.items():
        hint, is_optional = hints.get(name), declared.default is not declared.empty
        if get_origin(hint) in (Union, UnionType) and get_args(hint)[1:] == (NoneType,):
            hint = get_args(hint)[0]
        extra = get_args(hint)[-1] if get_origin(hint) is Annotated else None
        if isinstance(extra, Choices):
            found.append(Parameter(name, "choice", is_optional, extra.of))
        elif get_origin(hint) is Literal and all(isinstance(each, str) for each in get_args(hint)):
            words = get_args(hint)
            label = "|".join(words) if len(words) <= _MOST_SPELT_OUT else ""
            found.append(Parameter(name, "choice", is_optional, words.__iter__, label))
        elif hint in _KINDS:
            found.append(Parameter(name, _KINDS[hint], is_optional))
        else:
            raise TypeError(
                f"the parameter {name} needs one of these types: Sender, Arena, Player, int, "
                "float, str, Seconds, Line, a Literal of strings, or Annotated[str, Choices(...)]"
            )
    if any(each.kind == "line" for each in [each for each in found if each.is_typed][:-1]):
        raise TypeError("a Line takes the rest of the line, so it comes last")
    return found
