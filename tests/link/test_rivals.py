from onoma.core.model import SourceName
from onoma.core.segments import Span
from onoma.lexicon.links import Links, Mention, Verdict
from onoma.link.rivals import outvote
from onoma.table.table import Decision, Table


def losers(spellings, table=None):
    name = SourceName("lviv", 0.5)
    rivals = [Links((Mention("lviv", Span(0, 1), text, Verdict.RIGHT, name),), ()) for text in spellings]
    judged = outvote(rivals, table or Table())
    return [m.text for links in judged for m in links.mentions if m.verdict is not Verdict.RIGHT]


def test_a_lone_invention_is_outvoted_but_an_inflection_is_not():
    assert losers([*["Lemberg"] * 5, "Lembergs", "Löwen"]) == ["Löwen"]


def test_a_minority_stands():
    assert losers([*["Lemberg"] * 5, "Lwiw", "Lwiw"]) == []
    assert losers(["Lemberg", "Lemberg", "Lwiw"]) == []


def test_a_word_without_a_capital_loses_a_tie():
    assert losers(["Lemberg", "dort"]) == ["dort"]


def test_a_decision_is_never_outvoted():
    table = Table({"lviv": Decision("lviv", "Lwiw", accept=("Lemberg",))})
    assert losers([*["Lemberg"] * 9, "Lwiw"], table) == []
