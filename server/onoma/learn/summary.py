"""Counting what the links of a whole draft show, for the lexicon."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from onoma.core.tokens import key_of
from onoma.learn.alignment import Alignment
from onoma.learn.arrays import Flags, Floats, Ints, distinct, grouped, indexes, ints, pick, ranges
from onoma.learn.columns import in_alphabet, numbered
from onoma.learn.company import Segments
from onoma.learn.corpus import Names, Words
from onoma.learn.phrases import Phrase
from onoma.lexicon import contexts
from onoma.lexicon.forms.apostrophes import ending_of
from onoma.lexicon.forms.variation import count_changes
from onoma.lexicon.lexicon import NEARBY, Form, Lexicon, Use
from onoma.scripture.referents import meant_concepts

# The log odds from which a link counts as good evidence.
_SURE = 2.5
# Doing without a name is a habit from so many segments on, and this share of those that have it.
_HABIT, _HABITUAL_SHARE = 20, 0.4


def summarise(names: Names, words: Words, links: Alignment, phrases: list[Phrase]) -> Lexicon:
    """A phrase takes the place of its name's link, if there is one."""
    start = np.concatenate([words.places.start[links.place], ints([phrase.start for phrase in phrases])])
    end = np.concatenate([words.places.end[links.place], ints([phrase.end for phrase in phrases])])
    unlinked = _untouched(words, start, end)
    forms = _forms(names, words, links, phrases, _loose_uses(names, words, links, unlinked))
    repeated = np.flatnonzero(np.bincount(words.form[unlinked]) > 1)
    linked = np.concatenate([links.name, ints([phrase.name for phrase in phrases])])
    is_rendered = np.bincount(names.visit[linked], minlength=len(names.visits)) > 0
    is_lapse = ~is_rendered & (np.bincount(names.visit, names.required) > 0)
    coverage, left_out = _coverage(names, is_rendered, is_lapse)
    segments = Segments(words, names.segments)
    lapses = segments.company(names.visits[is_lapse], usual=names.visits[is_rendered])
    additions = segments.company(_uncalled_for(names, words, forms, unlinked), own=np.arange(len(words.keys)))
    return Lexicon(
        forms,
        coverage,
        frozenset(pick(words.keys, repeated)).difference(forms),
        count_changes(forms),
        _contexts(names, words, links),
        left_out,
        words.marks_words,
        {names.concepts[number].id: company for number, company in lapses.items()},
        {words.keys[form]: company for form, company in additions.items()},
        hunches={
            names.concepts[at].id: (words.keys[form], round(looks))
            for at, (form, looks) in links.hunches.items()
        },
        endings=_endings(words, links),
    )


def _untouched(words: Words, start: Ints, end: Ints) -> Flags:
    """Which places none of these stretches touches."""
    covered = np.zeros(words.places.end.max() + 1, np.int32)
    covered[indexes(start, end - start) + 1] = 1
    np.cumsum(covered, out=covered)
    untouched: Flags = covered[words.places.end] == covered[words.places.start]
    return untouched


def _loose_uses(names: Names, words: Words, links: Alignment, unlinked: Flags) -> Ints:
    """For each form, how often it stands unlinked far from every name that it renders, and near one."""
    size = len(names.concepts)
    form, concept = np.divmod(distinct(words.form[links.place] * size + names.concept[links.name]), size)
    bounds = np.searchsorted(form, np.arange(len(words.keys) + 1))
    loose = np.flatnonzero(unlinked & (np.diff(bounds) > 0)[words.form])
    index, owner = ranges(bounds[words.form[loose]], np.diff(bounds)[words.form[loose]])
    first, segment = concept[index] * names.segments, words.places.segment[loose][owner]
    before = np.searchsorted(names.visits, first + np.maximum(segment - NEARBY, 0))
    after = np.searchsorted(names.visits, first + np.minimum(segment + NEARBY + 1, names.segments))
    is_near = np.bincount(owner[after > before], minlength=len(loose)) > 0
    return np.bincount(2 * words.form[loose] + is_near, minlength=2 * len(words.keys)).reshape(-1, 2)


def _uncalled_for(names: Names, words: Words, forms: dict[str, Form], unlinked: Flags) -> Ints:
    """Each form with each segment that has it, though its verse neither names nor refers to that bearer."""
    concepts = {concept.id: concept for concept in names.concepts if concept.kind != "title"}
    as_names = {key for key, form in forms.items() if next(iter(form.uses)) in concepts}
    loose = np.flatnonzero(unlinked & np.fromiter(map(as_names.__contains__, words.keys), bool)[words.form])
    visits = distinct(words.form[loose] * names.segments + words.places.segment[loose])

    def is_meant(form: int, segment: int) -> bool:
        verse, its = names.verses[segment], map(concepts.get, forms[words.keys[form]].uses)
        meant = verse and meant_concepts((verse,))
        return bool(meant and any(each and not meant.isdisjoint((each.id, *each.related)) for each in its))

    form, segment = np.divmod(visits, names.segments)
    uncalled: Ints = visits[~np.array(list(map(is_meant, form.tolist(), segment.tolist())), bool)]
    return uncalled


def _endings(words: Words, links: Alignment) -> dict[str, list[str]]:
    spaced = links.place[words.places.start[links.place] < len(words.sequence)]
    size, whole = len(words.spellings), words.sequence[words.places.start[spaced]].astype(np.int64)
    pairs = distinct(whole * size + words.places.spelling[spaced])
    endings = defaultdict(set)
    for word, name in zip(*(pick(words.spellings, each) for each in np.divmod(pairs, size)), strict=True):
        if ending := ending_of(word, name):
            endings[name].add(ending)
    return {name: sorted(endings[name]) for name in sorted(endings)}


def _forms(
    names: Names, words: Words, links: Alignment, phrases: list[Phrase], loose: Ints
) -> dict[str, Form]:
    kept = ~np.isin(links.name, [phrase.name for phrase in phrases])
    concept, spelling = names.concept[links.name[kept]], words.places.spelling[links.place[kept]]
    codes, group = grouped(spelling * len(names.concepts) + concept)
    spelling, concept = np.divmod(codes, len(names.concepts))
    columns = (
        pick(words.spelling_keys, spelling),
        pick(words.spellings, spelling),
        concept.tolist(),
        np.bincount(group).tolist(),
        _highest(group, links.odds[kept], len(codes)),
        _highest(group, links.spelled[kept], len(codes)),
    )
    rows = [*zip(*columns, strict=True)]
    rows += [(key_of(p.text), p.text, int(names.concept[p.name]), 1, p.spelled, p.spelled) for p in phrases]

    variants, bearers = (
        _tagged(tags, names, words, links, phrases) for tags in (names.variant, names.bearer)
    )
    spellings: defaultdict[str, dict[str, int]] = defaultdict(dict)
    uses: defaultdict[str, dict[str, Use]] = defaultdict(dict)
    for key, text, number, times, odds, spelled in rows:
        id_ = names.concepts[number].id
        spellings[key][text] = spellings[key].get(text, 0) + times
        use = Use(
            times,
            odds >= _SURE,
            round(spelled),
            variants.get((key, number), {}),
            bearers.get((key, number), {}),
        )
        if other := uses[key].get(id_):
            is_sure, best = use.is_sure or other.is_sure, max(use.spelled, other.spelled)
            use = Use(times + other.times, is_sure, best, use.variants, use.bearers)
        uses[key][id_] = use
    used = distinct(words.form_of_spelling[spelling])
    figures = zip(*loose[used].T.tolist(), words.is_by_chance[used].tolist(), strict=True)
    loose_uses = dict(zip(pick(words.keys, used), figures, strict=True))
    return {
        key: Form(
            dict(sorted(spellings[key].items(), key=lambda item: (-item[1], item[0]))),
            dict(sorted(uses[key].items(), key=lambda item: (-item[1].times, item[0]))),
            *loose_uses.get(key, ()),
        )
        for key in sorted(uses)
    }


def _tagged(
    column: tuple[list[str], Ints], names: Names, words: Words, links: Alignment, phrases: list[Phrase]
) -> dict[tuple[str, int], dict[str, int]]:
    """For a form and a concept, how often it renders the occurrences that have each tag."""
    tags, tag = column
    has_tag = np.flatnonzero(np.array(list(map(bool, tags)))[tag[links.name]])
    keys = dict(
        zip(links.name[has_tag].tolist(), pick(words.keys, words.form[links.place[has_tag]]), strict=True)
    )
    keys |= {phrase.name: key_of(phrase.text) for phrase in phrases if tags[tag[phrase.name]]}
    name = ints(list(keys))
    uses = Counter(zip(keys.values(), names.concept[name].tolist(), pick(tags, tag[name]), strict=True))
    tagged: defaultdict[tuple[str, int], dict[str, int]] = defaultdict(dict)
    for (key, concept, its_tag), times in uses.items():
        tagged[key, concept][its_tag] = times
    return tagged


def _highest(group: Ints, values: Floats, size: int) -> list[float]:
    highest = np.full(size, -np.inf)
    np.maximum.at(highest, group, values)
    return list(highest.tolist())


def _coverage(
    names: Names, is_rendered: Flags, is_lapse: Flags
) -> tuple[dict[str, tuple[int, int]], dict[str, int]]:
    """`coverage` and `left_out`. An optional name counts as expected only where it is rendered."""
    concept, segment = np.divmod(names.visits, names.segments)
    rendered, lapses = (
        np.bincount(concept[is_], minlength=len(names.concepts)) for is_ in (is_rendered, is_lapse)
    )
    habits = np.flatnonzero(lapses >= np.maximum(_HABIT, _HABITUAL_SHARE * (rendered + lapses))).tolist()
    firsts = {number: names.verses[segment[is_lapse & (concept == number)][0]] for number in habits}
    counts = zip(rendered.tolist(), (rendered + lapses).tolist(), strict=True)
    return (
        dict(zip([concept.id for concept in names.concepts], counts, strict=True)),
        {names.concepts[number].id: first for number, first in firsts.items() if first},
    )


def _contexts(names: Names, words: Words, links: Alignment) -> dict[str, dict[str, int]]:
    """How often each neighbour of a name goes with each beginning and ending of it."""
    spaced = words.places.start[links.place] < len(words.sequence)
    if not spaced.any():
        return {}
    spellings, spelling = grouped(words.places.spelling[links.place[spaced]])
    edges, edge = _numbered(contexts.edges(text) for text in pick(words.spellings, spellings))
    counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
    at, (tags, grammar) = words.places.start[links.place[spaced]], names.grammar
    for neighbours, neighbour in _neighbours(words, at, tags, grammar[links.name[spaced]]):
        codes = neighbour[:, :, None] * len(edges) + edge[spelling][:, None, :]
        codes, times = np.unique(codes, return_counts=True)
        often = times >= contexts.FEWEST
        beside, its_edge = np.divmod(codes[often], len(edges))
        rows = zip(pick(edges, its_edge), times[often].tolist(), strict=True)
        for number, size in zip(*np.unique(beside, return_counts=True), strict=True):
            counts[neighbours[number]].update(islice(rows, size))
    return dict(counts)


def _neighbours(words: Words, at: Ints, tags: list[str], grammar: Ints) -> Iterator[tuple[list[str], Ints]]:
    """The word before each link, the word after it and its source's grammar, each as a numbered table."""
    keys = [*words.keys, ""]
    for side, gap, beside in (("<", at - 1, at - 1), (">", at, (at + 1) % len(words.sequence))):
        beside_form = words.form_of_spelling[words.sequence[beside]]
        forms, form = grouped(np.where(words.runs_on[gap], beside_form, len(words.keys)))
        neighbours, table = _numbered(contexts.neighbours(key, side) for key in pick(keys, forms))
        yield neighbours, table[form]
    roles, table = _numbered(map(contexts.roles, tags))
    yield roles, table[grammar]


def _numbered(table: Iterator[tuple[str, ...]]) -> tuple[list[str], Ints]:
    """The distinct strings of a table, and the table in numbers, after a column that stands for any."""
    rows = [(contexts.ANY, *row) for row in table]
    strings, numbers = in_alphabet(*numbered(chain.from_iterable(rows)))
    return strings, numbers.reshape(len(rows), -1)
