"""The results card."""

from collections.abc import Iterator
from contextlib import suppress

from hungergames.api import Arena, GameSettings, Message, Outcome, Player, Refused, Server, events

TOP_PLACES = 3
MOST_NAMES = 8  # in one place
RETRY_SECONDS = 5


async def show_at_the_end(arena: Arena, settings: GameSettings, server: Server) -> None:
    number: int | None = None  # asked for early, since `/hg end` leaves no time

    async def ask_for_number() -> None:
        nonlocal number
        with suppress(Refused):
            number = number or await server.round_number(arena)

    @arena.on
    async def show(event: events.ResultShown) -> None:
        readers = _readers(arena, server)
        top, remarks = list(_top(arena)), _why_it_does_not_count(arena, event.outcome)
        for player, reader in readers.items():
            for line in (*top, *_own(arena, player), *remarks):
                reader.tell(line)
        await ask_for_number()
        for reader in _readers(arena, server).values():
            links = []
            if number and (site := server.site_url(reader)):
                links.append(Message("card.page", round=number).linked(f"{site}/rounds/{number}"))
            if settings.max_arenas > 1 and server.arena_of(reader) is arena:
                links.append(Message("card.play_again").linked("/play"))
            if links:
                reader.tell(Message("card.links", links=tuple(links)))

    await arena.ticks()
    while number is None and not arena.is_decided:
        await ask_for_number()
        await arena.seconds(RETRY_SECONDS)


def _readers(arena: Arena, server: Server) -> dict[Player, Player]:
    """Those who watch, and those who played wherever they are now."""
    people = (each for each in (*arena.players, *arena.everyone) if not each.is_bot)
    return {each: found for each in people if (found := server.find(each))}


def _top(arena: Arena) -> Iterator[Message]:
    yield Message("card.heading", game=arena.title, map=arena.map_title)
    for place in range(1, TOP_PLACES + 1):
        if players := [each for each in arena.players if arena.place_of(each) == place]:
            names = ", ".join(each.name for each in players[:MOST_NAMES])
            if len(players) > MOST_NAMES:
                names += f" +{len(players) - MOST_NAMES}"
            kills = sum(each.kills for each in players)
            yield Message("card.place", place=place, names=names, kills=kills)


def _own(arena: Arena, player: Player) -> Iterator[Message]:
    if place := arena.place_of(player):
        yield Message("card.yours", place=place, count=arena.side_count, kills=player.kills)
    elif player.kills:
        yield Message("card.your_kills", kills=player.kills)


def _why_it_does_not_count(arena: Arena, outcome: Outcome) -> list[Message]:
    if any(each.is_bot for each in arena.players):
        return [Message("card.bots")]
    return [Message("card.interrupted")] if outcome is Outcome.INTERRUPTED else []
