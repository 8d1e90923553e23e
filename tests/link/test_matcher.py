from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onoma.link.matcher import Matcher


def matcher(forms):
    return Matcher((form, form, None) for form in forms)


def marked(forms, text, bases=None):
    """The text with brackets around each match."""
    for start, end, *_ in reversed(matcher(forms).with_bases(bases).find(text)):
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
        (["Sa'ul"], "[Sa'ul], [Sa'ul]'un, d'[Sa'ul]'a"),
        (["app"], "dell'[app], L'[app]"),
        (["シモン・ペテロ"], "[シモンペテロ]と[シモン ペテロ]と[シモン・ペテロ]"),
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


def test_the_closest_forms_are_read_first():
    capitals, plain = matcher(["LO*", "Lord", "LORD"]).find("LORD Lord")
    assert list(capitals.readings) == ["LORD", "Lord", "LO*"]
    assert list(plain.readings) == ["Lord"]


def test_a_word_with_an_ending_is_read_without_it_too():
    (found,) = matcher(["Uriah", "Uriah's"]).find("Uriah’s wife")
    assert list(found.readings) == ["Uriah's", "Uriah"]


def test_bases_let_each_word_inflect():
    def bases(word):
        return [word.removesuffix("ssa")]

    assert marked(["Iso Talo"], "Isossa Talossa", bases=bases) == "[Isossa Talossa]"


def test_patterns_that_would_backtrack_finish():
    forms = ["a*" * 30 + "b", "a ** " * 12 + "b"]
    assert marked(forms, "a" * 60 + " a" * 2000).count("[") == 0


@settings(derandomize=True, deadline=None)
@given(
    st.text("ab*", min_size=1, max_size=9).filter(lambda p: p.strip("*")),
    st.text("ab", min_size=1, max_size=60),
)
def test_wildcards_agree_with_fnmatch(pattern, word):
    assert bool(matcher([pattern]).find(word)) == fnmatchcase(word, pattern)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aB* -'+彼", max_size=7), max_size=5), st.text("aB -'+,彼\u0301\ufffc", max_size=30))
def test_occurrences_lie_apart_inside_the_text(forms, text):
    found = matcher(forms).find(text)
    edges = [0, *(edge for each in found for edge in each[:2]), len(text)]
    assert edges == sorted(edges)
