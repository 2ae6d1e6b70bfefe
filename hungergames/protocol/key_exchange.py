"""How a client and the server agree on keys, and on the id that Mojang is asked about."""

import hmac
import os
from base64 import b32hexencode
from struct import pack
from typing import NamedTuple, Protocol

from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from hungergames.protocol.framing import Key
from hungergames.protocol.quarry_adapter import decrypt_secret, make_digest, make_verify_token
from hungergames.protocol.wire import YES, BadPacket, Reader, blob, string

_AES_BYTES, _HMAC_BYTES, _SERVER_ID_BYTES = 16, 32, 25
_MAX_KEY_BYTES = 512
_X25519_DER_PREFIX = bytes.fromhex("302a300506032b656e032100")
_SALT_SUFFIX = bytes.fromhex("2c57d311d9daf28773382f892c0a48fc5e4ac355533c9a90")
_SERVER_NAME = "server"
_SIGNED_AS_AUTHENTICATING = b"\x01"
_RANDOM_FACTOR, _RANDOM_STEP, _RANDOM_MASK = 0x5DEECE66D, 11, (1 << 48) - 1


class Agreement(NamedTuple):
    server_id: str
    to_client: Key
    to_server: Key


class KeyExchange(Protocol):
    packet: str  # the name of our request
    request: bytes

    def agree(self, answer: Reader) -> Agreement:
        """Reads the client's `key` packet. Raises BadPacket."""


class RsaExchange:
    """Up to 26.3."""

    packet = "hello"

    def __init__(self, private_key: RSAPrivateKey, public_key: bytes) -> None:
        self._private_key, self._public_key = private_key, public_key
        self._token = make_verify_token()
        self.request = string("") + blob(public_key) + blob(self._token) + YES

    def agree(self, answer: Reader) -> Agreement:
        secret, token = self._decrypted(answer), self._decrypted(answer)
        answer.finish()
        if token != self._token or len(secret) != _AES_BYTES:
            raise BadPacket("it is not encrypted for this login")
        key = Key(secret, iv=secret)
        return Agreement(make_digest(b"", secret, self._public_key), key, key)

    def _decrypted(self, answer: Reader) -> bytes:
        try:
            return decrypt_secret(self._private_key, answer.blob(_MAX_KEY_BYTES))
        except ValueError:
            return b""  # refused like a wrong token, so that the reply says nothing of padding


class X25519Exchange:
    """From 26.4. The key and the salt are new for each login, unless a test gives them."""

    packet = "key"

    def __init__(
        self, protocol: int, player: str, private_key: bytes = b"", salt: bytes = b""
    ) -> None:
        self._protocol, self._player = protocol, player
        self._private_key = X25519PrivateKey.from_private_bytes(private_key or os.urandom(32))
        self._public_key = _X25519_DER_PREFIX + self._private_key.public_key().public_bytes_raw()
        self._salt = salt or os.urandom(8)
        self.request = self._salt + string(_SERVER_NAME) + blob(self._public_key) + YES

    def agree(self, answer: Reader) -> Agreement:
        their_key, signature = answer.blob(_MAX_KEY_BYTES), answer.take(_HMAC_BYTES)
        answer.finish()
        secret = self._shared_secret(their_key)

        def key(purpose: str, length: int, suffix: str = "") -> bytes:
            info = f"{purpose};a={_SERVER_NAME};b={self._player}{suffix}"
            return HKDF(SHA256(), length, self._salt + _SALT_SUFFIX, info.encode()).derive(secret)

        signed = (
            *(pack(">i", self._protocol), self._salt, _SIGNED_AS_AUTHENTICATING),
            *(_SERVER_NAME.encode(), self._public_key, self._player.encode(), their_key),
        )
        if not hmac.compare_digest(signature, _mac(key("verify", _HMAC_BYTES), *signed)):
            raise BadPacket("its signature is not for this login")
        server_id = _mac(key("authenticate", _HMAC_BYTES), self._public_key, their_key)
        ivs, version = _ivs(signature), f";protocol={self._protocol}"
        return Agreement(
            b32hexencode(server_id[:_SERVER_ID_BYTES]).decode(),
            to_client=Key(key("a_to_b", _AES_BYTES, version), ivs[:_AES_BYTES]),
            to_server=Key(key("b_to_a", _AES_BYTES, version), ivs[_AES_BYTES:]),
        )

    def _shared_secret(self, their_key: bytes) -> bytes:
        prefix, raw = their_key[: len(_X25519_DER_PREFIX)], their_key[len(_X25519_DER_PREFIX) :]
        try:
            if prefix == _X25519_DER_PREFIX:
                return self._private_key.exchange(X25519PublicKey.from_public_bytes(raw))
        except ValueError:  # the wrong length, or a point that makes the secret all zeros
            pass
        raise BadPacket("it has no usable X25519 key")


def _mac(key: bytes, *parts: bytes) -> bytes:
    return hmac.digest(key, b"+".join(parts), "sha256")


def _ivs(signature: bytes) -> bytes:
    """What Java's `new Random(Arrays.hashCode(signature)).nextBytes(...)` gives."""
    hashed = 1
    for byte in memoryview(signature).cast("b"):
        hashed = (31 * hashed + byte) & 0xFFFFFFFF
    seed = int.from_bytes(hashed.to_bytes(4), signed=True)
    state, output = (seed ^ _RANDOM_FACTOR) & _RANDOM_MASK, b""
    while len(output) < 2 * _AES_BYTES:
        state = (state * _RANDOM_FACTOR + _RANDOM_STEP) & _RANDOM_MASK
        output += (state >> 16).to_bytes(4, "little")
    return output
