"""The templates that games bring along. One that is broken or fails costs only itself."""

import logging
import time
import traceback
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, Template, TemplateSyntaxError
from markupsafe import Markup

from hungergames.core.game_info import GameInfo

log = logging.getLogger(__name__)

PARTS = ("round", "live", "result", "fate")
RECHECK_SECONDS = 1.0  # between looks at whether a file has changed

_being_filled = ContextVar[tuple[Path, ...]]("being_filled", default=())


@dataclass
class _File:
    path: Path
    version: tuple[int, int] | None  # None if there is no such file
    checked_at: float
    template: Template | None = None
    has_failed: bool = False


class GameTemplates:
    """For any thread."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._files: dict[tuple[Path, str], _File] = {}

    def get(self, game: GameInfo, part: str) -> Template | None:
        """A changed file gives a new object."""
        return self._file(game.pages, part).template if game.pages else None

    def fill(self, game: GameInfo, part: str, **values: object) -> Markup:
        """Empty where the usual part is to be shown."""
        file = self._file(game.pages, part) if game.pages else None
        # A template that uses a macro which it stands in for gets the usual words from that.
        if file is None or file.template is None or file.path in _being_filled.get():
            return Markup()
        token = _being_filled.set((*_being_filled.get(), file.path))
        try:
            return Markup(file.template.render(values, game=game).strip())
        except Exception as error:
            _report(file, error)
            return Markup()
        finally:
            _being_filled.reset(token)

    def _file(self, folder: Path, part: str) -> _File:
        file, now = self._files.get((folder, part)), time.monotonic()
        if file is None or now - file.checked_at >= RECHECK_SECONDS:
            path = folder / f"{part}.html"
            version = _version(path)
            if file is None or file.version != version:
                file = self._files[folder, part] = self._compiled(_File(path, version, now))
            file.checked_at = now
        return file

    def _compiled(self, file: _File) -> _File:
        environment = self._environment
        try:
            if file.version:
                source = file.path.read_text(encoding="utf-8-sig")
                code = environment.compile(source, file.path.name, str(file.path))
                file.template = Template.from_code(environment, code, environment.globals)
        except Exception as error:
            _report(file, error)
        return file


def _version(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _report(file: _File, error: Exception) -> None:
    if file.has_failed:
        return
    file.has_failed = True
    # Jinja puts a template's own lines into the traceback.
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f", line {each.lineno}" for each in frames if each.filename == str(file.path)]
    cause = error.message if isinstance(error, TemplateSyntaxError) else error
    where = f"{file.path}{lines[-1] if lines else ''}"
    log.error("%s: %s: %s (The usual page is shown.)", where, type(error).__name__, cause)
