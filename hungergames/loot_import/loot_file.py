"""Puts imported tables and kits into a loot.yml, and leaves the rest as it was written."""

import re
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent

from hungergames.config import document
from hungergames.config.document import ConfigError, Key
from hungergames.config.loot import LootSettings
from hungergames.config.section import validate
from hungergames.config.values import as_mapping
from hungergames.core.files import replace_content

_BETWEEN_KEYS = re.compile(r"\s*(?:#.*|---\s*|\.\.\.\s*)?", re.DOTALL)


def check(text: str) -> None:
    """Loads it as the server would. Even a right result can pass the limits on a file's size."""
    validate(document.parse(text, "the resulting loot.yml"), LootSettings)


def update(path: Path, tables: str, kits: Mapping[str, str]) -> None:
    """Kits of other names stay. After a ConfigError the file is untouched."""
    name = str(path)
    merged = document.read_text(path, name)
    if tables:
        merged = _merged(merged, name, ("tables",), tables)
    for kit, text in kits.items():
        if as_mapping(document.parse(merged, name).data.get("kits")):
            merged = _merged(merged, name, ("kits", kit), text)
        else:
            merged = _merged(merged, name, ("kits",), "kits:\n" + indent(text, "  "))
    check(merged)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_content(path.resolve(), merged.encode())
    except OSError as error:
        raise ConfigError([f"{path}: cannot be written: {error.strerror}"]) from None


def _merged(old: str, name: str, key: Key, text: str) -> str:
    """With `text` in place of that key and its value, or else after the keys beside it."""
    parsed, lines = document.parse(old, name), re.findall(r".*\n|.+", old)
    outer = {each: line - 1 for each, line in parsed.lines.items() if 0 < len(each) <= len(key)}
    starts = {each[-1]: line for each, line in outer.items() if each[:-1] == key[:-1]}
    if not all(lines[line].lstrip(" \"'").startswith(str(each)) for each, line in starts.items()):
        raise ConfigError([f"{name}: is written in braces; start each of its keys on its own line"])
    last = starts.get(key[-1], max(starts.values(), default=len(lines)))
    end = min((line for line in outer.values() if line > last), default=len(lines))
    is_appended = key[-1] not in starts and len(key) == 1
    while not is_appended and end > last + 1 and _BETWEEN_KEYS.fullmatch(lines[end - 1]):
        end -= 1  # these comments are about what follows
    start = starts.get(key[-1], end)
    first = lines[min(starts.values())] if starts else ""
    new = indent(text, " " * (len(first) - len(first.lstrip(" "))))
    before = "".join(lines[:start])
    if before and not before.endswith("\n"):
        new = "\n" + new
    return before + (new.replace("\n", "\r\n") if "\r\n" in old else new) + "".join(lines[end:])
