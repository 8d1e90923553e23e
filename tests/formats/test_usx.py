import pytest

from onoma.core.limits import MAX_NESTING
from onoma.core.segments import Span
from onoma.formats import read

PSALM = """<?xml version="1.0" encoding="utf-16"?>
<usx version="3.0">
  <book code="PSA" style="id">Eva's draft</book>
  <para style="ip">Eva wrote this.</para>
  <chapter number="3" style="c" sid="PSA 3"/>
  <para style="d">Of Ana</para>
  <para style="q1"><verse number="1-2" style="v" sid="PSA 3:1-2"/>Sing 😀, <char style="nd"
    >An&#xE1;</char><note caller="+" style="f">Eva</note> &amp; <char style="w" lemma="Eva>">Bo</char></para>
  <para style="s1">Eva</para><para style="q2">at ho<optbreak/>me<verse eid="PSA 3:1-2"/></para>
  <sidebar style="esb"><para style="p">Eva</para></sidebar><!-- <verse number="9"/> Eva -->
  <table><row style="tr"><cell style="tc1"><verse number="3"/>one</cell><cell>two</cell></row></table>
  <para style="p"><verse number="4" style="v"/><figure style="fig">Eva</figure></para>
  <chapter eid="PSA 3"/>
</usx>"""
VERSES = [
    ("PSA 3:0", "Of Ana"),
    ("PSA 3:1-2", "Sing 😀, Aná & Bo at home"),
    ("PSA 3:3", "one two"),
    ("PSA 3:4", ""),
]


@pytest.mark.parametrize("name", ["psalms.usx", "psalms.xml"])
def test_verses(name):
    document = read(name, PSALM)
    assert [(segment.ref, segment.text) for segment in document.segments] == VERSES
    assert (document.book, document.problems) == ("PSA", ())


def test_offsets():
    segment = read("a.usx", PSALM).segments[1]
    assert PSALM[slice(*segment.locate(Span(8, 11)))] == "An&#xE1;"
    assert PSALM[slice(*segment.anchor)] == '<verse number="1-2" style="v" sid="PSA 3:1-2"/>'


@pytest.mark.parametrize(("old", "new"), [("Bo</char>", "Bo"), ("&amp;", "&"), ("</note>", "</note></b>")])
def test_a_mistake_has_its_line_and_hides_no_verse(old, new):
    document = read("a.usx", PSALM.replace(old, new))
    assert [(segment.ref, segment.text) for segment in document.segments] == VERSES
    assert [problem.line for problem in document.problems] == [8]


def test_deep_nesting_is_refused():
    [problem] = read("a.usx", "<usx>\n" + "<char>" * (MAX_NESTING + 1)).problems
    assert (problem.line, str(MAX_NESTING) in problem.message) == (2, True)


def test_text_after_an_end_milestone_or_in_a_remark_is_in_no_verse():
    text = """<usx><book code="RUT"/>
    <para style="p" vid="RUT 2:1"><verse number="2"/>Ana<verse eid="RUT 2:2"/> Eva
    </para><para style="zhead">Bo</para><para style="rem"><verse number="2"/>Bo</para></usx>"""
    assert [(segment.ref, segment.text) for segment in read("a.usx", text).segments] == [("RUT 2:2", "Ana")]
