"""Says where in a plugin an error comes from."""

import traceback
from pathlib import Path

_NO_ASYNCIO = "; wait with arena.seconds(), not with asyncio"


def describe(error: BaseException, source: Path) -> str:
    """One line. `source` is the plugin's file, or the folder of its package."""
    if isinstance(error, SyntaxError) and error.filename:
        place = f"{_short(error.filename, source)}, line {error.lineno or 1}"
        return f"{place}: {type(error).__name__}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if Path(each.filename).is_relative_to(source)]
    place = f"{_short(own[-1].filename, source)}, line {own[-1].lineno}" if own else source.name
    advice = _NO_ASYNCIO if "event loop" in str(error) else ""
    return f"{place}: {type(error).__name__}: {getattr(error, 'with_advice', error)}{advice}"


def _short(filename: str, source: Path) -> str:
    """Players may read it, and the server's folders are none of their business."""
    path = Path(filename)
    return path.relative_to(source.parent).as_posix() if path.is_relative_to(source) else path.name
