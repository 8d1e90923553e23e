"""Titles, headings, notes and the like, in each format of Scripture."""

import json

import pytest

from onoma.core.segments import Span
from onoma.formats import edits, read, read_parts

USFM = r"""\id RUT A draft
\rem Ask about Noomi
\h Ruth
\toc3 Ru
\mt1 The book of \bk Ruth\bk*
\ip How Noomi came home \ior 1:1\ior*
\c 1
\ms In Moab
\s1 Noomi loses\f + \ft On Noomi\f* her family
\r (Matthew 1:5)
\p
\v 1 A man left.\f + \fr 1:1 \fq man: \ft or \+nd Noomi\+nd*’s husband \xt Matthew 1:5 \ft there\f*
\s2 His death
\p
\v 2 He died. \fig Noomi mourns|src="Noomi.jpg" ref="1:2"\fig*\x - \xo 1:2 \xt John 3:4\x*
\c 2
\p
\v 1 She went.
\s1 Home
\p
\v 2 She came.
\esb
\ms Later
\p
\v 9 Noomi rests.
\esbe
"""
USX = """<usx><book code="RUT" style="id">A draft</book><para style="mt1">Ruth</para>
<chapter number="1" style="c"/><para style="s1">Noomi &amp; Ruth</para>
<para style="p"><verse number="1" style="v"/>Left.<note caller="+" style="f"><char style="fr">1:1 </char>
<char style="ft">On Noomi</char></note><figure style="fig" file="Noomi.jpg">Noomi</figure></para></usx>"""
NOTE = '<sup class="footnote-marker" data-footnote="&lt;p&gt;On Noomi &amp;amp; Ruth&lt;/p&gt;">1</sup>'
CODEX = json.dumps(
    {
        "cells": [
            {
                "value": "<span>Noomi leaves</span>",
                "metadata": {"type": "paratext", "id": "RUT 1:paratext-1"},
            },
            {"value": f"<span>Left.{NOTE}</span>", "metadata": {"type": "text", "id": "RUT 1:1"}},
        ]
    }
)


def parts(text, name="a.usfm"):
    return read_parts(name, text, read(name, text))


def listed(text, name="a.usfm"):
    return [(p.part, p.ref, p.text, [f"{v.chapter}:{v.first}" for v in p.parent]) for p in parts(text, name)]


def test_usfm():
    assert listed(USFM) == [
        ("title", "RUT", "Ruth", []),
        ("title", "RUT", "The book of Ruth", []),
        ("introduction", "RUT", "How Noomi came home", []),
        ("heading", "RUT 1:1", "In Moab", ["1:1", "1:2", "2:1", "2:2"]),
        ("heading", "RUT 1:1", "Noomi loses her family", ["1:1", "1:2", "2:1"]),
        ("note", "RUT", "On Noomi", []),
        ("note", "RUT 1:1", "man: or Noomi’s husband there", ["1:1"]),
        ("heading", "RUT 1:2", "His death", ["1:2", "2:1"]),
        ("caption", "RUT 1:2", "Noomi mourns", ["1:2"]),
        ("heading", "RUT 2:2", "Home", ["2:2"]),
        ("note", "RUT 2:2", "Later", ["2:2"]),
        ("note", "RUT 2:2", "Noomi rests.", ["2:2"]),
    ]


def test_usx():
    assert listed(USX, "a.usx") == [
        ("title", "RUT", "Ruth", []),
        ("heading", "RUT 1:1", "Noomi & Ruth", ["1:1"]),
        ("note", "RUT 1:1", "On Noomi", ["1:1"]),
        ("caption", "RUT 1:1", "Noomi", ["1:1"]),
    ]


def test_codex():
    assert listed(CODEX, "a.codex") == [
        ("heading", "RUT 1:1", "Noomi leaves", ["1:1"]),
        ("note", "RUT 1:1", "On Noomi & Ruth", ["1:1"]),
    ]


def test_a_heading_inside_a_verse_speaks_of_that_verse_too():
    text = "\\id RUT\n\\c 1\n\\p\n\\v 1 He left.\n\\s1 Noomi\n\\p She wept.\n\\v 2 She went."
    assert listed(text) == [("heading", "RUT 1:1", "Noomi", ["1:1", "1:2"])]


def test_a_glossary_and_front_matter():
    text = "\\id GLO\n\\c 1\n\\p \\k Noomi\\k* A widow.\n\\id FRT\n\\p To Noomi"
    assert listed(text) == [
        ("glossary", "GLO", "Noomi A widow.", []),
        ("introduction", "FRT", "To Noomi", []),
    ]


def test_a_psalms_title_is_a_verse_and_no_part():
    text = "\\id PSA\n\\c 3\n\\d Of David\n\\q1\n\\v 1 Many.\n\\d Beth\n\\q1\n\\v 2 More."
    assert listed(text) == [("heading", "PSA 3:2", "Beth", ["3:2"])]


def test_the_caption_of_usfm_2():
    text = "\\id RUT\n\\c 1\n\\v 1 Left. \\fig Eva|Eva.jpg|col|||Noomi mourns|1:1\\fig*"
    assert [part.text for part in parts(text)] == ["Noomi mourns"]


@pytest.mark.parametrize(
    ("name", "text"), [("a.usfm", USFM), ("a.usx", USX), ("a.codex", CODEX)], ids=range(3)
)
def test_a_fix_changes_the_part_and_nothing_else(name, text):
    before, new = parts(text, name), 'N"a & <o>'
    fixes = [
        edits.replace(text, part, Span(start, start + 5), new)
        for part in before
        if (start := part.text.find("Noomi")) >= 0
    ]
    after = edits.apply(text, edits.combine(fixes))
    assert [part.text for part in parts(after, name)] == [part.text.replace("Noomi", new) for part in before]
    assert [verse.text for verse in read(name, after).segments] == [v.text for v in read(name, text).segments]
    assert after.count("Noomi.jpg") == text.count("Noomi.jpg")


def test_btt_writer():
    manifest = '{"package_version": 7, "project": {"id": "rut"}}'
    for name, text, expected in [
        ("title.txt", "Noomi leaves", ("title", "RUT", "Noomi leaves")),
        ("01.txt", "\\v 1 Left.\\f + \\ft Noomi\\f*", ("note", "RUT 1:1", "Noomi")),
    ]:
        [part] = read_parts(name, text, read(f"01/{name}", text, manifest))
        assert (part.part, part.ref, part.text) == expected
