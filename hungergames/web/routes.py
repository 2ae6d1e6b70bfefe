"""What each address answers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib import resources
from pathlib import PurePath
from typing import Any

from klein import Klein
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from twisted.python.failure import Failure
from twisted.web.server import Request
from werkzeug.exceptions import HTTPException, NotFound

from hungergames.core.game_info import Games
from hungergames.core.live import LiveRound
from hungergames.core.results import HUNGER_GAMES, is_identifier
from hungergames.replays.library import Library
from hungergames.stats.archive import Archive
from hungergames.stats.leaderboard import COLUMNS, Leaderboard
from hungergames.stats.reports import RoundReport, Totals
from hungergames.stats.store import Store, StoreError
from hungergames.web import live, map_report, responses
from hungergames.web.leaderboard_page import LeaderboardPage
from hungergames.web.live import Joining, RoundNumbers
from hungergames.web.pages import Pages
from hungergames.web.responder import Responder
from hungergames.web.responses import Response, argument, as_json, found, send, wants_json

PAGE_SIZE = 50
_HOME_SIZE = 10
_GAME_SIZE = 20  # players and rounds on a game's page
_MAP_ROUNDS = 100
_NUMBER_SECONDS = 0.5  # that the first visitor of a round waits for its number
_STATIC = resources.files("hungergames.web").joinpath("static")
_STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_GET = ["GET"]

_Values = dict[str, object]


@dataclass(frozen=True)
class _ShownRound(RoundReport):
    has_replay: bool


class Routes:
    app = Klein()
    app.url_map.strict_slashes = False

    def __init__(
        self,
        reactor: Any,
        store: Store,
        live: Callable[[], Sequence[LiveRound]],
        games: Games,
        registry: CollectorRegistry,
        is_ticking: Callable[[], bool],
        replays: Library | None,
        joining: Callable[[], Joining],
        map_title: Callable[[str], str],
    ) -> None:
        self._store = store
        self._live = live
        self._games = games
        self._registry = registry
        self._is_ticking = is_ticking
        self._replays = replays
        self._joining = joining
        self._pages = Pages(games, map_title)
        self._respond = Responder(reactor, store, self._pages)
        self._numbers = RoundNumbers(store)

    # The running server

    @app.route("/", methods=_GET)
    async def home(self, request: Request) -> bytes:
        rounds, joining = await self._live_rounds(), self._joining()
        origin = responses.origin(request)
        values = {
            "live": rounds[0],
            "panel": self._pages.live(rounds),
            "signature": live.signature(rounds),
            "games": list(self._games().values()),
            "address": joining.address(responses.host(request)),
            "versions": joining.versions,
        }

        def page(leaders: object, rounds: object) -> Response:
            return self._respond.page(origin, "home", leaders=leaders, rounds=rounds, **values)

        try:
            top = _leaders(await self._leaderboard())
            return await self._respond.stored(
                request, lambda db: page(top, db.recent_rounds(None, _HOME_SIZE))
            )
        except StoreError:
            return send(request, page(None, None))

    @app.route("/live", methods=_GET)
    async def live_part(self, request: Request) -> bytes:
        rounds = await self._live_rounds()
        panel = responses.as_page(self._pages.live(rounds))
        return send(request, panel._replace(headers={"X-Live-Rounds": live.signature(rounds)}))

    @app.route("/overlay", methods=_GET)
    def overlay(self, request: Request) -> bytes:
        arena = responses.number(request, "arena", "an arena")
        shown = next((each for each in self._live() if arena in (None, each.arena)), None)
        return send(request, self._respond.page(responses.origin(request), "overlay", live=shown))

    @app.route("/api/", methods=_GET)
    async def api_home(self, request: Request) -> bytes:
        try:
            top = _leaders(await self._leaderboard())
        except StoreError:
            top = None
        facts = live.facts((await self._live_rounds())[0])
        return send(request, as_json({"live": facts, "leaderboard": top}))

    @app.route("/api/live", methods=_GET)
    async def api_live(self, request: Request) -> bytes:
        return send(request, as_json(live.facts((await self._live_rounds())[0])))

    @app.route("/api/arenas", methods=_GET)
    async def api_arenas(self, request: Request) -> bytes:
        running = [each for each in await self._live_rounds() if each.phase != "waiting"]
        return send(request, as_json(list(map(live.facts, running))))

    # Players

    @app.route("/leaderboard", methods=_GET)
    @app.route("/api/leaderboard", methods=_GET)
    @app.route("/seasons/<name>", methods=_GET)
    @app.route("/api/seasons/<name>", methods=_GET)
    async def leaderboard(self, request: Request, name: str | None = None) -> bytes:
        mode = await self._known_game(argument(request, "game") or HUNGER_GAMES)
        sort = argument(request, "sort") or COLUMNS[0]
        number = responses.number(request, "page", "a page")
        seasons, season = await self._respond.read(Archive.seasons), None
        if name is not None:
            named = (each for each in seasons if each.name.lower() == name.lower())
            season = found(next(named, None), "There is no such season.")
        board = await self._respond.result(self._store.cached_leaderboard(mode, season))
        page = LeaderboardPage(board, mode, season, seasons, sort, 1 if number is None else number)
        page.check()
        is_json = wants_json(request)
        return await self._respond.report(
            request, "leaderboard", lambda _: {"report": page.rows if is_json else page}
        )

    @app.route("/players", methods=_GET)
    @app.route("/api/players", methods=_GET)
    async def search(self, request: Request) -> bytes:
        query, is_json = argument(request, "name").strip(), wants_json(request)
        if not is_json and await self._respond.read(lambda db: bool(db.totals(query))):
            return await self.player(request, query)
        matches = await self._respond.read(lambda db: db.search(query, PAGE_SIZE + 1))
        request.setResponseCode(200 if matches or is_json else 404)
        shown = matches[:PAGE_SIZE]
        values = {"report": shown, "has_more": matches != shown, "query": query}
        return await self._respond.report(request, "search", lambda _: values)

    @app.route("/players/<name>", methods=_GET)
    @app.route("/api/players/<name>", methods=_GET)
    async def player(self, request: Request, name: str) -> bytes:
        before, board = _before(request), Leaderboard([])
        with suppress(StoreError):  # a leaderboard that is too slow costs only the rank
            board = await self._leaderboard()

        def read(db: Archive) -> _Values:
            report = found(db.player(name, before, PAGE_SIZE), "Nobody with that name has joined.")
            rank = board.rank_of(report.uuid)
            return {
                "report": {**vars(report), "rank": rank},
                "player_count": board.player_count,
                "rank_link": rank and LeaderboardPage(board).link_to_rank(rank),
                "link": self._pages.link(report),
                "paging": db.paging_of_history(report.uuid, before, PAGE_SIZE),
            }

        return await self._respond.report(request, "player", read)

    # Rounds

    @app.route("/rounds", methods=_GET)
    @app.route("/api/rounds", methods=_GET)
    async def rounds(self, request: Request) -> bytes:
        page = _before(request), PAGE_SIZE
        return await self._respond.report(
            request,
            "rounds",
            lambda db: {"report": db.recent_rounds(*page), "paging": db.paging_of_rounds(*page)},
        )

    @app.route("/rounds/<int:round_id>", methods=_GET)
    @app.route("/api/rounds/<int:round_id>", methods=_GET)
    async def round(self, request: Request, round_id: int) -> bytes:
        def read(db: Archive) -> _Values:
            report = found(db.round(round_id), "There is no such round.")
            uid = db.finished_uid(round_id) if report.arena else None
            has_replay = bool(uid and self._replays and self._replays.has(uid))
            return {"report": _ShownRound(**vars(report), has_replay=has_replay)}

        return await self._respond.report(request, "round_page", read)

    @app.route("/rounds/<int:round_id>/arena.png", methods=_GET)
    async def picture(self, request: Request, round_id: int) -> bytes:
        missing = "A round has a picture only once it is over."
        return await self._respond.stored(
            request, lambda db: Response(found(db.picture(round_id), missing), "image/png")
        )

    @app.route("/api/rounds/<int:round_id>/replay", methods=_GET)
    async def replay(self, request: Request, round_id: int) -> bytes:
        keeps_gzip = responses.takes_gzip(request)

        def read(db: Archive) -> Response:
            uid = found(db.finished_uid(round_id), "A round has a replay only once it is over.")
            gzipped = self._replays.public(uid) if self._replays else None
            gzipped = found(gzipped, "This server has no replay of that round.")
            return responses.from_gzipped_json(gzipped, keeps_gzip)

        return await self._respond.stored(request, read)

    # Games, maps and tournaments

    @app.route("/games/<name>", methods=_GET)
    @app.route("/api/games/<name>", methods=_GET)
    async def game(self, request: Request, name: str) -> bytes:
        page = _before(request), _GAME_SIZE, await self._known_game(name)
        game = self._pages.game(name)
        ranked = await self._respond.result(self._store.cached_game_rankings(name, _GAME_SIZE))

        def read(db: Archive) -> _Values:
            about = {"name": name, "title": game.title, "description": game.description}
            listed = {"headings": dict(game.stats), "rounds": db.recent_rounds(*page)}
            return {"report": about | listed | vars(ranked), "paging": db.paging_of_rounds(*page)}

        return await self._respond.report(request, "game", read)

    @app.route("/maps/<name>", methods=_GET)
    @app.route("/api/maps/<name>", methods=_GET)
    async def arena_map(self, request: Request, name: str) -> bytes:
        def read(db: Archive) -> _Values:
            played = found(db.map_rounds(name, _MAP_ROUNDS), "No round on that map is over yet.")
            return {"report": map_report.report(played, self._replays)}

        return await self._respond.report(request, "map", read)

    @app.route("/tournaments", methods=_GET)
    @app.route("/api/tournaments", methods=_GET)
    @app.route("/seasons", methods=_GET)
    @app.route("/api/seasons", methods=_GET)
    async def tournaments(self, request: Request) -> bytes:
        return await self._respond.report(
            request,
            "tournaments",
            lambda db: {"report": {"tournaments": db.tournaments(), "seasons": db.seasons()}},
        )

    @app.route("/tournaments/<name>", methods=_GET)
    @app.route("/api/tournaments/<name>", methods=_GET)
    async def tournament(self, request: Request, name: str) -> bytes:
        def read(db: Archive) -> _Values:
            cup = found(db.tournament(name), "There is no such tournament.")
            # As announced in the game, which is without the staff member's name.
            corrections = [{k: v for k, v in vars(e).items() if k != "by"} for e in cup.corrections]
            derived = {"is_over": cup.is_over, "champions": [each.name for each in cup.champions]}
            return {"report": vars(cup) | derived | {"corrections": corrections}}

        return await self._respond.report(request, "tournament", read)

    # Files, health and errors

    @app.route("/static/<name>", methods=_GET)
    def static(self, request: Request, name: str) -> bytes:
        file = next((each for each in _STATIC.iterdir() if each.name == name), None)
        kind = _STATIC_TYPES.get(PurePath(name).suffix)
        if not (file and kind):
            raise NotFound()
        return send(request, Response(file.read_bytes(), kind, {"Cache-Control": "max-age=600"}))

    @app.route("/metrics", methods=_GET)
    def metrics(self, request: Request) -> bytes:
        return send(request, Response(generate_latest(self._registry), CONTENT_TYPE_LATEST))

    @app.route("/healthz", methods=_GET)
    def health(self, request: Request) -> bytes:
        """A database that is away is no failure: restarting the game would not bring it back."""
        status = "ok" if self._is_ticking() else "stalled"
        request.setResponseCode(200 if status == "ok" else 503)
        return send(request, as_json({"status": status, **asdict(self._store.health())}))

    @app.handle_errors(HTTPException, StoreError)
    def error(self, request: Request, failure: Failure) -> bytes:
        error = failure.value
        if isinstance(error, HTTPException):
            code, text = error.code or 400, error.description
        else:  # The cause names hosts and users, and is in the log.
            code, text = 503, "The results cannot be read just now. Try again in a moment."
        request.setResponseCode(code)
        if wants_json(request):
            return send(request, as_json({"error": text}))
        values = {"code": code, "text": text, "query": argument(request, "name")}
        return send(request, self._respond.page(responses.origin(request), "error", **values))

    async def _live_rounds(self) -> list[LiveRound]:
        rounds = self._live()
        await self._respond.wait(self._numbers.ask(rounds), _NUMBER_SECONDS)
        return list(map(self._numbers.numbered, rounds))

    async def _leaderboard(self) -> Leaderboard:
        return await self._respond.result(self._store.cached_leaderboard(HUNGER_GAMES, None))

    async def _known_game(self, name: str) -> str:
        """So that no leaderboard is worked out for a made-up name."""

        def was_played(db: Archive) -> bool:
            return is_identifier(name) and bool(db.recent_rounds(None, 1, name))

        if name == HUNGER_GAMES or name in self._games() or await self._respond.read(was_played):
            return name
        raise NotFound("There is no such game.")


def _leaders(board: Leaderboard) -> Sequence[Totals]:
    return board.by(COLUMNS[0])[:_HOME_SIZE]


def _before(request: Request) -> int | None:
    return responses.number(request, "before", "a round")
