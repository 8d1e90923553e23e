import pytest

from onoma.core.limits import MAX_SEGMENT_LENGTH
from onoma.core.segments import PLACEHOLDER, Span
from onoma.formats import read


def listed(text, vref=None):
    return [(segment.ref, segment.text) for segment in read("a.txt", text, vref).segments]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_line_is_a_segment(end):
    text = end.join(["\ufeff Ana\u2028came\x0c. ", "", "\t", "Eva", ""])
    assert listed(text) == [("1", "Ana\u2028came\x0c."), ("2", ""), ("3", ""), ("4", "Eva")]
    assert read("a.txt", text).segments[0].locate(Span(0, 3)) == (2, 5)


@pytest.mark.parametrize(
    "form", ["RUT 1:{} ", "Ru. 1:{} ", "RUT 1:{}\t", "Ruth 1:{}  ", "rut 1.{}|", "RUT 1:{}: ", '"RUT 1:{}";']
)
def test_a_reference_before_each_line(form):
    text = f"{form.format(1)}Ana {{came}}\n\n {form.format('2-3')}2 came\n{form.format(4)}\n"
    assert listed(text) == [("RUT 1:1", "Ana {came}"), ("RUT 1:2-3", "2 came"), ("RUT 1:4", "")]
    segment = read("a.txt", text).segments[1]
    assert text[slice(*segment.locate(Span(2, 6)))] == "came"
    assert text[slice(*segment.anchor)].endswith("2-3")


def test_prose_may_begin_with_a_reference():
    assert listed("John 3:16 is well known.\n") == [("1", "John 3:16 is well known.")]
    assert listed("RUT 1:3 Ana\n") == [("RUT 1:3", "Ana")]


def test_lines_without_a_good_reference_are_reported():
    document = read("a.txt", "A title\nRUT 1:1 a\nRUT 1:2 b\nRUT 1:3 c\nRUT 1:4-9999999999 d\n")
    assert [notice.line for notice in document.notices] == [1]
    assert [problem.line for problem in document.problems] == [5]


def test_vref_with_ranges():
    vref = "RUT 1:1\r\nRUT 1:2\r\nRUT 1:3\r\nRUT 1:4\r\nRUT 2:1\r\n\r\n"
    expected = [("RUT 1:1-3", "Ana"), ("RUT 1:4", ""), ("RUT 2:1", "Eva")]
    assert listed("Ana\n<range>\n<range>\n\nEva\n\n", vref) == expected


@pytest.mark.parametrize("count", [1, 3])
def test_a_vref_of_another_length_is_refused_with_both_counts(count):
    document = read("a.txt", "Ana\n" * count, "RUT 1:1\nRUT 1:2\n")
    assert not document.segments
    assert document.problems[0].message == f"This file has {count} lines, but vref.txt has 2."


def test_a_line_past_the_limit_keeps_its_place():
    document = read("a.txt", "a" * (MAX_SEGMENT_LENGTH + 1) + "\nAna")
    assert [segment.text for segment in document.segments] == ["", "Ana"]
    assert [problem.line for problem in document.problems] == [1]


def test_a_line_is_dismissed_by_its_source_text():
    [source], [target] = read("a.txt", "Ask %s, Ann").segments, read("b.txt", "Ana").segments
    assert target.dismissal_keys((source,)) == ("Ask %s, Ann",)


@pytest.mark.parametrize(
    "code",
    [
        *("%s", "%1$s", "%-5.2f", "%lld", "%(user)s", "%@", "%1", "%L2", "%{user}", "%USER%", "%user%"),
        *("{}", "{0}", "{Ann}", "{user.name:>8}", "{{ Ann }}", "{% if Ann %}", "${Ann}", "{ $user }"),
        *("{n, number, integer}", "$(Ann)", "$Ann$", "<br/>", '<img alt="Ann">', "</p>", "\\n", "(&A)"),
    ],
)
def test_a_placeholder_parts_words_and_is_none(code):
    [segment] = read("a.txt", f"to{code}Eva").segments
    assert segment.text == f"to{PLACEHOLDER}Eva"
    assert segment.shown() == f"to{code}Eva"
    assert segment.locate(Span(3, 6)) == (2 + len(code), 5 + len(code))


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("See https://example.org/Ann?a=1&b=%20, Eva.", "See ¤, Eva."),
        ("(www.example.org/Ann) ann@example.org", "(¤) ¤"),
        ("見https://example.org/a彼得", "見¤彼得"),
        ("{n, plural, =0 {Ann} other {# by {user} and Eva}} left", "¤Ann¤# by ¤ and Eva¤ left"),
        ("{g, select, a {{n, plural, other {Ann}}} other {Eva}}", "¤¤Ann¤¤Eva¤"),
        ("<b>A</b>nn <a href='x'>Eva</a> Bo", "Ann Eva Bo"),
        ("<a>ann</a><a>eva</a> to<b>Bo</b>", "ann¤eva to¤Bo"),
        ("Ask A&nn", "Ask Ann"),
        ("Ask _Ann", "Ask Ann"),
        ("Ren&eacute; &amp; Ann&#39;s", "René & Ann's"),
        ("%s%d", "¤¤"),
        ("See [Ann](docs/Eva) at example.org/eva.", "See [Ann](¤) at ¤."),
        ("Open /home/Ann, ~/Ann, C:\\Ann or Ann.txt with --ann", "Open ¤, ¤, ¤ or ¤ with ¤"),
        ("Set `Ann` or ``Eva`` in :ref:`Bo`.", "Set ¤ or ¤ in ¤."),
        ("Hello @Ann, :user and %author", "Hello ¤, ¤ and ¤"),
    ],
)
def test_codes_in_text(line, text):
    assert listed(line) == [("1", text.replace("¤", PLACEHOLDER))]


@pytest.mark.parametrize(
    "line",
    [
        *("AT&T and C++", "50% of 10%ige", "a < b > c", "{said Ann} [Eva]", "$5 & _Ann_", "<said Ann>"),
        *("Ann/Eva/Bo and/or", "Node.js, Booking.com", "Kana`an and Ya`qub", "`Ann' and `Eva'", "so--and"),
    ],
)
def test_prose_is_left_alone(line):
    assert listed(line) == [("1", line)]
