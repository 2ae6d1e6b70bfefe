"""What `hungergames check` does in place of trying maps, when there is a back end."""

from hungergames.app.checks import Findings
from hungergames.config.settings import Settings


def check_backend(settings: Settings) -> Findings:
    from hungergames.proxy.probe import probe  # it brings Twisted, which is slow to import

    assert settings.server.backend is not None
    found = probe(settings.server, settings.server.backend, settings.game)
    return Findings(
        warnings=[f"back end: {each}" for each in found.warnings],
        errors=[f"back end: {each}" for each in found.errors],
    )
