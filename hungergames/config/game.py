"""game.yml: how a round is played."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from hungergames.config import names, permissions
from hungergames.config.permissions import Permissions
from hungergames.config.section import KeyProblem, Remark, Section
from hungergames.config.values import (
    LIST,
    OPTIONAL,
    Flag,
    Known,
    Number,
    Seconds,
    Whole,
    as_list,
    between,
    check_placeholders,
    is_nothing,
    one_of,
    text,
    word,
)
from hungergames.core.text import plural

BUILT_IN_MAPS = Known().maps
THEMES = ("forest", "desert", "snow", "jungle", "ruined_city")
MAX_COMMAND_BYTES = 1000  # leaves room for names and UUIDs in one RCON packet
_KEYWORDS: dict[tuple[str, ...], bool] = {("all",): True, ("none",): False}


def _map(value: object, info: ValidationInfo) -> str:
    return one_of("map", word(value).lower(), (info.context or Known()).maps)


def _game(value: object, info: ValidationInfo) -> str:
    name, games = word(value).lower(), (info.context or Known()).games
    return name if games is None else one_of("game", name, games)


def _combat(value: object) -> str:
    return one_of("style", word(value).lower(), ("modern", "classic"))


def _theme(value: object) -> str:
    return one_of("theme", "_".join(word(value).lower().replace("-", " ").split()), THEMES)


def _command(value: object) -> str:
    command = text(value).strip().removeprefix("/")
    if not command or not command.isprintable() or len(command.encode()) > MAX_COMMAND_BYTES:
        raise ValueError(
            f"expected one line with ordinary spaces, of at most {MAX_COMMAND_BYTES} bytes"
        )
    return check_placeholders(command, ("name", "uuid"))


def _block_rule_entry(value: object) -> str:
    keyword = word(value).lower()
    return keyword if keyword in ("all", "none") else names.block_or_tag(value)


MapName = Annotated[str, BeforeValidator(_map)]
GameName = Annotated[str, BeforeValidator(_game)]
"""A setting that names a game. One that does not exist is an error in the file."""
Wait = Annotated[Seconds, between(0, 3600, "seconds")]
Span = Annotated[Seconds, between(0.1, 86400, "seconds")]
Times = Annotated[tuple[Span, ...], LIST, Field(max_length=100)]
Commands = Annotated[tuple[Annotated[str, BeforeValidator(_command)], ...], LIST]
BlockRule = tuple[Annotated[str, BeforeValidator(_block_rule_entry)], ...]


class BorderSettings(Section):
    start_size: Annotated[Whole, between(8, 1024, "blocks")] = 256
    shrinks: Flag = True
    shrink_interval: Span = 60.0
    damage: Annotated[Number, between(0, 1000)] = 1.0
    draw_after: Wait = 10.0


class DeathmatchSettings(Section):
    enabled: Flag = False
    players: Annotated[Whole, between(0, 10_000)] = 3
    warning: Wait = 15.0
    size: Annotated[Whole, between(8, 1024, "blocks")] = 40
    duration: Span = 120.0


class TeamingSettings(Section):
    enabled: Flag = True
    patience: Span = 30.0
    glow: Span = 30.0


class PrizeSettings(Section):
    participation: Permissions = (permissions.PARTICIPANT,)
    winner: Permissions = (permissions.WINNER,)
    participation_commands: Commands = ()
    winner_commands: Commands = ()

    def warnings(self) -> Iterator[Remark]:
        """Not errors: a prize is a permission for other servers, so any name can be meant."""
        for kind in ("participation", "winner"):
            for index, prize in enumerate(getattr(self, kind)):
                if meant := permissions.probably_meant(prize, permissions.BUILT_IN):
                    yield ("prizes", kind, index), f"gives {prize!r}; did you mean {meant!r}?"


class BlockSettings(Section):
    breaking: BlockRule = Field(("all",), alias="break")
    placing: BlockRule = Field(("all",), alias="place")
    max_height: Annotated[Annotated[Whole, between(1, 384, "blocks")] | None, OPTIONAL] = None

    @property
    def breakable(self) -> bool | tuple[str, ...]:
        return _KEYWORDS.get(self.breaking, self.breaking)

    @property
    def placeable(self) -> bool | tuple[str, ...]:
        return _KEYWORDS.get(self.placing, self.placing)

    @field_validator("breaking", "placing", mode="before")
    @classmethod
    def _is_given(cls, value: object) -> object:
        if is_nothing(value):
            raise ValueError("expected all, none, or a list of blocks and tags")
        return as_list(value)

    @field_validator("breaking", "placing")
    @classmethod
    def _keywords_stand_alone(cls, rule: tuple[str, ...]) -> tuple[str, ...]:
        if len(rule) > 1 and {"all", "none"} & set(rule):
            raise ValueError("all and none cannot be listed with other entries")
        return rule


class RoundSettings(Section):
    """What the server needs to know to run a round of any game."""

    countdown: Wait = 10.0
    rejoin_window: Wait = 30.0
    results_time: Wait = 10.0
    prizes: PrizeSettings = PrizeSettings()


class GameSettings(RoundSettings):
    """game.yml, which holds both the server's settings for rounds and those of Hunger Games."""

    maps: Annotated[tuple[MapName, ...], LIST] = ("generated",)
    seed: Annotated[Annotated[Whole, between(-(2**63), 2**63 - 1)] | None, OPTIONAL] = None
    theme: Annotated[Annotated[str, BeforeValidator(_theme)] | None, OPTIONAL] = None
    min_players: Annotated[Whole, between(2, 10_000)] = 2
    max_tributes: Annotated[Annotated[Whole, between(2, 10_000)] | None, OPTIONAL] = None
    max_arenas: Annotated[Whole, between(1, 100)] = 1
    lobby: Annotated[MapName | None, OPTIONAL] = None
    lobby_items: Flag = True
    spectators: Flag = True
    review_time: Wait = 60.0
    auto_start: Flag = False
    queues: Annotated[tuple[GameName, ...], LIST] = ()
    lobby_wait: Wait = 60.0
    idle_after: Wait = 180.0
    team_size: Annotated[Whole, between(1, 100)] = 1
    grace: Wait = 0.0
    duration: Span = 900.0
    spawn_radius: Annotated[Number, between(1, 511, "blocks")] = 16.0
    refills: Times = ()
    supply_drops: Times = ()
    combat: Annotated[Literal["modern", "classic"], BeforeValidator(_combat)] = "modern"
    border: BorderSettings = BorderSettings()
    deathmatch: DeathmatchSettings = DeathmatchSettings()
    teaming: TeamingSettings = TeamingSettings()
    blocks: BlockSettings = BlockSettings()

    def warnings(self) -> Iterator[Remark]:
        """Keys that are allowed but probably not meant, each with the reason."""
        for key in ("refills", "supply_drops"):
            for index, time in enumerate(getattr(self, key)):
                if time >= self.duration:
                    yield (
                        (key, index),
                        f"is not before duration ({plural(self.duration, 'second')})",
                    )

    @field_validator("maps")
    @classmethod
    def _can_take_turns(cls, maps: tuple[str, ...]) -> tuple[str, ...]:
        if not maps:
            raise ValueError(f"needs at least one of: {', '.join(BUILT_IN_MAPS)}")
        for index, map in enumerate(maps):
            if map in maps[:index]:
                raise KeyProblem((index,), "is listed twice")
        return maps

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        radius, size = self.spawn_radius, self.border.start_size
        if radius + 1 > size / 2:
            written = "spawn_radius" in self.model_fields_set
            raise KeyProblem(
                ("spawn_radius",) if written else ("border", "start_size"),
                f"a spawn circle of radius {radius:g} does not fit in a border {size} wide; "
                f"lower spawn_radius to {size // 2 - 1} or raise border.start_size",
            )
        if self.grace >= self.duration:
            raise KeyProblem(
                ("grace",), f"must be shorter than duration ({plural(self.duration, 'second')})"
            )
        if self.max_tributes and self.max_tributes < self.min_players:
            raise KeyProblem(("max_tributes",), f"is below min_players ({self.min_players})")
        if self.lobby in (*BUILT_IN_MAPS, *self.maps):
            raise KeyProblem(("lobby",), "must be an imported map that is not among `maps`")
        return self
