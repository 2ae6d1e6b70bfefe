"""A few files on a port of their own, so that opening it to players shows them nothing else."""

from http import HTTPStatus

from twisted.web.resource import Resource
from twisted.web.server import Request


class Download(Resource):
    isLeaf = True

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.files: dict[bytes, bytes] = {}

    def render(self, request: Request) -> bytes:
        # Only the last part counts: a reverse proxy may leave its prefix on.
        name = request.uri.rpartition(b"/")[2]
        is_wanted = request.method in (b"GET", b"HEAD") and name in self.files
        request.setResponseCode(HTTPStatus.OK if is_wanted else HTTPStatus.NOT_FOUND)
        content_type = "application/zip" if is_wanted else "text/plain"
        request.responseHeaders.setRawHeaders("Content-Type", [content_type])
        request.responseHeaders.setRawHeaders("Server", ["hungergames"])
        return self.files[name] if is_wanted else b"Not found\n"
