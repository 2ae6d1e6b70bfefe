"""What each address answers.

Whatever needs the database is read and rendered on the store's thread for pages, which takes only
a share of the time. Visitors who ask for the same thing at once share one answer.
"""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import asdict
from importlib import resources
from typing import Any, NamedTuple, TypeVar

from klein import Klein
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure
from twisted.web.server import Request
from werkzeug.exceptions import BadRequest, HTTPException, NotFound

from hungergames.core.results import Games, LiveRound, is_identifier
from hungergames.stats import released
from hungergames.stats.archive import Archive
from hungergames.stats.reports import plain
from hungergames.stats.store import TOP_SIZE, Store, StoreError
from hungergames.web.pages import Pages

PAGE_SIZE = 50
_HOME_SIZE = 10
_GAME_SIZE = 20  # players and rounds on a game's page
_HTML, _JSON = "text/html; charset=utf-8", "application/json"
_STATIC = {"site.css": "text/css", "site.js": "text/javascript", "icon.svg": "image/svg+xml"}
_HEADERS = {
    "Server": "hungergames",
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
}
_GET = ["GET"]
_T = TypeVar("_T")


class Routes:
    app = Klein()

    def __init__(
        self,
        reactor: Any,
        store: Store,
        live: Callable[[], Sequence[LiveRound]],
        games: Games,
        registry: CollectorRegistry,
        is_ticking: Callable[[], bool],
    ) -> None:
        self._reactor = reactor
        self._store = store
        self._live = live
        self._games = games
        self._registry = registry
        self._is_ticking = is_ticking
        self._pages = Pages(games)
        self._under_way: dict[tuple[str, bytes], Future[_Answer]] = {}

    @app.route("/", methods=_GET)
    async def home(self, request: Request) -> bytes:
        live, games = self._live(), list(self._games().values())

        def page(**stored: object) -> _Answer:
            panel = self._pages.live(live)
            return self._html("home", origin, live=live[0], panel=panel, games=games, **stored)

        origin = _origin(request)
        try:
            top = await self._result(self._store.top_at_hand(_HOME_SIZE))
            return await self._stored(
                request, lambda db: page(leaders=top, rounds=db.recent_rounds(None, _HOME_SIZE))
            )
        except StoreError:
            return _send(request, page(leaders=None, rounds=None))

    @app.route("/live", methods=_GET)
    def live_part(self, request: Request) -> bytes:
        return _send(request, _page(self._pages.live(self._live())))

    @app.route("/api/", methods=_GET, strict_slashes=False)
    async def api_home(self, request: Request) -> bytes:
        try:
            top = await self._result(self._store.top_at_hand(_HOME_SIZE))
        except StoreError:
            top = None
        return _send(request, _json({"live": _live_facts(self._live()[0]), "leaderboard": top}))

    @app.route("/api/live", methods=_GET)
    def api_live(self, request: Request) -> bytes:
        return _send(request, _json(_live_facts(self._live()[0])))

    @app.route("/api/arenas", methods=_GET)
    def api_arenas(self, request: Request) -> bytes:
        running = (each for each in self._live() if each.phase != "waiting")
        return _send(request, _json(list(map(_live_facts, running))))

    @app.route("/leaderboard", methods=_GET)
    @app.route("/api/leaderboard", methods=_GET)
    async def leaderboard(self, request: Request) -> bytes:
        top = await self._result(self._store.top_at_hand(TOP_SIZE))
        return await self._report(request, "leaderboard", lambda _: top)

    @app.route("/players", methods=_GET)
    async def search(self, request: Request) -> bytes:
        return await self._player(request, _argument(request, "name").strip())

    @app.route("/players/<name>", methods=_GET)
    @app.route("/api/players/<name>", methods=_GET)
    async def player(self, request: Request, name: str) -> bytes:
        return await self._player(request, name)

    @app.route("/rounds", methods=_GET)
    @app.route("/api/rounds", methods=_GET)
    async def rounds(self, request: Request) -> bytes:
        before = _before(request)
        return await self._report(request, "rounds", lambda db: db.recent_rounds(before, PAGE_SIZE))

    @app.route("/rounds/<int:round_id>", methods=_GET)
    @app.route("/api/rounds/<int:round_id>", methods=_GET)
    async def round(self, request: Request, round_id: int) -> bytes:
        return await self._report(
            request, "round_page", lambda db: _found(db.round(round_id), "There is no such round.")
        )

    @app.route("/rounds/<int:round_id>/arena.png", methods=_GET)
    async def picture(self, request: Request, round_id: int) -> bytes:
        missing = "A round has a picture only once it is over."
        return await self._stored(
            request, lambda db: _Answer(_found(db.picture(round_id), missing), "image/png")
        )

    @app.route("/games/<name>", methods=_GET)
    @app.route("/api/games/<name>", methods=_GET)
    async def game(self, request: Request, name: str) -> bytes:
        before = _before(request)
        if not await self._is_game(name):  # so that made-up names cost no sums
            raise NotFound("There is no such game.")
        game = self._pages.game(name)
        ranked = await self._result(self._store.game_rankings_at_hand(name, _GAME_SIZE))

        def read(db: Archive) -> dict[str, object]:
            about = {"name": name, "title": game.title, "description": game.description}
            rounds = db.recent_rounds(before, _GAME_SIZE, name)
            return {**about, "headings": dict(game.stats), **vars(ranked), "rounds": rounds}

        return await self._report(request, "game", read, _GAME_SIZE)

    @app.route("/static/<name>", methods=_GET)
    def static(self, request: Request, name: str) -> bytes:
        if name not in _STATIC:
            raise NotFound()
        body = resources.files("hungergames.web").joinpath("static", name).read_bytes()
        return _send(request, _Answer(body, _STATIC[name]), {"Cache-Control": "max-age=600"})

    @app.route("/metrics", methods=_GET)
    def metrics(self, request: Request) -> bytes:
        return _send(request, _Answer(generate_latest(self._registry), CONTENT_TYPE_LATEST))

    @app.route("/healthz", methods=_GET)
    def health(self, request: Request) -> bytes:
        """A database that is away is no failure: restarting the game would not bring it back."""
        status = "ok" if self._is_ticking() else "stalled"
        request.setResponseCode(200 if status == "ok" else 503)
        return _send(request, _json({"status": status, **asdict(self._store.health())}))

    @app.handle_errors(HTTPException, StoreError)
    def refuse(self, request: Request, failure: Failure) -> bytes:
        error = failure.value
        if isinstance(error, HTTPException):
            code, text = error.code or 400, error.description
        else:  # The cause names hosts and users, and is in the log.
            code, text = 503, "The results cannot be read just now. Try again in a moment."
        request.setResponseCode(code)
        if _wants_json(request):
            return _send(request, _json({"error": text}))
        return _send(request, self._html("error", _origin(request), code=code, text=text))

    async def _is_game(self, name: str) -> bool:
        if name in self._games():
            return True
        return is_identifier(name) and bool(
            await self._result(self._store.browse(lambda db: db.recent_rounds(None, 1, name)))
        )

    async def _player(self, request: Request, name: str) -> bytes:
        before, missing = _before(request), "Nobody with that name has joined."
        return await self._report(
            request, "player", lambda db: _found(db.player(name, before, PAGE_SIZE), missing)
        )

    async def _report(
        self,
        request: Request,
        template: str,
        read: Callable[[Archive], object],
        page_size: int = PAGE_SIZE,
    ) -> bytes:
        if _wants_json(request):
            return await self._stored(request, lambda db: _json(read(db)))
        origin = _origin(request)
        return await self._stored(
            request, lambda db: self._html(template, origin, report=read(db), page_size=page_size)
        )

    async def _stored(self, request: Request, build: Callable[[Archive], "_Answer"]) -> bytes:
        self._under_way = {key: job for key, job in self._under_way.items() if not job.done()}
        key = _origin(request), request.uri
        if key not in self._under_way:
            self._under_way[key] = self._store.browse(build)
        return _send(request, await self._result(self._under_way[key]))

    async def _result(self, future: Future[_T]) -> _T:
        finished: Deferred[object] = Deferred()
        future.add_done_callback(lambda _: self._reactor.callFromThread(finished.callback, None))
        await finished
        return future.result()

    def _html(self, template: str, origin: str, **values: object) -> "_Answer":
        return _page(self._pages.render(template, origin=origin, **values))


class _Answer(NamedTuple):
    body: bytes
    content_type: str


def _send(request: Request, answer: _Answer, headers: dict[str, str] | None = None) -> bytes:
    described = {"Content-Type": answer.content_type, "Content-Length": str(len(answer.body))}
    for name, value in (_HEADERS | described | (headers or {})).items():
        request.responseHeaders.setRawHeaders(name, [value])
    return answer.body


def _page(text: str) -> _Answer:
    return _Answer(text.encode(errors="replace"), _HTML)


def _json(value: object) -> _Answer:
    return _Answer(json.dumps(plain(value)).encode(), _JSON)


def _live_facts(live: LiveRound) -> dict[str, object]:
    facts = vars(live) | {"figures": dict(live.figures)}
    teams = facts.pop("teams")
    del facts["has_others"]
    alive = [{"name": name, "kills": kills, "team": teams.get(name)} for name, kills in live.alive]
    return facts | {"alive": alive} | {key: live.figures.get(key) for key in released.LIVE_KEYS}


def _found(value: _T | None, complaint: str) -> _T:
    if value is None:
        raise NotFound(complaint)
    return value


def _wants_json(request: Request) -> bool:
    return request.uri.startswith(b"/api/")


def _origin(request: Request) -> str:
    """Link previews need whole addresses, and only the visitor knows ours."""
    scheme = "https" if request.getHeader("X-Forwarded-Proto") == "https" else "http"
    return f"{scheme}://{(request.getHeader(b'Host') or b'localhost').decode('latin-1')}"


def _argument(request: Request, name: str) -> str:
    value: bytes = (request.args or {}).get(name.encode(), [b""])[0]
    return value.decode(errors="replace")


def _before(request: Request) -> int | None:
    text = _argument(request, "before")
    if text and not (text.isdecimal() and len(text) <= 10):
        raise BadRequest("`before` must be the number of a round.")
    return int(text) if text else None
