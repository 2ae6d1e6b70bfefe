"""Puts imported tables into the admin's loot.yml, and leaves the rest of it as it was written."""

import re
from pathlib import Path
from textwrap import indent

from hungergames.config import document
from hungergames.config.document import ConfigError
from hungergames.config.loot import LootSettings
from hungergames.config.section import validate
from hungergames.core.files import replace_content

_BETWEEN_KEYS = re.compile(r"\s*(?:#.*|---\s*|\.\.\.\s*)?", re.DOTALL)


def check(text: str) -> None:
    """Loads it as the server would. Even a right result can pass the limits on a file's size."""
    validate(document.parse(text, "the resulting loot.yml"), LootSettings)


def replace_tables(path: Path, tables: str) -> None:
    """After a ConfigError the file is untouched."""
    merged = _merged(document.read_text(path, str(path)), str(path), tables)
    check(merged)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_content(path.resolve(), merged.encode())
    except OSError as error:
        raise ConfigError([f"{path}: cannot be written: {error.strerror}"]) from None


def _merged(old: str, name: str, tables: str) -> str:
    parsed, lines = document.parse(old, name), re.findall(r".*\n|.+", old)
    starts = {key: parsed.lines[key,] - 1 for key in parsed.data}
    if not all(lines[number].lstrip(" \"'").startswith(key) for key, number in starts.items()):
        raise ConfigError([f"{name}: is written in braces; start each of its keys on its own line"])
    start = starts.get("tables", len(lines))
    end = min((number for number in starts.values() if number > start), default=len(lines))
    while end > start + 1 and _BETWEEN_KEYS.fullmatch(lines[end - 1]):
        end -= 1  # these comments are about what follows
    first = lines[min(starts.values())] if starts else ""
    new = indent(tables, " " * (len(first) - len(first.lstrip(" "))))
    before = "".join(lines[:start])
    if before and not before.endswith("\n"):
        new = "\n" + new
    return before + (new.replace("\n", "\r\n") if "\r\n" in old else new) + "".join(lines[end:])
