"""Each text marks what should be found: «severity code: words», with no words for a missing name."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from made_up import change, findings_in, linker_for, passages_of, usfm, verses
from onoma.core.model import THRESHOLD, Code
from onoma.link import link
from onoma.messages.findings import message
from onoma.rules import checker, explanation
from onoma.table.table import Decision

MARK = re.compile(r"«(\w+) ([\w-]+)(?:: ([^»]*))?»")
TABLE = (
    Decision("H3068", "Yahweh", reject=("Jehovah",)),
    Decision("H7014", "Cain"),
    Decision("H1893", "Abel"),
    Decision("H1732", "David"),
)


def check(text, *decisions, strict=False):
    passages = passages_of("\\id GEN\n\\c 4\n\\p\n" + MARK.sub(r"\3", text))
    return findings_in(passages, *TABLE, *decisions, threshold=0 if strict else THRESHOLD)


def assert_marked(text, *decisions, strict=False):
    marked = [
        (
            f"GEN 4:{line.split()[1]}",
            severity,
            f"{code}-{'rendering' if code == 'rejected' else 'name'}",
            words,
        )
        for line in text.splitlines()
        for severity, code, words in MARK.findall(line)
    ]
    found = [
        (f.segment.ref, f.severity, f.code, f.found or "") for f in check(text, *decisions, strict=strict)
    ]
    assert sorted(found) == sorted(marked)


QUARREL = "\\v 8 Cain spoke to Abel, and then Cain rose against Abel.\n"


@pytest.mark.parametrize(
    "text",
    [
        "\\v 6 Yahweh asked Cain why he was angry.",
        "\\v 6 YAHWEH asked about Cain’s anger.",
        "\\v 6 Yahweh asked «warning missing» why he was angry.",
        "\\v 6 Yahweh asked «warning wrong: David» why he was angry.",
        "\\v 6 Yahweh asked about «warning wrong: David»’s anger.",
        "\\v 6 Yahweh asked «warning misspelled: Cian» why he was angry.",
        "\\v 6 Yahweh asked «warning untranslated: קַיִן» why he was angry.",
        "\\v 6 Yahweh asked Cain and «warning inserted: David» why.",
        "\\v 6 Yahweh asked Cain and «warning inserted: Davidille» why.",
        "\\v 6 «error rejected: Jehovah» asked Cain why he was angry.",
        "\\v 6 «error rejected: Jehovahn» asked Cain why he was angry.",
        # The verse speaks to Cain. The source has Abel in verse 8, which is not drafted.
        "\\v 7 Do right, «hint inserted: Cain», and be welcome.",
        "\\v 7 Do right, «warning wrong: Abel», and be welcome.",
        "\\v 7 Do right, [«information inserted: David»,] and be welcome.",
        "\\v 7 Do right, says «warning inserted: Yahweh», and be welcome.",
        "\\v 6 Yahweh asked Cain why «hint inserted: Cain» was angry.",
        "\\v 8 Cain spoke to Abel and then «hint missing» rose against Abel.",
        QUARREL + "\\v 9 Yahweh asked him «information missing» where Abel was.",
        "\\v 6 Yahweh asked Cain.\n" + QUARREL + "\\v 9 He «warning missing» asked Cain where Abel was.",
        "\\v 6 He «hint missing» asked Cain why.\n\\v 7 Do right, said «hint inserted: Yahweh».",
        # Verse 8 is far behind, though no verse between is drafted.
        QUARREL + "\\v 16 He «warning missing» left Yahweh for Nod, east of Eden.",
    ],
)
def test_findings_and_their_severities(text):
    assert_marked(text)


def test_any_name_can_be_strict_and_the_divine_name_need_not_be():
    assert_marked(
        QUARREL + "\\v 9 Yahweh asked him «warning missing» of Abel.", Decision("H7014", "Cain", strict=True)
    )
    assert_marked("\\v 7 Do right, says «hint inserted: Yahweh».", Decision("H3068", "Yahweh", strict=False))


@pytest.mark.parametrize(("rendering", "codes"), [("Señor", []), ("Yahvé", ["inserted-name"])])
def test_the_divine_name_may_render_a_title_only_if_it_is_a_title_itself(rendering, codes):
    passages = passages_of(f"\\id GEN\n\\c 18\n\\p\n\\v 3 {rendering}, no pases de largo.\n")
    found = findings_in(passages, Decision("H3068", rendering))
    assert [finding.code for finding in found] == codes


def test_small_capitals_count_as_capitals():
    lord = Decision("H3068", "LORD")
    assert_marked("\\v 6 The \\nd Lord\\nd* asked Cain why.", lord)
    assert_marked("\\v 6 The Lord «warning missing» asked Cain why.", lord)
    assert_marked("\\v 7 Do right, says the \\nd «warning inserted: Lord»\\nd*.", lord)


def test_a_short_name_at_the_start_of_a_sentence_may_be_a_common_word():
    assert_marked("\\v 6 «information inserted: So» Yahweh asked Cain why.", Decision("H5471", "So"))
    assert_marked("\\v 6 Yahweh asked «warning inserted: So» and Cain why.", Decision("H5471", "So"))


def test_the_wrong_person_for_a_pronoun_is_replaced_by_the_one_who_is_meant():
    (finding,) = check("\\v 7 Do right, Abel, and be welcome.")
    assert (finding.concept, finding.suggestions) == ("H7014", ("Cain", "Yahweh"))


def test_a_short_text_may_inflect_a_chosen_name_but_not_lapse_into_english():
    kaina = Decision("H7014", "Caina")
    assert_marked("\\v 6 Yahweh asked Cainu why he was angry.", kaina)
    assert_marked("\\v 6 Yahweh asked «warning misspelled: Cain» why he was angry.", kaina)


def test_a_slip_in_a_name_that_is_supplied_for_a_pronoun_is_a_slip():
    assert_marked("\\v 7 Do right, «warning misspelled: Cian», and be welcome.")


def test_someone_who_is_meant_is_not_overwritten_with_a_name_that_is_missing():
    passages = passages_of(
        "\\id GEN\n\\c 4\n\\p\n\\v 25 Adam and Eve had another son, for Cain had killed.\n"
    )
    decisions = Decision("H2332", "Eve"), Decision("H8352", ignore=True)
    found = [(each.code, each.concept, each.severity) for each in findings_in(passages, *TABLE, *decisions)]
    assert sorted(found) == [("inserted-name", "H2332", "hint"), ("missing-name", "H1893", "warning")]


def test_two_wrong_names_are_paired_in_order():
    found = check("\\v 6 In the end, and not at all pleased, David asked Ruth.", Decision("H7327", "Ruth"))
    assert [(f.found, f.expected) for f in found] == [("David", "Yahweh"), ("Ruth", "Cain")]


def test_strict_raises_every_finding_to_a_warning():
    assert_marked("\\v 8 Cain spoke to Abel and then «warning missing» rose against Abel.", strict=True)


@pytest.mark.parametrize("settled", [{"dismiss": ("GEN 4:6",)}, {"ignore": True}])
def test_a_settled_name_has_no_finding(settled):
    assert_marked("\\v 6 Yahweh asked why he was angry.", Decision("H7014", "Cain", **settled))


def test_dismissing_a_wrong_name_leaves_no_finding_behind():
    assert_marked("\\v 6 Yahweh asked David why.", Decision("H7014", "Cain", dismiss=("GEN 4:6",)))


def test_a_namesake_has_its_own_rendering_in_its_verses():
    kayin = Decision("kayin", "Qayeen", of="H7014", verses=("GEN 4:6",))
    assert_marked("\\v 6 Yahweh asked Qayeen why.\n" + QUARREL, kayin)
    assert_marked("\\v 6 Yahweh asked «warning wrong: Cain» why.", kayin)


def test_a_message_names_the_concept_the_source_word_and_the_evidence():
    draft = verses("RUT")
    draft["RUT 1:14"].remove("Orpah")
    passages = passages_of(usfm(draft))
    (finding,) = findings_in(passages)
    assert re.fullmatch(
        r"Orpah \([\u0590-\u05ff]+\) is in the source but not here\. "
        r'The draft.s usual rendering is "Orpah"\.',
        message(finding, linker_for(passages).profile),
    )


def test_a_message_does_not_credit_the_team_with_a_guess():
    chronicles = verses("1CH")
    change(chronicles, "1CH 1:22", "Ebal", "Obal")
    passages = [*passages_of(usfm(verses("GEN"))), *passages_of(usfm(chronicles))]
    found = findings_in(passages)
    [finding] = [finding for finding in found if finding.segment.ref == "1CH 1:22"]
    text = message(finding, linker_for(passages).profile)
    assert text.startswith('"Obal" is not how the rest of the draft renders Ebal')


@pytest.mark.parametrize(
    ("word", "expected", "safe"),
    [
        ("Jehovah", "Yahweh", True),
        ("JEHOVAH", "YAHWEH", True),
        ("Jehovahn", "Yahweh", False),
        ("David", "Yahweh", False),
    ],
)
def test_only_a_listed_rejected_form_has_a_safe_fix(word, expected, safe):
    (finding,) = check(f"\\v 6 {word} asked Cain why he was angry.")
    assert (finding.expected, finding.safe) == (expected, safe)


@pytest.mark.parametrize("code", Code)
def test_every_code_is_explained(code):
    assert explanation(code).endswith(".")


@pytest.fixture(scope="module")
def ruth():
    return linker_for(passages_of(usfm(verses("RUT"))))


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 84), st.sampled_from(["Boaz", "Naomi", "Rtuh", "clear", "delete"]))))
def test_a_recheck_equals_a_first_check(ruth, edits):
    draft, linked, checked = verses("RUT"), None, None
    for place, edit in edits[:6]:
        ref = list(draft)[place % len(draft)]
        if edit == "delete":
            del draft[ref]
        else:
            draft[ref] = ["wuwu"] if edit == "clear" else [edit, *draft[ref]]
        passages = passages_of(usfm(draft))
        linked, first = link(ruth, passages, linked), link(ruth, passages)
        checked = checker.check(linked, earlier=checked)
        assert (linked.links, checked.findings) == (first.links, checker.check(first).findings)
