"""Coming into a round after it has opened: to reconnect, to watch, to play, or to be revived."""

from collections import Counter
from uuid import UUID

from hungergames.api import events
from hungergames.api.player import Player
from hungergames.core.players import Profile
from hungergames.core.text import Message, Refused
from hungergames.core.ticks import to_ticks
from hungergames.hub import teams
from hungergames.hub.roster import REMOVED
from hungergames.hub.round import Round, State


def is_expected_back(arena: Round, uuid: UUID) -> bool:
    """Whether they lost their connection a moment ago, in a game that they can join again."""
    if arena.is_decided or not arena.definition.join_late:
        return False
    player = arena.roster.find(uuid)
    since = arena.roster.entries[player].away_since if player else None
    return since is not None and arena.tick - since <= to_ticks(arena.options.rejoin_window)


def connect(arena: Round, profile: Profile, wants_to_play: bool) -> None:
    """For someone who comes to the server while the round runs."""
    player = arena.enter(profile, has_connected=True)
    is_open = arena.definition.join_late and not arena.is_decided
    if player.is_alive and arena.state is State.PLAYING:
        arena.roster.entries[player].away_since = None
        arena.announce(Message("round.returned", name=player.name))
    elif is_open and wants_to_play and not arena.roster.is_disqualified(profile.uuid):
        _admit(arena, player)
    else:
        watch(arena, player)


def watch(arena: Round, player: Player) -> None:
    arena.stage.make_spectator(player)
    player.tell(Message("round.watching"))


def check_not_disqualified(arena: Round, profile: Profile) -> None:
    if arena.roster.is_disqualified(profile.uuid):
        raise Refused("disqualify.already", name=profile.name)


def check_can_add(arena: Round, profile: Profile) -> None:
    arena.check_is_undecided()
    check_not_disqualified(arena, profile)
    game = arena.definition
    if profile.is_bot and not game.bots:
        raise Refused("hg.other_game")
    is_late = arena.state is State.PLAYING and not game.join_late
    if is_late and not game.kits and not arena.scopes.wants(events.Entered, arena.plugin):
        raise Refused("hg.other_game")


def add(arena: Round, player: Player) -> None:
    """The victim of someone who was banned or disqualified has their death undone."""
    expelled = (each for each, entry in arena.roster.entries.items() if entry.is_expelled)
    if any(player in victims_of(arena, each) for each in expelled):
        revive(arena, player)
    else:
        arena.announce(Message("round.added", name=player.name))
        _admit(arena, player)


def can_revive(arena: Round, player: Player) -> bool:
    entry = arena.roster.entries[player]
    has_died = entry.exit is not None and entry.exit.cause != REMOVED
    return has_died and not (arena.respawns or entry.is_disqualified)


def victims_of(arena: Round, killer: Player) -> list[Player]:
    """Those whom they killed, and who can be revived."""
    return [
        player
        for player, entry in arena.roster.entries.items()
        if entry.exit and entry.exit.killer is killer and can_revive(arena, player)
    ]


def revive(arena: Round, player: Player) -> None:
    """Undoes their last death."""
    exit = arena.roster.entries[player].exit
    player.deaths -= 1
    if exit and exit.killer in arena.roster.entries:
        exit.killer.kills -= 1
    theirs = [each for each in arena.eliminations if each.name == player.name]
    arena.eliminations.remove(theirs[-1])
    arena.announce(Message("round.revived", name=player.name))
    _admit(arena, player, is_revived=True)


def _admit(arena: Round, player: Player, is_revived: bool = False) -> None:
    if player.team is None and (sizes := Counter(arena.roster.teams.values())):
        named = arena.definition.teams
        if named is None or isinstance(named, str):
            player.team = teams.unused_name(sizes)
        else:
            player.team = min(named, key=sizes.__getitem__)
    arena.roster.enter(player)
    if arena.state is not State.PLAYING:
        arena.place_players()
        return
    arena.add_to_timeline(player, None)
    has_items = is_revived and arena.stage.revive(player)
    if not is_revived:
        arena.stage.admit(player)
    if arena.definition.kits and not has_items:
        arena.give_kit(player)
    arena.plugins.steer_if_bot(player)
    arena.stage.set_teams(arena.roster.teams)
    arena.report(events.Entered(player, has_items))
