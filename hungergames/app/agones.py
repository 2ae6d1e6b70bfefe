"""Keeps Agones informed, through the REST API of the sidecar in this server's pod."""

import json
import logging
import os
import threading
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any

from hungergames.app.server import Server
from hungergames.core.logs import FaultLog
from hungergames.core.ticks import to_ticks

log = logging.getLogger(__name__)

PORT_VARIABLE = "AGONES_SDK_HTTP_PORT"
LABEL = "free-arena"  # by which an allocation can send more players to a server that is in use
BEAT_SECONDS = 1.0
ANSWER_SECONDS = 2.0
SHUTDOWN_ATTEMPTS = 3
# For the players whom a matchmaker has sent, or who have all dropped out of the lobby.
VACANT_TICKS = to_ticks(60)


class SidecarError(Exception):
    pass


def sidecar_port() -> int | None:
    """None outside Agones. Raises SidecarError if the variable is no port."""
    written = os.environ.get(PORT_VARIABLE, "").strip()
    if not written:
        return None
    with suppress(ValueError):
        if 0 < (port := int(written)) <= 65535:
            return port
    raise SidecarError(f"{PORT_VARIABLE} must be a port number. Outside Agones, unset it.")


class Agones:
    """Agones deletes a Ready server at will, and an Allocated one only when that asks for it.

    So the first player makes this one Allocated, and it asks once it is vacant. The sidecar applies
    calls later or not at all, so its state is read on each beat rather than assumed.
    """

    def __init__(self, server: Server, port: int) -> None:
        self._server = server
        self._port = port
        self._fault = FaultLog(log, "Cannot reach Agones (%s). Retrying.", "Agones answers now.")
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="agones", daemon=True)
        self._vacant_ticks = 0
        # Written by the tick, read by the thread.
        self._has_ticked = threading.Event()
        self._is_in_use = False
        self._has_room: bool | None = None  # None with one arena, which takes one allocation
        # Written by the thread.
        self._has_said_ready = False
        self._state = ""

    def start(self) -> None:
        if self._server.settings().server.database_url is None:
            log.warning("There is no shared database, so results stay in this pod's data folder.")
        self._thread.start()

    def tick(self) -> None:
        """Call it after each tick that did not fail: nothing else keeps the server healthy."""
        server, departures = self._server, self._server.departures
        self._is_in_use = bool(server.sessions or server.hub.arenas)
        if server.settings().game.max_arenas > 1 or self._has_room is not None:
            is_full = len(server.sessions) >= server.settings().server.max_players
            self._has_room = server.hub.free_arenas > 0 and not (is_full or departures.is_draining)
        self._has_ticked.set()
        is_vacant = not self._is_in_use and self._state == "Allocated"
        self._vacant_ticks = self._vacant_ticks + 1 if is_vacant else 0
        is_done = self._vacant_ticks > (0 if departures.games_played else VACANT_TICKS)
        # In a container, a SIGTERM that came before our handler was ignored; the state still tells.
        if (is_done or self._state == "Shutdown") and not departures.is_draining:
            log.info("Agones has no more use for this server.")
            departures.drain()

    def beat(self) -> None:
        if not self._has_ticked.is_set():
            return
        self._has_ticked.clear()
        self._call("POST", "/health")
        if not self._has_said_ready:  # only once: again, it would undo an allocation
            self._call("POST", "/ready")
            self._has_said_ready = True
        known = self._call("GET", "/gameserver")
        self._state = (known.get("status") or {}).get("state", "")
        labels = (known.get("object_meta") or {}).get("labels") or {}
        has_room = json.dumps(self._has_room)
        if self._has_room is not None and labels.get(f"agones.dev/sdk-{LABEL}") != has_room:
            self._call("PUT", "/metadata/label", key=LABEL, value=has_room)
        if self._state in ("Ready", "Reserved") and self._is_in_use:
            self._call("POST", "/allocate")

    def close(self) -> None:
        """Call it after the store has closed."""
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()
        if self._server.store.health().waiting_results:
            log.warning("Not asking Agones to shut down: `hungergames db deliver` has work here.")
            return
        for _ in range(SHUTDOWN_ATTEMPTS):
            try:
                self._call("POST", "/shutdown")
            except SidecarError as error:
                self._fault.report(error)
            else:
                return

    def _run(self) -> None:
        while not self._stopping.wait(BEAT_SECONDS):
            try:
                self.beat()
                self._fault.clear()
            except SidecarError as error:  # as at the start, when the sidecar may be later than us
                self._fault.report(error)

    def _call(self, method: str, path: str, **fields: str) -> Any:
        body = None if method == "GET" else json.dumps(fields).encode()
        try:
            with closing(HTTPConnection("127.0.0.1", self._port, ANSWER_SECONDS)) as sidecar:
                sidecar.request(method, path, body, {"Content-Type": "application/json"})
                reply = sidecar.getresponse()
                if reply.status != HTTPStatus.OK:
                    raise SidecarError(f"{path}: HTTP {reply.status}")
                return json.load(reply) if method == "GET" else None
        except (OSError, HTTPException, ValueError) as error:
            raise SidecarError(f"{path}: {error}") from None
