"""A plugin's settings, which admins write in NAME.yml."""

from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from pydantic import BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator

from hungergames.config import values
from hungergames.config.game import MapName, PrizeSettings, RoundSettings
from hungergames.config.permissions import Permissions
from hungergames.config.section import Section
from hungergames.config.values import OPTIONAL

T = TypeVar("T")

LARGEST = 10**9
_READERS: dict[type, Callable[[object], object]] = {
    int: values.whole,
    float: values.number,
    bool: values.flag,
    str: values.text,
}


def option(
    default: T,
    *,
    low: float | None = None,
    high: float | None = None,
    unit: str = "",
) -> T:
    """A setting with limits. The unit, such as `blocks`, is for the error that names them."""
    field: Any = Field(default)
    if low is not None or high is not None:
        limits = -LARGEST if low is None else low, LARGEST if high is None else high
        field.metadata.append(values.between(*limits, unit))
    return cast(T, field)


class Options(Section):
    """Subclass it, and give each setting a type and a default:

        class Settings(Options):
            gifts: int = option(2, low=0, high=10)
            feast_at: Seconds = 300

    It is a frozen pydantic model. Another `Options` as a type makes a section of the file.
    A mistake in the file is reported with its line, and a likely fix.
    """

    model_config = ConfigDict(validate_default=True)

    @field_validator("*", mode="before")
    @classmethod
    def _as_admins_type_it(cls, value: object, info: ValidationInfo) -> object:
        field = cls.model_fields[str(info.field_name)]
        has_reader = any(isinstance(each, BeforeValidator) for each in field.metadata)
        return value if has_reader else _read(field.annotation, value)

    @field_validator("*")
    @classmethod
    def _no_time_is_negative(cls, value: Any, info: ValidationInfo) -> Any:
        if (
            get_args(values.Seconds)[1] in cls.model_fields[str(info.field_name)].metadata
            and value < 0
        ):
            raise ValueError("a time cannot be negative")
        return value


class Prizes(PrizeSettings):
    """Permissions and commands for those who take part and who win, as in game.yml."""

    participation: Permissions = ()
    winner: Permissions = ()


class GameOptions(Options, RoundSettings):
    """The settings of a plugin that has a game. Subclass it to add more, or to change a default.

    `countdown` (10 s), `rejoin_window` (30 s), `results_time` (10 s) and `prizes` (none) mean what
    they do in game.yml. `map` names a map to play on, for a game that does not draw its own.
    """

    map: Annotated[MapName | None, OPTIONAL] = None
    prizes: Prizes = Prizes()


def _read(kind: Any, value: object) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return None if values.is_nothing(value) else _read(arguments[0], value)
    if origin in (list, set, frozenset) or (origin is tuple and arguments[1:] == (...,)):
        listed = values.as_list(value)
        is_list = isinstance(listed, list | tuple)
        return (
            [_read(arguments[0], each) for each in cast(list[object], listed)]
            if is_list
            else listed
        )
    if origin is Annotated and not any(isinstance(each, BeforeValidator) for each in arguments):
        return _read(arguments[0], value)
    if origin is dict:
        return values.as_mapping(value)
    if origin is Literal and all(isinstance(each, str) for each in arguments):
        by_spelling = {each.lower(): each for each in arguments}
        return by_spelling[values.one_of("choice", values.word(value).lower(), by_spelling)]
    return _READERS[kind](value) if kind in _READERS else value
