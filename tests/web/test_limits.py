"""From other addresses of loopback, which do not count as a reverse proxy."""

import socket
import time
from contextlib import ExitStack

import pytest

from hungergames.core.rate_limits import Rate
from hungergames.web import site as limits
from tests.stats.services import PATIENCE
from tests.web.test_site import rest

HEALTH = b"GET /healthz HTTP/1.0\r\n\r\n"


def send(site, request, source="127.0.0.2"):
    peer = socket.create_connection(("127.0.0.1", site.port), PATIENCE, (source, 0))
    peer.sendall(request)
    return peer


def is_served(site, source="127.0.0.2"):
    return b"200 OK" in rest(send(site, HEALTH, source))


def test_slow_requests_push_out_their_own_kind_and_lock_nobody_out(site, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 8)
    with ExitStack() as stack:
        honest = send(site, HEALTH[:5], "127.0.0.3")
        slow = [stack.enter_context(send(site, b"GET /")) for _ in range(20)]
        assert is_served(site, "127.0.0.4")
        assert [rest(peer) for peer in slow[:14]] == [b""] * 14
        honest.sendall(HEALTH[5:])
        assert b"200 OK" in rest(honest)


def test_a_trickle_does_not_prolong_a_connection(site, monkeypatch):
    monkeypatch.setattr(limits, "_SECONDS", 0.2)
    with send(site, b"GET /") as peer, pytest.raises(ConnectionError):
        for _ in range(1000):
            peer.sendall(b"a")
            time.sleep(0.02)


@pytest.mark.parametrize(
    "start",
    [
        b"GET /healthz?" + b"a&" * 1100 + b" HTTP/1.0\r\n",
        b"GET /healthz HTTP/1.0\r\nA: b\r\n" + b" c\r\n" * 100,
        b"GET /healthz HTTP/1.0\r\nA: " + b"b" * 20_000 + b"\r\n",
    ],
    ids=["address", "lines", "header"],
)
def test_an_oversized_request_is_not_served(site, start):
    assert rest(send(site, start + b"\r\n"))[:12] in (b"HTTP/1.1 400", b"")
    assert is_served(site)


def test_an_address_has_a_rate_and_the_reverse_proxy_has_none(site, monkeypatch):
    monkeypatch.setattr(limits, "ADDRESS_REQUESTS", Rate(3, 3600))
    assert sum(is_served(site) for _ in range(6)) == 3
    assert is_served(site, "127.0.0.3")
    assert all(is_served(site, "127.0.0.1") for _ in range(6))


def test_visitors_beyond_the_sites_rate_wait_and_are_all_served(site, monkeypatch):
    monkeypatch.setattr(limits, "ALL_REQUESTS", Rate(2, 0.1))
    began = time.monotonic()
    assert all(is_served(site) for _ in range(10))
    assert time.monotonic() - began > 0.3
