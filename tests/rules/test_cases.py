"""Deciding a name leaves its cases right, also where they change its stem."""

import pytest

from made_up import change, verses, warnings
from onoma.core.tokens import key_of
from onoma.lexicon.forms.variation import Grammar, Relation
from onoma.lexicon.judging import Rendering, bases, plainest
from onoma.lexicon.lexicon import Use
from onoma.table.table import Decision

ENDINGS = ("", "", "a", "a", "u", "om")


def declined(paul):
    """A draft of Acts in which Paul has these forms, by turns."""
    return verses(
        "ACT", lambda name, turn: paul[turn % len(paul)] if name == "Paul" else name + ENDINGS[turn % 6]
    )


@pytest.mark.parametrize(
    "forms",
    [
        ("Pavel", "Pavel", "Pavla", "Pavla", "Pavlu", "Pavlom"),
        ("Paulos", "Paula", "Paula", "Paula", "Paulu", "Paulom"),
        ("Paulos", "Paula"),
    ],
)
def test_choosing_the_plain_form_adds_no_warning(forms):
    assert warnings(declined(forms), " ".join, Decision("G3972", forms[0])) == []


def test_a_slip_in_a_case_is_still_a_warning():
    draft = declined(("Pavel", "Pavla"))
    ref = next(ref for ref, words in draft.items() if "Pavla" in words)
    change(draft, ref, "Pavla", "Palva")
    found = warnings(draft, " ".join, Decision("G3972", "Pavel"))
    assert [(at, word) for at, *_, word in found] == [(ref, "Palva")]


def test_the_cases_of_a_rival_spelling_stay_warnings():
    draft = declined(("Pavel", "Pavel", "Pavla", "Pavla", "Povel", "Povla", "Povlu"))
    found = warnings(draft, " ".join, Decision("G3972", "Pavel"))
    assert {word for *_, word in found} == {"Povel", "Povla", "Povlu"}


def test_where_names_do_not_decline_a_lost_vowel_is_a_misspelling():
    draft = verses(
        "ACT", lambda name, turn: "Pavla" if name == "Pavel" and turn < 4 else name, {"Paul": "Pavel"}
    )
    assert {word for *_, word in warnings(draft, " ".join, Decision("G3972", "Pavel"))} == {"Pavla"}


def test_the_guess_is_the_plain_form_though_only_a_rarer_case_leads_to_it():
    grammar = Grammar(dict.fromkeys(["-йского", "-и", "-еи", "-а"], 9))
    counted = (("Иудейского", 89, -3), ("Иудеи", 80, 6), ("Иуда", 76, 10))
    forms = [Rendering.of(key_of(text), text, Use(times, True, spelled)) for text, times, spelled in counted]
    assert grammar.relate("иудейского", "иуда") > Relation.AFFIXED
    assert plainest(bases(grammar, forms)).text == "Иуда"
