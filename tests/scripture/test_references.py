import pytest

from onoma.core.segments import Verses
from onoma.scripture.references import format_reference, from_verse_id, parse_reference, verse_id


@pytest.mark.parametrize(
    "text",
    ["1SA 3:4-5", "1sa 3.4–5", " 1 Samuel  3:4b - 5a ", "1SA3:4-5", "1SA ٣:٤\u200f-٥", "1SA\u00a03:4-5"],
)
def test_a_bridge_as_people_type_it(text):
    assert parse_reference(text) == Verses("1SA", 3, 4, 5)


@pytest.mark.parametrize(
    "text", ["", "RUT", "RUT 1", "XYZ 1:1", "RUT 1:5-3", "RUT 1:1-1000000000", "at 10:30"]
)
def test_what_is_no_reference(text):
    assert parse_reference(text) is None


@pytest.mark.parametrize("text", ["RUT 1:3", "MAT 1:2-3", "PSA 3:0", "PS2 1:1"])
def test_a_reference_survives_reading_and_writing(text):
    assert format_reference(parse_reference(text)) == text


@pytest.mark.parametrize(
    ("name", "book"), [("Matt.", "MAT"), ("Ps", "PSA"), ("Phil", "PHP"), ("1 Kgs", "1KI"), ("Judg", "JDG")]
)
def test_a_short_name_of_a_book(name, book):
    assert parse_reference(f"{name} 1:2") == Verses(book, 1, 2, 2)


def test_matthew_is_book_40():
    assert verse_id("MAT", 1, 2) == 40_001_002
    assert from_verse_id(44_014_014) == Verses("ACT", 14, 14, 14)
    assert from_verse_id(1001) is None
    assert from_verse_id(999_001_001) is None
