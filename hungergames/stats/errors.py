"""How storage tells of its faults."""

import logging


class StoreError(Exception):
    """Its text is one line for the admin, and holds no password."""


class FolderInUse(StoreError):
    """A running server holds the data folder's lock."""


class SourceError(StoreError):
    """The fault is in a file that was to be imported, and not in the configured database."""


class Trouble:
    """A fault that may last. It is logged when it begins and ends, not at every retry."""

    def __init__(self, log: logging.Logger, begun: str, over: str) -> None:
        self.cause: str | None = None
        self._log = log
        self._begun = begun
        self._over = over

    def report(self, cause: object) -> None:
        if str(cause) != self.cause:
            self.cause = str(cause)
            self._log.warning(self._begun, self.cause)

    def clear(self) -> None:
        if self.cause is not None:
            self.cause = None
            self._log.info(self._over)
