"""The config folder itself: its first files, the icon, and files that would go unread."""

import io
import re
import shutil
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path

from PIL import Image

from hungergames.config.document import ConfigError

# The checkout's config/ is a copy of these. An admin edits that one, so it cannot be the source.
DEFAULTS = Path(__file__).with_name("defaults")
FILES = ("server.yml", "game.yml", "loot.yml", "permissions.yml", "tournament.yml", "messages.yml")
ICON = "server-icon.png"
MAX_ICON_BYTES = 18_000  # in base64, beside the motd, in a status text of 32,767 characters

_ENDINGS = re.compile(r"(?:\.(?:ya?ml|txt|json))+$")


def write_defaults(folder: Path, others: Iterable[Path] = ()) -> bool:
    """Fills a folder that is missing or empty, and says whether it did."""
    if set(_visible_names(folder)) - {"plugins"}:
        return False
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in (*(DEFAULTS / name for name in FILES), *others):
            shutil.copyfile(source, folder / source.name)
    except OSError as error:
        raise ConfigError([f"{folder}: cannot write the default files: {error.strerror}"]) from None
    return True


def unread_files(folder: Path, files: Collection[str]) -> tuple[list[str], list[str]]:
    """Errors for files that were surely meant to be read, and warnings for those that may be."""
    errors: list[str] = []
    warnings: list[str] = []
    present = _visible_names(folder)
    stems = {Path(name).stem: name for name in files}
    for name in sorted(set(present) - set(files)):
        stem = _ENDINGS.sub("", name.lower())
        nearest = get_close_matches(stem, stems, n=1, cutoff=0.8)
        if nearest and "." not in stem and (folder / name).is_file():  # game.yml.bak is meant so
            meant = stems[nearest[0]]
            surely = stem in stems or meant not in present
            (errors if surely else warnings).append(f"{name}: is not read; name it {meant}")
        elif name.endswith((".yml", ".yaml")):
            warnings.append(f"{name}: is not read; the files are {', '.join(files)}")
        elif name.endswith(".py"):
            warnings.append(f"{name}: is not loaded; plugins go in the folder plugins")
        elif name.lower().endswith((".png", ".jpg", ".jpeg")) and ICON not in present:
            warnings.append(f"{name}: is not read; the server list's picture is {ICON}")
    return errors, warnings


def read_icon(folder: Path) -> bytes | None:
    path = folder / ICON
    if not path.exists():
        return None
    try:
        with Image.open(path, formats=["PNG"]) as image:
            if image.size != (64, 64):
                size = f"{image.width}x{image.height}"
                raise ConfigError([f"{ICON}: must be 64x64 pixels, but is {size}"])
            pixels = image.convert("RGBA").tobytes()
        if path.stat().st_size <= MAX_ICON_BYTES:
            return path.read_bytes()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise ConfigError([f"{ICON}: cannot be read as a 64x64 PNG picture"]) from None
    without_metadata = io.BytesIO()
    Image.frombytes("RGBA", (64, 64), pixels).save(without_metadata, "PNG")
    return without_metadata.getvalue()


def _visible_names(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir() if not path.name.startswith(".")]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise ConfigError([f"{folder}: cannot be read as a folder: {error.strerror}"]) from None
