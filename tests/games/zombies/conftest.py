import pytest

from hungergames.view.view import View


@pytest.fixture(autouse=True)
def no_packets(monkeypatch):
    """Encoding them takes most of a short round's time. tests/e2e reads them."""
    monkeypatch.setattr(View, "flush", lambda _: None)
