"""What recording costs: python -m benchmarks.replays [PLAYERS] [SECONDS]

Practice bots loot and fight, and none may die. Times are each thread's own CPU time.
"""

import statistics
import sys
import time
from contextlib import closing

from hungergames.api import events
from hungergames.core.ticks import to_ticks
from hungergames.replays.capture import Capture
from hungergames.replays.folder import Folder
from hungergames.replays.library import Library
from tests.hub.kit import Evening


def main(players=50, seconds=60):
    on_tick, writing = _timed(Capture, "tick"), _timed(Library, "_write")
    on_event = _timed(Capture, "on_event")
    evening = Evening("Ann", files={"server.yml": {"max_players": 1000}}, grace=0)
    replays = evening.server.replays
    replays.start()
    with closing(replays):
        evening.server.backend.bots.set_count(players - 1)
        evening.until(lambda: len(evening.hub.online) == players)
        arena = evening.start()

        @arena.on
        def spare(event: events.Dying):
            event.cancel()

        evening.skip(seconds)
        alive = len(arena.alive)
        evening.command("hg end")
    size = Folder(evening.folder / "data").log_of(arena.recorder.uid).stat().st_size
    ticks = to_ticks(seconds)
    print(f"{alive} players: {size / seconds * 60 / 1000:.0f} kB a minute")
    print(
        f"on the tick: mean {(sum(on_tick) + sum(on_event)) / ticks:.3f} ms,"
        f" p99 {statistics.quantiles(on_tick, n=100)[-1]:.3f} ms"
    )
    print(f"on its own thread: {sum(writing) / seconds:.1f} ms a second")


def _timed(owner, name):
    """The milliseconds of each call, from now on."""
    method, spent = getattr(owner, name), []

    def timed(*arguments):
        began = time.thread_time()
        method(*arguments)
        spent.append(1000 * (time.thread_time() - began))

    setattr(owner, name, timed)
    return spent


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
