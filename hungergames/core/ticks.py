"""Game time."""

TICKS_PER_SECOND = 20
"""How often the game takes a step."""


def to_ticks(seconds: float) -> int:
    """The nearest number of ticks."""
    return round(seconds * TICKS_PER_SECOND)


def to_seconds(ticks: int) -> float:
    return ticks / TICKS_PER_SECOND


def whole_seconds(ticks: int) -> int:
    """Rounds up, as a countdown does."""
    return -(-ticks // TICKS_PER_SECOND)


def clock_face(seconds: float) -> str:
    """Such as `4:05`, or `1:04:05`."""
    minutes, second = divmod(max(0, int(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
