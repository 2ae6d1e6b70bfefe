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


def clock_face(seconds: int) -> str:
    """Such as `1:05`."""
    return f"{seconds // 60}:{seconds % 60:02}"
