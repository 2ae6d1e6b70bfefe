"""knife.yml: the sidearm, and the resource pack with its looks."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator

from hungergames.api import GameName, Options, Seconds, between, option

_ADDRESS = r"(?a)https?://(?:[\w.-]{1,253}|\[[0-9a-fA-F:]+\])(?::\d{1,5})?(?:/[\w./~-]{0,200})?"


def _has_fights(game: str) -> str:
    if game == "siege":
        raise ValueError("the siege has no knife: its players give orders, and do not fight")
    return game


def _address(url: str | None) -> str | None:
    if url is not None and not re.fullmatch(_ADDRESS, url.strip()):
        raise ValueError("expected an address such as http://play.example.com:8081")
    return url and url.strip().rstrip("/")


def _three(numbers: tuple[float, ...]) -> tuple[float, ...]:
    if len(numbers) != 3:
        raise ValueError("expected three numbers: [x, y, z]")
    return numbers


# The limits of position and scale are the client's.
Position = Annotated[tuple[Annotated[float, between(-80, 80)], ...], AfterValidator(_three)]
Rotation = Annotated[tuple[Annotated[float, between(-360, 360)], ...], AfterValidator(_three)]
Scale = Annotated[float, between(0.05, 4)]


class Hold(Options):
    position: Position = (0, 1, 0)
    rotation: Rotation = (-15, -60, 10)
    scale: Scale = 0.7


class ThirdPersonHold(Hold):
    position: Position = (0, -1.5, 1.5)
    rotation: Rotation = (10, -90, 0)
    scale: Scale = 0.85


class Grip(Options):
    first_person: Hold = Hold()
    third_person: ThirdPersonHold = ThirdPersonHold()


class PackSettings(Options):
    url: Annotated[str | None, AfterValidator(_address)] = None
    port: int = option(8081, low=1, high=65535)


class KnifeSettings(Options):
    games: tuple[Annotated[GameName, AfterValidator(_has_fights)], ...] = ("zombie_event",)
    damage: float = option(4.0, low=0.5, high=1000)
    stab_time: Seconds = option(0.5, low=0.1, high=5, unit="seconds")
    pack: PackSettings = PackSettings()
    grip: Grip = Grip()

    def warnings_behind_proxy(self) -> Iterator[tuple[tuple[str, ...], str]]:
        if "hunger_games" in self.games:
            yield ("games",), "the knife needs the built-in world, so it is off with a backend"
