from collections import Counter

import pytest

from onoma.core.model import Role, SourceName
from onoma.scripture import books, catalogue, source_verse
from onoma.scripture.bearers import bearer_of, bearers_of, called, listed_bearers, same_name
from onoma.scripture.index import source_book
from scripture.bibles import original


def bearers(ref, *ids):
    return [bearer_of(name) for name in source_verse(*original(ref)).names if name.concept in ids]


def every_name(codes=books.ENGLISH_NAMES):
    verses = (verse for book in codes for verse in source_book(book).values())
    return [name for verse in verses for name in verse.names if name.role is not Role.TITLE]


@pytest.mark.parametrize(
    ("ref", "id", "expected"),
    [
        ("MAT 1:2", "G2455", ["Judah"]),
        ("MAT 26:47", "G2455", ["Judas"]),
        ("JUD 1:1", "G2455", ["Jude"]),
        ("HEB 4:8", "G2424", ["Joshua"]),
        ("GEN 36:37", "H7586", ["Shaul"]),
        ("LUK 3:26", "G2501", ["Josech"]),
        ("ACT 10:32", "G4613", ["Peter", "Simon"]),
        ("2KI 14:1", "H3101", ["Jehoash", "Joash"]),
    ],
)
def test_namesakes_are_told_apart(ref, id, expected):
    assert [bearer.name for bearer in bearers(ref, id)] == expected


def test_a_bearer_is_described():
    assert [each.description for each in bearers("MAT 28:1", "G3137")] == [
        "Magdalene",
        "mother of James and Joses",
    ]


def test_one_bearer_has_ids_in_several_languages():
    assert bearers("RUT 4:22", "H1732") == bearers("MAT 1:1", "G1138")
    assert bearers("EZR 4:8", "H3390")[0].concepts == ("H3389", "H3390", "G2419", "G2414")


def test_two_names_of_one_bearer_are_not_one_name():
    [peter] = bearers("GAL 2:9", "G2786")
    assert (peter.name, called(peter, "G2786")) == ("Peter", "Cephas")
    assert same_name("G2786") == ("G2786",)
    assert same_name("G1138") == ("H1732", "G1138")


def test_a_name_from_another_source_is_nobody_in_particular_unless_it_has_one_bearer():
    assert bearer_of(SourceName("G3137", 0)) == ("G3137", "Mary", "", ("G3137",))
    assert bearer_of(SourceName("G1138", 0)).id == "David@RUT.4.17"
    assert bearer_of(SourceName("acme", 0)).name == "acme"


def test_every_common_name_has_its_bearers():
    uses = Counter(name.concept for name in every_name())
    assert [id for id, count in uses.items() if count >= 20 and not bearers_of(id)] == []


def test_every_bearer_is_named_by_each_of_its_ids():
    named = {(bearer_of(name).id, name.concept) for name in every_name(books.CODES)}
    listed = {(bearer.id, id) for bearer in listed_bearers().values() for id in bearer.concepts}
    assert listed <= named
    assert all(id in catalogue() for _, concept in listed for id in same_name(concept))
