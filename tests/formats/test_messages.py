"""Formats of messages: what is read, what it pairs with, and how a fix is spelt."""

import json

import pytest
import yaml

from onoma.core.segments import PLACEHOLDER, Span
from onoma.formats import edits, format_of, read
from onoma.formats.file import Side


def listed(name, text):
    document = read(name, text)
    assert not document.problems
    return {segment.ref: segment.text.replace(PLACEHOLDER, "¤") for segment in document.segments}


def paired(name, text, source):
    sides = (Side(each, read(name, each).segments) for each in (text, source))
    matches = format_of(name, text).code.pair(*sides)
    return [
        (own.text, *(f"{each.text}{'?' * (n in loose)}" for n, each in enumerate(theirs)))
        for own, theirs, loose in matches
    ]


def fixed(name, text, new):
    [segment] = [each for each in read(name, text).segments if "Old" in each.text]
    span = Span(start := segment.text.index("Old"), start + 3)
    return edits.apply(
        text, edits.replace(text, segment, span, new) if new else edits.remove(text, segment, span)
    )


@pytest.mark.parametrize(
    ("data", "messages"),
    [
        ({"a": {"Ann": "Aná", "n": 1}, "b": ["x", "y"]}, {"a.Ann": "Aná", "b.0": "x", "b.1": "y"}),
        ({"@@locale": "es", "a": "{n} Ana", "@a": {"description": "Ann"}}, {"a": "¤ Ana"}),
        ({"a": {"message": "$USER$ Ana", "description": "Ann"}}, {"a": "¤ Ana"}),
        (
            {"a": {"message": "Ana", "description": "Eva"}, "b": "Bo"},
            {"a.message": "Ana", "a.description": "Eva", "b": "Bo"},
        ),
        ([{"id": "a", "translation": "Ana"}], {"a": "Ana"}),
        ({"es": {"a": "$t(city.Rome) @:city.Rome {{Rome}}"}}, {"a": "¤ ¤ ¤"}),
        ({"a": "{n, plural, one {Ana} other {# Eva}}"}, {"a": "¤Ana¤# Eva¤"}),
    ],
)
def test_json_and_yaml(data, messages):
    assert listed("a.json", json.dumps(data, indent=1)) == messages
    assert listed("a.yml", yaml.safe_dump(data, sort_keys=False, allow_unicode=True)) == messages


def test_json_with_comments():
    assert listed("a.json", '\ufeff{ // "b": "Eva"\r\n"a": "x // y", /* z */}') == {"a": "x // y"}


def test_yaml_scalars_and_their_places():
    text = "\ufeffa: 😀 one\r\n  two # Eva\r\nb: &x 'd''Ana'\r\nc: *x\r\n"
    text += 'd: >-\r\n  An\r\n  Bo\r\ne: "A\\x6e\\\r\n  a"\r\nf: true\r\n'
    assert listed("a.yml", text) == {"a": "😀 one two", "b": "d'Ana", "d": "An Bo", "e": "Ana"}
    assert text[slice(*read("a.yml", text).segments[2].locate(Span(3, 5)))] == "Bo"


def test_a_yaml_key_without_a_value_is_not_drafted():
    text = "es:\n  a:\n  b: ~\n  c: null # later\n  d: ''\n  e: Ana\n  f: 3\n"
    assert listed("es.yml", text) == {"a": "", "b": "", "c": "", "d": "", "e": "Ana"}


def test_yaml_before_a_mistake_is_read():
    document = read("a.yml", "a: Ana\nb: 'Eva\n")
    assert ([each.text for each in document.segments], len(document.problems)) == (["Ana"], 1)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("es:\n\ta: Ana\n", 2, "a tab"),
        ("es:\n  a: Ana\n\u00a0 b: Eva\n  c: Bo\n", 3, "no-break space"),
        ("```yaml\na: Ana\n```\n", 1, "``` lines"),
        ("a: Ana\nb: 'Eva\nc: Bo\n", 2, "quotes"),
        ("a: Ana\nb: Hola: Eva\n", 2, "holds a colon"),
        ("a: \x01", 1, "not allowed"),
    ],
)
def test_a_mistake_in_yaml_is_named(mark, text, line, cause):
    [problem] = read("a.yml", mark + text).problems
    assert (problem.line, cause in problem.message) == (line, True)


@pytest.mark.parametrize("new", ["No", "a: b", "a #b", "'t Zand", "A, B", 'd\'"Or"', "*a", "1"])
@pytest.mark.parametrize("scalar", ["Old", "'Old'", '"Old"', "|-\n  Old", "[Old]"])
def test_a_fix_in_yaml_means_what_it_says(scalar, new):
    assert yaml.safe_load(fixed("a.yml", f"a: {scalar}\nb: c\n", new)) in (
        {"a": new, "b": "c"},
        {"a": [new], "b": "c"},
    )


def test_android():
    text = r"""<!-- A <b>licence</b> --><resources xmlns:xliff="x">
      <string name="a">"d\'A" <b>n</b>\u00e1 <xliff:g id="n">Eva</xliff:g></string>
      <string name="b" translatable="false">Eva</string> <string name="c">@string/Eva</string>
      <plurals name="d"><item quantity="few">%d Bo</item></plurals>
      <string-array name="e"><item>x</item></string-array></resources>"""
    assert listed("strings.xml", text) == {"a": "d'A ná ¤", "c": "", "d.few": "¤ Bo", "e.0": "x"}


def test_properties():
    text = "\ufeff# a=Eva\n! b\n  a = An\\\r\n   \\u00e1\nb\\ c:d''Or {0}\nd Bo\ne=\nf"
    assert listed("a.properties", text) == {"a": "Aná", "b c": "d'Or ¤", "d": "Bo", "e": "", "f": ""}


ANDROID = '<resources><string name="a">{}</string></resources>'
CUE = "1\n00:00:01,000 --> 00:00:02,000\n{}\n\n"


@pytest.mark.parametrize(
    ("name", "frame", "old", "new", "spelt"),
    [
        ("a.xml", ANDROID, "Old %s", "L'A & 5%", "L\\'A &amp; 5%% %s"),
        ("a.xml", ANDROID, "Old", "@Home", "\\@Home"),
        ("a.properties", "a={}\n", "Old {0}", "Côte d'Or", "C\\u00f4te d''Or {0}"),
        ("a.properties", "a={}\n", "Old é", "Côte d'Or", "Côte d'Or é"),
        ("a.vtt", "WEBVTT\n\n" + CUE, "Old", "A&B", "A&amp;B"),
        ("a.srt", CUE, "Old\nAna", "", "Ana"),
        ("a.md", "{}\n", "An [Old](Old.md)", "A*B", "An [A\\*B](Old.md)"),
        ("a.md", "{}\n", "An **Old** Bo", "", "An Bo"),
        ("a.md", "{}\n", "> An\n> Old\n> Bo", "", "> An\n> Bo"),
    ],
)
def test_a_fix_is_spelt_for_its_format(name, frame, old, new, spelt):
    assert fixed(name, frame.format(old), new) == frame.format(spelt)


def test_pairing_by_key():
    text = json.dumps({"b.c": "2", "a": "1", "old": "x", "n_few": "3", "list": ["4"], "same": ["5"]})
    source = json.dumps(
        {"a": "A", "b": {"c": "B"}, "n_other": "N", "list": ["L", "M"], "same": ["S"], "new": "Z"}
    )
    assert paired("a.json", text, source) == [("2", "B"), ("1", "A"), ("3", "N"), ("5", "S")]


def test_qt():
    text = """<!DOCTYPE TS><TS language="es_MX"><context><name>Main</name>
    <message><source>&amp;Ann</source><comment>Eve</comment>
      <translation type="unfinished">A&amp;na</translation></message>
    <message><source>Eve</source><translation type="vanished">Eva</translation></message>
    <message numerus="yes"><source>%n Bo</source>
      <translation><numerusform>a</numerusform><numerusform/></translation>
    </message></context></TS>"""
    document = read("a.ts", text)
    assert [(s.context, s.source.shown(), s.text) for s in document.segments] == [
        ("Main", "Ann", "Ana"),
        ("Main", "%n Bo", "a"),
        ("Main", "%n Bo", ""),
    ]
    assert document.language == "es_MX"


def test_tmx():
    variant = '<tuv xml:lang="{}"><note>Bo</note><seg>{}</seg></tuv>'.format
    first = variant("es", "<hi>A</hi>na<ph>Bo</ph>") + variant("EN-us", "Ann") + variant("fr", "Anne")
    document = read(
        "a.tmx", f'<tmx><header srclang="en"/><tu tuid="x">{first}</tu><tu>{variant("en", "Eve")}</tu></tmx>'
    )
    assert [(s.ref, s.source.text, s.text) for s in document.segments] == [("x", "Ann", f"Ana{PLACEHOLDER}")]
    assert (document.language, ['"fr"' in notice.message for notice in document.notices]) == ("es", [True])


@pytest.mark.parametrize(
    ("msgid", "msgstr", "source"),
    [
        ("city|Open", "Auf", "¤Open"),
        ("_: city\\nOpen", "Auf", "¤Open"),
        ("a|b", "a|b", "a|b"),
        ("a | b", "c", "a | b"),
    ],
)
def test_a_context_before_a_msgid_is_no_source(msgid, msgstr, source):
    [segment] = read("a.po", f'msgid "{msgid}"\nmsgstr "{msgstr}"').segments
    assert segment.source.text == source.replace("¤", PLACEHOLDER)


def test_cues():
    text = "WEBVTT\n\nNOTE Eva\n\nEva\n"
    text += "00:01.000 --> 00:02.000 line:0\n<v Eva>{\\an8}<c.a>An</c>a\r\n <i>Bo</i>\n"
    text += "2\n00:03.000 --> 00:04.000\n\n00:05.000 --> 00:06.000\n1984"
    assert listed("a.vtt", text) == {"1": "¤Ana Bo", "2": "", "3": "1984"}
    assert [problem.line for problem in read("a.srt", CUE.format("a") + "2\n0:x --> 3\nb").problems] == [6]


def cues(*timed):
    return "".join(
        f"1\n00:00:{start:02},000 --> 00:00:{end:02},000\n{words}\n\n" for start, end, words in timed
    )


def test_cues_pair_by_time_unless_they_were_retimed():
    source = cues((1, 2, "A"), (3, 6, "B"), (7, 8, "C"), (9, 10, "D"))
    text = cues((1, 2, "a"), (3, 4, "b"), (5, 6, "bb"), (7, 10, "cd"), (20, 21, "x"))
    assert paired("a.srt", text, source) == [("a", "A"), ("b", "B?"), ("bb", "B?"), ("cd", "C", "D")]
    assert paired("a.srt", cues((4, 5, "a"), (6, 9, "b")), cues((1, 2, "A"), (3, 6, "B"))) == [
        ("a", "A"),
        ("b", "B"),
    ]


def test_markdown():
    text = """---
title: Eva
---
# The *A*na {#eva}

> - See [Bo](Eva.md "Eva"), ![Bo](Eva.png)
>   and `Eva`, [Eva] or 2 * 3\\*.

```
Eva
```

| Bo | A \\| Bo |
|----|---|
| __Bo__ | |

<p title="Eva">Ana</p>

<!-- Eva -->

[eva]: https://example.org/Eva
"""
    expected = ["The Ana ¤", "See Bo, Bo and ¤, ¤ or 2 * 3*.", "Bo", "A | Bo", "Bo", "¤Ana¤"]
    assert (
        list(listed("a.md", text).values())
        == list(listed("a.md", text.replace("\n", "\r\n")).values())
        == expected
    )


def test_paragraphs_pair_past_one_that_was_added_or_left_out():
    long, short = "Ann sailed to Rome in 1820, and stayed there for the rest of her long life.", "Eve left."
    source = f"# Trips\n\n{long}\n\n{short}\n\n## Later\n\n- Bo came.\n\nThe end."
    text = f"> Traducido por Eva.\n\n# Viajes\n\n{long}\n\n{short}\n\n## Luego\n\nEl fin."
    assert paired("a.md", text, source) == [
        ("Viajes", "Trips"),
        (long, long),
        (short, short),
        ("Luego", "Later"),
        ("El fin.", "The end."),
    ]
