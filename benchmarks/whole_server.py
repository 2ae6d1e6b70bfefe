"""The real process under generated clients on loopback: what `make bench` runs.

Without a scenario it runs them all, in about 25 minutes.
"""

import argparse
import gc
import inspect
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks.load.servers import CORES, Runtime
from benchmarks.scenarios import arenas, beside_release, crowd, idle, noise, report, spread, versus
from benchmarks.scenarios.common import OVERLOAD

SCENARIOS = {
    "release": beside_release,
    "crowd": crowd,
    "arenas": arenas,
    "versus": versus,
    "spread": spread,
    "idle": idle,
    "noise": noise,
}
EVERYTHING = [
    ("noise", {}),
    ("release", {}),
    ("crowd", {"players": 200}),
    ("crowd", {"players": 400}),
    ("crowd", {"players": 400, "cores": 2}),
    ("arenas", {"players": 240}),
    ("arenas", {"players": 480}),
    ("versus", {"players": 50}),
    ("versus", {"players": 200}),
    ("spread", {}),
    ("idle", {}),
]


def main():
    options = _arguments()
    name = options.pop("scenario")
    runtime = Runtime(**{key: options.pop(key) for key in ("cores", "python") if key in options})
    gc.set_threshold(100_000)  # or the clients would pause together
    runs = [(name, options)] if name else EVERYTHING
    faults = [fault for each, chosen in runs for fault in _run(SCENARIOS[each], runtime, **chosen)]
    if faults:
        sys.exit("\nSome figures cannot be trusted: see the lines that begin with FAULT.")


def _run(scenario, runtime, cores=None, **options):
    """Returns its faults."""
    if cores:
        runtime = replace(runtime, cores=min(cores, len(CORES)))
    os.sched_setaffinity(0, runtime.client_cores)
    try:
        phases = scenario.run(runtime, **options)
    except OVERLOAD as error:
        phases, faults = [], [f"it broke off: {error}"]
    else:
        faults = report.faults(phases)
    for kind, lines in (("DOUBT", report.doubts(phases)), ("FAULT", faults)):
        for line in lines:
            print(f"{kind}: {line}", flush=True)
    return faults


def _arguments():
    """A scenario's own options are the parameters of its `run`."""
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--cores", type=_core_count, help="for the server; default: 1")
    shared.add_argument("--python", type=_interpreter, help="for the server; default: this one")
    command = "python -m benchmarks.whole_server"
    parser = argparse.ArgumentParser(command, description=__doc__, parents=[shared])
    scenarios = parser.add_subparsers(dest="scenario")
    for name, module in SCENARIOS.items():
        about = {"help": module.__doc__, "description": module.__doc__}
        own = scenarios.add_parser(name, parents=[shared], **about)
        _runtime, *parameters = inspect.signature(module.run).parameters.values()
        for each in parameters:
            kind = {"type": _positive, "default": each.default, "help": "default: %(default)s"}
            if each.name == "players":
                own.add_argument(each.name, nargs="?", **kind)
            else:
                own.add_argument(f"--{each.name}", **kind)
    return vars(parser.parse_args())


def _core_count(text):
    if (count := _positive(text)) > len(CORES):
        raise argparse.ArgumentTypeError(f"this machine has only {len(CORES)}")
    return count


def _interpreter(text):
    if not (path := shutil.which(text)):
        raise argparse.ArgumentTypeError(f"there is no program {text!r}")
    version = "Python {}.{}.".format(*sys.version_info)
    answer = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
    if not answer.startswith(version):
        raise argparse.ArgumentTypeError(f"{path} must be {version}x, to use this one's packages")
    return str(Path(path).absolute())


def _positive(text):
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


if __name__ == "__main__":
    main()
