"""/siege: starting and ending one, and its high scores."""

from hungergames.commands.stats import TOP_COUNT, OnMainThread, answer_later
from hungergames.commands.tree import Command, Sender
from hungergames.core.results import BestRound, Outcome
from hungergames.core.text import Message
from hungergames.games.director import Director
from hungergames.games.siege import game
from hungergames.games.siege.stage import SiegeStage
from hungergames.games.stage import Venue
from hungergames.stats.store import Store

NAMES_SHOWN = 5


def commands(
    director: Director, venue: Venue, stage: SiegeStage, store: Store, on_main_thread: OnMainThread
) -> list[Command]:
    def top(sender: Sender) -> None:
        best = store.best_rounds("siege", "days", TOP_COUNT)
        answer_later(on_main_thread, sender, best, _high_scores)

    return [
        Command("siege start", lambda _: game.start(director, venue, stage)),
        Command("siege end", lambda _: director.running(game.Siege).stop(Outcome.ENDED)),
        Command("siege top", top, permission=None),
    ]


def _high_scores(scores: list[BestRound]) -> list[Message]:
    lines = [
        Message("siege.top_line", rank=rank, days=int(each.value), names=_names(each.names))
        for rank, each in enumerate(scores, 1)
    ]
    return [Message("siege.top_title"), *lines] if lines else [Message("siege.top_empty")]


def _names(names: tuple[str, ...]) -> Message | str:
    shown, more = ", ".join(names[:NAMES_SHOWN]), len(names) - NAMES_SHOWN
    return Message("siege.top_more", names=shown, count=more) if more > 0 else shown
