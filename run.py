"""Installs hungergames into .venv and starts it, on any system: `python run.py`.

Arguments go to the `hungergames` command, as in `python run.py demo`.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed"


def install():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hungergames needs Python 3.11 or newer, from https://www.python.org/downloads/")
    print("Installing into .venv. This takes a minute, the first time only.", flush=True)
    for command in (
        [sys.executable, "-m", "venv", VENV],
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", ROOT],
    ):
        if subprocess.call(command):
            sys.exit("The installation failed. The lines above say why.")
    INSTALLED.touch()


def main():
    needs = ROOT / "pyproject.toml"
    if not INSTALLED.exists() or INSTALLED.stat().st_mtime < needs.stat().st_mtime:
        install()
    command = [PYTHON, "-m", "hungergames", *(sys.argv[1:] or ["serve"])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the server gets Ctrl+C too, and stops cleanly
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
