"""knife.yml: the sidearm, and the resource pack with its looks."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from hungergames.config.section import Section
from hungergames.config.values import (
    LIST,
    OPTIONAL,
    Number,
    Seconds,
    Whole,
    Word,
    between,
    matching,
    one_of,
    word,
)


def _game(value: object) -> str:
    name = word(value).lower()
    if name == "siege":
        raise ValueError("the siege has no knife: its players give orders, and do not fight")
    return one_of("game", name, ("hunger_games", "zombie_event"))


def _three(numbers: tuple[float, ...]) -> tuple[float, ...]:
    if len(numbers) != 3:
        raise ValueError("expected three numbers: [x, y, z]")
    return numbers


# The limits of position and scale are the client's.
Position = Annotated[tuple[Annotated[Number, between(-80, 80)], ...], AfterValidator(_three)]
Rotation = Annotated[tuple[Annotated[Number, between(-360, 360)], ...], AfterValidator(_three)]
Scale = Annotated[Number, between(0.05, 4)]
Address = Annotated[
    Word,
    matching(
        r"(?a)https?://(?:[\w.-]{1,253}|\[[0-9a-fA-F:]+\])(?::\d{1,5})?(?:/[\w./~-]{0,200})?",
        "an address such as http://play.example.com:8081",
    ),
    AfterValidator(lambda url: url.rstrip("/")),
]


class Hold(Section):
    position: Position = (0, 1, 0)
    rotation: Rotation = (-15, -60, 10)
    scale: Scale = 0.7


class ThirdPersonHold(Hold):
    position: Position = (0, -1.5, 1.5)
    rotation: Rotation = (10, -90, 0)
    scale: Scale = 0.85


class Grip(Section):
    first_person: Hold = Hold()
    third_person: ThirdPersonHold = ThirdPersonHold()


class PackSettings(Section):
    url: Annotated[Address | None, OPTIONAL] = None
    port: Annotated[Whole, between(1, 65535)] = 8081


class KnifeSettings(Section):
    games: Annotated[tuple[Annotated[str, BeforeValidator(_game)], ...], LIST] = ("zombie_event",)
    damage: Annotated[Number, between(0.5, 1000)] = 4.0
    stab_time: Annotated[Seconds, between(0.1, 5, "seconds")] = 0.5
    pack: PackSettings = PackSettings()
    grip: Grip = Grip()
