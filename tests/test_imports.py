"""What import-linter cannot hold: no cycles between modules, and Twisted's private names."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

import hungergames

CHECKED_PACKAGES = ("hungergames.protocol", "hungergames.proxy")
PRIVATE_TO_TWISTED = {"dataBuffer", "doWrite", "writeSomeData"}


def test_no_modules_import_each_other():
    """grimp also counts imports in functions and under TYPE_CHECKING."""
    graph = grimp.build_graph("hungergames", cache_dir=None)
    modules = sorted(each for each in graph.modules if each.startswith(CHECKED_PACKAGES))
    assert modules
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
