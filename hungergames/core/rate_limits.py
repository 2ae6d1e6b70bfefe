"""Rate limits, and which addresses count as one client."""

from collections.abc import Hashable
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple


class Rate(NamedTuple):
    """Allows `burst` at once, and refills evenly over `seconds`."""

    burst: int
    seconds: float


class RateLimiter:
    """A token bucket for each key. Full buckets are forgotten, so old keys take no memory."""

    def __init__(self) -> None:
        self._full_at: dict[Hashable, float] = {}
        self._sweep_at_size = 0

    def take(self, key: Hashable, rate: Rate, now: float) -> bool:
        """Takes one token, if there is one. A refusal costs nothing, so retrying does no harm."""
        used = (self._full_at.get(key, now) - now) * rate.burst / rate.seconds
        if round(used, 3) > rate.burst - 1:
            return False
        self.charge(key, rate, now, 1)
        return True

    def charge(self, key: Hashable, rate: Rate, now: float, count: int) -> None:
        """Takes `count` tokens, even if there are not that many."""
        full_at = max(self._full_at.get(key, now), now)
        self._full_at[key] = full_at + count * rate.seconds / rate.burst
        if len(self._full_at) > self._sweep_at_size:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            self._sweep_at_size = 2 * len(self._full_at) + 64


def origin_of(address: str) -> str:
    """An IPv4 address, or an IPv6 /64: one subscriber has all of that."""
    parsed = ip_address(address.partition("%")[0])
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return address
