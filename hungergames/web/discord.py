"""Posts each round's result to a Discord webhook, from a thread of its own.

The webhook's URL lets anyone post in the channel, so no log line holds it, nor an error's text.
"""

import json
import logging
import re
import ssl
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from queue import Full, Queue
from threading import Event, Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import certifi

from hungergames.config.settings import Settings
from hungergames.core.game_info import Games
from hungergames.core.results import Result
from hungergames.core.text import harmless
from hungergames.core.tournaments import Tournament
from hungergames.web.posts import Post, Posts

log = logging.getLogger(__name__)

API_VERSION = 10
NEEDS_THREAD = 220001  # Discord's code for a post to a forum channel without a thread
MAX_ERROR_BYTES = 65536
MAX_REASON = 500
RETRY_SECONDS = (2, 10, 30, 120)
MAX_RETRY_AFTER = 3600
TIMEOUT_SECONDS = 10
CLOSING_SECONDS = 5
MAX_WAITING = 20
COLOR = 0xFFAA00
USER_AGENT = "DiscordBot (hungergames, 1)"  # the form that its API asks for
# Discord's limits for an embed
MAX_TITLE = 256
MAX_DESCRIPTION = 4096


class Webhook:
    def __init__(
        self,
        settings: Callable[[], Settings],
        games: Games,
        wait: Callable[[float], bool] | None = None,
        map_title: Callable[[str], str] = str,
    ) -> None:
        """`wait` passes the time before a retry, and says whether to give up instead."""
        self._settings = settings
        self._closing = Event()
        self._wait = wait or self._closing.wait
        self._posts = Posts(
            games, lambda text: settings().messages.render(text), self._queue, map_title
        )
        self._waiting: Queue[bytes | None] = Queue(MAX_WAITING)
        self._thread = Thread(target=self._work, name="discord", daemon=True)
        self._revoked: str | None = None

    def start(self) -> None:
        self._thread.start()

    def record(self, result: Result) -> None:
        self._posts.record(result)

    def standings(self, cup: Tournament) -> None:
        self._posts.standings(cup, datetime.now(UTC))

    def close(self) -> None:
        """Gives what is still waiting one try."""
        self._closing.set()
        with suppress(Full):
            self._waiting.put_nowait(None)
        self._thread.join(CLOSING_SECONDS)
        if self._thread.is_alive():
            log.warning("Stopping before Discord has confirmed the last result.")

    def _queue(self, post: Post) -> bool:
        if self._settings().server.discord_webhook is None:
            return False
        try:
            self._waiting.put_nowait(_payload(post))
        except Full:
            log.warning("A result was not posted to Discord: %d are waiting.", MAX_WAITING)
            return False
        return True

    def _work(self) -> None:
        for payload in iter(self._waiting.get, None):
            if cause := self._deliver(payload):
                log.warning("A result was not posted to Discord: %s.", cause)

    def _deliver(self, payload: bytes) -> str | None:
        """Says why it failed, if it did."""
        delays = iter(RETRY_SECONDS)
        while url := self._settings().server.discord_webhook:
            # Discord restricts an address that goes on using a dead webhook.
            reply = _Reply(HTTPStatus.NOT_FOUND) if url == self._revoked else _post(url, payload)
            if reply.status in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
                log.info("Posted the result to Discord.")
                return None
            if reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
                self._revoked = url
                return "it does not know this webhook; set a new discord_webhook in server.yml"
            delay = next(delays, None)
            if delay is None or not reply.is_temporary or self._wait(max(delay, reply.retry_after)):
                return reply.error
        return "discord_webhook is no longer set"


class _Reply(NamedTuple):
    status: int | None
    retry_after: float = 0
    error: str = ""

    @property
    def is_temporary(self) -> bool:
        if self.status == HTTPStatus.TOO_MANY_REQUESTS:
            return self.retry_after <= MAX_RETRY_AFTER
        return self.status is None or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR


def _post(url: str, payload: bytes) -> _Reply:
    parts = urlsplit(url)
    # Without `wait`, Discord reports success for a message that it did not save.
    query = urlencode({**dict(parse_qsl(parts.query)), "wait": "true"})
    # A URL as Discord gives it out means version 6, whose Retry-After is in milliseconds.
    path = re.sub(r"^/api(/v\d+)?/", f"/api/v{API_VERSION}/", parts.path)
    headers = {"Content-Type": "application/json", "User-Agent": USER_AGENT}
    try:
        with closing(_connection(parts.scheme, parts.netloc)) as connection:
            connection.request("POST", f"{path}?{query}", payload, headers)
            with connection.getresponse() as response:
                asked = re.fullmatch(r"\d+(\.\d+)?", response.getheader("Retry-After", ""))
                error = f"it answered HTTP {response.status}{_reason(response, path)}"
                return _Reply(response.status, float(asked[0]) if asked else 0, error)
    except Exception as error:  # none may end the thread, or reach the log with its text
        return _Reply(None, error=f"no answer ({type(error).__name__})")


def _reason(response: HTTPResponse, path: str) -> str:
    """Discord's own words, if it has sent any."""
    try:
        body = json.loads(response.read(MAX_ERROR_BYTES))
        reason = f"{body['message']} {json.dumps(body['errors']) if 'errors' in body else ''}"
        advice = "; add ?thread_id=ID to the URL" if body.get("code") == NEEDS_THREAD else ""
    except (OSError, HTTPException, ValueError, KeyError, TypeError):
        return ""
    token = path.rpartition("/")[2]
    return f" ({harmless(reason).replace(token, '***').strip()[:MAX_REASON]}){advice}"


def _connection(scheme: str, address: str) -> HTTPConnection:
    if scheme == "http":
        return HTTPConnection(address, timeout=TIMEOUT_SECONDS)
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return HTTPSConnection(address, timeout=TIMEOUT_SECONDS, context=context)


def _payload(post: Post) -> bytes:
    embed = {
        "title": _cut(post.title, MAX_TITLE),
        "description": _cut(post.text, MAX_DESCRIPTION),
        "color": COLOR,
        "timestamp": post.at.isoformat(),
    }
    return json.dumps({"embeds": [embed], "allowed_mentions": {"parse": []}}).encode()


def _cut(text: str, limit: int) -> str:
    """Counts in UTF-16, the stricter way to read Discord's "characters"."""
    return text.encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
