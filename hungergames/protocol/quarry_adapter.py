"""All that we take from quarry, with types. No other module imports it.

Subclasses of the protocol and the bridge must not call quarry's initialisers, which start a timer
and register a logger that is never freed.
"""

from collections.abc import Callable
from functools import cache

from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from quarry.net import crypto, proxy, server

make_verify_token: Callable[[], bytes] = crypto.make_verify_token
make_digest: Callable[[bytes, bytes, bytes], str] = crypto.make_digest
decrypt_secret: Callable[[RSAPrivateKey, bytes], bytes] = crypto.decrypt_secret
_make_keypair = cache(crypto.make_keypair)


class QuarryFactory(server.ServerFactory):  # type: ignore[misc]
    """All of a process's factories share one key pair, which is slow to make."""

    def __init__(self) -> None:
        self.keypair: RSAPrivateKey = _make_keypair()
        self.public_key: bytes = crypto.export_public_key(self.keypair)


class QuarryProtocol(server.ServerProtocol):  # type: ignore[misc]
    """`dispatch((STATE, NAME), fields)` calls `packet_STATE_NAME`, if there is one."""


class QuarryBridge(proxy.Bridge):  # type: ignore[misc]
    """`dispatch((DIRECTION, NAME), fields)` calls `packet_DIRECTION_NAME`, if there is one."""
