"""Prints phases as tables, with all that makes a figure doubtful."""

import os
import statistics
import sys

import numpy as np

NAME_WIDTH = 30
TICK_MS = 50
# Past these shares, a phase's figures are in doubt.
MOST_LATE, MOST_CLIENTS_CPU, MOST_QUEUED = 0.01, 0.95, 0.05

# By heading. A column whose figure needs the server's ticks is only for our own server.
COLUMNS = {
    "CPU": lambda phase: f"{phase.server_cpu:.1%}",
    "main thread": lambda phase: f"{phase.main_thread_cpu:.1%}",
    "ticks/s": lambda phase: f"{phase.ticks_per_second:.1f}",
    "CPU ms/tick": lambda phase: f"{phase.cpu_per_tick:.1f}",
    "under 50 ms": lambda phase: f"{np.mean(phase.ticks.busy < TICK_MS):.1%}",
    "p50": lambda phase: f"{np.median(phase.ticks.busy):.0f}",
    "p99": lambda phase: f"{np.percentile(phase.ticks.busy, 99):.0f}",
    "worst": lambda phase: f"{phase.ticks.busy.max():.0f}",
    "worst CPU": lambda phase: f"{phase.ticks.cpu.max():.0f}",
    "longest gap": lambda phase: f"{phase.ticks.gaps.max():.0f}",
    "worst GC": lambda phase: f"{phase.ticks.pauses.max(initial=0):.0f}",
    "MiB": lambda phase: f"{phase.mebibytes:.0f}",
    "peak MiB": lambda phase: f"{phase.peak_mebibytes:.0f}",
    "kB/s each": lambda phase: f"{_kilobytes_each(phase):.0f}",
    "relayed": lambda phase: f"{phase.relayed:.0%}",
    "wounds/s": lambda phase: f"{phase.rate('wounds'):.0f}",
    "arrows/s": lambda phase: f"{phase.rate('arrows'):.1f}",
    "chests/s": lambda phase: f"{phase.counts['open_screen'] / phase.seconds:.1f}",
    "deaths": lambda phase: str(phase.counts["deaths"]),
    "clients' CPU": lambda phase: f"{phase.clients_cpu:.0%}",
}
TICKS = (
    *("CPU", "main thread", "ticks/s", "under 50 ms", "p50", "p99", "worst", "worst CPU"),
    *("longest gap", "worst GC", "MiB", "peak MiB"),
)
LOAD = "wounds/s", "arrows/s", "chests/s", "deaths", "kB/s each", "clients' CPU"


def title(runtime, text):
    details = [f"on {runtime.cores} core{'s' * (runtime.cores > 1)}"]
    if runtime.client_cores[0] in runtime.server_cores:
        details.append("of which the clients share one")
    if runtime.python != sys.executable:
        details.append(f"with {runtime.python}")
    print(f"\n== {text}, {', '.join(details)} (load average {os.getloadavg()[0]:.1f})", flush=True)


def table(phases, headings):
    widths = [max(len(each), 5) + 2 for each in headings]
    rows = [(phase.name, _cells(phase, headings)) for phase in phases]
    for name, cells in [("", headings), *rows]:
        print(name.ljust(NAME_WIDTH) + "".join(map(str.rjust, cells, widths)), flush=True)


def staleness(phases):
    for phase in phases:
        print(f"{phase.name}: {phase.staleness}")


def start_and_joins(server, swarm):
    line = f"{server.name}: ready in {server.start_seconds:.1f} s"
    if joins := [1000 * each.join_seconds for each in swarm.clients]:
        line += f"; a join takes {statistics.median(joins):.0f} ms, at worst {max(joins):.0f}"
    print(line)


def faults(phases):
    """The server took honest clients for cheats, so the load was not the one meant."""
    return [
        f"{phase.name}: the server set players back {count} times"
        for phase in phases
        if (count := phase.counts["set_backs"])
    ]


def doubts(phases):
    """Where the machine was too small or too busy for the figures to be the server's own."""
    found = []
    for phase in phases:
        reasons = []
        if phase.clients_cpu > MOST_CLIENTS_CPU:
            reasons.append("the generator saturated its core")
        if phase.late > MOST_LATE:
            reasons.append(f"the generator was late for {phase.late:.0%} of its ticks")
        if phase.queued > MOST_QUEUED:
            reasons.append(f"the server waited for a core {phase.queued:.0%} of the time")
        if reasons:
            found.append(f"{phase.name}: {'; '.join(reasons)}")
    return found


def _cells(phase, headings):
    if phase.ticks and not len(phase.ticks.cpu):
        return ["no tick ended in this phase"]
    return [COLUMNS[each](phase) for each in headings]


def _kilobytes_each(phase):
    return phase.counts["bytes"] / max(phase.players, 1) / phase.seconds / 1000
