"""Seeded random files. Raise ROUNDS to fuzz in earnest."""

import random
from itertools import pairwise

import pytest
from msgspec import msgpack

from onoma.core.composing import composed
from onoma.core.segments import PLACEHOLDER, Segment, Span
from onoma.core.text import word_spans, words
from onoma.formats import edits, read, read_parts
from onoma.formats.rereading import reread
from onoma.formats.scripture import usfm

ROUNDS = 150
IN_PARTS = ["Noemi\u0301", "\u1106\u1169\u1109\u1166"]
PROSE = ["Ana", "Eva", "é", *IN_PARTS, "😀", "彼得", " ", " ", " ", "  ", ", ", ".", "“", "”"]
CODES = ["%s", "{0}", "{n, plural, one {a} other {b}}", "«https://example.org/a»"]
XML = ["\r\n", "&amp; ", "&#233;", "<![CDATA[Bo & ]]>", "<!-- a -->"]
JSON = ["\\n", '\\"', "\\u00e9", "\\ud83d\\ude00"]
# For each format a file, the parts that may stand in it, and those that wrap others.
GRAMMARS = {
    "usfm": (
        "\\id HAB\n\\c 1\n\\p\n\\v 1 ¤\n\\v 2a ¤\n\\v 2b ¤\n\\c 2\n\\v 1-2 ¤\n\\s1 Bo",
        ["\n", "\r\n\\q1 ", "\n\\s1 Bo\n\\p ", "\\f + \\ft Bo\\f*", "~", " // ", "\\ts\\*"],
        ["\\nd ¤\\nd*", '\\w Bo|lemma="a"\\w*', "\\wj ¤\\wj*", '\\zaln-s |x-a="1"\\*¤\\zaln-e\\*'],
    ),
    "usx": (
        '<usx><book code="RUT"/><chapter number="1"/><para style="p"><verse number="1"/>¤</para>\n'
        '<para style="q1">¤<verse number="2"/>¤</para></usx>',
        [*XML, '<note style="f">Bo</note>', "<optbreak/>"],
        ['<char style="nd">¤</char>'],
    ),
    "usj": (
        '{"content": [{"type": "book", "code": "RUT"}, {"type": "chapter", "number": "1"}, {"type": "para",\n'
        '"marker": "p", "content": [{"type": "verse", "number": "1"}, "¤"]}, {"type": "para",\n'
        '"marker": "q1", "content": ["¤", {"type": "verse", "number": "2"}, "¤"]}]}',
        [*JSON, '", {"type": "note", "marker": "f", "content": ["Bo"]}, "'],
        ['", {"type": "char", "marker": "nd", "content": ["¤"]}, "'],
    ),
    "codex": (
        '{"cells": [{"value": "<span>¤</span>", "metadata": {"id": "RUT 1:1"}},\n'
        '{"value": "<p>¤</p><p>¤</p>", "metadata": {"id": "RUT 1:2"}}]}',
        [*JSON, "&amp;", "<br>", '<sup data-footnote=\\"Bo\\">1</sup>'],
        ["<b>¤</b>"],
    ),
    "txt": ("¤\r\n¤\n", CODES, ["<b>¤</b>"]),
    "po": (
        'msgid "a"\nmsgstr "¤"\n\nmsgid "b"\nmsgid_plural "c"\nmsgstr[0] "¤"\n',
        [*CODES, '"\n"', "\\n", '\\"', "\\303\\251"],
        ["<b>¤</b>"],
    ),
    "xlf": (
        '<xliff><trans-unit id="a"><source>¤</source><target>¤</target></trans-unit></xliff>',
        [*CODES, *XML, '<x id="1"/>', "<ph>Bo</ph>"],
        ['<g id="1">¤</g>'],
    ),
    "ts": (
        "<TS><context><name>a</name><message><source>¤</source><translation>¤</translation></message>"
        "<message><source>b</source><translation>"
        "<numerusform>¤</numerusform></translation></message></context></TS>",
        CODES + XML,
        ["&lt;b&gt;¤&lt;/b&gt;"],
    ),
    "tmx": (
        '<tmx><tu><tuv xml:lang="en"><seg>¤</seg></tuv><tuv xml:lang="es"><seg>¤</seg></tuv></tu></tmx>',
        [*CODES, *XML, "<ph>Bo</ph>"],
        ["<hi>¤</hi>"],
    ),
    "json": ('{"a": "¤",\r\n"b": {"c": ["¤", 1]}}', CODES + JSON, ["<b>¤</b>"]),
    "yml": (
        "es:\n  a: Bo ¤ Bo\n  b: &x 'Bo ¤'\n  c: [\"¤\"]\n  d: >-\n    Bo ¤\n  e: Ana\n",
        ["%s", "{0}", "\n    Bo"],
        ["<b>¤</b>"],
    ),
    "xml": (
        '<resources><string name="a">¤</string>'
        '<plurals name="b"><item quantity="one">¤</item></plurals></resources>',
        [*CODES, *XML, *JSON, "\\'", "<xliff:g>Bo</xliff:g>"],
        ["<b>¤</b>"],
    ),
    "properties": ("# a\na = Bo ¤\r\nb\\ c:Bo ¤\n", [*CODES, *JSON, "\\\n  "], ["<b>¤</b>"]),
    "vtt": (
        "WEBVTT\n\n00:01.000 --> 00:02.000\nBo\nEva ¤\n\n"
        "2\r\n00:03.000 --> 00:04.000 line:0\r\nAna\r\nBo ¤\r\n",
        ["\nBo", "<v Bo>", "&amp; ", "<00:01.500>"],
        ["<i>¤</i>"],
    ),
    "md": (
        "# Bo Bo Bo ¤\n\nBo Bo ¤\nAna\nBo\n\n> - Bo Bo\n>   Bo ¤\n\n| a b c |\n|---|\n| Bo Bo Bo ¤ |\n",
        [" `Bo` ", "\\*", "&amp; "],
        [" **Bo ¤Bo** ", " [Bo¤](a_b.md) "],
    ),
}
DEBRIS = [
    *'\\"<>&|*{}%\r\n\0\ufffc\ud800\u2028',
    "\\v ",
    "\\v 1b",
    "\\c ",
    "\\id ",
    "\\f ",
    "]]>",
    "msgstr",
    "RUT 1:1 ",
]
every_format = pytest.mark.parametrize("suffix", GRAMMARS)


def files(suffix):
    frame, parts, wrappers = GRAMMARS[suffix]

    def filled(template, depth):
        first, *rest = template.split("¤")
        return first + "".join(content(depth) + after for after in rest)

    def content(depth):
        choices = PROSE + parts + (wrappers if depth else [])
        return "".join(filled(chance.choice(choices), depth - 1) for _ in range(chance.randint(1, 7)))

    for seed in range(ROUNDS):
        chance = random.Random(seed)
        yield chance, filled(frame, 2)


def assert_sound(text, document):
    parts = read_parts("a", text, document)
    for one, following in pairwise(document.segments):
        assert one.end <= following.start
    for segment in (side for s in document.segments + parts for side in (s, s.source) if side):
        assert 0 <= segment.start <= segment.anchor.end <= segment.end <= len(text)
        done = segment.start
        for offset, letter in enumerate(segment.text):
            start, end = segment.locate(Span(offset, offset + 1))
            assert done <= start <= end <= segment.end
            spelt = composed(text[start:end])
            assert letter == spelt or letter in f" \xa0{PLACEHOLDER}" or not set(spelt).isdisjoint("\\&'")
            assert start == end or segment.text_offset(start) == offset
            done = end
    lines = text.count("\n") + text.count("\r") + 1
    assert all(1 <= problem.line <= lines for problem in document.problems + document.notices)


@every_format
def test_any_prefix_parses(suffix):
    for _, text in list(files(suffix))[::50]:
        for length in range(len(text) + 1):
            assert_sound(text[:length], read(f"a.{suffix}", text[:length]))


@every_format
def test_every_range_lies_in_a_damaged_file(suffix):
    for chance, text in files(suffix):
        for _ in range(4):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(DEBRIS) + text[at + chance.randrange(3) :]
            assert_sound(text, read(f"a.{suffix}", text))


@every_format
def test_the_cache_can_hold_every_segment(suffix):
    for _, text in list(files(suffix))[::10]:
        segments = list(read(f"a.{suffix}", text).segments)
        assert msgpack.decode(msgpack.encode(segments), type=list[Segment]) == segments


def test_a_read_after_an_edit_equals_a_cold_one(monkeypatch):
    for chance, text in files("usfm"):
        read("a.usfm", text)
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(DEBRIS + PROSE) + text[at:]
        warm = read("a.usfm", text)
        with monkeypatch.context() as cold:
            cold.setattr(usfm, "_REMEMBERED_LENGTH", 0)
            assert read("a.usfm", text) == warm


def letters(text):
    return "".join(text.replace(PLACEHOLDER, "").split())


@every_format
def test_an_edit_leaves_the_file_valid_and_changes_only_its_words(suffix):
    name = f"a.{suffix}"
    for chance, text in files(suffix):
        document = read(name, text)
        assert not document.problems
        for index, segment in enumerate(document.segments):
            if not (spans := list(word_spans(segment.text))):
                continue
            chosen = spans[chance.randrange(len(spans)) :][: chance.randint(1, 2)]
            if PLACEHOLDER in segment.text[chosen[0].end : chosen[-1].start]:
                del chosen[1]
            start, end = span = Span(chosen[0].start, chosen[-1].end)
            new = chance.choice(["Z", "Zoë Zed", 'Z"\\ < & ]]> | Z'])
            old = segment.text
            for changes, expected in [
                (edits.replace(text, segment, span, new), old[:start] + new + old[end:]),
                (edits.remove(text, segment, span), old[:start] + old[end:]),
                (edits.insert(text, segment, start, new), old[:start] + new + old[start:]),
                (edits.insert(text, segment, end, new), old[:end] + new + old[end:]),
            ]:
                assert all(
                    segment.start <= edit.span.start <= edit.span.end <= segment.end for edit in changes
                )
                after = read(name, edits.apply(text, changes))
                assert (after.problems, after.notices) == ((), ())
                texts = [s.text for s in after.segments]
                assert letters(texts.pop(index)) == letters(expected)
                assert texts == [s.text for s in document.segments if s is not segment]
            assert set(words(new)) <= set(words(after.segments[index].text))


@every_format
def test_a_read_of_an_excerpt_equals_a_read_of_the_whole(suffix):
    name = f"a.{suffix}"
    for chance, text in files(suffix):
        document = read(name, text)
        parts = read_parts(name, text, document)
        for _ in range(6):
            at = chance.randrange(len(text))
            old, text = text, text[:at] + chance.choice(DEBRIS + 5 * PROSE) + text[at + chance.randrange(2) :]
            whole, result = read(name, text), reread(name, text, old, document)
            old_parts, parts = parts, read_parts(name, text, whole)
            document = result[0] if result else whole
            assert document == whole
            if result and (grafted := result[1].parts(name, old_parts)):
                assert grafted[0] == parts
