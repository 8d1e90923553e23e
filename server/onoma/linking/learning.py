"""Learning a lexicon from a draft."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from rapidfuzz.distance import Indel

from onoma.linking.alignment import Alignment, align
from onoma.linking.arrays import Flags, Ints, ints, pick, ranges
from onoma.linking.corpus import Names, Words, spaced_words
from onoma.linking.lexicon import Form, Lexicon, Use
from onoma.linking.sounds import outline, romanise
from onoma.linking.tokens import LOWER, key_of, letters_of
from onoma.linking.unspaced import with_unspaced_words
from onoma.linking.variation import count_changes
from onoma.model import Catalogue, Passage

# A word within this many segments of its name is no stray: translators often supply a name.
_NEARBY = 3
_LONGEST_PHRASE = 3


def learn(
    passages: Sequence[Passage], catalogue: Catalogue, progress: Callable[[float], None] | None = None
) -> Lexicon:
    """Learn how the passages render each name. `progress` gets the share done, and may raise to cancel."""
    step = progress or (lambda _: None)
    passages = _in_canonical_order(passages)
    names = Names(passages, catalogue)
    if not names.concepts:
        return Lexicon()
    texts = [passage.segment.text for passage in passages]
    words, bonus = with_unspaced_words(spaced_words(texts), texts, names)
    if not words.keys:
        return Lexicon()
    step(0.25)
    links = align(names, words, bonus, lambda done: step(0.25 + 0.6 * done))
    lexicon = _summarise(names, words, links)
    step(1)
    return lexicon


def _in_canonical_order(passages: Sequence[Passage]) -> list[Passage]:
    """Scripture in the order of the source, so that the names of files make no difference."""
    return sorted(passages, key=lambda passage: passage.original[:1])


def _summarise(names: Names, words: Words, links: Alignment) -> Lexicon:
    concept = names.concept[links.name]
    start, end = words.places.start[links.place], words.places.end[links.place]
    written = pick(words.spellings, words.places.spelling[links.place])
    keys = pick(words.keys, words.form[links.place])
    for link, first, last in _phrases(names, words, concept, start, written):
        start[link], end[link] = first, last
        written[link] = " ".join(pick(words.spellings, words.sequence[first:last]))
        keys[link] = key_of(written[link])

    unlinked = _unlinked(words, start, end)
    strays = dict(zip(words.keys, _strays(names, words, links, unlinked).tolist(), strict=True))
    ids = [concept.id for concept in names.concepts]
    forms = _forms(keys, written, pick(ids, concept), links, strays)

    rendered = np.unique(names.visit[links.name])
    expected = np.union1d(rendered, names.visit[names.required])
    counts = [np.bincount(names.visits[v] // names.segments, minlength=len(ids)) for v in (rendered, expected)]
    repeated = np.flatnonzero(np.bincount(words.form[unlinked], minlength=len(words.keys)) > 1)
    return Lexicon(
        forms,
        {id_: (found, asked) for id_, found, asked in zip(ids, *(c.tolist() for c in counts), strict=True)},
        frozenset(pick(words.keys, repeated)).difference(forms),
        count_changes(forms),
    )


def _phrases(
    names: Names, words: Words, concept: Ints, start: Ints, written: list[str]
) -> Iterator[tuple[int, int, int]]:
    """The links that spell their name better with the words beside them, and their new extent."""
    outlines = [[outline(roman) for roman in spellings] for spellings in names.spellings]
    compound = np.array([any(gap in c.lemma + c.name for gap in " -־") for c in names.concepts], bool)
    taken = set(start.tolist())

    def likeness(link: int, first: int, last: int) -> float:
        phrase = outline(romanise("".join(pick(words.spellings, words.sequence[first:last]))))
        return max(Indel.normalized_similarity(phrase, name) for name in outlines[concept[link]])

    def could_join(at: int, gap: int) -> bool:
        return at >= 0 and bool(words.runs_on[gap]) and at not in taken

    for link in np.flatnonzero(compound[concept] & (start < len(words.sequence))).tolist():
        first = int(start[link])
        last = first + 1
        if words.spellings[words.sequence[first]] != written[link]:
            continue
        best = likeness(link, first, last)
        while last - first < _LONGEST_PHRASE and best < 0.85:
            wider = [(first - 1, last)] if could_join(first - 1, first - 1) else []
            wider += [(first, last + 1)] if could_join(last, last - 1) else []
            score, extent = max(((likeness(link, *span), span) for span in wider), default=(0, (0, 0)))
            if score < max(best + 0.1, 0.7):
                break
            best, (first, last) = score, extent
        if last - first > 1:
            taken.update(range(first, last))
            yield link, first, last


def _unlinked(words: Words, start: Ints, end: Ints) -> Flags:
    """Which places no link touches."""
    covered = np.zeros(words.places.end.max() + 1, np.int64)
    covered[ranges(start, end - start)[0] + 1] = 1
    covered = np.cumsum(covered)
    untouched: Flags = covered[words.places.end] == covered[words.places.start]
    return untouched


def _strays(names: Names, words: Words, links: Alignment, unlinked: Flags) -> Ints:
    """For each form, how often it stands unlinked and far from every name that it renders."""
    form, concept = np.divmod(
        np.unique(words.form[links.place] * len(names.concepts) + names.concept[links.name]),
        len(names.concepts),
    )
    bounds = np.searchsorted(form, np.arange(len(words.keys) + 1))
    loose = np.flatnonzero(unlinked & (np.diff(bounds) > 0)[words.form])
    index, owner = ranges(bounds[words.form[loose]], np.diff(bounds)[words.form[loose]])
    here = concept[index] * names.segments + words.places.segment[loose][owner]
    near = np.searchsorted(names.visits, here + _NEARBY, "right") > np.searchsorted(names.visits, here - _NEARBY)
    return np.bincount(words.form[np.delete(loose, owner[near])], minlength=len(words.keys))


def _forms(
    keys: list[str], written: list[str], concepts: list[str], links: Alignment, strays: dict[str, int]
) -> dict[str, Form]:
    spellings: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (key, spelling), times in _commonest_first(Counter(zip(keys, written, strict=True))):
        spellings[key][spelling] = times
    pairs = list(zip(keys, concepts, strict=True))
    order = np.argsort(links.odds, kind="stable").tolist()
    best = {pairs[link]: link for link in order}
    odds, spelled = (np.rint(values).astype(int).tolist() for values in (links.odds, links.spelled))
    uses: defaultdict[str, dict[str, Use]] = defaultdict(dict)
    for (key, concept), times in _commonest_first(Counter(pairs)):
        link = best[key, concept]
        uses[key][concept] = Use(times, odds[link], spelled[link])
    return {key: Form(spellings[key], uses[key], strays.get(key, 0)) for key in sorted(uses)}


def _commonest_first(counts: Counter[tuple[str, str]]) -> list[tuple[tuple[str, str], int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
