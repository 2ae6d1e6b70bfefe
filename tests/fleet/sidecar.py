"""Agones's sidecar, as its REST reference and sdk.swagger.json describe it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STATES = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown", "/health": None}


class Sidecar(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.state = "Scheduled"
        self.calls = []  # all but health
        self.labels = {}
        self.pings = 0
        self.is_up = True
        self.applies_calls = True  # the real one queues them, and may never get to one
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/gameserver":
            return self._reply(404, {"code": 5, "message": "Not Found"})
        status = {"state": self.server.state, "address": "", "ports": [], "players": None}
        meta = {"name": "hungergames-1", "labels": self.server.labels}
        return self._reply(200, {"object_meta": meta, "status": status})

    def do_PUT(self):
        label = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/metadata/label":
            return self._reply(404, {"code": 5, "message": "Not Found"})
        self.server.calls.append(self.path)
        self.server.labels[f"agones.dev/sdk-{label['key']}"] = label["value"]
        return self._reply(200, {})

    def do_POST(self):
        sidecar, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        if self.path not in STATES:
            return self._reply(404, {"code": 5, "message": "Not Found"})
        if body != b"{}" or self.headers["Content-Type"] != "application/json":
            return self._reply(400, {"code": 3, "message": "invalid body"})
        if not sidecar.is_up:
            return self._reply(503, {"code": 14, "message": "unavailable"})
        if self.path == "/health":
            sidecar.pings += 1
            return self._reply(200, {})
        sidecar.calls.append(self.path)
        if sidecar.applies_calls and sidecar.state not in ("Shutdown", "Unhealthy"):
            sidecar.state = STATES[self.path]
        return self._reply(200, {})

    def log_message(self, *_):
        pass

    def _reply(self, status, content):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())
