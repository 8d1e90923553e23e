"""Learning a lexicon from a draft."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from onoma.linking import contexts
from onoma.linking.contexts import ANYWHERE
from onoma.linking.copying import is_copied_segment
from onoma.linking.alignment import Alignment, align
from onoma.linking.arrays import Flags, Ints, ints, pick, ranges
from onoma.linking.corpus import Names, Words, spaced_words
from onoma.linking.lexicon import Form, Lexicon, Use
from onoma.linking.phrases import find_phrases
from onoma.linking.tokens import key_of
from onoma.linking.unspaced import with_unspaced_words
from onoma.linking.variation import count_changes
from onoma.model import Catalogue, Passage

# A word within this many segments of its name is no stray: translators often supply a name.
_NEARBY = 6


def learn(
    passages: Sequence[Passage], catalogue: Catalogue, progress: Callable[[float], None] | None = None
) -> Lexicon:
    """Learn how the passages render each name. `progress` gets the share done, and may raise to cancel."""
    step = progress or (lambda _: None)
    passages = _in_canonical_order([p for p in passages if not (p.source and is_copied_segment(p))])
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


class _Link(NamedTuple):
    key: str
    concept: str
    written: str
    odds: float
    spelled: float


def _summarise(names: Names, words: Words, links: Alignment) -> Lexicon:
    ids = [concept.id for concept in names.concepts]
    columns = (
        pick(words.keys, words.form[links.place]),
        pick(ids, names.concept[links.name]),
        pick(words.spellings, words.places.spelling[links.place]),
        links.odds.tolist(),
        links.spelled.tolist(),
    )
    by_name = dict(zip(links.name.tolist(), map(_Link._make, zip(*columns, strict=True)), strict=True))
    phrases = find_phrases(names, words, links)
    for name, _, _, text, spelled in phrases:
        by_name[name] = _Link(key_of(text), ids[names.concept[name]], text, spelled, spelled)

    start = np.concatenate([words.places.start[links.place], ints([phrase.start for phrase in phrases])])
    end = np.concatenate([words.places.end[links.place], ints([phrase.end for phrase in phrases])])
    unlinked = _unlinked(words, start, end)
    loose = dict(zip(words.keys, _loose_uses(names, words, links, unlinked), strict=True))
    forms = _forms(list(by_name.values()), loose)

    rendered = np.unique(names.visit[ints(list(by_name))])
    expected = np.union1d(rendered, names.visit[names.required])
    counts = [
        np.bincount(names.visits[v] // names.segments, minlength=len(ids)) for v in (rendered, expected)
    ]
    repeated = np.flatnonzero(np.bincount(words.form[unlinked], minlength=len(words.keys)) > 1)
    return Lexicon(
        forms,
        {id_: (found, asked) for id_, found, asked in zip(ids, *(c.tolist() for c in counts), strict=True)},
        frozenset(pick(words.keys, repeated)).difference(forms),
        count_changes(forms),
        _contexts(words, links.place),
    )


def _contexts(words: Words, places: Ints) -> dict[str, dict[str, int]]:
    """How often each neighbour of a name goes with each beginning and ending of it."""
    places = places[words.places.start[places] < len(words.sequence)]
    at, spelling = words.places.start[places], words.places.spelling[places]
    spellings, spelling = np.unique(spelling, return_inverse=True)
    edges, edge = _numbered([(ANYWHERE, *contexts.edges(text)) for text in pick(words.spellings, spellings)])
    keys, forms = [*words.keys, ""], words.form_of_spelling[words.sequence]
    before = np.where(words.runs_on[at - 1], forms[at - 1], len(words.keys))
    after = np.where(words.runs_on[at], forms[(at + 1) % max(len(forms), 1)], len(words.keys))
    counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for side, form in (("<", before), (">", after)) if len(at) else ():
        used, form = np.unique(form, return_inverse=True)
        kinds, kind = _numbered([(ANYWHERE, *contexts.neighbours(key, side)) for key in pick(keys, used)])
        codes = kind[form][:, :, None] * len(edges) + edge[spelling][:, None, :]
        codes, times = np.unique(codes, return_counts=True)
        for code, number in zip(codes[times > 1].tolist(), times[times > 1].tolist(), strict=True):
            counts[kinds[code // len(edges)]][edges[code % len(edges)]] = number
    return dict(counts)


def _numbered(rows: list[tuple[str, ...]]) -> tuple[list[str], Ints]:
    """The distinct strings of a table, and the table with their numbers in their place."""
    strings = sorted({string for row in rows for string in row})
    numbers = {string: number for number, string in enumerate(strings)}
    return strings, np.array([[numbers[string] for string in row] for row in rows], np.int64)


def _unlinked(words: Words, start: Ints, end: Ints) -> Flags:
    """Which places no link touches."""
    covered = np.zeros(words.places.end.max() + 1, np.int64)
    covered[ranges(start, end - start)[0] + 1] = 1
    covered = np.cumsum(covered)
    untouched: Flags = covered[words.places.end] == covered[words.places.start]
    return untouched


def _loose_uses(names: Names, words: Words, links: Alignment, unlinked: Flags) -> list[list[int]]:
    """For each form, how often it stands unlinked far from every name that it renders, and near one."""
    form, concept = np.divmod(
        np.unique(words.form[links.place] * len(names.concepts) + names.concept[links.name]),
        len(names.concepts),
    )
    bounds = np.searchsorted(form, np.arange(len(words.keys) + 1))
    loose = np.flatnonzero(unlinked & (np.diff(bounds) > 0)[words.form])
    index, owner = ranges(bounds[words.form[loose]], np.diff(bounds)[words.form[loose]])
    here = concept[index] * names.segments + words.places.segment[loose][owner]
    near = np.searchsorted(names.visits, here + _NEARBY, "right") > np.searchsorted(
        names.visits, here - _NEARBY
    )
    is_near = np.bincount(owner[near], minlength=len(loose)) > 0
    counts: list[list[int]] = (
        np.bincount(2 * words.form[loose] + is_near, minlength=2 * len(words.keys)).reshape(-1, 2).tolist()
    )
    return counts


def _forms(links: list[_Link], loose: dict[str, list[int]]) -> dict[str, Form]:
    spellings: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (key, spelling), times in _commonest_first(Counter((link.key, link.written) for link in links)):
        spellings[key][spelling] = times
    best = {link[:2]: link for link in sorted(links, key=attrgetter("odds"))}
    uses: defaultdict[str, dict[str, Use]] = defaultdict(dict)
    for (key, concept), times in _commonest_first(Counter(link[:2] for link in links)):
        link = best[key, concept]
        uses[key][concept] = Use(times, round(link.odds), round(link.spelled))
    return {key: Form(spellings[key], uses[key], *loose.get(key, ())) for key in sorted(uses)}


def _commonest_first(counts: Counter[tuple[str, str]]) -> list[tuple[tuple[str, str], int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
