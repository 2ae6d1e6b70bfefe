"""Explains in the log a client that drops as it arrives.

A client that cannot read a packet hangs up without telling us why. So the first report from a
real player has only this to go on: their version, and what they had just been sent.
"""

from collections import Counter, deque

from hungergames.protocol import limits
from hungergames.protocol.framing import packet_ids
from hungergames.protocol.states import State
from hungergames.protocol.tables import MOST_COMPATIBLE, RELEASES
from hungergames.protocol.wire import varint

_WRITES_KEPT = 40  # two seconds of ticks, for a slow link
_PACKETS_READ = 500
_DROPS_BEFORE_ADVICE = 2


class Trace:
    """One connection's last packets, from configuration until its first seconds of play are up."""

    def __init__(self, protocol: int) -> None:
        self.protocol = protocol
        self.last_received = "nothing"
        self._playing_since: float | None = None
        self._writes: deque[tuple[State, bytes]] = deque(maxlen=_WRITES_KEPT)

    def sent(self, state: State, frames: bytes) -> None:
        self._writes.append((state, frames))

    def is_over(self, state: State, now: float) -> bool:
        if self._playing_since is None and state.name == "play":
            self._playing_since = now
        return self._seconds_played(now) >= limits.EARLY_DROP_SECONDS

    def describe(self, state: State, now: float) -> str:
        played = f"{self._seconds_played(now):.1f} s into play"
        return (
            f"{played if state.name == 'play' else 'during configuration'}, on Minecraft "
            f"{_name(self.protocol)} (protocol {self.protocol}). "
            f"Last sent: {self._last_sent() or 'nothing'}. Last received: {self.last_received}."
        )

    def _seconds_played(self, now: float) -> float:
        return 0 if self._playing_since is None else now - self._playing_since

    def _last_sent(self) -> str:
        """Each kind once with its count, the latest last."""
        counts: Counter[str] = Counter()
        for state, frames in reversed(self._writes):
            names = {id: name for name, id in state.clientbound.items()}
            counts.update(names.get(varint(id), f"#{id}") for id in reversed(packet_ids(frames)))
            if counts.total() >= _PACKETS_READ:
                break
        return ", ".join(f"{name} x{n}" if n > 1 else name for name, n in reversed(counts.items()))


class EarlyDrops:
    """Counts them for each version, until a client of that version stays."""

    def __init__(self) -> None:
        self._in_a_row: Counter[int] = Counter()
        self._working: set[int] = set()

    def stayed(self, protocol: int) -> None:
        self._working.add(protocol)
        del self._in_a_row[protocol]

    def dropped(self, protocol: int) -> str:
        """Returns advice to end the log's line with, if it is due."""
        self._in_a_row[protocol] += 1
        others = [each for each in RELEASES if self._in_a_row[each] < _DROPS_BEFORE_ADVICE]
        if protocol in others or not others:
            return ""
        best = max(others, key=lambda each: (each in self._working, each == MOST_COMPATIBLE, each))
        return (
            f" That is {self._in_a_row[protocol]} in a row on {_name(protocol)}: until it is "
            f"mended, those players can pick Minecraft {_name(best)} in their launcher."
        )


def _name(protocol: int) -> str:
    return RELEASES[protocol][-1]
