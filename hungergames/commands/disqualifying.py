"""/hg disqualify and /hg revive."""

from collections.abc import Callable
from uuid import UUID

from sqlalchemy import Connection

from hungergames.api.player import Player
from hungergames.commands.arguments import any_player, online_player, row_id
from hungergames.commands.command import Command, Selects, Sender
from hungergames.commands.later import OnMainThread, answer_later, when_done
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.hub import joining, removing
from hungergames.hub.hub import Hub
from hungergames.hub.round import Round
from hungergames.stats import disqualifying, queries
from hungergames.stats.disqualifying import Disqualified
from hungergames.stats.store import Store
from hungergames.stats.tournaments import Reward


def commands(
    hub: Hub, store: Store, on_main_thread: OnMainThread, changed: Callable[[], None]
) -> list[Command]:
    def disqualify(sender: Sender, name: str, round_id: int | None = None) -> None:
        parts = _parts(hub, lambda each: each.name.lower() == name.lower())
        if parts and round_id is None:
            arena, player = parts[0]
            removing.disqualify(arena, player)
            hub.handle_events()
            _offer_revivals(sender, arena, player)
        else:
            from_stored(sender, name, round_id)

    def from_stored(sender: Sender, name: str, round_id: int | None) -> None:
        settings, now = hub.context.settings(), hub.context.now()

        def winner_prize(mode: str) -> Reward:
            if mode not in settings.games:
                return (), ()
            prizes = settings.settings_of(settings.games[mode][0].name).prizes
            return prizes.winner, prizes.winner_commands

        def job(db: Connection, affected: set[UUID]) -> Disqualified | str:
            if (known := queries.totals(db, name)) is None:
                return "disqualify.no_round"
            outcome = disqualifying.disqualify(db, known.uuid, round_id, winner_prize, now)
            affected.update(() if isinstance(outcome, str) else outcome.affected)
            return outcome

        def describe(outcome: Disqualified | str) -> list[Message]:
            if isinstance(outcome, str):
                return [Message(outcome, name=name, round=round_id or 0)]
            hub.announce(Message("disqualify.stored", name=name, round=outcome.round_id))
            if outcome.new_winners:
                hub.announce(Message("disqualify.new_winner", names=", ".join(outcome.new_winners)))
            return [Message("disqualify.prizes")]

        future = store.amend(job)
        when_done(on_main_thread, future, changed)
        answer_later(on_main_thread, sender, future, describe)

    def revive(sender: Sender, profile: Profile) -> None:
        if profile.uuid in hub.living():
            raise Refused("hg.already_in", name=profile.name)
        parts = _parts(hub, lambda each: each.uuid == profile.uuid)
        arena = next((arena for arena, player in parts if joining.can_revive(arena, player)), None)
        if arena is None:
            for each, _ in parts:
                joining.check_not_disqualified(each, profile)
            raise Refused("disqualify.not_dead", name=profile.name)
        joining.check_can_add(arena, profile)
        joining.revive(arena, hub.move(profile.uuid, arena))

    name = any_player(lambda: (each.name for each in hub.online_or_expected()), Selects.ONE)
    number = row_id("ROUND", is_optional=True)
    return [
        Command("hg disqualify", disqualify, [name, number]),
        Command("hg revive", revive, [online_player(hub.online.values)]),
    ]


def expel(hub: Hub, sender: Sender, profile: Profile) -> None:
    """For someone who is banned."""
    parts = _parts(hub, lambda each: each.uuid == profile.uuid)
    for arena, player in parts:
        removing.expel(arena, player)
    hub.quit(profile.uuid)
    hub.handle_events()
    for arena, player in parts:
        link = Message("disqualify.link").linked(f"/hg disqualify {player.name}")
        sender.reply(Message("disqualify.still_counts", name=player.name, link=link))
        _offer_revivals(sender, arena, player)


def _parts(hub: Hub, is_them: Callable[[Player], bool]) -> list[tuple[Round, Player]]:
    """In rounds that are still open: first where they are alive, then the newest."""
    running = (arena for arena in reversed(hub.arenas) if not arena.is_decided)
    found = [(arena, each) for arena in running for each in arena.players if is_them(each)]
    return sorted(found, key=lambda part: not part[1].is_alive)


def _offer_revivals(sender: Sender, arena: Round, killer: Player) -> None:
    links = tuple(
        Message("lobby.choice", choice=each.name).linked(f"/hg revive {each.name}")
        for each in joining.victims_of(arena, killer)
    )
    if links:
        sender.reply(Message("disqualify.victims", name=killer.name, links=links))
