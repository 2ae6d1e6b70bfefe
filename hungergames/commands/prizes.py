"""/hg prizes: the prize commands that are not known to have arrived on the main server."""

from functools import partial

from hungergames.commands.arguments import row_id
from hungergames.commands.command import Command, Sender
from hungergames.commands.later import OnMainThread, answer_later, when_done
from hungergames.core.text import Message
from hungergames.stats.reports import CommandState, OpenPrizes, PrizeCommand
from hungergames.stats.store import Store

LINES_SHOWN = 20
TEXT_SHOWN = 200  # characters of a command or an answer


def commands(store: Store, on_main_thread: OnMainThread) -> list[Command]:
    answer = partial(answer_later, on_main_thread)

    def show(sender: Sender) -> None:
        answer(sender, store.open_prizes(LINES_SHOWN), _listing)

    def resend(sender: Sender, command_id: int) -> None:
        def describe(found: tuple[PrizeCommand, bool] | None) -> list[Message]:
            if found is None:
                return [Message("prizes.no_such", id=command_id)]
            command, is_queued = found
            if is_queued:
                return [Message("prizes.resent", id=command_id, command=_cut(command.command))]
            return [Message("prizes.not_resent", id=command_id, state=_state(command))]

        answer(sender, store.resend_prize(command_id), describe)

    def dismiss(sender: Sender, command_id: int) -> None:
        def describe(is_done: bool) -> list[Message]:
            return [Message(f"prizes.{'dismissed' if is_done else 'not_dismissed'}", id=command_id)]

        answer(sender, store.dismiss_prize(command_id), describe)

    number = row_id("ID")
    return [
        Command("hg prizes", show),
        Command("hg prizes resend", resend, [number]),
        Command("hg prizes dismiss", dismiss, [number]),
    ]


def alert(command: PrizeCommand) -> Message:
    return Message("prizes.alert", line=_line(command))


def remind(store: Store, on_main_thread: OnMainThread, staff: Sender) -> None:
    """For one who has just joined. Says nothing if all is well, or the database is away."""

    def tell() -> None:
        if not future.exception() and (count := future.result().problem_count):
            staff.reply(Message("prizes.reminder", count=count))

    future = store.open_prizes(0)
    when_done(on_main_thread, future, tell)


def _listing(prizes: OpenPrizes) -> list[Message]:
    if not prizes.count:
        return [Message("prizes.none")]
    lines = [Message("prizes.title", count=prizes.count), *map(_line, prizes.commands)]
    if more := prizes.count - len(prizes.commands):
        lines.append(Message("prizes.more", count=more))
    if prizes.problem_count:
        lines.append(Message("prizes.advice"))
    return lines


def _line(command: PrizeCommand) -> Message:
    line = Message(
        "prizes.line",
        id=command.id,
        round=command.round_id,
        name=command.name,
        command=_cut(command.command),
        state=_state(command),
    )
    if not command.reply:
        return line
    return Message("prizes.with_reply", line=line, reply=_cut(command.reply))


def _state(command: PrizeCommand) -> Message | str:
    if command.state == CommandState.PENDING and command.reply:
        return Message("prizes.state.absent")
    is_known = command.state in list(CommandState)  # admins edit the table
    return Message(f"prizes.state.{command.state}") if is_known else command.state


def _cut(text: str) -> str:
    return text if len(text) <= TEXT_SHOWN else f"{text[:TEXT_SHOWN]}…"
