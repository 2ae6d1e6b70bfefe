"""Each public name is explained, in its docstring and in docs/plugins/."""

import ast
import inspect
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from hungergames import api
from hungergames.api import events, testing

ROOT = Path(__file__).parents[2]
EXPORTED = {
    **{name: getattr(api, name) for name in api.__all__},
    **{name: getattr(testing, name) for name in testing.__all__},
    **{n: v for n, v in vars(events).items() if inspect.getmodule(v) is events},
}


@cache
def explained_values(module):
    """The names that are assigned or annotated there with a docstring below."""
    found = set()
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        body = getattr(node, "body", None)
        for this, below in pairwise(body) if isinstance(body, list) else ():
            match this, below:
                case ast.Assign([target]) | ast.AnnAssign(target), ast.Expr(ast.Constant(str())):
                    found.add(getattr(target, "attr", None) or target.id)
    return found


def methods(kind):
    ours = (base for base in kind.__mro__ if base.__module__.startswith("hungergames."))
    members = {name for base in ours for name in vars(base) if not name.startswith("_")}
    is_method = lambda each: isinstance(each, property) or inspect.isroutine(each)  # noqa: E731
    return sorted(name for name in members if is_method(getattr(kind, name, None)))


def test_each_public_name_has_a_docstring():
    values = set().union(*map(explained_values, _modules_that_export()))
    bare = []
    for name, thing in EXPORTED.items():
        if inspect.isclass(thing) or inspect.isfunction(thing) or inspect.ismodule(thing):
            if not ast.get_docstring(_definition(thing)):
                bare.append(name)
        elif name not in values:
            bare.append(name)
        for method in methods(thing) if inspect.isclass(thing) else ():
            if not inspect.getdoc(getattr(thing, method)):
                bare.append(f"{name}.{method}")
    assert bare == []


def test_the_guide_names_all_that_a_game_can_do():
    pages = (ROOT / "docs/plugins").glob("*.md")
    guide = "".join(page.read_text(encoding="utf-8") for page in pages)
    code = " ".join(re.findall(r"`+([^`]+)`+", guide))
    kinds = (api.Plugin, api.Arena, api.Player, api.World, api.MapBuilder, api.Mob, api.Bot)
    kinds += (api.Hologram, api.BlockBehaviour, api.Server, api.Sender, testing.SimulatedRound)
    names = {name for kind in kinds for name in methods(kind)}
    names |= {name for name, each in EXPORTED.items() if inspect.getmodule(each) is events}
    names |= vars(api.Rules()).keys()
    assert names - set(re.findall(r"\w+", code)) == {"Cancellable"}


def _modules_that_export():
    imports = (each for each in ast.parse(inspect.getsource(api)).body)
    return [__import__(i.module, fromlist=["_"]) for i in imports if isinstance(i, ast.ImportFrom)]


def _definition(thing):
    """Dataclasses and named tuples make up a `__doc__` of their own."""
    tree = ast.parse(inspect.getsource(thing))
    return tree if inspect.ismodule(thing) else tree.body[0]
