"""The back end's game rules, for as long as a round needs them otherwise."""

from collections.abc import Mapping

from hungergames.proxy import commands
from hungergames.proxy.console import Console
from hungergames.proxy.undo_log import Undo, UndoLog


class GameRules:
    def __init__(self, console: Console, undo_log: UndoLog) -> None:
        self.usual: dict[str, int] = {}  # of those that have been set
        self._console = console
        self._undo_log = undo_log

    async def set(self, values: Mapping[str, int]) -> None:
        """A switch takes a bool."""
        console, undos = self._console, {}
        for name, value in values.items():
            if name not in self.usual:
                usual = self.usual[name] = type(value)(await console.query(commands.rule(name)))
                undos[f"rule {name}"] = Undo(console.dimension, commands.rule(name, usual))
        await self._undo_log.add_all(undos)
        await console.run_all(commands.rule(name, value) for name, value in values.items())
