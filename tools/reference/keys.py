"""A table of settings. The keys and their ranges come from the model.

A key's description is its comment in the default file, which is where hosts read it first.
A key that is in no such file has a docstring in the model instead.
"""

import ast
import inspect
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_origin

import yaml
from pydantic.fields import FieldInfo

from hungergames.config.section import Presets, Section
from hungergames.config.values import Range


class Written(NamedTuple):
    """A key as the default file has it."""

    value: str
    comment: str


def table(
    model: type[Section], default_file: Path | None = None, unused: Collection[str] = ()
) -> Iterator[tuple[str, ...]]:
    written = dict(_read(default_file)) if default_file else {}

    def rows(section: type[Section], prefix: str) -> Iterator[tuple[str, ...]]:
        fields = {prefix + (f.alias or name): (name, f) for name, f in section.model_fields.items()}
        for key in sorted(fields.keys() - unused, key=[*written, *fields].index):
            name, field = fields[key]
            value, comment = written.get(key) or ("" if "NAME" in key else _default(field), "")
            meaning = comment or _docstring(section, name)
            inner = next((each for each in _parts(field.annotation) if _is_section(each)), None)
            if not (meaning or inner):
                raise ValueError(f"{key} needs a comment in its default file, or a docstring")
            if meaning or value:
                default = "Required" if field.is_required() and "NAME" not in key else ""
                yield f"`{key}`", f"`{value}`" if value else default, _range(field), _tidy(meaning)
            if inner and not issubclass(section, Presets):
                if get_origin(field.annotation) is Mapping:
                    yield from rows(inner, f"{key}.NAME.")
                elif get_origin(field.annotation) is not tuple:  # entries have their own table
                    yield from rows(inner, f"{key}.")
        if inner and issubclass(section, Presets):  # they all have the same keys
            yield from rows(inner, f"{prefix}NAME.")

    yield "Key", "Default", "Range", "Meaning"
    yield from rows(model, "")


def _read(file: Path) -> Iterator[tuple[str, Written]]:
    """A key's comment stands on the lines above it, or at the end of its own."""
    text = file.read_text(encoding="utf-8")
    lines = text.splitlines()

    def keys(mapping: yaml.MappingNode, prefix: str) -> Iterator[tuple[str, Written]]:
        for key, value in mapping.value:
            number = key.start_mark.line
            is_section = isinstance(value, yaml.MappingNode) and not value.flow_style
            start, end = (key.end_mark,) * 2 if is_section else (value.start_mark, value.end_mark)
            upwards = (line.strip() for line in reversed(lines[:number]))
            above = [line[1:] for line in takewhile(lambda each: each.startswith("#"), upwards)]
            beside = lines[number][end.column :].partition("#")[2]
            comment = " ".join(" ".join([*reversed(above), beside]).split())
            shown = text[start.index : end.index]
            yield prefix + key.value, Written(shown, comment.partition(" For example:")[0])
            if is_section:
                yield from keys(value, f"{prefix}{key.value}.")

    root = yaml.compose(text)
    assert isinstance(root, yaml.MappingNode)
    return keys(root, "")


def _docstring(section: type[Section], name: str) -> str:
    ours = (each for each in section.__mro__ if _is_section(each))
    return next(filter(None, (_docstrings(each).get(name) for each in ours)), "")


@cache
def _docstrings(section: type[Section]) -> dict[str, str]:
    [definition] = ast.parse(inspect.getsource(section)).body
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for this, below in pairwise(definition.body):
        match this, below:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = " ".join(text.split())
    return found


def _default(field: FieldInfo) -> str:
    match field.default:
        case bool(flag):
            return str(flag).lower()
        case Range(low, high):
            return str(low) if low == high else f"{low}-{high}"
        case int(number) | float(number):
            return _amount(number, _limits(field).get("unit", ""))
        case str(text):
            return text
    return ""


def _range(field: FieldInfo) -> str:
    said = []
    if (limits := _limits(field)) and limits["high"] < 2**32:
        low, high = (_amount(limits[end], limits.get("unit", "")) for end in ("low", "high"))
        said.append(f"{low} to {high}")
    lengths = (getattr(each, "max_length", None) for each in field.metadata)
    return "; ".join([*said, *(f"up to {each} entries" for each in lengths if each)])


def _limits(field: FieldInfo) -> Mapping[str, Any]:
    """The arguments of the field's `between` or `range_between`, which its validator holds."""
    for part in (*field.metadata, *_parts(field.annotation)):
        if inspect.isfunction(check := getattr(part, "func", None)):
            arguments = inspect.getclosurevars(check).nonlocals
            if "high" in arguments:
                return arguments
    return {}


def _amount(number: float, unit: str) -> str:
    if unit != "seconds":
        return str(number).removesuffix(".0")
    return f"{number / 3600:g}h" if number >= 3600 else f"{number:g}s"


def _tidy(comment: str) -> str:
    """Comments are terse, and leave out the marks that a page needs."""
    parts = comment.split("`")
    parts[::2] = (re.sub(r"\b(true|false|null)\b", r"`\1`", each) for each in parts[::2])
    text = "`".join(parts)
    return text[:1].upper() + text[1:].removesuffix(".") + "." if text else ""


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for each in get_args(annotation):
        yield from _parts(each)


def _is_section(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Section)
