"""Logging that several packages share."""

import logging

staff_log = logging.getLogger("hungergames.staff")  # also written to data/staff.log


class FaultLog:
    """Logs a lasting fault when it begins and when it ends, not at every retry."""

    def __init__(self, log: logging.Logger, when_begun: str, when_over: str) -> None:
        """`when_begun` has a %s for the cause."""
        self.cause: str | None = None
        self._log = log
        self._when_begun = when_begun
        self._when_over = when_over

    def report(self, cause: object) -> None:
        if str(cause) != self.cause:
            self.cause = str(cause)
            self._log.warning(self._when_begun, self.cause)

    def clear(self) -> None:
        if self.cause is not None:
            self.cause = None
            self._log.info(self._when_over)
