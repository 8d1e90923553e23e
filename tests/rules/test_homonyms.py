"""Without capitals a name may be a common word too, and deciding its spelling does not change that."""

import pytest

from made_up import GEORGIAN, LANGUAGES, verses, warnings
from onoma.table.table import Decision

_, caseless = LANGUAGES["caseless"]
IDS = {"silas": "G4609", "paul": "G3972"}


def added(words, times, decided=False, strict=None):
    """The warnings on a name that also stands so often, with these words, far from its story."""
    draft, name = verses("ACT"), words[0].translate(GEORGIAN)
    for ref in [ref for ref in draft if ref.startswith(("ACT 2:", "ACT 4:", "ACT 7:"))][::3][:times]:
        draft[ref][5:5] = words
    decisions = [Decision(IDS[words[0]], name, strict=strict)] * decided
    return [ref for ref, *_, word in warnings(draft, caseless, *decisions) if word == name]


@pytest.mark.parametrize(("words", "times"), [(["silas"], 40), (["paul", "tree"], 8)])
def test_a_decision_adds_no_warning_on_the_common_word(words, times):
    assert added(words, times, decided=True) == added(words, times) == []


@pytest.mark.parametrize(("times", "strict"), [(1, None), (40, True)])
def test_a_word_that_is_otherwise_only_the_name_or_a_strict_one_is_reported(times, strict):
    assert len(added(["silas"], times, decided=True, strict=strict)) == times
