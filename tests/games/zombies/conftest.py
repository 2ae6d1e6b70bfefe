from functools import cache

import pytest

from hungergames.app import built_in
from hungergames.simulation.server import USUAL_FILES
from hungergames.view.view import View

one_lobby = cache(built_in.lobby)
LITTLE_LOOT = {"tables": {"default": {"rolls": 1, "items": [{"item": "bread"}]}}, "kits": {}}


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch):
    """These would take most of a short round's time. The packets are read in tests/e2e."""
    monkeypatch.setattr(View, "flush", lambda _: None)
    monkeypatch.setattr(built_in, "lobby", one_lobby)
    monkeypatch.setitem(USUAL_FILES, "loot.yml", LITTLE_LOOT)
