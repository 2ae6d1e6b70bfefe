"""The errors that storage raises."""


class StoreError(Exception):
    """Its text is one line for the admin, and holds no password."""


class FolderInUse(StoreError):
    """A running server holds the data folder's lock."""


class SourceError(StoreError):
    """The fault is in a file that was to be imported, and not in the configured database."""
