"""What spectators can do."""

from hungergames.world.state import Player


def jump_to(player: Player, target: Player | None) -> None:
    if player.is_spectator and target and target.level is player.level and not target.is_spectator:
        player.relocate(target.location)
