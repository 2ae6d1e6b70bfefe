"""The process behind `build_in_background`: its arguments in, a pickled outcome out."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from pathlib import Path

from hungergames.maps.generated import Plan
from hungergames.maps.library import build
from hungergames.maps.map import Map, MapError


def main(name: str, seed: str, size: str, data: str, theme: str, ring: str) -> None:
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
    main(*sys.argv[1:])
