"""Where plugins come from: our own games, installed packages, and the config folder."""

import hashlib
import importlib
import pkgutil
import sys
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import metadata, util
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    SOURCE_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
)
from pathlib import Path
from types import ModuleType
from typing import Any

from hungergames.api.plugin import Plugin

ENTRY_POINTS = "hungergames.plugins"
FOLDER = "plugins"
_OWN_PACKAGES = ("games", "addons")
_SUFFIXES = (".py", ".yml", ".html")


@dataclass(frozen=True)
class Source:
    name: str  # which its plugin probably has too
    origin: str  # as admins know it
    path: Path  # its file, or the folder of its package
    run: Callable[[], ModuleType]
    is_built_in: bool = False

    def stamp(self) -> Hashable:
        """Changes when its code does."""
        if self.is_built_in:
            return None
        inside = sorted(each for each in self.path.rglob("*") if each.suffix in _SUFFIXES)
        files = inside if self.path.is_dir() else [self.path]
        return tuple((file, hashlib.sha256(file.read_bytes()).digest()) for file in files)

    def plugins(self) -> list[Plugin[Any]]:
        """Runs its code, which may raise anything."""
        found = (each for each in vars(self.run()).values() if isinstance(each, Plugin))
        own = dict.fromkeys(each for each in found if each.parts.file.is_relative_to(self.path))
        if not own:
            raise LookupError('it declares no plugin; add a line such as: plugin = Plugin("name")')
        return list(own)


def find(config: Path) -> Iterator[Source]:
    yield from built_in()
    importlib.invalidate_caches()  # a package may have been installed since
    for entry in sorted(metadata.entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
        origin = f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.value
        path = _path_of(entry.module)
        yield Source(entry.name, f"{origin} ({entry.name})", path, partial(_import, entry.module))
    folder = (config / FOLDER).absolute()
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        is_plugin = path.suffix.lower() == ".py" or (path / "__init__.py").is_file()
        if is_plugin and not path.name.startswith((".", "_", "test_", "conftest.")):
            yield Source(path.stem, f"{FOLDER}/{path.name}", path, partial(run_file, path))


def built_in() -> Iterator[Source]:
    for package in _OWN_PACKAGES:
        folder = Path(importlib.import_module(f"hungergames.{package}").__path__[0])
        for _, name, _ in pkgutil.iter_modules([str(folder)]):
            run = partial(importlib.import_module, f"hungergames.{package}.{name}")
            yield Source(name, f"built in ({package}/{name})", folder / name, run, is_built_in=True)


def given(plugin: Plugin[Any]) -> Source:
    """One that a test has imported itself."""
    module = ModuleType(plugin.name)
    vars(module)["plugin"] = plugin
    return Source(plugin.name, plugin.name, plugin.parts.source, lambda: module)


def misplaced_files(config: Path) -> Iterator[str]:
    """Files that were surely meant as plugins."""
    folder = config / FOLDER
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        name = f"{FOLDER}/{path.name}"
        if path.name.lower().endswith(".py.txt"):
            yield f"{name}: is not loaded; name it {path.stem}"
        elif path.suffix == ".jar":
            yield f"{name}: is not loaded; plugins for this server are Python files"
        elif path.suffix in (".yml", ".yaml"):
            yield f"{name}: is not read; a plugin's settings go beside game.yml"
        elif not (path / "__init__.py").exists() and any(path.glob("*.py")):
            yield f"{name}: is not loaded; a folder needs an __init__.py that declares the plugin"


def run_file(path: Path) -> ModuleType:
    name, file = f"hungergames_plugin_{path.stem}", path / "__init__.py" if path.is_dir() else path
    spec = util.spec_from_file_location(name, file, loader=_Uncached(name, str(file)))
    assert spec and spec.loader
    _forget(name)
    loaders = (_Uncached, SOURCE_SUFFIXES), (ExtensionFileLoader, EXTENSION_SUFFIXES)
    for folder in {str(each.parent) for each in path.rglob("*.py")}:  # a package's own modules
        sys.path_importer_cache[folder] = FileFinder(folder, *loaders)
    module = sys.modules[name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class _Uncached(SourceFileLoader):
    """Python's cache misses an edit that keeps the file's size and second."""

    def path_stats(self, path: str) -> dict[str, Any]:
        raise OSError


def _import(module: str) -> ModuleType:
    _forget(module.partition(".")[0])
    return importlib.import_module(module)


def _path_of(module: str) -> Path:
    """Of its top package, found without running any of it."""
    top = module.partition(".")[0]
    spec = util.find_spec(top) if top.isidentifier() else None
    folders = list(spec.submodule_search_locations or ()) if spec else []
    return Path(folders[0] if folders else (spec and spec.origin) or top)


def _forget(package: str) -> None:
    for name in [each for each in sys.modules if each.partition(".")[0] == package]:
        del sys.modules[name]
