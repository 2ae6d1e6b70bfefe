"""26.4's key exchange, against the vector that BungeeOxide publishes for snapshot 10."""

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from hungergames.protocol.key_exchange import X25519Exchange
from hungergames.protocol.wire import BadPacket, Reader, blob

PROTOCOL = 1073742172
SALT = (-5047293836101632921).to_bytes(8, signed=True)
SERVER = bytes.fromhex("01080f161d242b323940474e555c636a71787f868d949ba2a9b0b7bec5ccd3da")
CLIENT = bytes.fromhex("40474e555c636a71787f868d949ba2a9b0b7bec5ccd3dae1e8eff6fd040b1219")
SIGNATURE = bytes.fromhex("05f2b5a41911d28b8066cb8a962883e80e5015e284b72832b02795b7db1d5fee")


def public(private):
    key = X25519PrivateKey.from_private_bytes(private).public_key()
    return blob(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))


def test_the_published_vector():
    exchange = X25519Exchange(PROTOCOL, "Notch", SERVER, SALT)
    assert exchange.request == SALT + b"\x06server" + public(SERVER) + b"\x01"
    server_id, to_client, to_server = exchange.agree(Reader(public(CLIENT) + SIGNATURE))
    assert server_id == "A60GK4BNBBF9HE1FAVJ4G0P061GRH1L5CRHTO7PG"
    assert [part.hex() for part in (*to_client, *to_server)] == [
        *("e2662a9cce27090e02a3bd6388233922", "2f77d24e029db42c8a79cd80ff5b3091"),
        *("47b7204337d1896d706dd295be2a0861", "4afb9e547469152e42a893a6a00f3f24"),
    ]


@pytest.mark.parametrize(
    "login",
    [
        (778, "Notch", SERVER, SALT),
        (PROTOCOL, "notch", SERVER, SALT),
        (PROTOCOL, "Notch", CLIENT, SALT),
        (PROTOCOL, "Notch", SERVER, bytes(8)),
    ],
)
def test_an_answer_cannot_be_replayed_in_another_login(login):
    with pytest.raises(BadPacket, match="signature"):
        X25519Exchange(*login).agree(Reader(public(CLIENT) + SIGNATURE))


def test_each_login_has_its_own_salt_and_key():
    first, second = (X25519Exchange(778, "Notch").request for _ in range(2))
    assert first[:8] != second[:8] and first[8:] != second[8:]
