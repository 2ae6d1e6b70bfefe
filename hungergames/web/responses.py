"""Reading a request, and sending its response."""

import gzip
import json
import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from twisted.web.server import Request
from werkzeug.exceptions import BadRequest, NotFound

from hungergames.stats.reports import plain

JSON = "application/json"
_HEADERS = {
    "Server": "hungergames",
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
}
_T = TypeVar("_T")


class Response(NamedTuple):
    body: bytes
    content_type: str
    headers: Mapping[str, str] = {}


def send(request: Request, response: Response) -> bytes:
    described = {"Content-Type": response.content_type, "Content-Length": str(len(response.body))}
    for name, value in {**_HEADERS, **described, **response.headers}.items():
        request.responseHeaders.setRawHeaders(name, [value])
    return response.body


def as_page(text: str) -> Response:
    return Response(text.encode(errors="replace"), "text/html; charset=utf-8")


def as_json(value: object) -> Response:
    return Response(json.dumps(plain(value)).encode(), JSON)


def from_gzipped_json(body: bytes, keeps_gzip: bool) -> Response:
    headers = {"Vary": "Accept-Encoding", "Cache-Control": "max-age=600"}
    if keeps_gzip:
        return Response(body, JSON, headers | {"Content-Encoding": "gzip"})
    return Response(gzip.decompress(body), JSON, headers)


def found(value: _T | None, if_missing: str) -> _T:
    if value is None:
        raise NotFound(if_missing)
    return value


def wants_json(request: Request) -> bool:
    return request.uri.startswith(b"/api/")


def takes_gzip(request: Request) -> bool:
    accepted = request.getHeader(b"Accept-Encoding") or b""
    return re.search(rb"\bgzip\b(?!\s*;\s*q=0(?!\.0*[1-9]))", accepted) is not None


def origin(request: Request) -> str:
    """Link previews need whole addresses, and only the visitor knows ours."""
    scheme = "https" if request.getHeader(b"X-Forwarded-Proto") == b"https" else "http"
    return f"{scheme}://{host(request)}"


def host(request: Request) -> str:
    return (request.getHeader(b"Host") or b"localhost").decode("latin-1")


def argument(request: Request, name: str) -> str:
    value: bytes = (request.args or {}).get(name.encode(), [b""])[0]
    return value.decode(errors="replace")


def number(request: Request, name: str, meaning: str) -> int | None:
    text = argument(request, name)
    if text and not (text.isdecimal() and len(text) <= 10):
        raise BadRequest(f"`{name}` must be the number of {meaning}.")
    return int(text) if text else None
