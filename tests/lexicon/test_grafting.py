import pytest

from made_up import change, findings, verses
from onoma.lexicon.forms.edges import Edges
from onoma.lexicon.forms.variation import Grammar
from onoma.lexicon.lexicon import Form, Use
from onoma.lexicon.writing.grafting import grafted


def edges_of(usual, rare=""):
    """Of a draft in which many names take the usual endings, and three the rare ones."""
    counts = {f"-{ending}": 3 for ending in rare.split()} | {f"-{ending}": 50 for ending in usual.split()}
    forms = {
        f"A{name}x{ending}": Form({"x": 5}, {str(name): Use(5, True, 9)})
        for name in range(1000)
        for ending in ("", *usual.split())
    }
    return Edges(forms, Grammar(counts))


@pytest.mark.parametrize(
    ("word", "form", "fix"),
    [
        ("Тавора", "Фаворе", "Фавора"),
        ("Тавор", "Фаворе", "Фавор"),
        ("Тавором", "Фавор", "Фавором"),
        pytest.param("Тавора", "Фавора", "Фавора", id="the same case"),
        pytest.param("Тавором", "Таворе", "Таворе", id="the same stem"),
        pytest.param("Тавора", "Фаволе", "Фаволе", id="another joint"),
        pytest.param("Тавора", "Сегоре", "Сегоре", id="another name"),
        pytest.param("Гора Тавора", "Горе Фаворе", "Горе Фаворе", id="two words"),
        pytest.param("Сунем", "Сонам", "Сонам", id="the name's own syllable"),
        pytest.param("Елифалеф", "Елифелет", "Елифелет", id="no usual ending"),
    ],
)
def test_a_stem_takes_the_ending_of_the_word(word, form, fix):
    assert grafted(edges_of("а е ом ем ам", rare="ф т"), word, form) == fix


@pytest.mark.parametrize(
    ("word", "form", "fix"),
    [
        ("וקרספוס", "לקריספוס", "וקריספוס"),
        ("קרספוס", "ולקריספוס", "קריספוס"),
        ("لِحِيزِيرَ", "وَحَزِيرُ", "لِحَزِيرَ"),
        ("Aristachu", "Aristarchus", "Aristarchus"),
    ],
)
def test_where_names_do_not_decline_only_joined_words_are_kept(word, form, fix):
    assert grafted(edges_of(""), word, form) == fix


def test_the_fix_for_a_rare_name_keeps_its_case():
    draft = verses("ACT", lambda name, turn: name + ("", "lle", "ssa", "n")[turn % 4])
    first, *others = [(ref, word) for ref, words in draft.items() for word in words if "Cornelius" in word]
    for ref, word in others:
        change(draft, ref, word, "Corneliusssa")
    change(draft, *first, "Korneliuslle")
    assert [each.expected for each in findings(draft) if each.found == "Korneliuslle"] == ["Corneliuslle"]
