"""What using a power-up does."""

from hungergames.api.player import Player
from hungergames.config.loot import PowerUp
from hungergames.core.text import Message


def activate(player: Player, power_up: PowerUp) -> None:
    match power_up.effect:
        case "glow":
            player.reveal_nearby(power_up.radius, power_up.duration)
        case "tracker":
            player.track_nearest(power_up.duration)
        case effect:
            player.add_effect(effect, power_up.duration, power_up.level)
    player.tell(Message("power_up.used", name=power_up.name, seconds=round(power_up.duration)))
