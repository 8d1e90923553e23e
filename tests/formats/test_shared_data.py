"""The readers against the USFM committee's cases and real translations."""

import json
import re
from xml.sax.saxutils import escape, quoteattr

import pytest

from onoma.formats import read, read_parts

# Stated here again, so that the reader is not its own judge.
NOT_VERSE = re.compile(r"(s|sr|r|sp|sd|ms|mr|mte?|cl|cd|qa|lit|rem|d|i[a-z]+(?<!it)|va|vp|rq|fm|pro|xt)\d?")


def usj_verses(usj):
    """The numbers and text of each verse, with a space where a paragraph or cell ends."""
    verses = []

    def walk(nodes, counts):
        for node in nodes:
            if isinstance(node, str):
                if counts and verses and verses[-1][0]:
                    verses[-1][1] += node
            elif node["type"] in ("verse", "chapter"):
                verses.append([node["number"] if node["type"] == "verse" else None, ""])
                counts = True
            elif node["type"] not in ("note", "figure", "sidebar", "book"):
                walk(" " if node["type"] in ("para", "table:cell") else "", True)
                walk(node.get("content", ()), counts and not NOT_VERSE.fullmatch(node.get("marker", "")))

    walk(usj["content"], True)
    return [(number, text) for number, text in verses if number]


def as_usx(node):
    if isinstance(node, str):
        return escape(node)
    name = {"USJ": "usx"}.get(node["type"], node["type"].removeprefix("table:"))
    known = {"style": node.get("marker"), "code": node.get("code"), "number": node.get("number")}
    attributes = "".join(f" {key}={quoteattr(value)}" for key, value in known.items() if value)
    return f"<{name}{attributes}>{''.join(map(as_usx, node.get('content', ())))}</{name}>"


def verse_texts(document):
    return [" ".join(segment.text.split()) for segment in document.segments if segment.verses.last]


def expected_texts(usj):
    texts = []
    for number, text in usj_verses(usj):
        # A later part of a verse belongs to the first.
        texts.append(f"{texts.pop()} {text}" if re.match(r"\d+[b-z]", number) and texts else text)
    return [" ".join(text.split()) for text in texts]


def has_at_least_its_spaces(found, expected):
    """The USJ drops white space that stands alone between two markers, and so runs words together."""
    letters = iter(found)
    return found.replace(" ", "") == expected.replace(" ", "") and all(
        letter in letters for letter in expected
    )


def test_verse_text_agrees_with_the_expected_usj(shared):
    differing = []
    for case in sorted((shared / "usfm-suite").glob("*.usfm")):
        usj = json.loads(case.with_suffix(".json").read_bytes())
        expected = expected_texts(usj)
        assert verse_texts(read("a.usx", as_usx(usj))) == expected, case.name
        assert verse_texts(read("a.usj", case.with_suffix(".json").read_bytes().decode())) == expected, (
            case.name
        )
        found = verse_texts(read("a.usfm", case.read_bytes().decode()))
        if not has_at_least_its_spaces("¶".join(found), "¶".join(expected)):
            differing.append(case.stem)
    # This USJ has the attributes of a \w in its verse text, because one of them is empty.
    assert differing == ["special-cases-empty-attributes"]


def test_the_parts_of_usfm_agree_with_those_of_its_usj(shared):
    def parts(path, name):
        text = path.read_bytes().decode()
        return [(part.part, "".join(part.text.split())) for part in read_parts(name, text, read(name, text))]

    cases = sorted((shared / "usfm-suite").glob("*.usfm"))
    differing = [
        case.stem for case in cases if parts(case, "a.usfm") != parts(case.with_suffix(".json"), "a.usj")
    ]
    # One USJ gives another book than its USFM, and one takes a note's first word for its caller.
    assert differing == ["biblica-PublishingVersesWithFormatting", "usfmjsTests-chunk_footnote"]


@pytest.mark.parametrize("folder", ["corpora", "samples"])
def test_real_books_leave_no_markup_in_their_verses(shared, folder):
    books = [
        path
        for path in (shared / folder).glob("*/*")
        if re.search(r"(RUT|TIT|MAT|HAB).*sfm$", path.name, re.I)
    ]
    assert books
    for path in books:
        document = read(path.name, path.read_bytes().decode())
        assert document.segments, path
        assert not document.problems, path
        assert not any(re.search(r'\\|="', segment.text) for segment in document.segments), path
