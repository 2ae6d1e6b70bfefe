"""The real process, on a machine whose wall clock steps or whose ticks fail."""

import json
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.e2e.harness.bots import PATIENCE

STEPPED_CLOCK = """
import pathlib, time
real, step = time.time, pathlib.Path(__file__).with_name("step")
time.time = lambda: real() + float(step.read_text() or 0)
"""
FAILING_TICKS = """
import pathlib
from hungergames.app import process, server
process.STALL_SECONDS, real = 0.5, server.Server.tick
flag = pathlib.Path(__file__).with_name("broken")
server.Server.tick = lambda self: 1 / 0 if flag.exists() else real(self)
"""


def start(server, folder, patch):
    (folder / "sitecustomize.py").write_text(f"import sys; sys.path.insert(0, '')\n{patch}")
    server.environment["PYTHONPATH"] = str(folder)
    server.start(server={"web": {"enabled": True}})
    return server.logs(r"Results are at (\S+)")[1] + "healthz"


def health(url):
    try:
        reply = build_opener(ProxyHandler({})).open(url, timeout=PATIENCE)
    except HTTPError as error:
        reply = error
    with reply:
        return reply.status, json.load(reply)["status"]


@pytest.mark.parametrize("step", [-3600, 3600])
def test_a_round_goes_on_when_the_wall_clock_steps(server, tmp_path, step):
    (tmp_path / "step").write_text("0")
    url = start(server, tmp_path, STEPPED_CLOCK)
    alice, bob = server.bot("Alice"), server.strict("Bob")
    (tmp_path / "step").write_text(str(step))
    server.start_round(alice, bob)
    assert health(url) == (200, "ok")
    bob.say("/hg leave")
    alice.hears("Alice wins")


def test_healthz_fails_while_no_tick_finishes(server, tmp_path):
    url = start(server, tmp_path, FAILING_TICKS)

    def becomes(expected):
        deadline = time.monotonic() + PATIENCE
        while health(url) != expected:
            assert time.monotonic() < deadline
            time.sleep(0.1)

    (tmp_path / "broken").touch()
    becomes((503, "stalled"))
    (tmp_path / "broken").unlink()
    becomes((200, "ok"))
    server.kill()  # a clean stop would object to the traceback
