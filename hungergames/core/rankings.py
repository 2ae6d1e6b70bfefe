"""The lines of a game's high scores and of its leaderboard."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BestRound:
    """One line of a game's high scores: a finished round, and how high one of its stats got.

    A list of them begins with the highest value, and of equal ones with the earliest round. It
    leaves out voided rounds, and those where the stat is not above zero.
    """

    round: int
    """The round's number, as the web site and `/hg void` know it."""
    value: float
    """The stat at the round's end. A whole number is an `int`."""
    names: tuple[str, ...]
    """Everyone who played in the round, beginning with whoever was in it longest."""


@dataclass(frozen=True)
class BestPlayer:
    """One line of a game's leaderboard: a player, and their total of one stat.

    A list of them begins with the highest total, and equal ones go by name. Rounds that are
    running, interrupted or voided do not count, nor do those with a practice bot.
    """

    name: str
    """The name that the player last joined under."""
    value: float
    """The sum over the game's rounds, which may be zero. A whole number is an `int`."""
