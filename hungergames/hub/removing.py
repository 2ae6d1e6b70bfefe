"""Taking a player out of a round: they quit, or staff remove, ban or disqualify them."""

from uuid import UUID

from hungergames.api.player import Player
from hungergames.core.results import DISQUALIFIED
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import to_ticks
from hungergames.hub.roster import LEFT, REMOVED, Exit, side_of
from hungergames.hub.round import Round, State

TICKS_TO_SEE_OWN_DEATH = to_ticks(2)


def quit(arena: Round, player: Player) -> None:
    """The player gives up, and watches from now on."""
    if arena.is_decided or player not in arena.roster.entries:
        return
    if arena.state is not State.PLAYING:
        remove(arena, player)
    elif player.is_alive and not arena.respawns:
        arena.stage.forfeit(player)
    else:
        _withdraw_to_watch(arena, player, LEFT)


def remove(arena: Round, player: Player) -> None:
    arena.check_is_undecided()
    if not player.is_alive and (player not in arena.roster.entries or player.is_spectator):
        raise Refused("hg.not_in", name=player.name)
    arena.stage.make_spectator(player)
    if arena.state is State.PLAYING:
        arena.withdraw(player, Exit(REMOVED))
    else:
        arena.withdraw_before_start(player)


def expel(arena: Round, player: Player) -> None:
    """Call it before they are taken out. If that will decide the round, it pauses for staff."""
    arena.roster.entries[player].is_expelled = True
    other_sides = {side_of(each) for each in arena.alive if each is not player}
    if player.is_alive and len(other_sides) < 2 and not arena.respawns:
        arena.pause_for_review(player)


def disqualify(arena: Round, player: Player) -> None:
    if arena.roster.entries[player].is_disqualified:
        raise Refused("disqualify.already", name=player.name)
    if arena.state is not State.PLAYING:
        remove(arena, player)
        return
    expel(arena, player)
    if not player.is_alive:
        arena.announce(Message("death.disqualified", name=player.name))
    arena.roster.disqualify(player)
    arena.recorder.take_back_prizes(player.uuid)
    _withdraw_to_watch(arena, player, DISQUALIFIED)


def only_watching(arena: Round) -> list[UUID]:
    """Those in the arena who have no part in the round, or none any more."""

    def has_no_part(player: Player) -> bool:
        if (entry := arena.roster.entries.get(player)) is None or entry.has_withdrawn:
            return True
        if entry.exit is None or arena.respawns or not player.is_spectator:
            return False
        return arena.tick - entry.exit.tick >= TICKS_TO_SEE_OWN_DEATH

    return [uuid for uuid, player in arena.members.items() if has_no_part(player)]


def _withdraw_to_watch(arena: Round, player: Player, cause: str) -> None:
    if not player.is_spectator:
        arena.stage.make_spectator(player)
    arena.withdraw(player, Exit(cause))
