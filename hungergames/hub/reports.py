"""What players and the fair-play checks have told the staff."""

from dataclasses import dataclass, replace
from uuid import UUID

from hungergames.core.text import Message
from hungergames.hub.context import Saved

SAVED_AS = "reports"
KEPT = 200  # of players' reports, and as many flags


@dataclass(frozen=True)
class Report:
    name: str
    reason: str
    by: str | None = None  # None for a flag
    check: str | None = None
    round: UUID | None = None
    seconds: int = 0  # on that round's clock
    times: int = 1
    id: int = 0

    @property
    def line(self) -> Message:
        key = "reports.line" if self.by else "reports.flag_line"
        line = Message(key, id=self.id, name=self.name, reason=self.reason, times=self.times)
        return line(by=self.by or "", check=self.check or "").linked(f"/reports {self.id}")


class Reports:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self._last_id, kept = saved.load(SAVED_AS, tuple[int, list[Report]]) or (0, [])
        self.open = {each.id: each for each in kept}  # the newest last
        self._is_saved = True

    def add(self, report: Report) -> Report:
        """A repeat within one round replaces the first, so that it pushes out no other report."""
        named = (each for each in self.open.values() if each.name == report.name)
        same = (each for each in named if _subject(each) == _subject(report))
        if first := next(same, None):
            del self.open[first.id]
            report = replace(report, id=first.id, times=first.times + 1)
        else:
            self._last_id += 1
            report = replace(report, id=self._last_id)
        self.open[report.id] = report
        alike = [each.id for each in self.open.values() if bool(each.by) == bool(report.by)]
        self.close(*alike[:-KEPT])
        return report

    def close(self, *ids: int) -> None:
        for id in ids:
            del self.open[id]
        self._is_saved = False

    def save(self) -> None:
        """Called once a tick, in which hundreds of players may be flagged."""
        if not self._is_saved:
            self._is_saved = True
            self._saved.save(SAVED_AS, (self._last_id, list(self.open.values())))


def _subject(report: Report) -> object:
    return report.name, report.by, report.check, report.round
