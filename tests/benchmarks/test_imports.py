"""Benchmarks are run seldom, so a rename could break one unnoticed."""

from importlib import import_module
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not Path("/proc/self").exists(), reason="they need Linux")

ROOT = Path(__file__).parents[2]
INSTALL_A_REACTOR = {"lockstep", "tick"}


def test_every_benchmark_imports():
    files = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("benchmarks/load/*.py")]
    assert files
    for file in files:
        if file.stem not in INSTALL_A_REACTOR:
            import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
