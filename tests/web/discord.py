"""A stand-in for Discord's Execute Webhook, which refuses what its reference says it refuses."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import Queue
from threading import Event, Thread

TOKEN = "s3cret-t0ken"


class Discord(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{TOKEN}"
        # (status, headers) of the next answers, maybe with a body; a status of None hangs up
        self.script = []
        self.paths = []
        self.posts = Queue()
        self.answering = Event()
        self.answering.set()
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def next_text(self):
        return self.posts.get(timeout=60)["embeds"][0]["description"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.paths.append(self.path)
        discord.answering.wait()
        status, headers, *body = discord.script.pop(0) if discord.script else (200, {})
        if status is None:
            return
        if not self._is_valid(message):
            status = 400
        if status == 200:
            discord.posts.put(message)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"".join(body))

    def _is_valid(self, message):
        [embed] = message["embeds"]
        title, text = (len(embed[key].encode("utf-16-le")) // 2 for key in ("title", "description"))
        return (
            self.headers["Content-Type"] == "application/json"
            and self.headers["User-Agent"].startswith("DiscordBot (")
            and title <= 256
            and 0 < text <= 4096
        )

    def log_message(self, *_):
        pass
