"""The settings in force, and /hg reload."""

import logging
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

from hungergames.commands.command import Sender
from hungergames.config.document import ConfigError
from hungergames.core.text import Message
from hungergames.maps import library
from hungergames.plugins.configuration import Configuration
from hungergames.plugins.loading import load

log = logging.getLogger(__name__)

# Sockets and the database are opened once, and online mode decides who everyone online is.
FIXED_AT_START = ("name", "host", "port", "online_mode", "forwarding", "database", "web", "backend")
DECIDED_BY_BACKEND = {"maps", "rejoin_window", "max_arenas", "lobby", "spectators", "queues"}
PROBLEMS_SHOWN = 10


Step = Callable[[], None]
OffTick = Callable[[Callable[[], Step]], None]  # does slow work, then runs its result on the tick


def at_once(work: Callable[[], Step]) -> None:
    work()()


class LiveSettings:
    def __init__(
        self,
        folder: Path,
        data: Path,
        settings: Configuration,
        swapped: Step,
        off_tick: OffTick = at_once,
    ) -> None:
        self.load: Callable[[Path, Collection[str], Configuration], Configuration] = load
        self._off_tick = off_tick
        self._folder = folder
        self._data = data
        self._settings = settings
        self._swapped = swapped

    def __call__(self) -> Configuration:
        return self._settings

    def reload(self, sender: Sender, then: Step = lambda: None) -> None:
        def read() -> Step:
            apply = self._read(sender)

            def finish() -> None:
                try:
                    apply()
                finally:
                    then()

            return finish

        self._off_tick(read)

    def _read(self, sender: Sender) -> Step:
        try:
            new = self.load(self._folder, library.names(self._data), self._settings)
            return partial(self._swap, new, sender)
        except ConfigError as error:
            return partial(_refuse, error.problems, sender)
        except Exception:
            log.exception("The reload failed")
            return partial(sender.reply, Message("command.failed"))

    def _swap(self, new: Configuration, sender: Sender) -> None:
        fixed = {key: getattr(self._settings.server, key) for key in FIXED_AT_START}
        waiting = [key for key, value in fixed.items() if getattr(new.server, key) != value]
        if "backend" in waiting:
            kept = self._settings.game.model_dump(include=DECIDED_BY_BACKEND)
            new = replace(new, game=new.game.model_copy(update=kept))
        old = self._settings.plugins
        fresh = [name for name, each in new.plugins.items() if old.get(name) is not each]
        self._settings = replace(new, server=new.server.model_copy(update=fixed))
        self._swapped()
        sender.reply(Message("hg.reloaded"))
        if fresh:
            sender.reply(Message("hg.plugins_loaded", names=", ".join(fresh)))
        for problem in new.plugin_problems[:PROBLEMS_SHOWN]:
            if sender.player:
                log.error("%s", problem)
            sender.reply(Message("hg.reload_problem", problem=problem[:1000]))
        for warning in new.warnings[:PROBLEMS_SHOWN]:
            sender.reply(Message("hg.reload_warning", warning=warning))
        if waiting:
            sender.reply(Message("hg.needs_restart", keys=", ".join(waiting)))


def _refuse(problems: list[str], sender: Sender) -> None:
    sender.reply(Message("hg.reload_failed"))
    for problem in problems[:PROBLEMS_SHOWN]:
        sender.reply(Message("hg.reload_problem", problem=problem))
