import ast
from pathlib import Path

import hungergames
from hungergames.core.text import Span, Text, placeholders, plural
from tests.games.kit import defaults


def test_a_colour_ends_the_formats_before_it():
    assert Text.styled("&la&6b&#FF8800&oc&rd").spans == (
        Span("a", None, frozenset({"bold"})),
        Span("b", "gold"),
        Span("c", "#ff8800", frozenset({"italic"})),
        Span("d"),
    )


def test_what_fills_a_placeholder_stays_text():
    values = {"text": Text.literal("&c§c{name}\n\x1b[2J😀"), "name": Text.literal("Al")}
    assert Text.styled("&7{text}", values).spans == (Span("&cc{name}[2J😀", "gray"),)


def test_every_message_in_the_source_has_a_text_and_gives_its_placeholders():
    checked, english = 0, defaults().messages.texts("en")
    for path in Path(hungergames.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match call:
                case (
                    ast.Call(ast.Name("Announcements"))
                    | ast.ClassDef("Announcements")
                    | ast.Compare()
                ):
                    for inner in ast.walk(call):  # they are filled in later
                        getattr(inner, "keywords", []).append(ast.keyword(None, ast.Constant(0)))
                case ast.Call(ast.Name("Message" | "Refused"), [ast.Constant(key)], keywords):
                    given = {keyword.arg for keyword in keywords}
                    assert key in english, path
                    assert None in given or placeholders(english[key]) <= given, (path, key)
                    checked += 1
    assert checked > 100


def test_only_one_of_a_thing_is_singular():
    counted = [plural(count, "block") for count in (0, 1, 1.0, 1.5, 12_345_678)]
    assert counted == ["0 blocks", "1 block", "1 block", "1.5 blocks", "12,345,678 blocks"]
