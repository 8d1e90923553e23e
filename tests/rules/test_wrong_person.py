"""Whom the fix offers where the translation names the wrong person for a pronoun."""

import pytest

from made_up import findings, verses
from onoma.core.model import Code


def offered(ref, word, at=0):
    draft = verses("ACT")
    draft[ref].insert(at, word)
    (finding,) = (each for each in findings(draft) if each.segment.ref == ref)
    assert finding.code is Code.WRONG
    return finding.suggestions


def test_someone_is_offered_under_their_own_name_and_not_a_commoner_one():
    assert {"Paul", "Barnabas"} <= set(offered("ACT 15:4", "Moses"))
    assert "Joseph" not in offered("ACT 15:4", "Moses")


@pytest.mark.parametrize(
    ("ref", "wrong", "right"), [("ACT 9:25", "Ananias", "Saul"), ("ACT 18:4", "Aquila", "Paul")]
)
def test_someone_is_offered_under_the_name_that_the_story_has_reached(ref, wrong, right):
    assert offered(ref, wrong)[0] == right


def test_the_speaker_is_not_offered_first_in_the_middle_of_a_speech_without_quotation_marks():
    assert offered("ACT 7:10", "Jacob", at=6)[:2] == ("Joseph", "Stephen")
    assert offered("ACT 7:23", "Jacob")[0] == "Moses"


def test_someone_who_was_last_named_a_while_ago_is_replaced_and_not_only_removed():
    assert offered("ACT 20:36", "Timothy")[0] == "Paul"


def test_a_verse_that_says_the_lord_does_not_offer_jesus_first():
    assert offered("ACT 11:23", "Peter")[:2] == ("Barnabas", "Jesus")


def test_someone_whom_only_some_editions_name_is_offered():
    assert offered("ACT 11:25", "Stephen")[0] == "Barnabas"
