"""How a response is made without holding up the game.

Whatever needs the database is read and rendered on the store's thread for pages, which takes only
a share of the time. Visitors who ask for the same thing at once share one response.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.web.server import Request

from hungergames.stats.archive import Archive
from hungergames.stats.store import Store
from hungergames.web import responses
from hungergames.web.pages import Pages
from hungergames.web.responses import Response

_T = TypeVar("_T")


class Responder:
    def __init__(self, reactor: Any, store: Store, pages: Pages) -> None:
        self._reactor = reactor
        self._store = store
        self._pages = pages
        self._under_way: dict[Hashable, Future[Response]] = {}

    def page(self, origin: str, template: str, **values: object) -> Response:
        return responses.as_page(self._pages.render(template, origin=origin, **values))

    async def report(
        self, request: Request, template: str, read: Callable[[Archive], Mapping[str, object]]
    ) -> bytes:
        """`read` gives the template's values. Under /api/, the one called `report` is the JSON."""
        if responses.wants_json(request):
            return await self.stored(request, lambda db: responses.as_json(read(db)["report"]))
        origin = responses.origin(request)
        return await self.stored(request, lambda db: self.page(origin, template, **read(db)))

    async def stored(self, request: Request, build: Callable[[Archive], Response]) -> bytes:
        self._under_way = {key: job for key, job in self._under_way.items() if not job.done()}
        key = responses.origin(request), request.uri, responses.takes_gzip(request)
        if key not in self._under_way:
            self._under_way[key] = self._store.browse(build)
        return responses.send(request, await self.result(self._under_way[key]))

    async def read(self, question: Callable[[Archive], _T]) -> _T:
        return await self.result(self._store.browse(question))

    async def result(self, future: Future[_T]) -> _T:
        await self.wait([future], None)
        return future.result()

    async def wait(self, futures: Sequence[Future[Any]], seconds: float | None) -> None:
        """Until all are done, or the time is up."""

        def finish(is_late: bool) -> None:
            if not finished.called and (is_late or all(each.done() for each in futures)):
                finished.callback(None)

        if not futures:
            return
        finished: Deferred[None] = Deferred()
        for future in futures:
            future.add_done_callback(lambda _: self._reactor.callFromThread(finish, False))
        if seconds is not None:
            self._reactor.callLater(seconds, finish, True)
        await finished
