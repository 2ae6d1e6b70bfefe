"""How much experience a level takes."""


def points_in_level(level: int) -> int:
    """From that level to the next."""
    return max(2 * level + 7, 5 * level - 38, 9 * level - 158)
