"""Small values that outlast a restart, each a JSON file that is written off the tick."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from hungergames.app.reloading import OffTick, Step
from hungergames.core.files import rename, replace_content
from hungergames.core.text import Message

log = logging.getLogger(__name__)

T = TypeVar("T")

FOLDER = "saved"


class SavedFiles:
    def __init__(self, data: Path, off_tick: OffTick, complain: Callable[[Message], None]) -> None:
        self._folder = data / FOLDER
        self._off_tick = off_tick
        self._complain = complain
        self._latest: dict[str, bytes] = {}

    def load(self, name: str, kind: type[T]) -> T | None:
        path = self._folder / f"{name}.json"
        try:
            return TypeAdapter(kind).validate_json(self._latest.get(name) or path.read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValidationError) as error:
            aside = path.with_suffix(".damaged")
            cause = error.strerror if isinstance(error, OSError) else error.errors()[0]["msg"]
            log.warning("%s cannot be used (%s), and is set aside as %s.", path, cause, aside.name)
            with suppress(OSError):
                rename(path, aside)
            return None

    def save(self, name: str, value: object) -> None:
        self._latest[name] = to_json(value)
        self._off_tick(partial(self._write, name))

    def _write(self, name: str) -> Step:
        path = self._folder / f"{name}.json"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            replace_content(path, self._latest[name])
        except OSError as error:
            problem = Message("staff.not_kept", file=str(path), cause=str(error.strerror))
            return partial(self._complain, problem)
        return lambda: None
