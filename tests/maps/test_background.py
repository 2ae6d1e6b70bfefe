import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from hungergames.maps.background import build_in_background
from hungergames.maps.map import MapError

posix = pytest.mark.skipif(os.name != "posix", reason="uses signals")

# Says which process builds, then how the build ended; exits at the end of its input.
SERVER = """
import signal, subprocess, sys
from pathlib import Path
from hungergames.maps.background import build_in_background

class Announced(subprocess.Popen):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        print(self.pid, flush=True)

subprocess.Popen = Announced
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
try:
    future = build_in_background("generated", 1, 1024, Path("absent"))
    future.add_done_callback(lambda done: print(repr(done.exception()), flush=True))
    sys.stdin.read()
except KeyboardInterrupt:
    pass
"""


@contextmanager
def building_server():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", SERVER]
    with subprocess.Popen(command, **pipes, text=True, start_new_session=True) as server:
        yield server, int(server.stdout.readline())


def test_the_background_gives_the_same_map_shared_and_read_only(built, tmp_path):
    here = built("generated", 7, 32)
    there = build_in_background("generated", 7, 32, tmp_path).result()
    assert (there.picture, there.chests, there.spawn) == (here.picture, here.chests, here.spawn)
    for position, chunk in there.chunks.items():
        assert (chunk.stacked()[1] == here.chunks[position].stacked()[1]).all()
        assert not any(section.flags.writeable for section in chunk.sections.values())
        assert chunk.sections[2] is there.chunks[0, 0].sections[2]


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [("flatt", 64, "no map named 'flatt'"), ("flat", 7, "not 7"), ("generated", 1025, "not 1025")],
)
def test_a_bad_request_names_its_cause(name, size, cause, tmp_path):
    with pytest.raises(MapError, match=cause):
        build_in_background(name, 0, size, tmp_path).result()


@posix
@pytest.mark.parametrize("ending", ["exit", "kill", "ctrl+c"])
def test_the_builder_ends_quietly_with_the_server(ending):
    with building_server() as (server, builder):
        os.kill(builder, signal.SIGSTOP)  # so that it cannot finish first
        try:
            if ending == "kill":
                server.kill()
            elif ending == "ctrl+c":
                os.killpg(server.pid, signal.SIGINT)
            else:
                server.stdin.close()
            assert server.wait() == (-signal.SIGKILL if ending == "kill" else 0)
        finally:
            os.kill(builder, signal.SIGCONT)
        assert server.stderr.read() == ""  # the builder shares this pipe, so it has gone too


def test_a_builder_without_a_server_does_not_finish():
    command = [
        sys.executable,
        "-m",
        "hungergames.maps.background",
        "generated",
        "1",
        "1024",
        "absent",
        "",
        "16",
    ]
    builder = subprocess.run(command, input=b"", capture_output=True)
    assert (builder.returncode, len(builder.stdout), builder.stderr) == (1, 0, b"")


@posix
def test_a_killed_builder_fails_the_future():
    with building_server() as (server, builder):
        os.kill(builder, signal.SIGKILL)
        expected = MapError("the map builder stopped with status -9")
        assert server.stdout.readline().strip() == repr(expected)
