"""What spectators can do: jump to a player, and look through their eyes."""

from hungergames.world.state import Player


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


def tick(player: Player) -> None:
    """The client sends no moves meanwhile, so it is carried along."""
    target, mates = player.camera, _mates_of(player)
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
    if player.rules.watch_rivals or not player.level.teams or not player.is_spectator:
        return []
    if (own := player.public).is_alive or own.team is None:
        return []
    teams, others = player.level.teams, player.level.players.values()
    return [each for each in others if teams.get(each.uuid) == own.team and not each.is_spectator]
