import pytest

from onoma.scripture import source_verse
from onoma.scripture.bearers import bearer_of
from scripture.bibles import chapter, names, original, paired, renumbered


def at(ref):
    return source_verse(*original(ref))


@pytest.mark.parametrize(
    ("ref", "expected"),
    [
        ("TOB 7:1", ["Ecbatana", "Raguel", "Sarah"]),
        ("BAR 6:2", ["Babylon", "Nebuchadnezzar", "Babylonian"]),
        ("LJE 1:2", ["Babylon", "Nebuchadnezzar", "Babylonian"]),
        ("SIR 1:1", []),
    ],
)
def test_the_names_of_a_verse(ref, expected):
    assert [name.rstrip("?") for name in names(at(ref))] == expected


def test_a_known_name_keeps_its_id_and_has_its_own_bearer():
    ecbatana, _, sarah = at("TOB 7:1").names
    assert (ecbatana.concept, sarah.concept) == ("D-Ecbatana", "H8283")
    assert bearer_of(sarah).description == "daughter of Raguel, wife of Tobias"


def test_a_chapter_is_paired_and_said_to_be_less_sure():
    passages, [notice] = paired(chapter("TOB", 1))
    assert names(passages["TOB 1:1"])[0] == "Tobit"
    assert "less sure than the Hebrew and Greek" in notice


def test_another_recension_is_not_checked_though_it_has_as_many_verses():
    other = [segment.text for segment in chapter("JDT", 8)[:22]]
    assert paired(renumbered("TOB", 1, other)) == (
        {},
        ["TOB 1 is not checked: it does not follow the edition whose names Onoma has."],
    )
