import shutil
import unicodedata
from random import Random

import pytest
from click.testing import CliRunner

from evaluation.__main__ import main
from evaluation.bible import read_bible
from evaluation.mistakes import PLANTED, REAL, Mistake, read_mistakes, write_mistakes
from evaluation.planting import plant
from evaluation.planting.locating import Locator
from evaluation.planting.planter import SHARES
from evaluation.planting.slips import Slips
from evaluation.planting.words import WORD, runs
from evaluation.samples import write_sample


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    """Genesis and Ruth, as Windows saves them."""
    everything, folder = tmp_path_factory.mktemp("sample"), tmp_path_factory.mktemp("english")
    write_sample("english", everything)
    for book in sorted(everything.iterdir())[:2]:
        (folder / book.name).write_text(book.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    return folder


@pytest.fixture(scope="module")
def spoiled(english, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spoiled")
    plant(english, folder, share=0.1)
    return folder


def texts(folder):
    return {verse.ref: verse.text for verse in read_bible(folder).verses}


def test_the_copy_differs_by_the_listed_errors_alone(english, spoiled):
    before, after, mistakes = texts(english), texts(spoiled), read_mistakes(spoiled / PLANTED)
    assert [ref for ref in before if before[ref] != after[ref]] == [mistake.ref for mistake in mistakes]
    assert len(mistakes) == pytest.approx(len(before) / 10, abs=3)
    for _, ref, _, old, new in mistakes:
        assert sorted(WORD.findall(f"{before[ref]} {old}")) == sorted(WORD.findall(f"{after[ref]} {new}"))
    data = (spoiled / mistakes[0].file).read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\n") == data.count(b"\r\n")


def test_every_kind_that_english_allows_is_planted(spoiled):
    kinds = {mistake.kind for mistake in read_mistakes(spoiled / PLANTED)}
    assert set(SHARES) - kinds == {"english", "slip-vowel", "slip-jamo"}


def test_a_slip_is_no_word_of_the_text(english, spoiled):
    slips = {mistake.old for mistake in read_mistakes(spoiled / PLANTED) if mistake.kind.startswith("slip")}
    assert slips and slips.isdisjoint(WORD.findall(" ".join(texts(english).values())))


def test_the_seed_decides_the_errors(english, spoiled, tmp_path):
    assert plant(english, tmp_path / "same", share=0.1) == read_mistakes(spoiled / PLANTED)
    assert plant(english, tmp_path / "other", seed=2, share=0.1) != read_mistakes(spoiled / PLANTED)


def test_corrected_verses_are_left_alone(english, spoiled, tmp_path):
    draft = shutil.copytree(english, tmp_path / "draft")
    corrections = read_mistakes(spoiled / PLANTED)
    write_mistakes(draft / REAL, corrections)
    planted = plant(draft, tmp_path / "out")
    assert planted and {each.ref for each in planted}.isdisjoint(each.ref for each in corrections)
    assert read_mistakes(tmp_path / "out" / REAL) == corrections


def test_a_folder_with_files_in_it_is_never_written_over(english):
    result = CliRunner().invoke(main, ["plant", str(english), str(english)])
    assert result.exit_code == 2 and not (english / PLANTED).exists()


def test_names_are_found_in_a_script_without_spaces(tmp_path):
    verses = {2: "ชายคนนั้นชื่อเอลีเมเลคและภรรยาชื่อนาโอมี", 3: "ต่อมาเอลีเมเลคสามีของนาโอมีตาย", 4: "พวกเขาอยู่ที่นั่นสิบปี"}
    usfm = "\\id RUT\n\\c 1\n" + "".join(f"\\v {number} {text}\n" for number, text in verses.items())
    (tmp_path / "RUT.usfm").write_text(usfm, encoding="utf-8")
    found = {(each.name, each.word) for each in Locator(read_bible(tmp_path).verses).occurrences()}
    assert found == {("Elimelech", "เอลีเมเลค"), ("Naomi", "นาโอมี")}


def test_a_run_keeps_its_leading_vowel_and_its_syllable_dots():
    assert set(runs("เยซู")) == {"เย", "ซู", "เยซู"}
    assert set(runs("ཡེ་ཤུ།")) == {"ཡེ", "ཤུ", "ཡེ་ཤུ"}


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [
        ("slip-dropped", "Haran", "Hran"),
        ("slip-doubled", "Haran", "Harran"),
        ("slip-transposed", "Haran", "Hraan"),
        ("slip-end", "Haran", "Hara"),
        ("slip-start", "Haran", "Aran"),
        ("slip-capital", "Haran", "HAran"),
        ("slip-shape", "Haran", "Haram"),
        ("slip-sound", "Tamar", "Damar"),
        ("slip-vowel", "मूसा", "मुसा"),
        ("slip-vowel", "மோசே", "மொசே"),
    ],
)
def test_slips(kind, right, wrong):
    assert wrong in Slips([right, "Dan"] * 3, Random(1)).kinds[kind](right)


def test_a_slip_in_hangul_changes_one_letter_of_a_syllable():
    slips = set(Slips(["모세"], Random(1)).kinds["slip-jamo"]("모세")) - {"모세"}
    letters = set(unicodedata.normalize("NFD", "모세"))
    assert {slip[0] == "모" for slip in slips} == {True, False}
    assert all(
        len(slip) == 2 and len(set(unicodedata.normalize("NFD", slip)) - letters) <= 1 for slip in slips
    )


def test_a_list_of_mistakes_keeps_its_empty_cells(tmp_path):
    mistakes = [
        Mistake("a.usfm", "RUT 1:1", "drop", "", "Moab"),
        Mistake("a.usfm", "RUT 1:2", "x", "Boaz", ""),
    ]
    write_mistakes(tmp_path / PLANTED, mistakes)
    assert read_mistakes(tmp_path / PLANTED) == mistakes
