"""Looks for the places that a round would look for. Blocks."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from hungergames.config.server import Backend
from hungergames.config.settings import GameSettings
from hungergames.proxy import commands
from hungergames.proxy.console import BlockingConsole, Console
from hungergames.proxy.rcon_session import BackendError
from hungergames.proxy.spot_finder import NoRoom, SpotFinder
from hungergames.proxy.undo_log import UndoLog

USUAL_TRIBUTES = 24
HEIGHT_SLACK = 8
ODD_ANSWERS = "it does not answer commands as vanilla or Paper does"


def ground_problems(
    backend: Backend, game: GameSettings, max_players: int
) -> tuple[list[str], list[str]]:
    """Errors and warnings. The chunks that it loads are let go again."""
    errors: list[str] = []
    warnings: list[str] = []

    async def look(console: Console, undo_log: UndoLog) -> None:
        spot_finder = SpotFinder(console, undo_log, backend.center)
        try:
            warnings.extend(await _center_warnings(console, spot_finder, backend))
            for count in (game.min_players, min(USUAL_TRIBUTES, max_players)):
                reach = game.border.start_size / 2 - 1
                await spot_finder.circle(count, game.spawn_radius, reach, backend.spawns)
        except NoRoom:
            found = errors if count == game.min_players else warnings
            found.append(
                f"there is no safe ground for {count} tributes around backend.center, "
                f"{list(backend.center.block)}. Choose dry, open land, or give backend.spawns"
            )
        finally:
            await undo_log.undo_unsaved()

    failures: list[Failure] = []
    with closing(BlockingConsole(backend)) as console, TemporaryDirectory() as folder:
        Deferred.fromCoroutine(look(console, UndoLog(Path(folder), console))).addErrback(
            failures.append
        )
    for failure in failures:
        if not isinstance(failure.value, BackendError):
            failure.raiseException()
        errors.append(f"{ODD_ANSWERS}: {failure.value}")
    return errors, warnings


async def _center_warnings(
    console: Console, spot_finder: SpotFinder, backend: Backend
) -> list[str]:
    given, middle = backend.center.block, await spot_finder.middle()
    if middle is None:
        return [f"backend.center, {list(given)}, has no ground above or below it"]
    if abs(middle.y - given.y) > HEIGHT_SLACK:
        return [f"backend.center is at y = {given.y}, and the ground there at y = {middle.y}"]
    if not await console.test(commands.has_footing(middle)):
        return [f"backend.center, {list(given)}, is over water, lava, leaves or the like"]
    return []
