"""Reads the `database` setting."""

import re
from pathlib import Path
from urllib.parse import quote

from hungergames.stats.errors import StoreError

_SQLITE = re.compile(r"sqlite(?:\+pysqlite)?:///(?!:memory:).+")
_MARIADB = re.compile(
    r"(?:mysql|mariadb)(?:\+pymysql)?://(?:(?P<login>.*)@)?"
    r"(?P<place>(?:[\w.-]*|\[[0-9a-f:.]+\])(?::\d{1,5})?/[^/?]+(?:\?.*)?)",
    re.IGNORECASE,
)


def default_file(data: Path) -> Path:
    return data.absolute() / "hungergames.db"


def database_address(setting: str | None, data: Path) -> str | Path:
    """An SQLAlchemy URL, or the default SQLite file."""
    url = (setting or "").strip()
    if not url:
        return default_file(data)
    if _SQLITE.fullmatch(url):
        return url
    if parts := _MARIADB.fullmatch(url):
        # SQLAlchemy would take what follows a password's @ for the host, and print it in errors.
        login = quote(parts["login"] or "", safe=":%")
        return f"mysql+pymysql://{login}@{parts['place']}"
    raise StoreError(
        "The database URL must look like mariadb://USER:PASSWORD@HOST:PORT/DATABASE"
        " or sqlite:///FILE."
    )
