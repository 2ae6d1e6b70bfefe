"""What the benchmarks share. Processes are read from /proc, so they need Linux."""

import os
import re
from pathlib import Path

import numpy as np


def cpu_seconds(pid, thread=None):
    """Of the whole process, or of one thread. The main thread's id is the process's."""
    stat = Path(f"/proc/{pid}/task/{thread}/stat" if thread else f"/proc/{pid}/stat")
    user, system = stat.read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def queued_seconds(pid):
    """For how long its main thread was ready to run, while something else had the core."""
    stat = Path(f"/proc/{pid}/schedstat")
    return int(stat.read_text().split()[1]) / 1e9 if stat.exists() else 0.0


def mebibytes(pid, kind="VmRSS"):
    """Resident memory: now, or with VmHWM the most so far."""
    return int(re.search(rf"{kind}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def percentiles(milliseconds):
    median, p99, worst = np.percentile(milliseconds, (50, 99, 100))
    return f"median {median:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms"


def report(name, milliseconds):
    print(f"{name:<48} {percentiles(milliseconds)}", flush=True)
