import pytest
from builder.bearers import stamped
from builder.label_rows import BookLabels, verse_ranges
from builder.labels import faults, labelled_books, resolved
from onoma_tables import FOLDER

from onoma.scripture.pins import pinned
from onoma.scripture.referents import referents
from scripture.bibles import original


def names(bearers):
    return [bearer.name for bearer in bearers]


def meant(book, ref, *rows):
    labels = BookLabels(book, (row.split("\t") for row in rows))
    return [(bearer := labels.resolve(label)) and bearer.id for label in labels.at(*original(ref))]


def test_who_speaks_and_who_is_meant():
    found = referents(*original("RUT 2:9"))
    assert (names(found.speakers), names(found.unnamed), found.named) == (["Boaz"], ["Ruth"], ())


def test_a_title_of_god_needs_no_label():
    assert names(referents(*original("RUT 1:16")).everyone) == ["Naomi", "Yahweh", "Ruth"]


def test_bridged_verses_are_taken_together():
    assert set(names(referents(*original("RUT 2:17"), *original("RUT 2:18")).unnamed)) == {"Ruth", "Naomi"}


def test_nobody_is_not_the_same_as_not_labelled():
    assert referents(*original("RUT 4:7")).unnamed == ()
    assert referents(8_005_001) is None
    assert referents() is None


def test_ranges():
    assert verse_ranges("RUT", "1:3-4,7") == [range(8_001_003, 8_001_005), range(8_001_007, 8_001_008)]
    assert verse_ranges("RUT", "1:22-2:1") == [range(8_001_022, 8_002_002)]
    assert verse_ranges("RUT", "2-3") == [range(8_002_000, 8_004_000)]


@pytest.mark.parametrize(
    ("ref", "name", "expected"),
    [
        ("LUK 2:48", "Mary", "Mary@MAT.1.16"),
        ("LUK 10:40", "Mary", "Mary@LUK.10.39"),
        # Before the book names any, and where it never does.
        ("LUK 1:1", "Mary", "Mary@MAT.1.16"),
        ("LUK 1:1", "Boaz@RUT.2.1", "Boaz@RUT.2.1"),
        ("LUK 1:1", "Samson", "Samson@JDG.13.24"),
        ("LUK 1:1", "Gaius", None),
        ("LUK 1:1", "Sarah", "Sarah@GEN.17.15"),
        ("LUK 5:6", "Simon", "Peter@MAT.4.18"),
        ("LUK 23:1", "Judah", "Judah@GEN.29.35"),
        ("LUK 3:30", "Jesus", "Jesus@MAT.1.1"),
        ("LUK 5:22", "Pharisees", "Pharisee@MAT.3.7"),
        ("LUK 24:11", "Mary@24.10#2", "Mary@MAT.27.56#2"),
    ],
)
def test_a_name_means_the_bearer_named_nearest_before(ref, name, expected):
    assert meant("LUK", ref, f"{ref[4:]}\t{name}") == [expected]


def test_a_pin_holds_until_the_book_names_a_namesake():
    rows = "13:23\tJohn@MAT.4.21", "19:26\tJohn", "21:16\tJohn"
    assert meant("JHN", "JHN 19:26", *rows) == ["John@MAT.4.21"]
    assert meant("JHN", "JHN 21:16", *rows) == ["John@JHN.1.42"]


@pytest.mark.parametrize("text", ["Mary@LUK.1.1", "Mary@LUK.99.1", "Mary@XYZ.1.27", "Mary@", "Mary@1.27"])
def test_a_pin_needs_a_verse_that_names_the_bearer(text):
    assert pinned(text) is None


def test_the_bundled_labels_have_no_faults_and_the_verses_have_their_bearers():
    assert [fault for book in labelled_books() for fault in faults(book)] == []
    written = (*stamped(), *((f"meant/{book}.tsv", resolved(book)) for book in labelled_books()))
    assert [name for name, text in written if text != (FOLDER / name).read_text(encoding="utf-8")] == []
