import pytest

from onoma import scripture
from onoma.core.model import Concept
from onoma.lexicon.lexicon import Form, Lexicon, Use
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.proposals import proposals
from onoma.table.table import Decision, Table

BOAZ, SHEM = "H1162", "H8035"
CYRILLIC = str.maketrans("abcdefghijklmnoprstuvz", "абкдефгхийклмнопрстувз")


def in_cyrillic(name):
    return name.lower().replace("sh", "ш").translate(CYRILLIC).capitalize()


def with_a_prefix(name):
    return "u" + name.replace("z", "s").replace("Sh", "X").replace("sh", "x")


def draft(spell, names=400, table=None):
    catalogue = scripture.catalogue()
    people = [each for each in catalogue.values() if each.kind == "person" and each.name.isalpha()]
    others = [each for each in people if each.name not in ("Boaz", "Shem")]
    forms = {
        "A" + spell(each.name).lower(): Form({spell(each.name): 1}, {each.id: Use(1, True, 9)})
        for each in others[:: len(others) // names]
    }
    return Renderings(Lexicon(forms), table or Table(), {**catalogue, "x": Concept("x", "Sabbath", "term")})


@pytest.mark.parametrize(
    ("spell", "expected"), [(in_cyrillic, ["Боаз", "Шем"]), (with_a_prefix, ["uBoas", "uXem"])]
)
def test_a_new_name_is_spelled_as_the_others_are(spell, expected):
    renderings = draft(spell)
    assert [proposals(renderings, each)[0] for each in (BOAZ, SHEM)] == expected


def test_a_draft_that_spells_as_english_does_gets_the_english_name():
    assert proposals(draft(str), BOAZ) == ["Boaz"]


def test_a_few_names_show_nothing():
    assert proposals(draft(in_cyrillic, names=10), BOAZ) == []


def test_none_for_a_term_or_a_name_that_has_a_rendering():
    renderings = draft(in_cyrillic, table=Table({BOAZ: Decision(BOAZ, rendering="Вооз")}))
    assert proposals(renderings, BOAZ) == proposals(renderings, "x") == []
