"""Where each map's files are: DATA/maps/NAME/."""

import re
from dataclasses import dataclass
from pathlib import Path

from hungergames.config.values import suggestion
from hungergames.maps.map import MapError

BUILT_IN = ("generated", "flat")

_NAME = re.compile(r"[a-z0-9](?:[a-z0-9_.-]{0,30}[a-z0-9])?")


@dataclass(frozen=True)
class MapFolder:
    data: Path
    name: str

    @property
    def path(self) -> Path:
        return self.data / "maps" / self.name

    @property
    def blocks(self) -> Path:
        return self.path / "blocks.zip"

    @property
    def settings(self) -> Path:
        return self.path / "map.yml"

    @property
    def points(self) -> Path:
        return self.path / "points.json"

    @property
    def edits(self) -> Path:
        return self.path / "edits"

    @property
    def preview(self) -> Path:
        return self.path / "preview.png"


def is_name(text: str) -> bool:
    return _NAME.fullmatch(text) is not None


def names(data: Path) -> list[str]:
    """The built-in maps, then the imported ones."""
    found = (path.parent.name for path in (data / "maps").glob("*/blocks.zip"))
    return [*BUILT_IN, *sorted(n for n in found if is_name(n) and n not in BUILT_IN)]


def existing(data: Path, name: str) -> MapFolder:
    known = names(data)
    if name not in known:
        raise MapError(f"there is no map named {name!r} in {data}{suggestion(name, known)}")
    return MapFolder(data, name)


def for_import(data: Path, name: str) -> MapFolder:
    if not is_name(name):
        raise MapError(
            f"{name!r} cannot name a map: use up to 32 of a-z, 0-9, dots, dashes and underscores, "
            "with a letter or digit at each end"
        )
    if name in (*BUILT_IN, "lobby"):
        raise MapError(f"{name!r} is the name of a built-in map; choose another")
    return MapFolder(data, name)
