"""messages.yml: the admin's own wording, laid over the catalogue in languages/."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from hungergames.config.document import MAX_PROBLEMS, ConfigError, Document, Key, read
from hungergames.config.values import check_placeholders, is_nothing, suggestion, text
from hungergames.core.text import Message, Text, Value, placeholders

MAX_LENGTH = 2000
LANGUAGES = ("en", "es")
_PREFIXES = ("", *(f"{language}." for language in LANGUAGES))
_PLURAL = re.compile(r"\{(\w+)\|([^|{}]*)\|([^|{}]*)\}")  # {wins|win|wins}


@dataclass(frozen=True)
class Messages:
    overrides: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document) -> Messages:
        overrides: dict[str, str] = {}
        problems = []
        texts = {prefix + name for name in catalogue("en") for prefix in _PREFIXES}
        groups = {name[:at] for name in texts for at, letter in enumerate(name) if letter == "."}
        for key, value in _leaves(document.data, texts):
            name = _dotted(key)
            if is_nothing(value) and name in groups:
                continue  # a group whose texts are all commented out
            try:
                if name in overrides:
                    raise ValueError("is given twice")
                overrides[name] = _template(name, value)
            except ValueError as error:
                problems.append(document.describe(key, str(error)))
                if len(problems) == MAX_PROBLEMS:
                    break
        if problems:
            raise ConfigError(problems)
        return cls(overrides)

    def render(self, message: Message, language: str = "en") -> Text:
        """The admin's text for this language wins, then theirs for all, then the catalogue's."""
        key, overrides = message.key, self.overrides
        template = catalogue(language).get(key) or catalogue("en")[key]
        template = overrides.get(f"{language}.{key}", overrides.get(key, template))
        values = {name: self._text(value, language) for name, value in message.values}
        template = _PLURAL.sub(lambda m: m[2] if str(values[m[1]]) == "1" else m[3], template)
        return Text.styled(template, values)

    def _text(self, value: Value, language: str) -> Text:
        if isinstance(value, Message):
            return self.render(value, language)
        return value if isinstance(value, Text) else Text.literal(str(value))


@lru_cache(maxsize=256)  # asked for each player on each tick
def language_of(locale: str) -> str:
    """The client says `es_mx`."""
    language = locale.lower().partition("_")[0]
    return language if language in LANGUAGES else "en"


@cache
def catalogue(language: str) -> Mapping[str, str]:
    path = Path(__file__).with_name("languages") / f"{language}.yml"
    return {_dotted(key): text(value) for key, value in _leaves(read(path, str(path)).data, ())}


def _template(name: str, value: object) -> str:
    language, _, rest = name.partition(".")
    name = rest if language in LANGUAGES else name
    if name not in catalogue("en"):
        raise ValueError(f"unknown key{suggestion(name, catalogue('en'))}")
    template = text(value)
    if len(template) > MAX_LENGTH:
        raise ValueError(f"is longer than {MAX_LENGTH} characters")
    check_placeholders(_PLURAL.sub(r"{\1}", template), placeholders(catalogue("en")[name]))
    return template


def _leaves(value: object, texts: Container[str], key: Key = ()) -> Iterator[tuple[Key, object]]:
    """Stops at the keys in `texts`, where a mapping is an unquoted `{placeholder}`."""
    if isinstance(value, dict) and _dotted(key) not in texts:
        for name, inner in value.items():
            yield from _leaves(inner, texts, (*key, name))
    else:
        yield key, value


def _dotted(key: Key) -> str:
    return ".".join(map(str, key))
