import re

import pytest

from hungergames.config.messages import LANGUAGES
from hungergames.core.text import Message, placeholders
from tests.games.kit import defaults


def catalogue(language):
    """With our games' own texts."""
    return defaults().messages.texts(language)


def test_spanish_has_every_text_that_players_see_with_its_placeholders():
    def shapes(language):
        texts = catalogue(language).items()
        return {key: placeholders(text) for key, text in texts if not key.startswith("discord.")}

    assert shapes("es") == shapes("en")


@pytest.mark.parametrize(
    ("locale", "language"),
    [("es_es", "es"), ("ES_MX", "es"), ("esan", "en"), ("de_de", "en"), ("../es", "en")],
)
def test_a_clients_locale_picks_the_language(locale, language):
    assert defaults().messages.language_of(locale) == language


def test_the_admins_text_replaces_both_languages_unless_it_names_one(loaded):
    messages = loaded(messages="title: {go: Run, draw: Tie}\nes: {title.go: Corre}").messages

    def words(key):
        return [str(messages.render(Message(key), language)) for language in ("en", "es")]

    assert words("title.go") == ["Run", "Corre"]
    assert words("title.draw") == ["Tie", "Tie"]
    assert words("title.died") == ["You died", "Has muerto"]


def test_a_misspelt_key_under_a_language_is_named(problem):
    assert problem(messages="es:\n  round:\n    wno: x").endswith("did you mean 'round.won'?")


@pytest.mark.parametrize(
    ("count", "language", "words"),
    [
        (1, "en", "1. Al: 1 win, 1 kill"),
        (0, "en", "1. Al: 0 wins, 0 kills"),
        (1, "es", "1. Al: 1 victoria, 1 baja"),
        (11, "es", "1. Al: 11 victorias, 11 bajas"),
    ],
)
def test_words_follow_their_numbers(loaded, count, language, words):
    line = Message("stats.top_line", rank=1, name="Al", wins=count, kills=count)
    assert str(loaded().messages.render(line, language)) == words


def test_an_admin_may_write_plurals_but_a_player_may_not(loaded, problem):
    messages = loaded(messages='hg.alive: "{count|Last one|Left}: {names}"').messages
    line = Message("hg.alive", count=1, names="{count|a|b}")
    assert str(messages.render(line)) == "Last one: {count|a|b}"
    assert "did you mean '{count}'" in problem(messages='hg.alive: "{cont|a|b}"')


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_plural_in_the_catalogue_follows_a_placeholder_of_its_text(language):
    for key, text in catalogue(language).items():
        assert set(re.findall(r"\{(\w+)\|", text)) <= placeholders(text), key
