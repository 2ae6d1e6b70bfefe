"""The delay and CPU that proxy mode adds.

python -m benchmarks.relay [PLAYERS] [SECONDS]

Clients move twenty times a second, and a stand-in back end answers each move at once. It also sends
each client what vanilla would with everyone in view: every other player's move and turn of the
head on every second tick, and a compressed chunk each second. The same load runs first straight to
the back end, and then encrypted through the real process. CPU is read from /proc, so Linux only.
"""

import asyncio
import io
import json
import os
import random
import struct
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from itertools import cycle
from pathlib import Path

import numpy as np
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.serialization import load_der_public_key
from quarry.net.crypto import make_digest

from benchmarks.kit import cpu_seconds
from hungergames.core.players import GameMode, Profile, offline_uuid
from hungergames.protocol import limits, upstream, versions
from hungergames.protocol.framing import COMPRESSION_THRESHOLD, Key, frame
from hungergames.protocol.tables import tables
from hungergames.protocol.wire import Reader, blob, string, varint
from tests.e2e.harness.server import Server
from tests.e2e.harness.sessions import SessionServer
from tests.rcon.double import RconDouble

PROTOCOL = 777
PACKETS = tables(PROTOCOL).packets
TICK = 0.05
WARM_UP_SECONDS = 3
MARK = b"\xfeanswer\xfe"  # so that clients need not parse what they receive
CHUNK = bytes(random.Random(0).choices(range(4), k=40_000))


class Cipher:
    encrypt = decrypt = staticmethod(bytes)

    def enable(self, secret):
        cipher = Key(secret, secret).cipher()
        self.encrypt, self.decrypt = cipher.encryptor().update, cipher.decryptor().update


def packet(state, direction, name, *fields):
    return varint(PACKETS[state][direction][name]) + b"".join(fields)


def down(name, *fields):
    return frame(packet("play", "clientbound", name, *fields))


async def read_frame(reader, cipher):
    length = shift = 0
    while True:
        byte = cipher.decrypt(await reader.readexactly(1))[0]
        length, shift = length | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            assert length <= limits.PACKET_BYTES
            return cipher.decrypt(await reader.readexactly(length))


class Backend:
    def __init__(self, count):
        self.writers = []
        others = range(1, count)
        moves = [down("move_entity_pos_rot", varint(id), bytes(9)) for id in others]
        turns = [down("rotate_head", varint(id), b"\0") for id in others]
        self.motion = b"".join(moves + turns)
        # Of the arena, where each is searched for hoppers once. They have no block entities.
        places = (struct.pack(">ii", x, z) for x in range(-10, 10) for z in range(-10, 10))
        chunks = [down("level_chunk_with_light", at, b"\0", blob(CHUNK), b"\0") for at in places]
        self.chunks = cycle(chunks)

    async def serve(self, reader, writer):
        plain = Cipher()
        await read_frame(reader, plain)
        name = Reader((await read_frame(reader, plain))[1:]).string(16)
        profile = versions.encoder(PROTOCOL).login_finished(Profile(offline_uuid(name), name))
        threshold = varint(COMPRESSION_THRESHOLD)
        writer.write(blob(packet("login", "clientbound", "login_compression", threshold)))
        writer.write(frame(packet("login", "clientbound", "login_finished", profile)))
        await read_frame(reader, plain)
        writer.write(frame(packet("configuration", "clientbound", "finish_configuration")))
        await read_frame(reader, plain)
        id, wire = 1000 + len(self.writers), versions.encoder(PROTOCOL)
        writer.write(wire.join(id, "arena", GameMode.SURVIVAL, 10, 100, online_mode=False))
        self.writers.append(writer)
        move = PACKETS["play"]["serverbound"]["move_player_pos"]
        try:
            while body := await read_frame(reader, plain):
                if body[1] == move:
                    writer.write(down("custom_payload", MARK, body[2:10]))
        except (asyncio.IncompleteReadError, ConnectionError):
            self.writers.remove(writer)
            writer.close()

    async def run(self):
        for tick in range(sys.maxsize):
            for index, writer in enumerate(self.writers):
                turn = tick + index
                writer.write(
                    self.motion * (turn % 2) + (next(self.chunks) if turn % 20 == 0 else b"")
                )
            await asyncio.sleep(TICK - time.monotonic() % TICK)


async def log_in(port, name, sessions):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    cipher = Cipher()
    writer.write(upstream.handshake(PROTOCOL, "127.0.0.1", port, is_login=True))
    writer.write(blob(packet("login", "serverbound", "hello", string(name), bytes(16))))
    if sessions:
        fields = Reader((await read_frame(reader, cipher))[1:])
        _server_id, key, token = fields.blob(20), fields.blob(512), fields.blob(16)
        secret = os.urandom(16)
        sessions.joins[name.lower(), make_digest(b"", secret, key)] = sessions.account(name)
        sealed = (blob(load_der_public_key(key).encrypt(x, PKCS1v15())) for x in (secret, token))
        writer.write(blob(packet("login", "serverbound", "key", *sealed)))
        cipher.enable(secret)
    await read_frame(reader, cipher)
    for state, name in [("login", "login_acknowledged"), ("configuration", "finish_configuration")]:
        await read_frame(reader, cipher)
        writer.write(cipher.encrypt(frame(packet(state, "serverbound", name))))
    return reader, writer, cipher


async def play(reader, writer, cipher, delays):
    async def listen():
        while data := cipher.decrypt(await reader.read(1 << 20)):
            now = time.monotonic()
            answers = [each for each in data.split(MARK)[1:] if len(each) >= 8]
            delays.extend(now - start - struct.unpack_from(">d", each)[0] for each in answers)

    start = time.monotonic()
    listening = asyncio.create_task(listen())
    tick_end = frame(packet("play", "serverbound", "client_tick_end"))
    try:
        await asyncio.sleep(random.random() * TICK)
        while not listening.done():
            place = struct.pack(">ddd?", time.monotonic() - start, 64, 0, True)
            move = frame(packet("play", "serverbound", "move_player_pos", place))
            writer.write(cipher.encrypt(move + tick_end))
            await asyncio.sleep(TICK)
        raise ConnectionError("a client was disconnected")
    finally:
        listening.cancel()
        writer.close()


async def measure(port, count, seconds, sessions=None, pid=None):
    delays = []
    clients = [await log_in(port, f"Player{index}", sessions) for index in range(count)]
    tasks = [asyncio.create_task(play(*client, delays)) for client in clients]
    await asyncio.sleep(WARM_UP_SECONDS)
    delays.clear()
    before = pid and cpu_seconds(pid)
    failed, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for task in failed:
        task.result()
    median, p99 = np.percentile(delays, (50, 99)) * 1000
    found = {"round_trips": len(delays), "median_ms": round(median, 2), "p99_ms": round(p99, 2)}
    if pid:
        found["share_of_a_core"] = round((cpu_seconds(pid) - before) / seconds, 3)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    return found


async def main(folder, sessions, count=60, seconds=15):
    backend = Backend(count)
    listener = await asyncio.start_server(backend.serve, "127.0.0.1", 0)
    port = listener.sockets[0].getsockname()[1]
    ticking = asyncio.create_task(backend.run())
    rcon = RconDouble(lambda command: "Test passed" if "unless" in command else "Test failed")
    results = {"players": count, "direct": await measure(port, count, seconds)}
    keys = {"port": port, "rcon_port": rcon.rcon_port, "rcon_password": rcon.password}
    keys["center"] = [0, 64, 0]
    server = Server(folder, None)
    server.start(server={"online_mode": True, "session_server": sessions.url, "backend": keys})
    try:
        pid = server.process.pid
        results["relayed"] = await measure(server.port, count, seconds, sessions, pid)
    finally:
        await asyncio.to_thread(server.stop)
        ticking.cancel()
    return results


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        SessionServer() as sessions,
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        results = asyncio.run(main(Path(folder), sessions, *map(int, sys.argv[1:])))
        sessions.shutdown()
    print(json.dumps(results, indent=2))
