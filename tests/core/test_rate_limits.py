import pytest

from hungergames.core.rate_limits import Rate, RateLimiter, origin_of

RATE = Rate(3, 30)


def taken(limiter, now, key="a"):
    return sum(limiter.take(key, RATE, now) for _ in range(10))


def test_a_burst_is_earned_back_evenly_and_never_saved_beyond():
    limiter = RateLimiter()
    assert [taken(limiter, now) for now in (0, 9, 10, 30, 9999)] == [3, 0, 1, 2, 3]
    assert taken(limiter, 9999, "b") == 3


def test_a_charge_runs_into_debt():
    limiter = RateLimiter()
    limiter.charge("a", RATE, 0, 10)
    assert [taken(limiter, now) for now in (79, 80)] == [0, 1]


def test_full_buckets_are_forgotten():
    limiter = RateLimiter()
    for second in range(10_000):
        limiter.take(second, RATE, second)
    assert len(limiter._full_at) < 100


@pytest.mark.parametrize(
    ("address", "origin"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8:0:1:2:3:4:5", "2001:db8:0:1::/64"),
        ("fe80::1%eth0", "fe80::/64"),
    ],
)
def test_origins(address, origin):
    assert origin_of(address) == origin
