"""Forms that a name has not had yet, by analogy with the names that end or begin as it does."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import permutations

from rapidfuzz.distance import Prefix

from onoma.core.memo import OwnMemo
from onoma.core.text import is_hangul
from onoma.lexicon.forms.respelling import last_vowel
from onoma.lexicon.lexicon import Form

_FORMS_COMPARED = 8
# So many other names must make the same exchange of affixes.
_NAMES_FOR_ANALOGY = 3
# A name does not end in so many letters of an ending by chance.
_UNMISTAKABLE = 3
_INDEXED = 3
_NONE = Counter[str]()


class Paradigms:
    def __init__(self, forms: Mapping[str, Form]) -> None:
        by_name = defaultdict(list)
        for form in forms.values():
            name, use = next(iter(form.uses.items()))
            by_name[name].append((-use.times, form.text))
        names = [[text for _, text in sorted(each)[:_FORMS_COMPARED]] for each in by_name.values()]
        self._beside = OwnMemo(self._work_out)
        self._suffixes = _Exchanges(names)
        self._prefixes = _Exchanges([[text[::-1] for text in name] for name in names])

    def beside(self, spelling: str, siblings: Collection[str] = ()) -> dict[str, float]:
        """Its forms with another affix, each with the share of such names that have one like it.

        `siblings`, the name's other forms, show which affix it has already.
        """
        return self._beside[spelling, frozenset(siblings)]

    def _work_out(self, asked: tuple[str, frozenset[str]]) -> dict[str, float]:
        spelling, siblings = asked
        mirrored = self._prefixes.of(spelling[::-1], {each[::-1] for each in siblings})
        prefixed = ((form[::-1], share) for form, share in mirrored)
        return dict(sorted([*self._suffixes.of(spelling, siblings), *prefixed], key=lambda each: each[1]))


class _Exchanges:
    """Which ending takes the place of which, after which sounds."""

    def __init__(self, names: Iterable[list[str]]) -> None:
        # By a stem's trait and its ending.
        self._others: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        # What is added to a whole form, and by how many names.
        self._added = Counter[str]()
        # By their last letters.
        self._words = defaultdict[str, list[str]](list)
        for word in (word for name in names for word in name):
            for last in {word[max(len(word) - size, 0) :] for size in range(_INDEXED + 1)}:
                self._words[last].append(word)
        self._count, self._shares = OwnMemo(self._count_words), OwnMemo(self._find_shares)
        for name in names:
            cuts = ((a, b, Prefix.similarity(a, b)) for a, b in permutations(name, 2))
            shortest = _shortest_stem(name[0])
            seen = {(t, a[at:], b[at:]) for a, b, at in cuts if at >= shortest for t in _traits(a[:at])}
            for trait, ending, other in seen:
                self._others[trait, ending][other] += 1
            self._added.update({other for _, ending, other in seen if not ending})

    def of(self, word: str, siblings: Collection[str]) -> Iterator[tuple[str, float]]:
        own = self._ending_of(word, siblings)
        for at in range(_shortest_stem(word), len(word) + 1):
            stem, ending = word[:at], word[at:]
            for other, share in self._shares[_traits(stem), ending]:
                # One ending goes on top of another only if the draft stacks these two.
                if ending or not own or own + other in self._added:
                    yield stem + other, share

    def _find_shares(self, asked: tuple[tuple[str, ...], str]) -> list[tuple[str, float]]:
        """The endings that take this one's place after such a stem, and in what share of those words."""
        traits, ending = asked
        tallies = {trait: self._others.get((trait, ending), _NONE) for trait in traits}
        return [
            (other, min(tally[other] / self._count[ending][trait] for trait, tally in tallies.items()))
            for other, times in tallies[traits[0]].items()
            if times >= _NAMES_FOR_ANALOGY and tallies[traits[1]][other] >= _NAMES_FOR_ANALOGY
        ]

    def _ending_of(self, word: str, siblings: Collection[str]) -> str:
        for at in range(_shortest_stem(word), len(word)):
            is_learned = self._added[word[at:]] >= _NAMES_FOR_ANALOGY
            if is_learned and (word[:at] in siblings or len(word) - at >= _UNMISTAKABLE):
                return word[at:]
        return ""

    def _count_words(self, ending: str) -> Counter[str]:
        alike = self._words[ending[-_INDEXED:]]
        stems = (word.removesuffix(ending) for word in alike if word.endswith(ending))
        return Counter(trait for stem in stems for trait in _traits(stem))


def _shortest_stem(word: str) -> int:
    return 2 if is_hangul(word[:1]) else 3


@lru_cache(maxsize=1 << 13)
def _traits(stem: str) -> tuple[str, ...]:
    """What an ending adapts to: the last letter, as in Korean, and the last vowel, as in Turkish."""
    sounds = unicodedata.normalize("NFD", stem) if is_hangul(stem[-1:]) else stem
    return sounds[-1:], last_vowel(sounds) + "…"
