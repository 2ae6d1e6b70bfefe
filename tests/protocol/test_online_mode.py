"""Against a stand-in that gives the replies documented for Mojang's `hasJoined`."""

import hashlib
import json
import logging
import math
import socket
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from random import Random
from uuid import UUID

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from twisted.internet.ssl import PrivateCertificate
from twisted.protocols import portforward
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Site

from hungergames.core.players import Profile, Property
from hungergames.core.text import Text
from hungergames.protocol import helper_thread, limits, session_server, tunnel
from hungergames.protocol.server import LoginSettings
from hungergames.protocol.wire import string
from tests.protocol.peer import SECRET

ALICE = {
    "id": "069a79f444e94726a5befca90e38aaf5",
    "name": "Alice",
    "properties": [{"name": "textures", "value": "c2tpbg==", "signature": "c2lnbmVk"}],
    "profileActions": [],
}


class SessionServer(Resource):
    isLeaf = True
    retry_after = None

    def __init__(self):
        super().__init__()
        self.requests, self.hung_up = [], []
        self.code, self.body, self.finishes = 200, json.dumps(ALICE).encode(), True

    def render_GET(self, request):
        self.requests.append(request)
        request.setResponseCode(self.code)
        if self.retry_after:
            request.setHeader("Retry-After", self.retry_after)
        if self.finishes:
            return self.body
        request.notifyFinish().addErrback(self.hung_up.append)
        if self.body:
            request.write(self.body)
        return NOT_DONE_YET


def serve(server, resource, tls=None):
    site = Site(resource, timeout=None, reactor=server.reactor)
    if tls:
        port = server.reactor.listenSSL(0, site, tls, interface="127.0.0.1")
    else:
        port = server.reactor.listenTCP(0, site, interface="127.0.0.1")
    url = f"{'https' if tls else 'http'}://127.0.0.1:{port.getHost().port}/"
    server.settings = LoginSettings(online_mode=True, session_server=url)
    return port


def stop(server, port):
    port.stopListening()
    server.until(lambda: not port.connected)


@pytest.fixture(params=[777, 778], ids=["RSA", "X25519"])
def mojang(server, request):
    server.protocol = request.param
    resource = SessionServer()
    port = serve(server, resource)
    yield resource
    stop(server, port)


def exchange_keys(peer):
    """Returns the id that the client gives to Mojang."""
    if peer.protocol >= 778:
        return peer.answer_key()
    server_id, public_key = peer.answer_encryption()
    digest = hashlib.sha1(server_id.encode() + SECRET + public_key).digest()
    return b"%x" % int.from_bytes(digest, signed=True)


def encrypted(server):
    peer = server.connect()
    peer.hello("aLICE")
    exchange_keys(peer)
    return peer


def test_the_profile_is_the_session_servers(server, mojang):
    peer = server.connect()
    peer.hello("aLICE")
    server_id = exchange_keys(peer)
    sent = peer.finish_login().rest()
    peer.configure()
    client = peer.enter_play().client

    (request,) = mojang.requests
    assert request.getHeader("User-Agent").startswith("hungergames/0.")
    assert request.path == b"/session/minecraft/hasJoined"
    assert request.args == {b"username": [b"aLICE"], b"serverId": [server_id]}
    skin = Property("textures", "c2tpbg==", "c2lnbmVk")
    assert client.profile == Profile(UUID(ALICE["id"]), "Alice", (skin,))
    assert client.authenticated
    session_id_and_options = 17 if peer.protocol >= 778 else 16
    assert sent[:-session_id_and_options] == (
        UUID(ALICE["id"]).bytes + b"\x05Alice\x01\x08textures\x08c2tpbg==\x01\x08c2lnbmVk"
    )


def test_writes_that_two_threads_encrypt_arrive_whole_and_in_order(server, mojang):
    random, peers = Random(1), {}
    for number in range(2 * helper_thread.LEAST_JOBS):
        mojang.body = json.dumps(ALICE | {"id": f"{number + 1:032x}"}).encode()
        peer = encrypted(server)
        peer.finish_login()
        peer.configure()
        peers[peer] = peer.enter_play().client

    def send_to_each(sizes):
        sent = {peer: random.randbytes(random.choice(sizes)) for peer in peers}
        for peer, data in sent.items():
            peers[peer].send(peers[peer].wire.packet("custom_payload", data))
        return sent

    for _ in range(10):
        sent = send_to_each([10, 3000, 3000, 20_000])
        server.tick()
        assert {peer: peer.expect("custom_payload").rest() for peer in peers} == sent
    for peer, data in send_to_each([3000]).items():
        peers[peer].encrypt_ahead()
        peers[peer].close(Text.literal("Bye"))
        assert (peer.expect("custom_payload").rest(), peer.reason()) == (data, "Bye")


@pytest.mark.parametrize(
    ("code", "body", "reason"),
    [
        (204, b"", "login.unverified"),
        (403, b"<html>", "login.auth_unavailable"),
        (500, json.dumps(ALICE).encode(), "login.auth_unavailable"),
        (503, b"", "login.auth_unavailable"),
        (200, b"", "login.auth_unavailable"),
        (200, b"<html>\xff", "login.auth_unavailable"),
        (200, b"[]", "login.auth_unavailable"),
        (200, json.dumps(ALICE | {"id": "nobody"}).encode(), "login.auth_unavailable"),
        (200, json.dumps(ALICE | {"name": "Alice\n"}).encode(), "login.auth_unavailable"),
        (200, json.dumps(ALICE | {"properties": [{}]}).encode(), "login.auth_unavailable"),
        (200, json.dumps(ALICE).encode() + b" " * 500_000, "login.auth_unavailable"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_any_other_reply_admits_nobody(server, mojang, code, body, reason):
    mojang.code, mojang.body = code, body
    assert encrypted(server).reason() == reason
    assert len(mojang.requests) == 1
    assert server.events == []


def wait_for_a_retry(server):
    """Returns whether one is due, or else the login has ended."""
    (connection,) = server.factory.connections
    server.until(lambda: connection.closed or connection._ask_again_at < math.inf)
    if connection.closed:
        return False
    while connection._verifying is None:
        server.tick(0.25)
    return True


@pytest.mark.parametrize(("header", "least"), [(None, 1), ("5", 5), ("Fri, 1 Jan 2027", 1)])
def test_a_busy_session_server_is_asked_again(server, mojang, header, least):
    mojang.code, mojang.retry_after = 429, header
    peer = encrypted(server)
    assert wait_for_a_retry(server)
    assert least <= server.now <= least + 1.25
    mojang.code = 200
    assert peer.finish_login().uuid() == UUID(ALICE["id"])
    assert mojang.requests[0].args == mojang.requests[1].args


@pytest.mark.parametrize(("header", "calls"), [(None, 5), ("600", 1)])
def test_only_while_the_login_s_time_lasts(server, mojang, header, calls):
    mojang.code, mojang.retry_after = 429, header
    peer = encrypted(server)
    while wait_for_a_retry(server):
        pass
    assert peer.reason() == "login.auth_busy"
    assert len(mojang.requests) == calls and server.now < limits.LOGIN_SECONDS


def test_a_session_server_that_is_down(server):
    with socket.socket() as bound_but_not_listening:
        bound_but_not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{bound_but_not_listening.getsockname()[1]}"
        server.settings = LoginSettings(online_mode=True, session_server=url)
        assert encrypted(server).reason() == "login.auth_unavailable"


@pytest.mark.parametrize("so_far", [b"", b'{"id": '])
def test_a_session_server_that_stalls_is_hung_up_on(server, mojang, so_far):
    mojang.body, mojang.finishes = so_far, False
    peer = encrypted(server)
    server.until(lambda: mojang.requests)
    for _ in range(5):  # lets the headers arrive
        server.reactor.iterate(0.001)
    server.tick(10)
    assert peer.reason() == "login.auth_unavailable"
    server.until(lambda: mojang.hung_up)


def test_a_client_that_leaves_midway_never_joins(server, mojang):
    mojang.body, mojang.finishes = b"", False
    peer = encrypted(server)
    server.until(lambda: mojang.requests)
    peer.socket.close()
    server.until(lambda: mojang.hung_up and not server.factory.connections)
    assert server.events == []


def test_a_client_cannot_go_on_before_the_answer(server, mojang):
    mojang.body, mojang.finishes = b"", False
    peer = encrypted(server)
    peer.send("login_acknowledged")
    assert peer.reason() == "connection.bad_packet login_acknowledged: it is out of turn"


def test_a_client_cannot_change_its_name_midway(server, mojang):
    peer = server.connect()
    peer.hello("Alice")
    peer.read()
    peer.send("hello", string("Admin"), bytes(16))
    assert peer.reason() == "connection.bad_packet hello: it is out of turn"


@pytest.mark.parametrize("wrong", [{"token": b"nope"}, {"secret": b"short"}])
@pytest.mark.parametrize("mojang", [777], indirect=True)
def test_a_wrong_key_asks_nobody(server, mojang, wrong):
    peer = server.connect()
    peer.hello("Alice")
    peer.answer_encryption(**wrong)
    assert peer.reason() == "connection.bad_packet key: it is not encrypted for this login"
    assert mojang.requests == []


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"alter": lambda sent: sent[:-1] + bytes([sent[-1] ^ 1])}, "its signature is not for"),
        ({"name": "Admin"}, "its signature is not for"),
        ({"alter": lambda sent: sent[:13] + bytes(32) + sent[45:]}, "it has no usable X25519 key"),
        ({"alter": lambda sent: b"\x20" + sent[13:]}, "it has no usable X25519 key"),
        ({"alter": lambda sent: b"\x2b" + sent[1:44] + sent[45:]}, "it has no usable X25519 key"),
        ({"alter": lambda sent: sent[:-1]}, "it ends early"),
    ],
)
@pytest.mark.parametrize("mojang", [778], indirect=True)
def test_a_wrong_signature_asks_nobody_and_admits_nobody(server, mojang, wrong, cause):
    peer = server.connect()
    peer.hello("Alice")
    peer.answer_key(**wrong)
    assert peer.reason().startswith(f"connection.bad_packet key: {cause}")
    assert (mojang.requests, server.events) == ([], [])


@pytest.mark.parametrize("mojang", [778], indirect=True)
def test_options_cannot_be_applied_before_the_account_is_verified(server, mojang):
    mojang.body, mojang.finishes = b"", False
    peer = encrypted(server)
    peer.send("options_applied")
    assert peer.reason() == "connection.bad_packet options_applied: it is out of turn"


def test_a_verified_player_can_read_why_they_are_refused(server, mojang):
    server.refusal = lambda profile, address: Text.literal("banned")
    assert encrypted(server).reason() == "banned"


@pytest.mark.filterwarnings("ignore:Passing pyOpenSSL")  # from Twisted's server side
@pytest.mark.parametrize("trusted", [True, False])
def test_https_needs_a_trusted_certificate(server, tmp_path, monkeypatch, caplog, trusted):
    caplog.set_level(logging.INFO)
    # Twisted's TLS would batch its writes on the global reactor, which is not running.
    monkeypatch.setattr("twisted.protocols.tls._get_default_clock", lambda: server.reactor)
    certificate, key = self_signed()
    if trusted:
        (tmp_path / "ca.pem").write_bytes(certificate)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    port = serve(server, SessionServer(), PrivateCertificate.loadPEM(certificate + key).options())
    peer = encrypted(server)
    if trusted:
        assert peer.finish_login().uuid() == UUID(ALICE["id"])
    else:
        assert peer.reason() == "login.auth_unavailable"
        assert "certificate verify failed" in caplog.text
    stop(server, port)


class HttpProxy(portforward.ProxyServer):
    """Whatever it is asked to connect to, it connects to the stand-in."""

    def connectionMade(self):
        """Not before the request."""

    def dataReceived(self, data):
        if self.peer:
            return super().dataReceived(data)
        self.factory.requests.append(data)
        self.transport.write(self.factory.answer)
        self.reactor = self.factory.reactor
        return super().connectionMade() if b" 200 " in self.factory.answer else None


@pytest.mark.filterwarnings("ignore:Passing pyOpenSSL")
@pytest.mark.parametrize("answer", [b"200 Connection established", b"407 Who are you"])
def test_https_proxy_is_honoured(server, tmp_path, monkeypatch, caplog, answer):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr("twisted.protocols.tls._get_default_clock", lambda: server.reactor)
    certificate, key = self_signed()
    (tmp_path / "ca.pem").write_bytes(certificate)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    port = serve(server, SessionServer(), PrivateCertificate.loadPEM(certificate + key).options())
    proxy = portforward.ProxyFactory("127.0.0.1", port.getHost().port)
    proxy.protocol, proxy.reactor, proxy.requests = HttpProxy, server.reactor, []
    proxy.answer = b"HTTP/1.1 " + answer + b"\r\n\r\n"
    listening = server.reactor.listenTCP(0, proxy, interface="127.0.0.1")
    monkeypatch.setenv("https_proxy", f"http://al:p%40ss@127.0.0.1:{listening.getHost().port}")
    monkeypatch.setenv("no_proxy", "elsewhere.invalid")
    server.settings = replace(server.settings, session_server="https://sessions.invalid")
    peer = encrypted(server)
    if answer.startswith(b"200"):
        assert peer.finish_login().uuid() == UUID(ALICE["id"])
    else:
        assert peer.reason() == "login.auth_unavailable"
        assert "407" in caplog.text and "p%40ss" not in caplog.text
    assert proxy.requests == [
        b"CONNECT sessions.invalid:443 HTTP/1.1\r\nHost: sessions.invalid:443\r\n"
        b"Proxy-Authorization: Basic YWw6cEBzcw==\r\n\r\n"
    ]
    stop(server, listening)
    stop(server, port)


@pytest.mark.parametrize(
    ("host", "is_proxied"), [("a.example", True), ("b.example", False), ("127.0.0.1", False)]
)
def test_no_proxy_and_loopback_go_direct(monkeypatch, host, is_proxied):
    monkeypatch.setenv("https_proxy", "127.0.0.1:3128")
    monkeypatch.setenv("no_proxy", "b.example")
    assert bool(tunnel._proxy_for(host)) == is_proxied


def self_signed():
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=session server")
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(
            x509.SubjectAlternativeName(
                [x509.IPAddress(ip_address("127.0.0.1")), x509.DNSName("sessions.invalid")]
            ),
            critical=False,
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem), private


@pytest.mark.parametrize("hangs_up", [False, True])
def test_calls_made_in_vain_cost_an_address_ten_logins(server, mojang, hangs_up):
    server.settings = replace(server.settings, connections_per_address=20)
    mojang.code, mojang.body, mojang.finishes = 204, b"", not hangs_up
    for calls in (1, 2):
        peer = encrypted(server)
        server.until(lambda calls=calls: len(mojang.requests) == calls)
        assert hangs_up or peer.reason() == "login.unverified"
        peer.socket.close()
        server.until(lambda: not server.factory.connections)
    peer = server.connect()
    peer.hello("Alice")
    assert peer.reason() == "login.too_many"


def test_an_outage_costs_nobody_their_logins(server, mojang):
    server.settings = replace(server.settings, connections_per_address=5)
    mojang.code = 503
    assert [encrypted(server).reason() for _ in range(3)] == ["login.auth_unavailable"] * 3


def test_calls_beyond_the_limit_wait_their_turn(server, mojang, monkeypatch):
    monkeypatch.setattr(limits, "SESSION_SERVER_CALLS", 1)
    server.factory.session_server = session_server.SessionServer(server.reactor)
    mojang.body, mojang.finishes = b"", False
    first = encrypted(server)
    server.until(lambda: mojang.requests)
    second = encrypted(server)
    server.until(lambda: all(each._verifying for each in server.factory.connections))
    assert len(server.factory.session_server._calls.waiting) == 1
    mojang.body, mojang.finishes = json.dumps(ALICE).encode(), True
    first.socket.close()
    second.finish_login()
