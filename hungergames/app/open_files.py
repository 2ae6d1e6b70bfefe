"""Keeps sockets from using up the files that the journal and the database need."""

import logging
import sys

from hungergames.protocol import limits
from hungergames.web import site

log = logging.getLogger(__name__)

_OWN_FILES = 64
_FEWEST_WAITING = 64


def room_for_waiting(max_players: int) -> int:
    """Raises the process's limit as far as is needed and allowed.

    Returns how many connections may then be waiting to log in.
    """
    # The resource pack has a web port of its own, and in proxy mode a player has two sockets.
    others = _OWN_FILES + limits.SESSION_SERVER_CALLS + 2 * (site.MAX_CONNECTIONS + max_players)
    wanted = others + 2 * limits.WAITING_CONNECTIONS
    room = (_raise_limit(wanted) - others) // 2
    if room < _FEWEST_WAITING:
        log.warning("This process may open too few files to ride out a flood. It wants %d.", wanted)
    return max(room, _FEWEST_WAITING)


def _raise_limit(wanted: int) -> int:
    if sys.platform == "win32":
        return wanted  # sockets are not files there
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
