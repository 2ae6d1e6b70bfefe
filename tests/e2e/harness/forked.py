"""`hungergames` in a process that is forked from one which has loaded everything already.

Loading takes more CPU than most tests' play does. See preloaded.py for what the fork inherits.
"""

import multiprocessing
import os
import subprocess
import sys

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


class Forked:
    """As much of `subprocess.Popen` as tests need. Standard error goes to `stdout`."""

    def __init__(self, arguments, cwd, env):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.e2e.harness.preloaded"])
        (its_input, to_it), (from_it, its_output) = context.Pipe(False), context.Pipe(False)
        self.args = [str(each) for each in arguments]
        with its_input, to_it, from_it, its_output:
            self._process = context.Process(
                target=_run, args=(self.args, cwd, env, its_input, its_output), daemon=True
            )
            self._process.start()
            self.stdin = os.fdopen(os.dup(to_it.fileno()), "w", encoding="utf-8")
            self.stdout = os.fdopen(os.dup(from_it.fileno()), encoding="utf-8")
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def _run(arguments, cwd, env, stdin, stdout):
    # The template is silent about an ImportError in it.
    from tests.e2e.harness.preloaded import app

    for pipe, number in ((stdin, 0), (stdout, 1), (stdout, 2)):
        os.dup2(pipe.fileno(), number)
    sys.stdin = os.fdopen(0, encoding="utf-8")
    sys.stdout = sys.stderr = os.fdopen(1, "w", 1, "utf-8", "backslashreplace")
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    app(arguments, prog_name="hungergames")
