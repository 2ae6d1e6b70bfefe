"""Standard input as an admin console, and standard output as the log."""

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from queue import SimpleQueue

from twisted.logger import (
    STDLibLogObserver,
    globalLogBeginner,
)

from hungergames.core.logs import staff_log


def is_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


@contextmanager
def logging_to(staff_file: Path) -> Iterator[None]:
    """Written on a thread, so that a console that is paused or slow never holds up the tick."""
    with ExitStack() as stack:
        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
        if is_terminal():
            from prompt_toolkit.patch_stdout import patch_stdout

            stack.enter_context(patch_stdout())
        output = logging.StreamHandler(sys.stdout)
        output.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%H:%M:%S"))
        queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
        logging.basicConfig(format="%(message)s", handlers=[QueueHandler(queue)])
        logging.getLogger("hungergames").setLevel(logging.INFO)
        globalLogBeginner.beginLoggingTo([STDLibLogObserver()], redirectStandardIO=False)  # type: ignore[list-item]
        staff = _StaffFile(staff_file, encoding="utf-8", delay=True)
        staff.addFilter(logging.Filter(staff_log.name))
        staff.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S%z"))
        listener = QueueListener(queue, output, staff)
        listener.start()
        stack.callback(staff.close)
        stack.callback(listener.stop)
        yield


def read_lines(run: Callable[[str], None]) -> None:
    """For a pipe or a file. The server runs on when it ends."""

    def read() -> None:
        # Not sys.stdin, whose lock a blocked thread would hold against the interpreter's exit.
        with (
            suppress(OSError),
            open(0, errors="replace", encoding="utf-8-sig", closefd=False) as lines,
        ):
            for line in lines:
                run(line)

    threading.Thread(target=read, name="console", daemon=True).start()


class _StaffFile(logging.FileHandler):
    """On a full disk it must not end the log's thread, nor print a traceback for each line."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            super().emit(record)
        except OSError:  # from opening the file
            self.handleError(record)

    def close(self) -> None:
        with suppress(OSError):  # from the lines that it could not write, and has reported
            super().close()

    def handleError(self, record: logging.LogRecord) -> None:
        print(f"Cannot write {self.baseFilename}: {sys.exception()}", file=sys.stderr)
