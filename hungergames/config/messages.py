"""messages.yml: the admin's own wording, laid over the catalogue in languages/."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from hungergames.config.document import MAX_PROBLEMS, ConfigError, Document, Key, read
from hungergames.config.values import check_placeholders, is_nothing, suggestion, text
from hungergames.core.text import Message, Span, Text, Value, placeholders

MAX_LENGTH = 2000
LANGUAGES = ("en", "es")  # of our own texts
_LANGUAGE = re.compile("[a-z]{2,3}")
_PLURAL = re.compile(r"\{(\w+)\|([^|{}]*)\|([^|{}]*)\}")  # {wins|win|wins}

Texts = Mapping[str, Mapping[str, str]]  # templates by language, and then by key


@dataclass(frozen=True)
class Messages:
    overrides: Mapping[str, str] = field(default_factory=dict)
    added: Texts = field(default_factory=dict)  # by plugins

    @classmethod
    def of(
        cls, document: Document, added: Texts | None = None, ignored: Container[str] = ()
    ) -> Messages:
        """`ignored` are plugins that have failed to load, whose keys cannot be checked."""
        overrides: dict[str, str] = {}
        problems, english = [], cls({}, added or {}).texts("en")
        groups = {name[:at] for name in english for at, letter in enumerate(name) if letter == "."}
        known = {"", *groups, *english}

        def bare(name: str) -> str:
            language, _, rest = name.partition(".")
            return (
                rest
                if name not in known and _LANGUAGE.fullmatch(language) and rest in known
                else name
            )

        for key, value in _leaves(document.data, lambda name: bare(name) in english):
            name = _dotted(key)
            is_empty_group = is_nothing(value) and (bare(name) in groups or name in LANGUAGES)
            if is_empty_group or any(part in ignored for part in name.split(".")[:2]):
                continue
            try:
                if name in overrides:
                    raise ValueError("is given twice")
                overrides[name] = _template(bare(name), value, english)
            except ValueError as error:
                problems.append(document.describe(key, str(error)))
                if len(problems) == MAX_PROBLEMS:
                    break
        if problems:
            raise ConfigError(problems)
        return cls(overrides, added or {})

    @cached_property
    def languages(self) -> frozenset[str]:
        english = self.texts("en")
        written = (name.partition(".")[0] for name in self.overrides if name not in english)
        return frozenset((*LANGUAGES, *self.added, *written))

    def texts(self, language: str) -> Mapping[str, str]:
        ours = catalogue(language) if language in LANGUAGES else {}
        return {**ours, **self.added.get(language, {})}

    def language_of(self, locale: str) -> str:
        """The client says `es_mx`."""
        language = locale.partition("_")[0].lower()
        return language if language in self.languages else "en"

    def render(self, message: Message, language: str = "en") -> Text:
        """The admin's text for this language wins, then theirs for all, then the catalogue's.

        A key that has no text is shown as it is.
        """
        key, overrides = message.key, self.overrides
        template = self._usual(language, key) or self._usual("en", key)
        if template is None:
            return Text.literal(key)
        template = overrides.get(f"{language}.{key}", overrides.get(key, template))
        values = {name: self._text(value, language) for name, value in message.values}
        template = _PLURAL.sub(lambda m: m[2] if str(values.get(m[1])) == "1" else m[3], template)
        words = Text.styled(template, values)
        if message.link:
            return Text(tuple(replace(span, link=message.link) for span in words.spans))
        return words

    def _usual(self, language: str, key: str) -> str | None:
        ours = catalogue(language).get(key) if language in LANGUAGES else None
        return self.added.get(language, {}).get(key) if ours is None else ours

    def _text(self, value: Value, language: str) -> Text:
        if isinstance(value, Message):
            return self.render(value, language)
        if isinstance(value, tuple):
            spans = [s for each in value for s in (Span(" "), *self.render(each, language).spans)]
            return Text(tuple(spans[1:]))
        return value if isinstance(value, Text) else Text.literal(str(value))


@cache
def catalogue(language: str) -> Mapping[str, str]:
    return read_texts(Path(__file__).with_name("languages") / f"{language}.yml")


def read_texts(path: Path) -> dict[str, str]:
    document, texts = read(path, str(path)), {}
    for key, value in _leaves(document.data, lambda _: False):
        try:
            texts[_dotted(key)] = text(value)
        except ValueError as error:
            raise ConfigError([document.describe(key, str(error))]) from None
    return texts


def check_template(template: str, original: str) -> str:
    """It may use only the placeholders of the text that it stands for."""
    if len(template) > MAX_LENGTH:
        raise ValueError(f"is longer than {MAX_LENGTH} characters")
    check_placeholders(_PLURAL.sub(r"{\1}", template), placeholders(_PLURAL.sub(r"{\1}", original)))
    return template


def _template(name: str, value: object, english: Mapping[str, str]) -> str:
    if name not in english:
        language, _, rest = name.partition(".")
        raise ValueError(
            f"unknown key{suggestion(rest if language in LANGUAGES else name, english)}"
        )
    return check_template(text(value), english[name])


def _leaves(
    value: object, is_text: Callable[[str], bool], key: Key = ()
) -> Iterator[tuple[Key, object]]:
    """Stops at the key of a text, where a mapping is an unquoted `{placeholder}`."""
    if isinstance(value, dict) and not is_text(_dotted(key)):
        for name, inner in value.items():
            yield from _leaves(inner, is_text, (*key, name))
    else:
        yield key, value


def _dotted(key: Key) -> str:
    return ".".join(map(str, key))
