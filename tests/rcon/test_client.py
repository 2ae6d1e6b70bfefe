import socket
import threading
from contextlib import closing

import pytest

from hungergames.rcon.client import MAX_COMMAND_BYTES, Rcon, RconError
from tests.rcon.double import HANG_UP, RconDouble


@pytest.fixture
def server():
    with closing(RconDouble(answer=str.upper)) as double:
        yield double


@pytest.fixture
def rcon(server):
    with closing(Rcon(server.host, server.rcon_port, server.password)) as client:
        yield client


@pytest.mark.parametrize("length", [0, 1, 4095, 4096, 4097, 8192, 20000])
@pytest.mark.parametrize("letter", "a€")
def test_a_reply_of_any_length_arrives_whole_and_apart_from_the_next(server, rcon, length, letter):
    server.answer = lambda command: letter * length if command == "long" else "short"
    assert [rcon.run("long"), rcon.run("other")] == [letter * length, "short"]


def test_the_longest_command_fits_one_read_and_a_longer_one_is_not_sent(server, rcon):
    longest = "é" * (MAX_COMMAND_BYTES // 2)
    with pytest.raises(ValueError, match="at most 1446 bytes"):
        rcon.run(longest + "x")
    assert rcon.run(longest) == longest.upper()
    assert server.commands == [longest]


def test_a_wrong_password_is_named_but_not_shown(server):
    with pytest.raises(RconError, match="password was refused") as refusal:
        Rcon(server.host, server.rcon_port, "hunter2")
    assert "hunter2" not in str(refusal.value)


def test_a_broken_link_stays_broken(server, rcon):
    server.answer = lambda command: HANG_UP
    with pytest.raises(RconError, match="closed the connection"):
        rcon.run("say hi")
    with pytest.raises(RconError):
        rcon.run("say hi")
    assert server.commands == ["say hi"]


def test_a_silent_server_times_out():
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(RconError, match="timed"):
        Rcon(*mute.getsockname(), "x", timeout=0.05)


def test_another_protocol_on_the_port_is_recognised():
    def answer():
        with web.accept()[0] as peer:
            peer.recv(100)
            peer.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as web:
        threading.Thread(target=answer).start()
        with pytest.raises(RconError, match="not RCON"):
            Rcon(*web.getsockname(), "x")


def test_the_late_lines_of_an_earlier_reply_are_not_taken_for_the_next():
    def answer():
        with listener.accept()[0] as peer:
            for lines in ([b""], [b"Unknown command", b"<--[HERE]"], [b"second"]):
                request_id = peer.recv(100)[4:8]
                bodies = (request_id + bytes(4) + line + bytes(2) for line in lines)
                peer.sendall(b"".join(len(body).to_bytes(4, "little") + body for body in bodies))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer).start()
        with closing(Rcon(*listener.getsockname(), "x")) as rcon:
            assert [rcon.run("one"), rcon.run("two")] == ["Unknown command", "second"]
