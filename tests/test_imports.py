"""What import-linter cannot hold: no cycles between modules, and names that must stay put."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

import hungergames

PRIVATE_TO_TWISTED = {"dataBuffer", "doWrite", "writeSomeData"}


def test_no_modules_import_each_other():
    """grimp also counts imports in functions and under TYPE_CHECKING."""
    graph = grimp.build_graph("hungergames", cache_dir=None)
    modules = sorted(graph.modules)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail("Import cycle: " + " -> ".join(reversed(error.args[1])), pytrace=False)


def test_only_its_adapter_uses_what_is_private_to_twisted():
    root = Path(hungergames.__file__).parent
    users = {
        path.relative_to(root).as_posix()
        for path in root.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr in PRIVATE_TO_TWISTED
    }
    assert users == {"protocol/twisted_adapter.py"}


def test_the_engine_names_none_of_the_other_games():
    root = Path(hungergames.__file__).parent
    sources = (each for each in root.rglob("*") if each.suffix in (".py", ".html", ".js", ".yml"))
    naming = {
        path.relative_to(root).as_posix()
        for path in sources
        if not path.is_relative_to(root / "games")
        and re.search("(?i)siege|zombie|knife", path.read_text(encoding="utf-8"))
    }
    vanilla_names = {"maps/importing/legacy.py", "maps/renames.py"}
    assert naming - vanilla_names == {"stats/legacy_games.py"}  # which reads what 0.1.0 stored
