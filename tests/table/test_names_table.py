import unicodedata
from pathlib import Path

import pytest

from drafts import read_layer
from onoma.table.names_table import parse_table
from onoma.table.table import Decision, Layer
from onoma.workspace import cache

VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.yaml"


def entry(body):
    return f"version: 1\nconcepts:\n  peter:\n    {body}\n"


def test_a_version_1_table_still_opens():
    assert read_layer(VERSION_1) == Layer(
        (
            Decision(
                "H3068", "Yahweh", ("Yah", "*yahweh*"), ("Jehovah",), ("GEN 4:26", "EXO 3:1-15"), strict=False
            ),
            Decision("H7585", ignore=True),
            Decision("jude", "Jude", of="G2455", verses=("JUD 1:1",)),
            Decision("covenant", "pact", kind="term", verses=("GEN 9:9",)),
            Decision(
                "thebes",
                "Thebes",
                dismiss=("They said: No, not now.",),
                kind="place",
                source=("No", "No-Amon"),
                strict=True,
            ),
        )
    )


@pytest.mark.parametrize("word", ["No", "On", "1.10", "null", "007", "2024-01-02", "true", "12:30"])
def test_every_value_is_text(word):
    layer = parse_table(
        f"concepts:\n  {word}:\n    source: {word}\n    rendering: {word}\n    accept: [{word}]"
    )
    assert layer == Layer((Decision(word, word, (word,), source=(word,)),))


@pytest.mark.parametrize(
    "text", ["", "# nothing yet\n", "---\n", "version: 1\n", "concepts:\n", "concepts: {}"]
)
def test_an_empty_table_has_no_mistake(text):
    assert parse_table(text) == Layer()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(tmp_path, encoding, newline):
    path = tmp_path / "names.yaml"
    path.write_bytes(entry("rendering: Simón").replace("\n", newline).encode(encoding))
    (decision,) = read_layer(path).decisions
    assert (decision.rendering, decision.path, decision.line) == ("Simón", path, 3)


def test_values_and_ids_are_normalised():
    text = unicodedata.normalize("NFD", "concepts:\n  h0458:\n    rendering: ' Simón  Pedro '")
    assert parse_table(text).decisions == (Decision("H458", "Simón Pedro"),)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (entry("rendring: Pedro"), 4, 'Did you mean "rendering"?'),
        (entry("Rendering: Pedro"), 4, 'Did you mean "rendering"?'),
        (entry("kind: persn"), 4, 'Did you mean "person"?'),
        (entry("strict: maybe"), 4, "true or false"),
        (entry("rendering: [Pedro, Cefas]"), 4, 'under "accept"'),
        (entry("source:\u00a0Peter\n    rendering: Pedro"), 4, "no-break space"),
        ("```yaml\nversion: 1\n```", 1, "remove the ```"),
        (entry("rendering:Pedro"), 4, "a colon and a space"),
        (entry("rendering: Pedro: Cefas"), 4, "in quotes"),
        (entry("accept: [*edro]"), 4, '"*edro" in quotes'),
        (entry("accept: [Pedro\n    reject: [Piedro]"), 4, "brackets"),
        (entry("accept: ['* *']"), 4, "only wildcards"),
        (entry(f"accept: [{'a*' * 9}]"), 4, "limit of 8 wildcards"),
        (entry(f"rendering: {'a' * 501}"), 4, "limit of 500"),
        (entry("rendering: Pedro\n    reject: [Pedro]"), 5, "both"),
        (entry("rendering: Pedro\n    rendering: Cefas"), 5, "already on line 4"),
        (entry("rendering: Pedro\n  peter:"), 5, "already on line 3"),
        (entry("rendering: Pedro\n\taccept: x"), 5, "tab"),
        (entry("john:\n      rendering: Juan"), 4, "Line it up"),
        (entry("of: G2455"), 4, 'needs "verses"'),
        (entry("of: Judas\n    verses: JUD 1"), 4, "bundled id"),
        (entry("of: G2455\n    verses: [XYZ 1:1]"), 5, "not a reference"),
        (entry("rendering: Pe\x07dro"), 4, "U+0007"),
        ("concepts:\n  H458:\n  H0458:\n", 3, "already on line 2"),
        ("concepts:\n  H458:\n    dismiss: [RTU 1:3]\n", 3, "not a reference"),
        ("concepts:\n  peter:\n  rendering: Pedro\n", 3, "indented further"),
        ("concepts:\npeter:\n  rendering: Pedro\n", 2, 'under "concepts:"'),
        ("concept:\n  peter:\n", 1, 'Did you mean "concepts"?'),
        ("concepts:\n  - peter\n", 2, "holds ids"),
        ("concepts:\n---\nconcepts:\n", 2, "second YAML document"),
        ("names: {a: b}\nversion: 2\n", 2, "version 2"),
        ("[" * 100_000, 1, "32 levels"),
        ("a: &a [*a]", 1, "alias"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_has_its_file_line_and_cause(text, line, cause):
    (mistake,) = parse_table(text, Path("names.yaml")).mistakes
    assert str(mistake).startswith(f"names.yaml:{line}: ")
    assert cause in mistake.message


def test_all_mistakes_are_listed():
    layer = parse_table(entry("sorce: Peter\n  john:\n    acept: x\n    kind: animal"))
    assert [mistake.line for mistake in layer.mistakes] == [4, 6, 7]


def test_an_alias_repeats_a_value_but_may_not_explode():
    layer = parse_table("concepts:\n  a: {accept: &forms [X]}\n  b: {accept: *forms}")
    assert [decision.accept for decision in layer.decisions] == [("X",), ("X",)]
    bomb = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))
    assert "aliases expand" in parse_table(bomb).mistakes[0].message


@pytest.mark.parametrize("layer", [read_layer(VERSION_1), parse_table(entry("x: y"))])
def test_a_layer_survives_the_cache(layer):
    cache.Cache().get(cache.Stage("slot", "key", lambda: layer, Layer), save=True)
    assert repr(cache.load("slot", Layer)) == repr(layer)
