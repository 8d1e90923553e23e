import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from made_up import (
    LANGUAGES,
    change,
    findings,
    linker_for,
    passages_of,
    usfm,
    verses,
    warnings,
    with_suffixes,
)
from onoma import scripture
from onoma.core.model import Passage, SourceName
from onoma.core.segments import Segment
from onoma.learn import learn
from onoma.lexicon.lexicon import Lexicon
from onoma.table.table import Decision

PETER, BARNABAS, FELIX, STEPHEN = "G4074", "G921", "G5344", "G4736"
languages = pytest.mark.parametrize(("inflect", "write"), LANGUAGES.values(), ids=LANGUAGES)


@languages
def test_a_faithful_draft_has_no_warning(inflect, write):
    assert warnings(verses("ACT", inflect), write) == []


@languages
def test_each_kind_of_error_is_found_with_no_table(inflect, write):
    draft = verses("ACT", inflect)
    change(draft, "ACT 3:1", "Peter", "Felix")
    change(draft, "ACT 9:27", "Barnabas", "Barnibas")
    change(draft, "ACT 22:20", "Stephen", "")
    draft["ACT 27:30"].insert(3, "Barnabas")
    assert [warning[:3] for warning in warnings(draft, write)] == [
        ("ACT 3:1", "wrong-name", PETER),
        ("ACT 9:27", "misspelled-name", BARNABAS),
        ("ACT 22:20", "missing-name", STEPHEN),
        ("ACT 27:30", "inserted-name", BARNABAS),
    ]


def test_a_name_that_occurs_once_is_known_by_its_spelling():
    draft = verses("ACT")
    change(draft, "ACT 12:13", "Rhoda", "Roode")
    change(draft, "ACT 20:9", "Eutychus", "")
    assert [warning[:2] for warning in warnings(draft)] == [("ACT 20:9", "missing-name")]


def test_a_frequent_name_is_learned_with_its_inflections_though_it_is_not_spelled_like_the_source():
    draft = verses("1SA", with_suffixes, {"Yahweh": "Kungim"})
    profile = linker_for(passages_of(usfm(draft))).profile("H3068")
    assert profile.rendering == "Kungim"
    assert {spelling.text for spelling in profile.spellings} == {
        "Kungim",
        "Kungimlle",
        "Kungimssa",
        "Kungimn",
    }
    assert profile.rendered == profile.expected


def test_a_word_that_keeps_a_name_company_does_not_stand_in_for_it():
    draft = verses("JOS")
    for words in draft.values():
        if "Jordan" in words:
            words.insert(words.index("Jordan"), "Riverbank")
    change(draft, "JOS 1:2", "Jordan", "")
    assert warnings(draft) == [("JOS 1:2", "missing-name", "H3383", None)]


def test_an_apostrophe_may_be_a_letter_of_a_name_and_join_its_endings_too():
    draft = verses("1SA", lambda name, turn: name + ("", "'un", "'a")[turn % 3], {"Saul": "Sa'ul"})
    profile = linker_for(passages_of(usfm(draft))).profile("H7586")
    assert [spelling.text for spelling in profile.spellings] == [profile.rendering] == ["Sa'ul"]


def test_a_pronoun_is_never_learned_as_a_rendering():
    assert (
        linker_for(passages_of(usfm(verses("RUT", names={"Boaz": "he"})))).profile("H1162").rendering is None
    )


def test_a_name_of_two_words_is_one_name():
    draft = verses("GEN", names={"Beer-sheba": "Beer Sheba"})
    assert linker_for(passages_of(usfm(draft))).profile("H884").rendering == "Beer Sheba"


@pytest.mark.parametrize(("written", "learned"), [("Beer sheba", "Beer sheba"), ("bir Sheba", "Sheba")])
def test_a_small_word_is_a_part_of_a_name_unless_it_is_common(written, learned):
    draft = verses("GEN", names={"Beer-sheba": written})
    for words in draft.values():
        words.append("bir")
    assert linker_for(passages_of(usfm(draft))).profile("H884").rendering == learned
    assert warnings(draft) == []


def test_deciding_its_words_does_not_split_a_longer_name():
    draft = verses("2KI", names={"Pharaoh-nechoh": "Pharaoh Neco"})
    change(draft, "2KI 23:35", "Pharaoh Neco", "Neco")
    assert warnings(draft, " ".join, Decision("H6547", "Pharaoh"), Decision("H5224", "Neco")) == []


def test_two_names_written_as_one_word_are_both_there():
    def fused(words):
        return " ".join(words).replace("Jesus Christ", "Jesuchrist").replace("Christ Jesus", "Jesuchrist")

    assert warnings(verses("ROM"), fused) == []


def test_a_name_that_is_also_a_common_word_is_not_reported_as_inserted():
    draft = verses("2KI")
    for words in list(draft.values())[::9]:
        words.insert(0, "So")
    assert warnings(draft) == []


def test_a_look_alike_letter_is_a_slip():
    inflect, write = LANGUAGES["cyrillic"]
    draft = verses("ACT", inflect)
    text = usfm(draft, write).replace("Барнабас", "Бaрнабас", 1)
    passages = passages_of(text)
    spellings = linker_for(passages).profile(BARNABAS).spellings
    assert [spelling.text[:8] for spelling in spellings if spelling.rival] == ["Бaрнабас"]


def test_a_fix_keeps_the_ending_of_the_word_that_it_replaces():
    draft = verses("ACT", with_suffixes)
    draft["ACT 9:27"] = ["Felixlle" if word.startswith("Barnabas") else word for word in draft["ACT 9:27"]]
    (finding,) = [finding for finding in findings(draft) if finding.severity.fails]
    assert finding.expected == "Barnabaslle"
    assert set(finding.suggestions[1:]) == {"Barnabas", "Barnabasssa", "Barnabasn"}


def test_choosing_between_rival_spellings_reports_the_others():
    draft = verses("ACT")
    for ref in ("ACT 6:5", "ACT 6:8", "ACT 6:9", "ACT 7:59"):
        change(draft, ref, "Stephen", "Stiphen")
    profile = linker_for(passages_of(usfm(draft))).profile(STEPHEN)
    assert profile.spellings == (("Stiphen", 4, False), ("Stephen", 3, True))
    chosen = warnings(draft, " ".join, Decision(STEPHEN, "Stephen"))
    assert [warning[1:] for warning in chosen] == [("misspelled-name", STEPHEN, "Stiphen")] * 4


def test_the_teams_rendering_outranks_the_drafts_own():
    found = findings(verses("ACT"), " ".join, Decision(FELIX, "Bahagia"))
    assert {(f.code, f.found, f.expected) for f in found if f.severity.fails} == {
        ("wrong-name", "Felix", "Bahagia")
    }


def test_the_order_of_books_makes_no_difference():
    ruth, jonah = (passages_of(usfm(verses(book, with_suffixes))) for book in ("RUT", "JON"))
    catalogue = scripture.catalogue()
    lexicon = learn([*ruth, *jonah], catalogue)
    assert lexicon.dumps() == learn([*jonah, *ruth], catalogue).dumps()
    assert Lexicon.loads(lexicon.dumps()) == lexicon


def test_the_hash_seed_makes_no_difference():
    program = (
        "import made_up as m\n"
        "for inflect, write in (m.LANGUAGES['caseless'], m.LANGUAGES['unspaced']):\n"
        "    draft = m.verses('RUT', inflect)\n"
        "    m.change(draft, 'RUT 1:3', 'Naomi', 'Boaz')\n"
        "    print(ascii(m.findings(draft, write)))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(__file__).parents[1])},
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
    assert b"wrong-name" in outputs.pop()


@settings(max_examples=120)
@given(st.lists(st.tuples(st.text("aRuth -'’.路得ルก็\u0301\u200bé1", min_size=1), st.booleans()), max_size=8))
def test_any_text_can_be_learned_from_and_linked(rows):
    names = (SourceName("H7327", 0.3), SourceName("H1035", 0.6))
    passages = [
        Passage(Segment(str(n), text, 0, len(text)), names * named) for n, (text, named) in enumerate(rows)
    ]
    linker = linker_for(passages)
    for passage in passages:
        links = linker.link(passage)
        assert len(links.absent) + sum(bool(mention.name) for mention in links.mentions) == len(passage.names)
        assert all(passage.segment.text[slice(*mention.span)] == mention.text for mention in links.mentions)
