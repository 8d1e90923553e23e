"""Language codes, and the published lists of function words that they lead to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from onoma.text import fold

# Paratext and eBible name a language by three letters, the lists by two.
_THREE_LETTERS = """
    afr:af ara:ar arb:ar bul:bg ben:bn bre:br cat:ca ces:cs dan:da deu:de ell:el eng:en epo:eo spa:es
    est:et ekk:et eus:eu fas:fa pes:fa fin:fi fra:fr gle:ga glg:gl guj:gu hau:ha heb:he hin:hi hrv:hr
    hun:hu hye:hy ind:id ita:it jpn:ja kor:ko kur:ku kmr:ku lat:la lit:lt lav:lv lvs:lv mar:mr msa:ms
    zsm:ms nld:nl nor:no nob:no nb:no pol:pl por:pt ron:ro rus:ru slk:sk slv:sl som:so sot:st swe:sv
    swa:sw swh:sw tha:th tgl:tl tur:tr ukr:uk urd:ur vie:vi yor:yo zho:zh cmn:zh zul:zu
"""
_SHORT_CODES = dict(pair.split(":") for pair in _THREE_LETTERS.split())


def primary_language(code: str) -> str:
    """The language of a code such as `pt_BR` or `por`, in two letters where those are known."""
    language = re.split("[-_@:.]", code.strip().lower())[0]
    return _SHORT_CODES.get(language, language)


@cache
def published_function_words(language: str) -> frozenset[str]:
    """Folded. Empty for a language that has no list."""
    import stopwordsiso

    return frozenset(fold(word) for word in stopwordsiso.stopwords(language))


def likeliest_languages(words: Iterable[str], among: tuple[str, ...]) -> frozenset[str]:
    """The languages whose lists hold the most of these folded words. Empty if no list holds any."""
    languages_of = _languages_by_word(among)
    hits = Counter(language for word in words for language in languages_of.get(word, ()))
    most = max(hits.values(), default=0)
    return frozenset(language for language, count in hits.items() if count == most)


@cache
def _languages_by_word(languages: tuple[str, ...]) -> dict[str, list[str]]:
    languages_of = defaultdict(list)
    for language in languages:
        for word in published_function_words(language):
            languages_of[word].append(language)
    return languages_of
