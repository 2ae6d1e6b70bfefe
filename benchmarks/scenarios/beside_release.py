"""The same clients against release 0.1.0 and against this tree, in turns."""

import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.player import CHESTS
from benchmarks.load.servers import ROOT
from benchmarks.scenarios import report
from benchmarks.scenarios.common import FIGHT, JOINS_PER_SECOND, encrypted, rush, start_round

COMMIT = "27d8232"
DROPPED_PACKAGES = ["lz4>=4.3"]  # that it needs, and this tree does not


def run(runtime, players=200, seconds=10, turns=3):
    report.title(runtime, f"{players} encrypted players, on release 0.1.0 and now")
    with TemporaryDirectory() as folder:
        if not unpack(COMMIT, folder):
            print(f"Skipped: it needs git, and a clone whose history has commit {COMMIT}.")
            print("In a shallow clone, run `git fetch --unshallow`.")
            return []
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*install, "--target", folder, *DROPPED_PACKAGES], check=True)
        runs = {"0.1.0": [], "now": []}
        trees = [("0.1.0", Path(folder)), ("now", ROOT)]
        for _ in range(turns):
            for name, tree in trees:
                runs[name].append(_play(runtime, name, tree, players, seconds))
            trees.reverse()  # so that a machine that slows steadily favours neither
    phases = []
    for index, scene in enumerate(("lobby", "fight")):
        old, new = ([each[index] for each in turn] for turn in runs.values())
        report.table(old + new, ("CPU", "ticks/s", "CPU ms/tick", "peak MiB", *report.LOAD))
        for unit, figure in (("second", "server_cpu"), ("tick", "cpu_per_tick")):
            ratios = [
                getattr(b, figure) / getattr(a, figure) for a, b in zip(old, new, strict=True)
            ]
            print(
                f"The {scene} now takes {statistics.median(ratios):.2f} of 0.1.0's CPU a {unit}"
                f" (the median of {', '.join(f'{each:.2f}' for each in ratios)})."
            )
        report.staleness([old[-1], new[-1]])
        phases += old + new
    return phases


def unpack(commit, folder):
    """Returns whether the checkout has that commit."""
    try:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    except FileNotFoundError:
        return False
    if archive.returncode == 0:
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return archive.returncode == 0


def _play(runtime, name, tree, players, seconds):
    with encrypted(runtime, FIGHT, tree) as (server, swarm):
        swarm.join(players, JOINS_PER_SECOND)
        rush(swarm)
        swarm.run(2)  # the last to join are still being sent terrain
        with swarm.phase(f"lobby, {name}"):
            swarm.run(seconds / 2)
        start_round(server, swarm)
        rush(swarm)
        swarm.chests = CHESTS
        swarm.run(2)  # until arrows are in the air
        with swarm.phase(f"fight, {name}"):
            swarm.run(seconds)
    return swarm.phases
