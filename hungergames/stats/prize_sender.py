"""Sends queued prize commands to the admin's main server. None that may have run is repeated."""

import logging
import math
import socket
import threading
import time
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from dataclasses import replace
from uuid import UUID

from hungergames.config.server import PrizeServer
from hungergames.core.logs import FaultLog, staff_log
from hungergames.rcon.client import Rcon, RconError
from hungergames.stats import prize_queue, rcon_replies
from hungergames.stats.database import Database
from hungergames.stats.errors import StoreError
from hungergames.stats.prizes import is_safe_name
from hungergames.stats.reports import CommandState, PrizeCommand
from hungergames.stats.timing import Timing

log = logging.getLogger(__name__)

_REPLY_LENGTH = 1000
_LONGEST_PAUSE_FACTOR = 15  # while the main server cannot be reached
_LONGEST_ABSENCE_FACTOR = 60  # between attempts for a player who is not there


class PrizeSender:
    def __init__(
        self,
        database: Database,
        server: str,
        claimant: str,  # no other running server's, and the same after a restart
        prize_server: Callable[[], PrizeServer | None],
        voided_rounds: Callable[[], Collection[UUID]],
        on_problem: Callable[[PrizeCommand], None],
        timing: Timing,
    ) -> None:
        self._database = database
        self._server = server
        self._claimant = claimant
        self._prize_server = prize_server
        self._voided_rounds = voided_rounds
        self._on_problem = on_problem
        self._timing = timing
        self._fault = FaultLog(
            log,
            "Prize commands are waiting (%s). They will be sent as soon as possible.",
            "Prize commands are being delivered again.",
        )
        self._sending = threading.Lock()  # held from a claim until its outcome is stored
        self._connection: _PrizeRcon | None = None
        self._unsaved: PrizeCommand | None = None  # an attempt that the database lacks
        self._expire_at = -math.inf

    def run(self, is_ready: Callable[[], bool], stopping: threading.Event) -> None:
        """`is_ready`: the database answers, and has this release's tables."""
        failures = 0
        while not stopping.wait(self._timing.retry * min(2**failures, _LONGEST_PAUSE_FACTOR)):
            try:
                self._save_attempt()
                if is_ready():
                    self._expire_claims()
                    self._deliver_all(stopping)
                failures = 0
            except RconError as error:
                self._fault.report(error)
                failures += 1
            except StoreError as error:
                log.debug("Prize commands wait for the database: %s", error)
        with suppress(StoreError):
            self._save_attempt()
        if unsaved := self._unsaved:
            staff_log.warning(
                "The database does not know that prize command %d is %s. It will be listed as"
                " unconfirmed.",
                unsaved.id,
                unsaved.state,
            )

    def finish(self) -> None:
        """Once `stopping` is set, waits briefly for the answer to a command that is under way."""
        if self._sending.acquire(timeout=self._timing.last_reply):
            self._sending.release()
        elif self._connection:
            self._connection.interrupt()

    def _expire_claims(self) -> None:
        if time.monotonic() < self._expire_at:
            return
        with self._database.writing() as db:
            is_first = self._expire_at == -math.inf
            earlier = prize_queue.open_prizes(db, 0).problem_count if is_first else 0
            lost = prize_queue.expire_claims(db, self._server, self._claimant, self._timing.claim)
        self._expire_at = time.monotonic() + self._timing.heartbeat
        if earlier:
            log.warning("Prize commands that wait for staff: %d. hg prizes lists them.", earlier)
        for command in lost:
            self._report(command)

    def _deliver_all(self, stopping: threading.Event) -> None:
        with self._database.reading() as db:
            if prize_queue.next_due(db, self._server, self._voided_rounds()) is None:
                return
        target = self._prize_server()
        if target is None:
            self._fault.report("server.yml has no prize_server")
            return
        with closing(_PrizeRcon(target, self._timing.reply)) as rcon:
            self._connection = rcon
            while self._deliver_next(rcon, stopping):
                self._expire_claims()

    def _deliver_next(self, rcon: Rcon, stopping: threading.Event) -> bool:
        with self._sending:
            if stopping.is_set():
                return False
            with self._database.writing() as db:
                command = prize_queue.claim(db, self._server, self._voided_rounds(), self._claimant)
            if command is None:
                return False
            self._unsaved = replace(command, state=CommandState.UNCONFIRMED)
            try:
                self._send(rcon, command)
                is_connected = True
            except RconError as error:
                log.warning("%s", error)
                is_connected = False
            self._report(self._unsaved)
            self._save_attempt()
            return is_connected

    def _send(self, rcon: Rcon, command: PrizeCommand) -> None:
        text = rcon_replies.plain_text(rcon.run(command.command))
        state = rcon_replies.state_after(command.command, text)
        self._unsaved = replace(command, state=state, reply=text[:_REPLY_LENGTH])
        self._fault.clear()
        # If the player is there after all, "not found" may have been another client's answer.
        if state is CommandState.PENDING and _is_present(rcon, command.name):
            self._unsaved = replace(self._unsaved, state=CommandState.UNCONFIRMED)

    def _save_attempt(self) -> None:
        if sent := self._unsaved:
            pause = self._timing.retry * min(math.sqrt(sent.attempts), _LONGEST_ABSENCE_FACTOR)
            with self._database.writing() as db:
                prize_queue.save_attempt(db, sent, pause)
            self._unsaved = None

    def _report(self, sent: PrizeCommand) -> None:
        if sent.state == CommandState.DELIVERED:
            log.info("Sent the prize command %r; the answer was %r.", sent.command, sent.reply)
        elif sent.state != CommandState.PENDING:
            staff_log.warning(
                "Prize command %d, %r, %s: %s. To send it again, type: hg prizes resend %d",
                sent.id,
                sent.command,
                "failed" if sent.state == CommandState.FAILED else "is unconfirmed",
                "it may have run, but no answer came"
                if sent.reply is None
                else f"the answer was {sent.reply!r}",
                sent.id,
            )
            self._on_problem(sent)
        elif sent.attempts == 1:
            log.info("The prize command %r waits until its player is back.", sent.command)


class _PrizeRcon(Rcon):
    """Has the usual timeout for the login, and a much longer one for a command's answer."""

    def __init__(self, target: PrizeServer, reply_seconds: float) -> None:
        super().__init__(target.host, target.rcon_port, target.password)
        self._socket.settimeout(reply_seconds)

    def interrupt(self) -> None:
        """From another thread."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def _is_present(rcon: Rcon, name: str) -> bool:
    return is_safe_name(name) and rcon_replies.shows_presence(
        rcon.run(rcon_replies.presence_test(name))
    )
