# The fixtures are imported for pytest to find.
# ruff: noqa: F401

import pytest

from tests.e2e.conftest import bot_host, server, sessions


@pytest.fixture
def launch(request, tmp_path_factory):
    """Starts one of programs.py in a new folder, and waits for its port if it has one."""

    def launch(kind, *arguments, **options):
        program = kind(tmp_path_factory.mktemp(kind.__name__), *arguments, **options)
        request.addfinalizer(program.stop)
        if hasattr(program, "port"):
            program.listens(program.port)
        return program

    return launch
