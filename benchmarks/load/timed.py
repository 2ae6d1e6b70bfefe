"""`hungergames`, noting each tick and garbage collection in a file.

python timed.py TREE FILE serve ...

/metrics has only buckets, and leaves out the packets that are handled between ticks.
This file is run by its path, on release 0.1.0 too, so it imports nothing of the benchmarks.
"""

import atexit
import gc
import json
import sys
import time
from array import array
from pathlib import Path

import hungergames
from hungergames.app.process import Process
from hungergames.cli.main import app


def main(tree, output, *arguments):
    if not Path(hungergames.__file__).is_relative_to(tree):
        sys.exit(f"Python found {hungergames.__file__}, and not the server in {tree}.")
    ticks, collections, tick = array("d"), array("d"), Process._tick

    def noted_tick(process, *due):
        """Release 0.1.0 is told how many ticks are due, and plays up to five."""
        for _ in range(min(*due, 5) if due else 1):
            began, cpu_before = time.monotonic(), time.thread_time()
            tick(process, *[1] * len(due))
            ended, cpu = time.monotonic(), time.thread_time()
            waited = (ended - began) - (cpu - cpu_before)
            ticks.extend((ended, cpu, waited))

    def note_collection(phase, details):
        collections.extend((time.monotonic(), time.thread_time()))

    def save():
        gc.callbacks.remove(note_collection)
        Path(output).write_text(json.dumps([ticks.tolist(), collections.tolist()]))

    Process._tick = noted_tick
    gc.callbacks.append(note_collection)
    atexit.register(save)
    app(list(arguments))


if __name__ == "__main__":
    main(*sys.argv[1:])
