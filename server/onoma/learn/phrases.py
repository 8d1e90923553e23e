"""Names that a translation writes as several words, such as Beer Sheba."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from onoma.learn.alignment import Alignment
from onoma.learn.arrays import indexes, ints, pick, ranks
from onoma.learn.corpus import Names, Words
from onoma.learn.resemblance import Speller
from onoma.learn.vocabulary import romanised

_LONGEST = 3
_GAPS = frozenset(" -־")
# A phrase must be spelled this well, and this much better than one of its words alone.
_WELL_SPELLED, _BETTER = 6.0, 2.0
# A word that is spelled this well is the whole name.
_WHOLE = 20.0
# A name of so many letters may be a compound though its source does not show it: Bethlehem in Greek.
_LONG = 7
# Among the words around a commoner name, some would spell it by chance.
_MOST_OCCURRENCES = 50
# A small word with this share of a draft's words is grammar, unlike the "pharaoh" that may begin a name.
_GRAMMATICAL = 0.001
# A small word that is used so many times as often as a name is no end of it.
_ELSEWHERE = 3


class Phrase(NamedTuple):
    name: int
    # In words, counted through the whole draft.
    start: int
    end: int
    text: str
    spelled: float


def find_phrases(names: Names, words: Words, links: Alignment, speller: Speller) -> list[Phrase]:
    """For the names that may be compounds, the phrases that spell them better than a word."""
    candidates = list(_candidates(names, words, links))
    if not candidates:
        return []
    name = ints([name for name, _, _ in candidates])
    starts = ints([start for _, start, _ in candidates])
    sizes = ints([end - start for _, start, end in candidates])
    written = iter(pick(words.spellings, words.sequence[indexes(starts, sizes)]))
    texts = [" ".join(islice(written, size)) for size in sizes.tolist()]
    spelled = speller.score(names.concept[name], romanised(texts), np.arange(len(texts)))
    alone = np.full(len(names.concept), -np.inf)
    alone[links.name] = links.spelled
    # Each further word has to earn its place.
    merit = spelled - _BETTER * (sizes - 1)
    is_best = (ranks(name, merit) == 0) & (sizes > 1)
    good = np.flatnonzero(is_best & (spelled > _WELL_SPELLED) & (merit > alone[name]))
    phrases, taken = [], set[int]()
    for index in good[np.argsort(-spelled[good], kind="stable")].tolist():
        number, start, end = candidates[index]
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            phrases.append(Phrase(number, start, end, texts[index], float(spelled[index])))
    return phrases


def _candidates(names: Names, words: Words, links: Alignment) -> Iterator[tuple[int, int, int]]:
    """Runs of words around a name's own word or, if it has none that is like it, anywhere in its segment."""
    compound = np.array([not _GAPS.isdisjoint(c.lemma + c.name) for c in names.concepts], bool)
    is_long = names.is_proper & (ints([len(spellings[0]) for spellings in names.spellings]) >= _LONG)
    is_unlike = np.zeros(len(names.concept), bool)
    is_unlike[links.name] = links.spelled < 0
    may_be_cut = is_unlike & (is_long & (names.occurrences <= _MOST_OCCURRENCES))[names.concept]
    starts = words.places.start[links.place].tolist()
    word_of = dict(zip(links.name.tolist(), starts, strict=True))
    linked = set(starts)
    whole = set(links.name[links.spelled > _WHOLE].tolist())
    bounds = words.bounds(names.segments)
    # By spelling. A common word at the edge of a name would be lost to a fix.
    small_uses = (words.uses * words.is_small)[words.form_of_spelling].tolist()
    for name in np.flatnonzero((compound & ~names.is_title)[names.concept] | may_be_cut).tolist():
        own = word_of.get(name)
        if name in whole:
            continue
        around = None if is_unlike[name] else own
        if around is None:
            segment = names.segment[name]
            firsts = sorted(set(words.places.start[bounds[segment] : bounds[segment + 1]].tolist()))
        else:
            firsts = list(range(max(around - _LONGEST + 1, 0), around + 1))
        most = _ELSEWHERE * int(names.occurrences[names.concept[name]])
        for first in firsts:
            for last in range(first, min(first + _LONGEST, len(words.sequence))):
                if last in linked and last != own:
                    break
                # A word alone is a candidate too, which a phrase must beat.
                if last == first:
                    if around is None:
                        yield name, first, last + 1
                    if small_uses[words.sequence[first]] > max(_GRAMMATICAL * words.length, most):
                        break
                elif (around is None or around <= last) and small_uses[words.sequence[last]] <= most:
                    yield name, first, last + 1
                if not words.runs_on[last]:
                    break
