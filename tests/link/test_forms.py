from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onoma.link.forms import FormIndex


def marked(forms, text, **options):
    """The text with brackets around each occurrence."""
    for found in reversed(FormIndex((form, form) for form in forms).find(text, **options)):
        start, end = found.span
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


@pytest.mark.parametrize(
    ("forms", "expected"),
    [
        (["Dan"], "[Dan] led the Dance for Daniel in Sudan."),
        (["Mary", "Mary Magdalene"], "[Mary Magdalene] met [Mary], Magdalene's friend."),
        (["New York", "York City Hall"], "New [York City Hall]"),
        (["Beth-El"], "[Beth El], [Beth‑el], [Beth\u00a0El], Beth - El"),
        (["Simon Peter"], "\ufffc[Simon\ufffc \ufffcPeter]\ufffc, Simon \ufffc Peter"),
        (["El", "Jean"], "Beth-El and Jean-Luc"),
        (["Paris", "Lyon"], "the [Paris]-[Lyon] line, a [Paris]-based firm, anti-[Lyon]"),
        (["mail"], "Air-[Mail]"),
        (["דוד"], "אֶת־[דָּוִד]"),
        (["C++", "C"], "[C++], [C], C# and Ctrl+[C]"),
        (["AT&T", ".NET"], "[AT&T] uses [.NET], not NET."),
        (["Abraham", "Naomi"], "d’[Abraham], [Naomi]ʼs, d'[Naomi]'s"),
        (["Kana'an", "Kana"], "[Kana’an] en [Kanaʼan]'s [Kana]"),
        (["Don", "Brien"], "Don't ask O'Brien."),
        (["Mary Magdalene"], "Mary's Magdalene, [Mary Magdalene]'s"),
        (["Noemí"], "[Noemi\u0301], [No\u00ademí], Noemi"),
        (["彼得"], "于是[彼得]哭了"),
        (["ダン", "シモン ペテロ"], "[ダン]はダンスを[シモン・ペテロ]と"),
        (["Put", "On"], "He put it on [Put]. [ON] IT GOES"),
        (["account"], "[account], [Account], [ACCOUNT]"),
        (["LORD"], "the [LORD], the Lord, the lord, the [LORD]'s"),
        (["İsa"], "[İSA] ve [İsa]'ya, isa"),
        (["Mar Rojo"], "el [mar Rojo], un mar rojo"),
        (["Pietar*"], "[Pietari], [Pietarille], pietari, Pieta"),
        (["*yesu*"], "[kaYesu], [yesu], yes"),
        (["Ya*b"], "[Ya'qub], [Yab], Yabo"),
        (["Simon * Peter"], "[Simon Peter]; [Simon, called Peter]; Simon who was Peter"),
        (["Simon ** Peter"], "Simon and [Simon who was called Peter] met Peter"),
        (["Simon ** Peter", "Andrew"], "[Simon] and [Andrew] saw Peter"),
        (["*彼得*", "西*门"], "是[彼得]和[西大门]"),
        (["*", "**", "", " "], "nothing at all *"),
    ],
)
def test_occurrences(forms, expected):
    assert marked(forms, expected.replace("[", "").replace("]", "")) == expected


def test_halves_are_given_on_request():
    (found,) = FormIndex([("Merkel", 1)]).find("die Merkel-Jahre", halves=True)
    assert (found.span, found.half) == ((4, 10), True)


def test_the_closest_forms_give_the_keys():
    index = FormIndex([("Lord", "title"), ("LORD", "name"), ("LORD", "short"), ("LO*", "wild")])
    capitals, plain = index.find("LORD Lord")
    assert (capitals.keys, capitals.form, capitals.others) == (("name", "short"), "LORD", ("title", "wild"))
    assert (plain.keys, plain.others) == (("title",), ())


def test_bases_let_each_word_inflect():
    def bases(word):
        return [word.removesuffix("ssa")]

    assert marked(["Iso Talo"], "Isossa Talossa", bases=bases) == "[Isossa Talossa]"


def test_patterns_that_would_backtrack_finish():
    forms = ["a*" * 30 + "b", "a ** " * 12 + "b"]
    assert marked(forms, "a" * 500 + " a" * 2000).count("[") == 0


@settings(derandomize=True, deadline=None)
@given(st.text("ab*", min_size=1, max_size=9).filter(lambda p: p.strip("*")), st.text("ab", min_size=1))
def test_wildcards_agree_with_fnmatch(pattern, word):
    assert bool(FormIndex([(pattern, 1)]).find(word)) == fnmatchcase(word, pattern)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aB* -'+彼", max_size=7), max_size=5), st.text("aB -'+,彼\u0301\ufffc", max_size=30))
def test_occurrences_lie_apart_inside_the_text(forms, text):
    found = FormIndex((form, form) for form in forms).find(text, halves=True)
    edges = [0, *(edge for each in found for edge in each.span), len(text)]
    assert edges == sorted(edges)
