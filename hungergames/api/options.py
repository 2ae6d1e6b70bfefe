"""A plugin's settings, which admins write in NAME.yml."""

from typing import Annotated, TypeVar, cast

from pydantic import Field, ValidationInfo, field_validator

from hungergames.config import values
from hungergames.config.game import MapName, PrizeSettings, RoundSettings
from hungergames.config.permissions import Permissions
from hungergames.config.section import Section
from hungergames.config.values import OPTIONAL

T = TypeVar("T")

_READERS = {int: values.whole, float: values.number, bool: values.flag, str: values.text}


def option(
    default: T, *, low: float | None = None, high: float | None = None, help: str | None = None
) -> T:
    """A setting with limits, or with a line of help for the file that `plugin new` writes."""
    field = Field(default, description=help)
    if low is not None or high is not None:
        bounds = values.between(0 if low is None else low, 10**9 if high is None else high)
        field.metadata.append(bounds)  # type: ignore[attr-defined]
    return field


class Options(Section):
    """Subclass it, and give each setting a type and a default:

        class Settings(Options):
            gifts: int = option(2, low=0, high=10)
            feast_at: Seconds = 300

    It is a frozen pydantic model. Another `Options` as a type makes a section of the file.
    A mistake in the file is reported with its line, and a likely fix.
    """

    @field_validator("*", mode="before")
    @classmethod
    def _as_admins_type_it(cls, value: object, info: ValidationInfo) -> object:
        field = cls.model_fields[str(info.field_name)]
        has_reader = any(hasattr(each, "json_schema_input_type") for each in field.metadata)
        read = _READERS.get(cast(type, field.annotation))
        return read(value) if read and not has_reader else value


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

