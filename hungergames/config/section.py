"""The base of all settings, and how pydantic's errors become lines that an admin can act on."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from hungergames.config.document import NO_BREAK_SPACE, ConfigError, Document, Key, RedactedKey
from hungergames.config.values import as_mapping, suggestion, with_advice

Remark = tuple[Key, str]

ADVISED_PROBLEMS = 25  # of one file, since finding a likely fix is slow

_KEYS_EXPECTED = "expected keys under it, each as `key: value`"
_WORDING = {
    "missing": "is missing",
    "model_type": _KEYS_EXPECTED,
    "dict_type": _KEYS_EXPECTED,
    "tuple_type": "expected a list: [a, b], or one `- entry` a line",
}


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    def warnings_behind_proxy(self) -> Iterable[Remark]:
        """Override it to name settings that do nothing there, each as `(("key",), "text")`."""
        return ()

    @model_validator(mode="before")
    @classmethod
    def _empty_means_defaults(cls, value: object) -> object:
        return as_mapping(value)


class Presets(Section):
    """Sections of one kind, each with defaults of its own, which a file may change in part."""

    @field_validator("*", mode="before")
    @classmethod
    def _keeps_its_own_defaults(cls, value: object, info: ValidationInfo) -> object:
        written = as_mapping(value)
        defaults = cls.model_fields[str(info.field_name)].default
        return dict(defaults) | written if isinstance(written, dict) else written


class KeyProblem(ValueError):
    """Lets a check that sees a whole section blame one key inside it."""

    def __init__(self, key: Key, text: str) -> None:
        super().__init__(text)
        self.key = key


SectionT = TypeVar("SectionT", bound=Section)


def validate(document: Document, model: type[SectionT], context: object = None) -> SectionT:
    try:
        return model.model_validate(document.data, context=context)
    except ValidationError as error:
        remarks = [
            explain(details, model, index < ADVISED_PROBLEMS)
            for index, details in enumerate(error.errors())
        ]
    raise ConfigError([document.describe(key, text) for key, text in remarks])


def keyed_by(read_key: Callable[[object], str]) -> BeforeValidator:
    """For a mapping whose keys have several spellings, so that none may replace another."""

    def check(value: object) -> object:
        mapping = as_mapping(value)
        spellings: dict[str, str] = {}
        for written in mapping if isinstance(mapping, dict) else ():
            try:
                first = spellings.setdefault(read_key(written), written)
            except ValueError:
                continue  # the key's own type reports it, together with every other problem
            if first != written:
                raise KeyProblem((written,), f"is given twice; the first is written {first!r}")
        return mapping

    return BeforeValidator(check)


def explain(details: ErrorDetails, model: type[Section], advises: bool) -> Remark:
    if details["type"] == "extra_forbidden":
        return _explain_unknown(details["loc"], details["input"], model)
    key = tuple(part for part in details["loc"] if part != "[key]")
    cause = details.get("ctx", {}).get("error")
    if isinstance(cause, KeyProblem):
        key += cause.key
    problem = cause or _WORDING.get(details["type"], details["msg"])
    return key, with_advice(problem) if advises else str(problem)


def _explain_unknown(key: Key, value: object, model: type[Section]) -> Remark:
    name = str(key[-1])
    section: Any = model
    for part in key[:-1]:
        section = _keys(section)[str(part)] if _is_section(section) else _content(section)
    nearby = suggestion(name, _keys(section))
    redacted = (*key[:-1], RedactedKey(name))
    if "\xa0" in name:
        return redacted, NO_BREAK_SPACE
    if not re.fullmatch(r"[\w. -]+", name):
        return redacted, "holds text that is not `key: value`, with a space after the colon"
    for place in _places(model):
        if name in (place[-1], ".".join(place)):
            where = f"under {place[-2]}" if len(place) > 1 else "at the start of a line"
            return key, f"unknown key here; {place[-1]!r} belongs {where}"
    if value == "":
        return redacted, f"unknown key with no value (text with a comma needs quotes){nearby}"
    return key, f"unknown key{nearby}"


def _places(section: Any, key: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for name, annotation in _keys(section).items():
        yield (*key, name)
        if _is_section(annotation):
            yield from _places(annotation, (*key, name))


def _keys(section: type[Section]) -> Mapping[str, Any]:
    fields = section.model_fields.items()
    return {field.alias or name: _bare(field.annotation) for name, field in fields}


def _content(collection: Any) -> Any:
    return _bare([part for part in get_args(collection) if part is not ...][-1])


def _bare(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated or NoneType in get_args(annotation):
        return _bare(get_args(annotation)[0])
    return annotation


def _is_section(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Section)
