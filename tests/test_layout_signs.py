"""Soft hyphens, the Arabic stretching stroke and marks of direction change no finding."""

import json
import re

import pytest

from made_up import LANGUAGES, change, usfm, verses
from onoma.core.segments import Span
from onoma.formats import edits, read

SIGNS = ["\xad", "\u0640", "\u200e", "\u200f", "\u061c", "\u202b", "\u2067"]
HEAD = "\\id RUT\n\\c 1\n\\v 1 "


def span_of(segment, words):
    return Span(start := segment.text.index(words), start + len(words))


@pytest.mark.parametrize("sign", SIGNS)
def test_a_word_is_read_without_its_sign_and_found_with_it(sign):
    text = f"{HEAD}Then {sign}Eli{sign}melech{sign} died.\n"
    [segment] = read("a.usfm", text).segments
    assert segment.text == "Then Elimelech died."
    start, end = segment.locate(span := span_of(segment, "Elimelech"))
    assert text[start:end] == segment.as_typed(span) == f"Eli{sign}melech"
    assert (segment.text_offset(start), segment.text_offset(end)) == span


@pytest.mark.parametrize("word", ["می\u200cرود", "ශ්\u200dරී", "ព្រះ\u200bយេស៊ូ"])
def test_signs_that_belong_to_the_spelling_stay(word):
    assert read("a.txt", word).segments[0].text == word


@pytest.mark.parametrize(
    ("before", "old", "after"),
    [
        ("So Eli\xadme\xadlech\u200f di\xaded.", "Elimelech", "So Boaz\u200f di\xaded."),
        ("So \u200fEli\xad\xadmelech died.", "Elimelech", "So \u200fBoaz died."),
        ("So \\nd Eli\\nd*\u200f Melech died.", "Eli Melech", "So \u200fBoaz died."),
    ],
)
def test_a_name_is_replaced_with_the_signs_in_it_and_no_others(before, old, after):
    [segment] = read("a.usfm", text := HEAD + before).segments
    assert edits.apply(text, edits.replace(text, segment, span_of(segment, old), "Boaz")) == HEAD + after


def test_a_sign_that_is_written_as_an_escape_goes_with_its_name():
    [segment] = read("es.json", text := '{"a": "Vino Eli\\u00admelech ya\\u00ad."}').segments
    span = span_of(segment, "Elimelech")
    assert edits.apply(text, edits.replace(text, segment, span, "Booz")) == '{"a": "Vino Booz ya\\u00ad."}'
    assert edits.apply(text, edits.remove(text, segment, span)) == '{"a": "Vino ya\\u00ad."}'


def test_a_name_is_inserted_inside_a_change_of_direction():
    [segment] = read("a.txt", text := "\u202bבא אל\u202c").segments
    first, last = (edits.insert(text, segment, at, "בעז") for at in (0, len(segment.text)))
    assert edits.apply(text, first + last) == "\u202bבעז בא אל בעז\u202c"


def test_a_verse_with_only_a_sign_is_not_drafted():
    assert read("a.usfm", f"{HEAD}\u200f\n").segments[0].text == ""


def test_a_hyphenated_book_has_the_same_findings(onoma, write):
    inflect, written = LANGUAGES["suffixes"]
    draft = verses("ACT", inflect)
    change(draft, "ACT 13:2", "Barnabas", "Barnebas")
    plain = usfm(draft, written)

    def findings(folder, text):
        write({f"{folder}/acts.usfm": text})
        found = json.loads(onoma("check", folder, "--format", "json").stdout)["findings"]
        return [(each["ref"], each["probability"], each["message"]) for each in found]

    assert (
        findings("hyphenated", re.sub("(?<=[a-z]a)(?=[a-z]{2})", "\xad", plain))
        == findings("plain", plain)
        != []
    )
