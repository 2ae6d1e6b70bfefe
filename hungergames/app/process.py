"""Runs a server on the reactor: its ports, its tick, its console and its end."""

import gc
import logging
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError, ReactorNotRunning
from twisted.internet.threads import blockingCallFromThread

from hungergames.app import console, garbage, open_files
from hungergames.app.agones import Agones, SidecarError, sidecar_port
from hungergames.app.metrics import HubMetrics
from hungergames.app.reloading import Step
from hungergames.app.server import Server
from hungergames.app.ticker import Ticker
from hungergames.app.watchdog import Watchdog
from hungergames.core.text import Message, plural
from hungergames.plugins.configuration import Configuration
from hungergames.protocol.server import MinecraftFactory
from hungergames.protocol.tables import RELEASES
from hungergames.stats.errors import StoreError
from hungergames.web import site
from hungergames.web.live import Joining

log = logging.getLogger(__name__)

BACKLOG = 512
STALL_SECONDS = 5  # without a tick that finished; /healthz then fails
# After each system call the tick waits this long for the GIL, if another thread is computing. At
# Python's 5 ms, one write to each of 60 players could take six ticks.
SWITCH_SECONDS = 50e-6
TICK_BUCKETS = (0.001, 0.002, 0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.1, 0.25, 1.0)


class StartError(Exception):
    """Says in one line why the server cannot start."""


class Process:
    def __init__(self, reactor: Any, settings: Configuration, config: Path, data: Path) -> None:
        self._reactor = reactor
        self._server = Server(
            settings, config, data, reactor.callFromThread, self._stop, self._off_tick
        )
        self._reader = ThreadPoolExecutor(1, "reload")
        self._last_tick = reactor.seconds()
        self._factory = MinecraftFactory(self._server, reactor)
        self._metrics = CollectorRegistry()
        ProcessCollector(registry=self._metrics)
        self._metrics.register(HubMetrics(self._server.hub))
        self._tick_seconds = Histogram(
            "hungergames_tick_seconds",
            "Time spent on each tick",
            buckets=TICK_BUCKETS,
            registry=self._metrics,
        )
        self._ticker = Ticker(reactor, self._tick)
        self._last_error = ""
        self._collector = garbage.Collector()
        try:
            sidecar = sidecar_port()
        except SidecarError as error:
            raise StartError(str(error)) from None
        self._agones = Agones(self._server, sidecar) if sidecar else None

    def run(self) -> None:
        server, network = self._server, self._server.settings().server
        try:
            self._port = self._reactor.listenTCP(network.port, self._factory, BACKLOG, network.host)
        except CannotListenError as error:
            raise StartError(_cannot_listen(error, "port")) from None
        self._factory.limiter.max_waiting = open_files.room_for_waiting(network.max_players)
        with ExitStack() as cleanup:
            server.store.start()
            if self._agones:
                self._agones.start()
                cleanup.callback(self._agones.close)
            cleanup.callback(server.store.close)
            server.replays.start()
            cleanup.callback(server.replays.close)
            server.webhook.start()
            cleanup.callback(server.webhook.close)
            server.backend.open(self._factory, self._reactor, server.supervisor)
            watchdog = Watchdog(server.supervisor)
            watchdog.start()
            cleanup.callback(watchdog.close)
            self._serve_pages()
            self._open_console(cleanup)
            self._reactor.addSystemEventTrigger("before", "shutdown", self._wind_down)
            self._reactor.callWhenRunning(self._drain_on_sigterm)
            self._reactor.callWhenRunning(self._greet)
            self._ticker.start()
            favour_the_tick()
            self._reactor.run()
        if lost := server.store.lost_count:
            raise StoreError(
                f"Stopped, and lost {plural(lost, 'result')}: neither the"
                " disk nor the database would take them. The log has the lines to save by hand."
            )
        log.info("Stopped.")

    def _tick(self) -> None:
        with self._tick_seconds.time():
            began, hub = self._reactor.seconds(), self._server.hub
            for step in (self._factory.read, self._tick_server, self._factory.tick):
                try:
                    step()
                except Exception as error:
                    if repr(error) != self._last_error:  # not twenty times a second
                        log.exception("A tick failed")
                    self._last_error = repr(error)
            self._collector.tick(self._reactor.seconds() - began, len(hub.online), hub.arenas)

    def _tick_server(self) -> None:
        self._server.tick()
        self._last_tick = self._reactor.seconds()
        if self._agones:
            self._agones.tick()

    def _is_ticking(self) -> bool:
        return bool(self._reactor.seconds() - self._last_tick < STALL_SECONDS)

    def _off_tick(self, work: Callable[[], Step]) -> None:
        self._reader.submit(lambda: self._reactor.callFromThread(work()))

    def _drain_on_sigterm(self) -> None:
        """Replaces the reactor's own handler, which stops at once."""
        terminate = self._server.departures.terminate
        signal.signal(signal.SIGTERM, lambda *_: self._reactor.callFromThread(terminate))

    def _serve_pages(self) -> None:
        server, web = self._server, self._server.settings().server.web
        if not web.enabled:
            return
        try:
            port = site.listen(
                self._reactor,
                web.host,
                web.port,
                server.store,
                server.hub.live,
                server.games,
                self._metrics,
                lambda address: server.settings().server.limits.exempts(address),
                self._is_ticking,
                server.replays,
                self._joining,
                server.map_title,
            )
        except CannotListenError as error:
            log.warning(
                "%s The game runs without its web pages.", _cannot_listen(error, "web.port")
            )
        else:
            server.site_port = int(_address(port).rpartition(":")[2])
            log.info("Results are at http://%s/", _address(port))

    def _joining(self) -> Joining:
        network = self._server.settings().server
        is_direct = not (network.forwarding.is_on or network.proxy_protocol)
        # Behind a proxy, the admin's own server decides on the version.
        versions = [] if network.backend else [names[0] for names in RELEASES.values()]
        port = self._port.getHost().port if is_direct else None
        return Joining(network.public_address, port, versions)

    def _open_console(self, cleanup: ExitStack) -> None:
        reactor, server = self._reactor, self._server

        def run(line: str) -> None:
            reactor.callFromThread(server.run_command, server.console, line)

        def complete(line: str) -> tuple[int, list[str]]:
            found: tuple[int, list[str]] = blockingCallFromThread(
                reactor, lambda: server.commands.complete(server.console, line)
            )
            return found

        if console.is_terminal():
            from hungergames.app.prompt import Prompt

            cleanup.callback(Prompt(run, complete).close)
        else:
            console.read_lines(run)

    def _greet(self) -> None:
        network = self._server.settings().server
        versions = ", ".join(names[0] for names in RELEASES.values())
        log.info("Listening on %s for Minecraft %s", _address(self._port), versions)
        log.info("To become admin, join and then type here: op YourName")
        log.info("To start a round, type /hg start in the game or hg start here.")
        if not network.backend:
            log.info("On your own? /hg bots 5 adds practice bots. help lists every command.")
        if network.forwarding.is_on:
            log.info("Only players whom your proxy forwards can join.")
        if not network.verifies_accounts:
            log.warning(
                "online_mode is off, so anyone can join under any name. "
                "Permissions count only from trusted_addresses in server.yml."
            )

    def _stop(self) -> None:
        with suppress(ReactorNotRunning):  # asked twice
            self._reactor.stop()

    def _wind_down(self) -> Deferred[object]:
        self._ticker.stop()
        self._port.stopListening()
        self._server.interrupt()
        reason = self._server.render(Message("connection.stopping"))
        return self._server.backend.close().addCallback(lambda _: self._factory.close_all(reason))


def favour_the_tick() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # what is loaded by now lives for ever, so collections need not walk it


def _address(port: Any) -> str:
    host, number = port.getHost().host, port.getHost().port
    return f"[{host}]:{number}" if ":" in host else f"{host}:{number}"


def _cannot_listen(error: CannotListenError, key: str) -> str:
    cause = error.socketError.strerror or str(error.socketError)
    return (
        f"Cannot listen on {error.interface}:{error.port}: {cause}. "
        f"Stop the other program, or change {key} or the host in server.yml."
    )
