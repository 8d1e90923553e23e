from pathlib import Path

import pytest

from onoma.core.limits import MAX_MAPPED_VERSES
from onoma.core.problems import InputError
from onoma.scripture import books, load_versification
from onoma.scripture.index import source_book
from onoma.scripture.versification import SCHEMES, standard
from scripture.bibles import original


@pytest.mark.parametrize("name", [4, "4", "eng", "English", " ENGLISH ", None])
def test_the_names_of_a_scheme(name):
    assert load_versification(name) is standard("eng")


def test_an_unknown_scheme_is_refused():
    with pytest.raises(InputError, match="no versification called “7”"):
        load_versification(7)


@pytest.mark.parametrize(
    ("scheme", "book", "chapter", "verse", "expected"),
    [
        ("eng", "MAL", 4, 5, "MAL 3:23"),
        ("eng", "1KI", 22, 43, "1KI 22:43-44"),
        ("eng", "2CO", 13, 14, "2CO 13:13"),
        ("rsc", "PSA", 22, 1, "PSA 23:1"),
        ("rsc", "ROM", 14, 24, "ROM 16:25"),
        ("rso", "DAN", 3, 91, "DAN 3:24"),
        ("rso", "ISA", 3, 25, "ISA 3:26"),
    ],
)
def test_mapping(scheme, book, chapter, verse, expected):
    assert sorted(standard(scheme).layout(book, chapter)[verse]) == list(original(expected))


@pytest.mark.parametrize("scheme", ["org", "eng", "rsc", "rso"])
def test_a_scheme_covers_the_source(scheme):
    for book in books.ENGLISH_NAMES:
        layouts = (standard(scheme).layout(book, chapter) for chapter in range(1, 152))
        covered = {number for layout in layouts for numbers in layout for number in numbers}
        left = {number for number, verse in source_book(book).items() if not verse.is_title} - covered
        # Russian Bibles print the first verse of the Song of Songs as its heading.
        assert left <= set(original("SNG 1:1"))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_bundled_rule_is_valid(scheme):
    lacking = {book for book in books.ENGLISH_NAMES if not standard(scheme).layout(book, 1)}
    # The Septuagint has these as parts of other books.
    assert lacking == ({"NEH", "EST", "DAN"} if scheme == "lxx" else set())


CUSTOM = (
    "# ours\nRUT 1:23\n-MAT 17:21\n*EXO 28:29,-,a\nRUT 1:23 = RUT 1:22\n#! &RUT 2:1-2 = RUT 2:1 # joined\n"
)


@pytest.mark.parametrize(
    "text",
    [
        CUSTOM,
        "\ufeff" + CUSTOM.replace("\n", "\r\n"),
        CUSTOM.replace("\n", " \r"),
        CUSTOM.lower().replace(" ", "\t"),
    ],
)
def test_a_custom_file_overlays_its_scheme(text):
    custom = load_versification("eng", text)
    assert custom.layout("RUT", 1)[22:] == (original("RUT 1:22"),) * 2
    assert custom.layout("RUT", 2)[1:4] == (original("RUT 2:1"), original("RUT 2:1"), original("RUT 2:3"))
    assert custom.layout("MAL", 4) == standard("eng").layout("MAL", 4)
    assert len(standard("eng").layout("RUT", 1)) == 23


def test_a_custom_mapping_replaces_the_schemes():
    custom = load_versification("eng", "MAL 4:1 = MAL 3:18\nMAL 4:1 = MAL 3:19")
    assert custom.layout("MAL", 4)[1:3] == (original("MAL 3:18-19"), original("MAL 3:20"))


def test_the_odd_ranges_of_paratexts_own_files_are_read():
    custom = load_versification(
        "eng", "PSA 89:2-6 = PSA 90:1-6\nPSA 115:0-10 = PSA 116:10-19\nRUT 1:5-3 = RUT 1:1"
    )
    assert custom.layout("PSA", 89)[5:7] == (original("PSA 90:4"), original("PSA 90:5-6"))
    assert custom.layout("PSA", 115)[1] == original("PSA 116:10")
    assert custom.layout("RUT", 1)[4:6] == (original("RUT 1:4"), original("RUT 1:1"))


def test_end_removes_later_chapters():
    assert load_versification("eng", "MAL 3:24 END").layout("MAL", 4) == ()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("RUT one:22", "no versification rule"),
        ("RUT 1:1-1000000000 = RUT 1:1", "no versification rule"),
        ("RTH 1:22", "RTH is not the code of a book"),
    ],
)
def test_a_mistake_is_refused_with_its_line(line, cause):
    with pytest.raises(InputError, match=rf"custom\.vrs:2: .*{cause}"):
        load_versification("eng", f"# ours\n{line}", Path("custom.vrs"))


def test_too_many_mappings_are_refused():
    with pytest.raises(InputError, match="maps more than"):
        load_versification("eng", "RUT 1:1-999 = RUT 2:1-999\n" * (MAX_MAPPED_VERSES // 999 + 1))
