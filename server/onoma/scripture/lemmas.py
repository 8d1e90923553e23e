"""Finding key terms by how people write them: an English gloss, a lemma, or a phrase of either."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from anyascii import anyascii

from onoma.core.text import fold
from onoma.scripture import terms
from onoma.scripture.index import catalogue
from onoma.scripture.terms import Word

_VOWELS = frozenset(map(chr, (*range(0x5B4, 0x5BC), 0x5C7)))
# Dictionaries differ on the length of a vowel.
_SAME_VOWEL = str.maketrans("\u05ba\u05c7\u05b8\u05b5", "\u05b9\u05b7\u05b7\u05b6")
_SMALL_WORDS = re.compile(r"of|the|an?|and|to|in|ο[ι]?|η|αι|τ[οηωα][ιυ]?[νσ]?|και|εν|εισ|εκ|את")
_PREFIX = re.compile("^ו?[הבלמ]?")
_UNFINAL = str.maketrans("ךםןףץ", "כמנפצ")
_MOST_WORDS = 5
_LONGEST_ENDING = 4


def find(text: str) -> list[str]:
    """The ids of the key terms that a gloss or a lemma stands for. English may mean one in each Testament."""
    pieces = re.split(r"[\s־]+", text.strip())
    written = [piece for piece in pieces if not _SMALL_WORDS.fullmatch(letters(piece))]
    if _is_original(text):
        return _phrases(written, is_ordered=True) if written[1:] else by_lemma(text)[:1]
    whole = _by_gloss(" ".join(written))
    return whole if whole or len(written) < 2 else _phrases(written, is_ordered="of" in fold(text).split())


def by_lemma(lemma: str) -> list[str]:
    """The common words that are spelled so, the commonest first. Hebrew's vowels count where it has some."""
    bare, points = letters(lemma), vowels(lemma)
    alike = _index(_skeletons).get(skeleton(lemma), [])
    closest = (
        [word for word in alike if points and _pointed(lemma) in map(_pointed, word.lemmas)]
        or [word for word in alike if _is_spelled(word, points, bare.__eq__)]
        # A vowel inside the word may have a letter in one dictionary and none in the next.
        or [word for word in alike if points and _is_spelled(word, points, lambda own: own[-1] == bare[-1])]
    )
    return [word.id for word in sorted(closest, key=lambda word: -word.uses) if _is_common(word)]


def _is_spelled(word: Word, points: list[str], fits: Callable[[str], bool]) -> bool:
    return any(fits(letters(lemma)) and points in ([], vowels(lemma)) for lemma in word.lemmas)


def _pointed(lemma: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0591-\u05af\u05bd]", "", lemma))


def is_hebrew(lemma: str) -> bool:
    return any("א" <= letter <= "ת" for letter in lemma)


def letters(lemma: str) -> str:
    return "".join(filter(str.isalpha, fold(lemma)))


def skeleton(lemma: str) -> str:
    """A Hebrew vowel may be written with or without a letter."""
    bare = letters(lemma)
    return bare[:1] + re.sub("[וי](?!$)|[הא]$|ו$", "", bare[1:])


def vowels(lemma: str) -> list[str]:
    # A shureq is the long way to write a qubuts.
    points = re.sub("(?<![\u05b0-\u05bb])ו\u05bc", "\u05bb", unicodedata.normalize("NFD", lemma))
    return [point for point in points.translate(_SAME_VOWEL) if point in _VOWELS]


def _by_gloss(gloss: str) -> list[str]:
    """In each Testament the one word that it most often translates, a noun if there is one."""
    plain = letters(anyascii(gloss))
    glossed = [word for word in _glossed(plain) if _is_common(word)]
    found = glossed or [word for word in _index(_sounds).get(plain, ()) if _is_common(word)]

    # A word that is only now and then translated so is not meant, if another usually is.
    found = [word for word in found if letters(word.glosses[0]) in _singulars(plain)] or found
    found.sort(key=lambda word: (word.part == "noun", word.uses))
    return list({word.id[0]: word.id for word in found}.values())


def _phrases(written: list[str], is_ordered: bool) -> list[str]:
    """In each Testament, the commonest run of words that these may be."""
    if len(written) > _MOST_WORDS:
        return []
    choices = [[word.id for word in (_inflecting(each) or _glossed(letters(each)))] for each in written]
    if not all(choices):
        return []
    # An English adjective stands before its noun, and a Hebrew or Greek one on either side.
    adjectives = [id for id in choices[0] if terms.words()[id].part == "adjective" and not is_ordered]
    found = terms.runs(choices) + terms.runs([*choices[1:], adjectives])
    counts = Counter(run.ids for run in found)
    return list({ids[0][0]: "+".join(ids) for ids in sorted(counts, key=counts.__getitem__)}.values())


def _glossed(gloss: str) -> list[Word]:
    return next(filter(None, map(_index(_glosses).get, _singulars(gloss))), [])


def _inflecting(word: str) -> list[Word]:
    """The Hebrew or Greek words of which this may be a form."""
    bare = letters(word)
    if is_hebrew(word):
        stems = {_hebrew_stem(bare), _hebrew_stem(_PREFIX.sub("", bare))}
    else:
        stems = {bare[: len(bare) - cut] for cut in range(_LONGEST_ENDING + 1) if _is_original(word)}
    return [each for stem in sorted(stems) for each in _index(_stems).get(stem, ())]


def _hebrew_stem(bare: str) -> str:
    return re.sub("(?<=..)(?:ימ|ות|[הותיא])$", "", bare.translate(_UNFINAL)).replace("ו", "")


def _singulars(gloss: str) -> tuple[str, ...]:
    return gloss, gloss.removesuffix("s"), gloss.removesuffix("es")


def _is_original(text: str) -> bool:
    return is_hebrew(text) or any("α" <= letter <= "ω" for letter in fold(text))


def _is_common(word: Word) -> bool:
    return word.id not in catalogue() or catalogue()[word.id].kind == "title"


@cache
def _index(keys: Callable[[Word], Iterable[str]]) -> Mapping[str, list[Word]]:
    index: dict[str, list[Word]] = {}
    for word in terms.words().values():
        for key in set(keys(word)):
            index.setdefault(key, []).append(word)
    return index


def _glosses(word: Word) -> Iterable[str]:
    return map(letters, word.glosses)


def _sounds(word: Word) -> Iterable[str]:
    return [letters(anyascii(word.transliteration))]


def _skeletons(word: Word) -> Iterable[str]:
    return map(skeleton, word.lemmas)


def _stems(word: Word) -> Iterable[str]:
    spelled = map(letters, word.lemmas)
    return (_hebrew_stem(bare) if is_hebrew(bare) else bare[: max(len(bare) - 2, 2)] for bare in spelled)
