"""Builds a map in a child process, which runs this module and answers with a pickle."""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from pathlib import Path

from hungergames.maps.generated import USUAL_PLAN, Plan
from hungergames.maps.library import build
from hungergames.maps.map import Map, MapError

NICENESS = 5  # where it shares a core with the server, it gets a quarter


def build_in_background(
    name: str, seed: int, size: float, data: Path, plan: Plan = USUAL_PLAN
) -> Future[Map]:
    """Builds in a process of its own, which ends with this one or when the future is cancelled.

    The future's callbacks run on another thread.
    """
    future: Future[Map] = Future()
    arguments = [name, str(seed), str(size), str(data), plan.theme or "", str(plan.ring)]

    def run() -> None:
        with suppress(InvalidStateError):  # cancelled meanwhile
            try:
                future.set_result(_run_builder(arguments, future))
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, name="map builder", daemon=True).start()
    return future


def _run_builder(arguments: list[str], future: Future[Map]) -> Map:
    # Not multiprocessing: its workers outlive a killed parent, and exit waits for them.
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "hungergames.maps.background", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        # Out of the terminal's reach, so that Ctrl+C goes to the server alone.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    ) as process:
        future.add_done_callback(lambda _: process.kill())
        assert process.stdout
        try:
            outcome: Map | MapError = pickle.load(process.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise MapError(f"the map builder stopped with status {process.wait()}") from None
    if isinstance(outcome, MapError):
        raise outcome
    return outcome


def _main(name: str, seed: str, size: str, data: str, theme: str, ring: str) -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    outcome: Map | MapError
    try:
        outcome = build(name, int(seed), float(size), Path(data), Plan(theme or None, int(ring)))
    except MapError as error:
        outcome = error
    with suppress(OSError):  # the server may have just gone
        pickle.dump(outcome, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
        sys.stdout.flush()
    os._exit(0)


def _exit_with_server() -> None:
    """The server holds the other end of standard input, which closes however the server ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    _main(*sys.argv[1:])
