"""After a decision, a source is searched again only where the entry may be."""

import json

import pytest

from onoma.analysis.stages.source_names import SourceNames
from onoma.core.segments import Segment
from onoma.table.table import Decision, Table

TEXTS = [
    "We met Peter in Geneva.",
    "Two folders were lost.",
    "The Iranian envoy spoke at the UN.",
    "Мы живём в Москве.",
    "我们在北京见面。",
    "Write it in C++ today.",
    "Nothing happened to Mary.",
]
GUESSES = json.dumps({"peter": ["Peter"], "mary": ["Mary"]}).encode()


def searched(*decisions, earlier=None, guesses=GUESSES):
    names = SourceNames(Table(decisions={each.id: each for each in decisions}), None, guesses, b"").after(
        earlier
    )
    return names, [names.of_text(Segment("", text, 0, len(text))) for text in TEXTS]


@pytest.mark.parametrize(
    "form", ["Peter", "Geneva", "folder", "Iran", "United Nations", "Москва", "北京", "C++", "Gen*"]
)
def test_an_entry_comes_and_goes_as_in_a_first_search(form):
    entry = Decision("entry", source=(form,))
    without, before = searched()
    with_it, after = searched(entry, earlier=without)
    assert before != after == searched(entry)[1]
    assert after[-1] is before[-1]
    assert searched(earlier=with_it)[1] == before


def test_of_two_entries_with_one_form_the_order_still_decides():
    city, lake = (Decision(id_, source=("Geneva",)) for id_ in ("city", "lake"))
    _, found = searched(lake, city, earlier=searched(city, lake)[0])
    assert [name.concept for name in found[0]] == ["peter", "lake"]


def test_other_guesses_are_searched_for_anew():
    _, found = searched(earlier=searched()[0], guesses=b'{"geneva": ["Geneva"]}')
    assert [name.concept for names in found for name in names] == ["geneva"]
