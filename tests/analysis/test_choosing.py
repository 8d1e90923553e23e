"""A choice rejects other spellings of the name, and not the words for someone or something else."""

import pytest

from made_up import change, usfm, verses, warnings, with_suffixes
from onoma.table.table import Decision


@pytest.fixture
def choose(write, onoma):
    def run(draft, pick):
        write({"book.usfm": usfm(draft)})
        return onoma("approve", "--name", pick, "--dry-run").stdout.splitlines()[0]

    return run


def test_a_spelling_kept_for_another_bearer_is_not_rejected(choose):
    draft = verses("GEN")
    change(draft, "GEN 5:21", "Enoch", "Enuch")
    for ref in ("GEN 25:4", "GEN 46:9"):
        change(draft, ref, "Enoch", "Enach")
    assert choose(draft, "H2585=Enoch").endswith("rejects Enuch")


def test_a_name_of_two_words_is_not_respelled_with_another_word(choose):
    draft = verses("GEN", names={"Beer-sheba": "Beer-shebas"})
    change(draft, "GEN 21:31", "shebas", "shabas")
    change(draft, "GEN 26:33", "shebas", "sobhes")
    assert choose(draft, "H884=Beer-shebas").endswith("rejects Beer-shabas")


def test_a_rendering_that_is_another_name_with_an_affix_stays_right_for_both():
    draft = verses("GEN", with_suffixes)
    found = warnings(draft, " ".join, Decision("H3290", "Jacob"), Decision("H3291", "Jacoblle"))
    assert [each for each in found if each[2] in ("H3290", "H3291")] == []


def test_a_spelling_that_follows_the_source_is_not_rejected_for_that_of_a_related_name(choose):
    draft = verses("2KI", names={"Jehoram": "Joram"})
    change(draft, "2KI 1:17", "Joram", "Jehoram")
    assert choose(draft, "H3088=Joram").endswith("Joram")
