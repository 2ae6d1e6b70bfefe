"""Finds what is wrong with a back end, as far as it can be seen from here. Blocks."""

import json
import socket
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any
from uuid import UUID

from hungergames.config.server import Backend, ServerSettings
from hungergames.config.settings import GameSettings
from hungergames.core.players import Profile, offline_uuid
from hungergames.core.text import harmless
from hungergames.protocol import limits, upstream
from hungergames.protocol.forwarding import Forwarded
from hungergames.protocol.framing import FrameReader
from hungergames.protocol.relayed import MAX_TEXT, Observed, Relayed
from hungergames.protocol.status import VERSIONS
from hungergames.protocol.tables import RELEASES
from hungergames.protocol.wire import NO, BadPacket, blob
from hungergames.proxy import commands
from hungergames.proxy.connection import NO_SECRET, ONLINE_MODE, UNSIGNED_CHAT
from hungergames.proxy.ground_check import ODD_ANSWERS, ground_problems
from hungergames.proxy.rcon_session import BackendError, RconSession
from hungergames.rcon.client import Rcon, RconError

TIMEOUT_SECONDS = 5
NAME = "hg_check"
# Only a socket that listens on every address answers on this one too.
OTHER_LOOPBACK = "127.0.0.2"

# Each setting's default, the value that we need, and what goes wrong without it.
PROPERTIES = {
    "spawn-protection": ("16", "0", "only operators can open chests near the world's spawn"),
    "broadcast-rcon-to-ops": ("true", "false", "operators see each command, loot included"),
    "force-gamemode": ("false", "false", "a spectator who joins again is briefly a player"),
}

_BYPASS = "anyone who can reach it can join under any name, an operator's too, and bypass us"


@dataclass
class Diagnosis:
    version: str | None = None
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def probe(server: ServerSettings, backend: Backend, game: GameSettings) -> Diagnosis:
    found = Diagnosis()
    try:
        _Probe(server, backend, found).run()
    except (OSError, UnicodeError) as error:
        found.errors.append(f"it does not answer at {backend.host}:{backend.port}: {error}")
    except (BadPacket, ValueError, LookupError, TypeError):
        found.errors.append(f"port {backend.port} does not answer as Minecraft; see server-port")
    if problems := list(_rcon_problems(backend)):
        found.errors += problems
    else:
        errors, warnings = ground_problems(backend, game, server.max_players)
        found.errors += errors
        found.warnings += warnings
    found.warnings += _file_problems(backend)
    return found


class _Probe:
    def __init__(self, server: ServerSettings, backend: Backend, found: Diagnosis) -> None:
        self._server, self._backend, self._found = server, backend, found
        self._is_logged_in = False

    def run(self) -> None:
        found, wanted = self._found, self._server.max_players
        # A server of many versions answers with its oldest, unless it has the one in the ping.
        for asked in sorted(RELEASES, reverse=True):
            with self._connect() as peer:
                address, status = peer.getpeername()[0], self._status(peer, asked)
            protocol = int(status["version"]["protocol"])
            if protocol in RELEASES:
                break
        found.version, places = harmless(status["version"]["name"]), int(status["players"]["max"])
        if status.get("enforcesSecureChat") and not self._server.verifies_accounts:
            found.errors.append(UNSIGNED_CHAT)
        if places < wanted:
            found.warnings.append(f"max-players is {places}, and max_players here is {wanted}")
        if protocol not in RELEASES:
            found.errors.append(f"it runs {found.version}, and we speak {VERSIONS}")
        else:
            self._check_exposure(address, self._log_in(protocol))

    def upstream_logged_in(self, uuid: UUID, login_finished: bytes) -> None:
        self._is_logged_in = True

    def relay(self, frames: bytes) -> None:
        """Nothing comes before the login is acknowledged."""

    def upstream_packet(self, name: str, packet: Relayed) -> None:
        """Nothing is watched."""

    def upstream_observed(self, name: str, packet: Observed) -> None:
        """Nothing is observed."""

    def _status(self, peer: socket.socket, protocol: int) -> Any:
        peer.sendall(self._handshake(protocol, is_login=False) + blob(NO))
        frames = FrameReader(limits.PACKET_BYTES)
        while (packet := frames.next_packet()) is None:
            frames.feed(_receive(peer))
        return json.loads(Relayed(packet).string(MAX_TEXT))

    def _log_in(self, protocol: int) -> bool:
        """Hangs up before it enters the world. Returns whether a stranger's login is refused."""
        found, secret = self._found, self._backend.velocity_secret
        player = Forwarded("127.0.0.1", Profile(offline_uuid(NAME), NAME))
        with self._connect() as peer:
            login = upstream.Upstream(peer.sendall, self, protocol, player, secret)
            peer.sendall(self._handshake(protocol, is_login=True))
            login.log_in()
            try:
                while not self._is_logged_in:
                    login.received(_receive(peer))
            except upstream.WantsAuthentication:
                found.errors.append(ONLINE_MODE)
            except upstream.WantsForwarding:
                found.errors.append(NO_SECRET)
                return True
            except upstream.LoginRefused as refusal:
                self._explain(harmless(refusal.reason[:300]))
        if secret and self._is_logged_in and not login.is_forwarded:
            found.errors.append(
                "it ignores backend.velocity_secret. Set proxies.velocity.enabled in Paper's "
                "config/paper-global.yml"
            )
        return login.is_forwarded

    def _explain(self, reason: str) -> None:
        if "whitelist" in reason.lower():
            self._found.warnings.append(
                "white-list is on. Without forwarding its entries for real accounts do not match; "
                "set white-list=false, and use `whitelist` on our console"
            )
        elif "verify player details" in reason:
            self._found.errors.append("its proxies.velocity.secret is not backend.velocity_secret")
        elif "throttle" in reason.lower():
            self._found.errors.append("it throttles us. Set connection-throttle: -1 in bukkit.yml")
        else:
            self._found.errors.append(f"it refuses a login with {reason}")

    def _check_exposure(self, address: str, is_guarded: bool) -> None:
        backend, found = self._backend, self._found
        if not ip_address(address).is_loopback:
            if not is_guarded:
                found.warnings.append(f"it is not on this machine's loopback, and {_BYPASS}")
        elif address != OTHER_LOOPBACK and _answers(OTHER_LOOPBACK, backend.port):
            advice = "it listens on every address. Set server-ip=127.0.0.1"
            if is_guarded:
                found.warnings.append(f"{advice}, which also hides RCON")
            else:
                found.errors.append(f"{advice}, or {_BYPASS}")

    def _handshake(self, protocol: int, is_login: bool) -> bytes:
        return upstream.handshake(protocol, self._backend.host, self._backend.port, is_login)

    def _connect(self) -> socket.socket:
        return socket.create_connection((self._backend.host, self._backend.port), TIMEOUT_SECONDS)


def _rcon_problems(backend: Backend) -> Iterator[str]:
    try:
        Rcon(backend.host, backend.rcon_port, backend.password, TIMEOUT_SECONDS).close()
        with closing(RconSession(backend)) as session:
            session.run(commands.always())
    except RconError as error:
        yield f"{error}. See enable-rcon, rcon.port and rcon.password"
    except BackendError as error:
        yield f"{ODD_ANSWERS}: {error}"


def _file_problems(backend: Backend) -> Iterator[str]:
    if backend.properties is None:
        yield f"backend.properties is not set, so these go unchecked: {', '.join(PROPERTIES)}"
        return
    try:
        lines = backend.properties.read_text(encoding="latin-1").splitlines()
    except OSError as error:
        yield f"backend.properties cannot be read: {error.strerror}"
        return
    pairs = (line.partition("=") for line in lines)
    values = {key.strip(): value.strip().lower() for key, _, value in pairs}
    for key, (default, needed, harm) in PROPERTIES.items():
        if values.get(key, default) != needed:
            yield f"set {key}={needed}, or {harm}"
    if values.get("server-ip", "") in ("", "0.0.0.0") and not backend.velocity_secret:
        yield f"server-ip names no address. Unless a firewall hides the server, {_BYPASS}"


def _receive(peer: socket.socket) -> bytes:
    if data := peer.recv(1 << 16):
        return data
    raise ConnectionError("it closed the connection")


def _answers(host: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((host, port), 1):
        return True
    return False
