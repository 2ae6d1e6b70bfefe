from contextlib import closing

import pytest
from twisted.logger import globalLogPublisher

from tests.stats.conftest import mariadb, on_mariadb, on_sqlite, storage  # noqa: F401
from tests.stats.support import Storage, keep
from tests.web.site import Site


@pytest.fixture
def site(tmp_path):
    events = []
    globalLogPublisher.addObserver(events.append)
    with closing(Storage(None, tmp_path)) as own, closing(Site(keep(own.store()))) as site:
        yield site
    globalLogPublisher.removeObserver(events.append)
    assert [event["log_failure"] for event in events if "log_failure" in event] == []
