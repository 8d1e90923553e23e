import pytest

from onoma.sources.adapting import is_adapted, is_derived, usual_changes, usual_endings
from onoma.sources.capitals import WORDS

RESPELLED = "Jethro Jetro, Nathan Natan, Bethel Betel, Shem Sem, Shiloh Silo, Eliab Eliab, Ruth Rut"


@pytest.mark.parametrize(
    ("written", "expected"), [("Itream", True), ("Itraem", False), ("Ihream", False), ("Ithream", False)]
)
def test_a_name_may_change_only_as_many_others_do(written, expected):
    pairs = [tuple(WORDS[word] for word in pair.split()) for pair in RESPELLED.split(",")]
    assert is_adapted(WORDS["Ithream"], WORDS[written], usual_changes(pairs)) is expected


@pytest.mark.parametrize(("written", "expected"), [("Gaditas", False), ("Levitas", True), ("Levitan", False)])
def test_a_word_is_derived_with_an_ending_that_other_names_take(written, expected):
    names = [name + ending for name in ("moab", "edom", "amon") for ending in ("", "itas")]
    assert is_derived(WORDS["Levi"], WORDS[written], usual_endings(names)) is expected
