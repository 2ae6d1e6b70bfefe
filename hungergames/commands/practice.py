"""/hg bots: company for a player on their own, and a crowd for a rehearsal."""

from hungergames.commands.arguments import whole_number
from hungergames.commands.command import Command, Sender
from hungergames.core.text import Message
from hungergames.practice.bots import MAX_BOTS, PracticeBots


def commands(bots: PracticeBots) -> list[Command]:
    def set_count(sender: Sender, count: int) -> None:
        is_done = bots.set_count(count)
        sender.reply(Message("practice.count" if is_done else "practice.later", count=count))
        if count:
            sender.reply(Message("practice.no_prizes"))

    return [Command("hg bots", set_count, [whole_number("N", 0, MAX_BOTS)])]
