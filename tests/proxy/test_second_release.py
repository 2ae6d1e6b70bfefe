"""second_release/ holds the undo file that release 0.2.0 left when it was killed in a round.

Users have such files, so never change it. first_release/ is tried in e2e/test_proxy_protection.py.
"""

import json
import shutil
from pathlib import Path

from twisted.internet.defer import Deferred, execute, succeed

from hungergames.proxy.commands import Command
from hungergames.proxy.undo_log import FILE_NAME, UndoLog

SAMPLE = Path(__file__).with_name("second_release") / FILE_NAME


class LoadedWorld:
    """A console on which every test passes."""

    on_thread = staticmethod(execute)

    def __init__(self):
        self.commands = []

    def run(self, command):
        self.commands.append(command)
        return succeed("")

    def test(self, command):
        return succeed(True)

    verify = result = test


def test_every_command_is_run_with_entities_first_and_chunks_last(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    console = LoadedWorld()
    Deferred.fromCoroutine(UndoLog(tmp_path, console).undo())
    stored = json.loads(SAMPLE.read_bytes())
    kinds = ("entities", ("dropped", "rule"), ("hopper", "loot"), "overworld forceload")
    in_order = [stored[key][1] for kind in kinds for key in stored if key.startswith(kind)]
    assert len(in_order) == len(stored)
    assert console.commands == [Command(*each).inside("overworld") for each in in_order]
    assert not (tmp_path / FILE_NAME).exists()
