"""Keeps plugins' resource packs built and served."""

import hashlib
import io
import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any
from zipfile import ZipFile, ZipInfo

from twisted.internet.error import CannotListenError

from hungergames.api.game import ResourcePack
from hungergames.api.words import as_message
from hungergames.hub.supervisor import PLUGIN_ERRORS, Supervisor
from hungergames.plugins.configuration import Configuration
from hungergames.view.packs import Offer
from hungergames.web import site
from hungergames.web.download import Download

log = logging.getLogger(__name__)

_MODEL = re.compile(r"assets/([^/]+)/items/(.+)\.json")


class PackHost:
    def __init__(
        self,
        reactor: Any,
        settings: Callable[[], Configuration],
        supervisor: Supervisor,
        publish: Callable[[Sequence[Offer]], None],
    ) -> None:
        self._reactor = reactor
        self._settings = settings
        self._supervisor = supervisor
        self._publish = publish
        self._followed: Configuration | None = None
        self._ports: dict[int, tuple[Any, Download]] = {}

    def tick(self) -> None:
        if (settings := self._settings()) is not self._followed:
            self._followed = settings
            self._publish(list(self._serve(settings)))

    def _serve(self, settings: Configuration) -> Iterator[Offer]:
        packs = list(self._packs(settings))
        for number in self._ports.keys() - {pack.port for _, pack, _ in packs}:
            self._ports.pop(number)[0].stopListening()
        for _, download in self._ports.values():
            download.files.clear()
        for plugin, pack, content in packs:
            if pack.port in self._ports or self._listen(plugin, settings.server.host, pack.port):
                sha1 = hashlib.sha1(content, usedforsecurity=False).hexdigest()
                name = f"{plugin}-{sha1}.zip"
                self._ports[pack.port][1].files[name.encode()] = content
                log.info("The resource pack of %s is offered at %s/%s", plugin, pack.url, name)
                found = filter(None, map(_MODEL.fullmatch, pack.files))
                models = frozenset(f"{each[1]}:{each[2]}" for each in found)
                yield Offer(f"{pack.url}/{name}", sha1, as_message(pack.prompt), models)

    def _packs(self, settings: Configuration) -> Iterator[tuple[str, ResourcePack, bytes]]:
        for name, plugin in settings.plugins.items():
            for make in plugin.parts.packs:
                try:
                    if pack := self._supervisor.run(plugin, make, settings.settings_of(name)):
                        as_message(pack.prompt)
                        yield name, pack, zipped(pack.files)
                except PLUGIN_ERRORS as error:
                    self._supervisor.report(plugin, error)

    def _listen(self, plugin: str, host: str, number: int) -> bool:
        download = Download()
        try:
            port = site.serve(self._reactor, host, number, download, self._is_exempt)
        except CannotListenError as error:
            log.warning(
                "The resource pack of %s is not offered. Cannot listen on %s:%d: %s. "
                "Change its port in %s.yml, then type hg reload.",
                *(plugin, host, number, error.socketError.strerror, plugin),
            )
            return False
        self._ports[number] = port, download
        return True

    def _is_exempt(self, address: str) -> bool:
        return self._settings().server.limits.exempts(address)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes on any machine, so a client can keep its copy."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # uncompressed, and dated 1980
            entry.create_system = 0  # or it would name this machine's
            archive.writestr(entry, content)
    return buffer.getvalue()
