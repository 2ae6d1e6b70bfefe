"""What is known of a player's client. The only allowance goes by the account, not by its word."""

from hungergames.core.ticks import to_ticks
from hungergames.world.fair_play.lag import ticks_to_obey
from hungergames.world.state import Player


def is_bedrock(player: Player) -> bool:
    """Floodgate's UUIDs begin with 64 zero bits. Only a trusted proxy can give a player one."""
    return player.uuid.int >> 64 == 0


def seen_until(player: Player) -> int:
    """The client's moves are by now made knowing all that happened before this tick."""
    lag = player.motion.lag
    # Via answers pings for its oldest clients, so a round trip must have passed as well.
    return max(lag.horizon, min(lag.answered_at, lag.spoke_at - ticks_to_obey(player.latency_ms)))


def ping(player: Player) -> int | None:
    """The id of one to send, if one is due."""
    return player.motion.lag.ask(player.level.now, player.id)


def pong(player: Player, id: int) -> None:
    if not is_bedrock(player):  # Geyser answers by itself
        player.motion.lag.pong(id, player.latency_ms)


def keep_alive_answered(player: Player) -> None:
    """It says less than a pong, but no client can leave it out."""
    lag, now = player.motion.lag, player.level.now
    asked_at = now - to_ticks(player.latency_ms / 1000)
    lag.answered(asked_at, now)
    if not is_bedrock(player):
        lag.was_on_time(asked_at, now)
