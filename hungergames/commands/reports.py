"""/report, and what staff do with reports."""

from hungergames.commands.arguments import REASON, online_player, whole_number
from hungergames.commands.command import Command, Sender
from hungergames.commands.later import OnMainThread, answer_later
from hungergames.core.logs import staff_log
from hungergames.core.permissions import STAFF
from hungergames.core.players import Profile
from hungergames.core.rate_limits import Rate, RateLimiter
from hungergames.core.text import Message, Refused, harmless
from hungergames.core.ticks import clock_face, to_seconds
from hungergames.hub.hub import Hub
from hungergames.hub.reports import Report
from hungergames.hub.round import Round
from hungergames.stats.store import Store

REPORTS = Rate(3, 180)
SHOWN = 10
LEAD_SECONDS = 15  # a report is typed after the deed


def commands(hub: Hub, store: Store, on_main_thread: OnMainThread) -> list[Command]:
    reports, limiter, context = hub.reports, RateLimiter(), hub.context

    def report(sender: Sender, whom: Profile, reason: str = "") -> None:
        if whom.uuid == sender.in_game:
            raise Refused("reports.yourself")
        if not limiter.take(sender.in_game, REPORTS, to_seconds(hub.matchmaker.now)):
            raise Refused("reports.too_many")
        arenas = (hub.room_of(each) for each in (whom.uuid, sender.in_game))
        arena = next((each for each in arenas if isinstance(each, Round)), None)
        where = (arena.recorder.uid, int(arena.time)) if arena else (None, 0)
        filed = reports.add(Report(whom.name, reason, sender.name, None, *where))
        staff_log.info("%s reported %s: %s", sender.name, whom.name, harmless(reason))
        for each in (each for each in hub.online if context.has_permission(each, STAFF)):
            may_read = hub.may_reach(sender.in_game, each)  # staff may be playing
            hub.tell(each, filed.line if may_read else Message("reports.new", id=filed.id))
        sender.reply(Message("reports.thanks", name=whom.name))

    def show(sender: Sender, id: int | None = None) -> None:
        if id is None:
            sender.reply(Message("reports.title", count=len(reports.open)))
            for each in list(reports.open.values())[-SHOWN:]:
                sender.reply(each.line)
            return
        found = find(id)
        sender.reply(found.line)
        acts = [Message("reports.close").linked(f"/reports close {id}")]
        for arena in (each for each in hub.arenas if each.recorder.uid == found.round):
            acts.insert(0, Message("reports.watch").linked(f"/hg watch {arena.number}"))
        sender.reply(Message("reports.acts", links=tuple(acts)))
        if found.round:
            answer_later(
                on_main_thread,
                sender,
                store.round_id(found.round),
                lambda n: moment(sender, found, n),
            )

    def moment(sender: Sender, found: Report, round: int | None) -> list[Message]:
        if round is None:
            return []
        reader = hub.player(sender.player) if sender.player else None
        site = context.server.site_url(reader) if reader else context.settings().server.web.url
        start = max(found.seconds - LEAD_SECONDS, 0)
        page = f"{site or ''}/rounds/{round}#t={start}&p={found.name}"
        line = Message("reports.moment", round=round, time=clock_face(found.seconds), page=page)
        return [line.linked(page) if site else line]

    def close(sender: Sender, id: int) -> None:
        reports.close(find(id).id)
        sender.reply(Message("reports.closed", id=id))

    def find(id: int) -> Report:
        if id not in reports.open:
            raise Refused("reports.no_such", id=id)
        return reports.open[id]

    return [
        Command("report", report, [online_player(hub.people), REASON], None),
        Command("reports", show, [whole_number("ID", 1, 10**9, is_optional=True)]),
        Command("reports close", close, [whole_number("ID", 1, 10**9)]),
    ]
