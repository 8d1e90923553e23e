"""A fix changes only our own text, and leaves a message valid for its program."""

import shutil
import subprocess

import pytest

from onoma.core.segments import Span
from onoma.core.text import words
from onoma.formats import edits, read, read_head

HEADER = 'msgid ""\nmsgstr "Language: fr\\nContent-Type: text/plain; charset={}\\n"\n\n'


def replaced(text, new, name="a.po"):
    [segment] = read(name, text).segments
    start = segment.text.index("Old")
    return edits.replace(text, segment, Span(start, start + 3), new)


def compiled(data):
    """The catalogue as gettext understands it."""
    if not shutil.which("msgfmt"):
        pytest.skip("gettext is not installed")
    run = subprocess.run(["msgfmt", "--check", "-o", "-", "-"], input=data, capture_output=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.mark.parametrize(
    ("flags", "field", "new", "spelt"),
    [
        ("java-format", "{0}", "Côte d'Or", "Côte d''Or"),
        ("fuzzy, java-format", "{0}", "A{B}", "A'{'B'}'"),
        ("c-format", "%s", "100% Sun", "100%% Sun"),
        ("python-format", "%(day)s", "100% d'Or", "100%% d'Or"),
        ("python-brace-format", "{day}", "A{ 5%", "A{{ 5%"),
        ("no-c-format", "today", "100% d'Or", "100% d'Or"),
    ],
)
def test_a_fix_follows_the_format_flag(flags, field, new, spelt):
    text = HEADER.format("UTF-8") + f'#, {flags}\nmsgid "To Old {field}"\nmsgstr "À Old {field}"\n'
    after = edits.apply(text, replaced(text, new))
    assert after.endswith(f'msgstr "À {spelt} {field}"\n')
    assert words(read("a.po", after).segments[0].text)[1:][: len(words(new))] == words(new)
    assert spelt.encode() in compiled(after.replace("fuzzy, ", "").encode())


def test_a_flag_belongs_to_one_entry():
    entry = 'msgid "{}"\nmsgstr "d\'\'Or"\n'
    text = f'#, java-format\nmsgctxt "c"\n{entry}{entry}#, java-format\n#~ msgid "x"\n{entry}'.format(*"abc")
    assert [segment.text for segment in read("a.po", text).segments] == ["d'Or", "d''Or", "d''Or"]


def test_an_insertion_keeps_the_line_ends_at_the_edges():
    text = HEADER.format("UTF-8") + 'msgid "\\nTo Rome\\n"\nmsgstr "\\nVers\\n"\n'
    [segment] = read("a.po", text).segments
    for offset, expected in [(0, b"\nRome Vers\n"), (len(segment.text), b"\nVers Rome\n")]:
        assert expected in compiled(edits.apply(text, edits.insert(text, segment, offset, "Rome")).encode())


@pytest.mark.parametrize("charset", ["ISO-8859-1", "ASCII"])
def test_no_fix_has_a_letter_that_the_charset_lacks(charset):
    assert replaced(HEADER.format(charset) + 'msgid "Old"\nmsgstr "Old"\n', "Женева") == []


@pytest.mark.parametrize(
    ("charset", "new"), [("ISO-8859-1", "Genève"), ("EUC-JP", "東京"), ("UTF-8", "Genève")]
)
def test_an_editor_that_saves_as_utf_8_keeps_the_declared_charset(charset, new):
    text = HEADER.format(charset) + 'msgid "Old"\nmsgstr "Old"\n'
    after = edits.apply(text, edits.for_editor("a.po", text, replaced(text, new)))
    assert read("a.po", after).segments[0].text == new
    assert new.encode() in compiled(after.encode()) or new.encode(charset) in compiled(after.encode())


def test_a_backslash_continues_a_line():
    [segment] = read("a.po", 'msgid "a"\r\nmsgstr "To Ge\\\r\nnf"\r\n').segments
    assert segment.text == "To Genf"


@pytest.mark.parametrize(
    "span",
    [
        '<mrk translate="no">Old <pc id="1">Town</pc></mrk>',
        '<mrk mtype="protected">Old</mrk>',
        '<sm id="m" translate="no"/>Old<em startRef="m"/>',
        '<mrk mtype="x-mq-tc" mq:tctype="del">Old</mrk>',
        '<mrk mtype="x-sdl-deleted">Old</mrk>',
        '&lt;span translate="no"&gt;Old &lt;b&gt;Town&lt;/b&gt;&lt;/span&gt;',
        "&lt;code&gt;Old&lt;/code&gt;",
        "Europe/Old",
        "America/Argentina/Old_Town",
        "org.example.Old",
        "Map::Old",
        "OLD_ID",
        "Old_Town",
        "is_in_old",
        "--town=Old",
    ],
)
def test_text_that_is_not_ours_is_neither_read_nor_changed(span):
    text = f"<xliff><trans-unit><source>a</source><target>Von {span} nach Old</target></trans-unit></xliff>"
    assert words(read("a.xlf", text).segments[0].text) == ["Von", "nach", "Old"]
    assert edits.apply(text, replaced(text, "Neu", "a.xlf")) == text.replace("nach Old", "nach Neu")


@pytest.mark.parametrize("text", ["Paris/Rome", "Europe/Asia", "Gen_ève", "z.B.Rome"])
def test_prose_is_no_identifier(text):
    assert read("a.txt", text).segments[0].text == text.replace("_", "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.xlf", f'<xliff><a>{"x" * 9000}</a><file source-language="en" target-language="fr"/></xliff>'),
        ("a.po", "# A translator\n" * 900 + HEADER.format("UTF-8")),
        ("a.po", 'msgid "a"\nmsgstr "b"\n' * 900 + HEADER.format("UTF-8")),
    ],
    ids=range(3),
)
def test_a_language_is_found_wherever_it_is_declared(name, text):
    assert read_head(name, text[:4096], lambda: text).language == "fr"


@pytest.mark.parametrize(("book", "notices"), [("XXA", 0), ("FRT", 0), ("ENO", 1)])
def test_an_extra_book_with_no_chapter_is_no_mistake(book, notices):
    document = read("a.usfm", f"\\id {book}\n\\p\n\\v 1 A hymn.")
    assert (document.problems, len(document.notices)) == ((), notices)
