import pytest

from onoma.core.model import Role
from onoma.scripture import books, catalogue, source_verse
from onoma.scripture.index import source_book, source_forms
from scripture.bibles import names, original


def at(ref):
    return source_verse(*original(ref))


def test_a_concept():
    assert catalogue()["H3068"].name == "Yahweh"
    assert catalogue()["G3972"][:5] == ("G3972", "Paul", "person", "Παῦλος", "Paûlos")
    assert catalogue()["G2243"].name == "Elijah"
    assert "Elias" in catalogue()["G2243"].spellings


@pytest.mark.parametrize(
    ("id", "kind"),
    [("H1035", "place"), ("H4125", "group"), ("H1712", "deity"), ("H136", "title"), ("G116", "place")],
)
def test_kinds(id, kind):
    assert catalogue()[id].kind == kind


@pytest.mark.parametrize(
    ("ref", "expected"),
    [
        ("RUT 1:3", ["Elimelech", "Naomi"]),
        # A name of two words, and a name said twice.
        ("RUT 1:1", ["Beth-lehem", "Judah", "Moab"]),
        ("GEN 22:11", ["Yahweh", "Abraham", "Abraham"]),
        # Written and read differently: as one name, and as two.
        ("1SA 19:19", ["Saul", "David", "Naioth", "Ramah"]),
        ("JER 49:28", ["Kedar", "Hazor", "Nebuchadnezzar", "Babylon", "Yahweh", "Kedar"]),
        ("EZR 8:14", ["Bigvai", "Uthai", "Zabbud?", "Zaccur?"]),
        # Tagged as common nouns, and a common noun tagged as a name.
        ("GEN 5:3", ["Adam", "Seth"]),
        ("GEN 6:5", ["Yahweh"]),
        ("1CH 21:1", ["Satan", "Israel", "David", "Israel"]),
        ("DEU 28:4", []),
        # Often translated by meaning.
        ("PSA 16:10", ["Sheol?"]),
        ("PSA 118:5", ["Yah", "Yah"]),
        ("PSA 150:1", ["Yah?"]),
        # Only in the Received Text: a name, a clause and a verse.
        ("MAT 3:14", ["John?"]),
        ("MRK 6:11", ["Sodom?", "Gomorrah?"]),
        ("ACT 15:34", ["Silas?"]),
        # A title within the Hebrew's first verse stands apart.
        ("PSA 23:0", ["David"]),
        ("PSA 23:1", ["Yahweh"]),
    ],
)
def test_the_names_of_a_verse(ref, expected):
    assert names(at(ref)) == expected


def test_titles_are_marked():
    assert [(name.concept, name.role) for name in at("GEN 15:8").names] == [
        ("H136", Role.TITLE),
        ("H3069", Role.REQUIRED),
    ]


def test_a_verse_has_its_counts():
    # וימת אלימלך איש נעמי ותשאר היא ושני בניה
    assert at("RUT 1:3")[1:4] == (40, 8, 6)


def test_psalm_titles_of_one_and_two_verses():
    assert [at(f"PSA 51:{n}").is_title for n in (1, 2, 3)] == [True, True, False]
    assert [at(f"PSA 3:{n}").is_title for n in (1, 2)] == [True, False]
    assert at("PSA 51:0") is None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("H3478", "G2474"),
        ("H3478", "G2475"),
        ("H3063", "H3064"),
        ("H3063", "G2453"),
        ("H3389", "H3390"),
        ("G2414", "G2419"),
        ("H3060", "H3101"),
        ("H4124", "H4125"),
        ("H120", "H121"),
        ("H3068", "H3069"),
        ("H3068", "H3050"),
        ("H3068", "H136"),
        ("H3068", "G2962"),
        ("H2072", "H2139"),
    ],
)
def test_related(one, other):
    assert other in catalogue()[one].related


@pytest.mark.parametrize(
    ("one", "other"),
    [("H1835", "H1840"), ("H3068", "H430"), ("H3068", "H3092"), ("H452", "H477"), ("H3290", "H3478")],
)
def test_unrelated(one, other):
    assert other not in catalogue()[one].related


def test_relations_are_symmetric_and_few():
    for concept in catalogue().values():
        assert len(concept.related) <= 20
        assert concept.id not in concept.related
        assert all(concept.id in catalogue()[other].related for other in concept.related)


def test_the_files_agree_with_one_another():
    verses = [
        verse for book in (*books.ENGLISH_NAMES, *books.DEUTEROCANON) for verse in source_book(book).values()
    ]
    assert {name.concept for verse in verses for name in verse.names} == set(catalogue())
    assert {form.concept for forms in source_forms().values() for form in forms} <= set(catalogue())
    for verse in verses:
        positions = [name.position for name in verse.names]
        assert positions == sorted(positions)
        assert all(0 <= position <= 1 for position in positions)


@pytest.mark.parametrize(
    ("ref", "id", "spelling"),
    [
        ("GEN 32:31", "H6439", "peniel"),
        ("GEN 32:32", "H6439", ""),
        ("JER 21:2", "H5019", "nebukadretsar"),
        ("DAN 1:1", "H5019", ""),
        ("LUK 3:26", "G2501", "iosech"),
        # A case ending, the directional -ah, a vowel letter, a pause and a plural.
        ("LUK 1:5", "G2264", ""),
        ("GEN 12:10", "H4714", ""),
        ("1CH 11:1", "H1732", ""),
        ("GEN 4:18", "H3929", ""),
        ("1SA 17:8", "H6430", ""),
        ("1SA 17:1", "H6430", ""),
    ],
)
def test_how_the_source_spells_an_occurrence(ref, id, spelling):
    assert {name.spelling for name in at(ref).names if name.concept == id} == {spelling}


def test_a_name_has_the_spellings_of_several_english_bibles():
    assert "Oholiab" in catalogue()["H171"].spellings
    assert "Kiriath Arba" in catalogue()["H7153"].spellings
