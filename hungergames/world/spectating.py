"""What spectators can do: jump to a player, and look through their eyes."""

from hungergames.world.state import Level, Player


def jump_to(player: Player, target: Player | None) -> None:
    if _mates_of(player):
        watch(player, target)
    elif target and _can_be_seen(player, target):
        player.relocate(target.location)


def watch(player: Player, target: Player | None) -> None:
    mates = _mates_of(player)
    if target and _can_be_seen(player, target) and (target in mates or not mates):
        player.relocate(target.location)
        player.camera = target


def let_go(player: Player) -> None:
    """As in vanilla, by sneaking. One who may watch only their team goes on to the next of it."""
    if player.camera is None:
        return
    if mates := _mates_of(player):
        turn = mates.index(player.camera) + 1 if player.camera in mates else 0
        watch(player, mates[turn % len(mates)])
    else:
        player.relocate(player.location)


def tick(level: Level) -> None:
    """A client that looks through someone's eyes sends no moves, so it is carried along."""
    spectators = [each for each in level.players.values() if each.is_spectator]
    living = _living_by_team(level) if spectators and level.teams else {}
    for player in spectators:
        team, target = _bound_to(player), player.camera
        mates = living.get(team) if team else None
        if mates and target not in mates:
            watch(player, mates[0])
        elif target and _can_be_seen(player, target):
            player.position, player.yaw, player.pitch = target.location
        elif target:
            let_go(player)


def _can_be_seen(player: Player, target: Player) -> bool:
    return player.is_spectator and target.id in player.level.players and not target.is_spectator


def _mates_of(player: Player) -> list[Player]:
    """The living team mates of someone who is out, and may watch nobody else."""
    team = _bound_to(player)
    return _living_by_team(player.level).get(team, []) if team else []


def _bound_to(player: Player) -> str | None:
    """The only team that they may watch."""
    if player.rules.watch_rivals or not player.level.teams or not player.is_spectator:
        return None
    return None if (own := player.public).is_alive else own.team


def _living_by_team(level: Level) -> dict[str | None, list[Player]]:
    teams: dict[str | None, list[Player]] = {}
    for player in level.players.values():
        if not player.is_spectator:
            teams.setdefault(level.teams.get(player.uuid), []).append(player)
    return teams
