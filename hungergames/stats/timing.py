"""The store's intervals and timeouts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    retry: float = 1.0  # between attempts to reach the database or the prize server
    heartbeat: float = 10.0  # between heartbeats, and between retries of refused results
    abandoned: float = 120.0  # without a heartbeat, until a round counts as interrupted
    reply: float = 180.0  # until a prize command without an answer counts as unconfirmed
    last_reply: float = 6.0  # the same once the server stops; Docker kills it after 10
    claim: float = 240.0  # until another server takes the sender of a prize command for dead
    answer: float = 5.0  # until a query fails
    close: float = 4.0  # that stopping waits for the database
