"""A draft as arrays: where each source name and each word stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from onoma.core.model import Catalogue, Concept, Role, SourceName
from onoma.core.tokens import LOWER, TOKENS_IN
from onoma.learn.arrays import (
    Flags,
    Floats,
    Ints,
    distinct,
    firsts,
    grouped,
    ints,
    offsets,
    pick,
    ranges,
    stretches,
)
from onoma.learn.material import Material
from onoma.learn.vocabulary import keys_of, plain_words
from onoma.lexicon.sounds import spellings_of

# So many segments are dealt with at once, which keeps the peak of memory low.
_BATCH = 1 << 10
_REQUIRED = Role.REQUIRED


class Names:
    """Every occurrence of a name in the source, in the order of the segments."""

    def __init__(
        self, sources: Sequence[Sequence[SourceName]], verses: list[tuple[int, ...]], catalogue: Catalogue
    ) -> None:
        """For each segment, its source's names and its first verse."""
        names = list(chain.from_iterable(sources))
        concepts = [name.concept for name in names]
        ids = sorted(set(concepts))
        numbers = {id_: number for number, id_ in enumerate(ids)}
        self.segments, self.verses = len(sources), verses
        self.concepts = [catalogue.get(id_) or Concept(id_, id_) for id_ in ids]
        self.spellings = [spellings_of(concept) or ("",) for concept in self.concepts]
        self.is_title = np.array([concept.kind == "title" for concept in self.concepts], bool)
        self.is_proper = np.array([c.kind in ("person", "place", "deity") for c in self.concepts], bool)
        related = [[numbers[id_] for id_ in c.related if id_ in numbers] for c in self.concepts]
        self._related = ints(list(chain.from_iterable(related)))
        self._related_counts = ints([len(others) for others in related])

        self.concept = ints(list(map(numbers.__getitem__, concepts)))
        self.segment = np.repeat(np.arange(len(sources)), ints(list(map(len, sources))))
        self.position: Floats = np.array([name.position for name in names], float)
        self.required: Flags = np.array([name.role is _REQUIRED for name in names], bool)
        self.grammar = [name.grammar for name in names]
        self.variant = [name.spelling for name in names]
        self.bearer = [name.bearer for name in names]
        # A visit is a concept in a segment, however often it stands there.
        self.visits, self.visit = grouped(self.concept * self.segments + self.segment)
        self.repeats = np.bincount(self.visit)[self.visit]
        self.occurrences = np.bincount(self.concept)
        self.segment_counts = np.bincount(self.visits // self.segments, minlength=len(ids))

    def relatives(self, concepts: Ints) -> tuple[Ints, Ints]:
        """Each relative of each of these concepts, and the index of the one that it is related to."""
        index, owner = stretches(self._related_counts, concepts)
        return self._related[index], owner


class Places(NamedTuple):
    """Stretches of the translation that could be names. They may overlap."""

    # An index into `Words.spellings`.
    spelling: Ints
    segment: Ints
    # How far into its segment it stands, from 0 to 1.
    position: Floats
    # In words or, in a script without spaces, letters, counted through the whole draft.
    start: Ints
    end: Ints


@dataclass
class Words:
    """The translation's side. A form is all the spellings that share a key."""

    spellings: list[str]
    spelling_keys: list[str]
    places: Places
    # For each word in turn, its spelling, and whether only a space parts it from the next.
    sequence: Ints
    runs_on: Flags
    marks_words: bool = False

    def __post_init__(self) -> None:
        self.keys = list(dict.fromkeys(self.spelling_keys))
        numbers = dict(zip(self.keys, count(), strict=False))
        self.form_of_spelling = ints(list(map(numbers.__getitem__, self.spelling_keys)))
        self.form = self.form_of_spelling[self.places.spelling]
        self.uses = np.bincount(self.form, minlength=len(self.keys))
        self.has_capital: Flags = np.array([key[0] != LOWER for key in self.keys], bool)
        # Where no word has a capital, the lack of one says nothing.
        self.is_small: Flags = ~self.has_capital & (self.has_capital.mean() > 0.02 if self.keys else False)
        # In a script without spaces, what a form's letters alone say of its being a name.
        self.letter_evidence = np.zeros(len(self.keys))
        # And whether they are so common that the form may arise inside other words.
        self.is_by_chance = np.zeros(len(self.keys), bool)
        self.length = int(self.places.end.max(initial=0) - self.places.start.min(initial=0))
        # One way in which each form is written.
        self.samples = pick(self.spellings, distinct(firsts(self.form_of_spelling)))

    def joined(self, spellings: list[str], keys: list[str], places: Places) -> "Words":
        """These words together with others, which are numbered on from them."""
        moved = places._replace(
            spelling=places.spelling + len(self.spellings),
            start=places.start + len(self.sequence),
            end=places.end + len(self.sequence),
        )
        order = np.argsort(np.concatenate([self.places.segment, places.segment]), kind="stable")
        both = Places._make(np.concatenate(pair)[order] for pair in zip(self.places, moved, strict=True))
        return Words(self.spellings + spellings, self.spelling_keys + keys, both, self.sequence, self.runs_on)


class _Chunks(NamedTuple):
    """The tokens of each distinct stretch between spaces, end to end."""

    spellings: list[str]
    keys: list[str]
    # By chunk.
    token_counts: Ints
    # By token: its spelling, whether it is a word and no part of one, and whether it touches each end.
    spelling: Ints
    is_whole: Flags
    is_first: Flags
    is_last: Flags


def spaced_words(files: Sequence[Material], order: Ints) -> Words:
    """The words of the files' segments, in this order. Each distinct chunk is taken apart only once."""
    distinct_chunks, batches = _in_batches(files, order)
    chunks = _take_apart(distinct_chunks)
    firsts_of_chunks, tokens, sizes = offsets(chunks.token_counts), [], []
    for in_order, ends in batches:
        counts = chunks.token_counts[in_order]
        tokens.append(ranges(firsts_of_chunks[in_order], counts)[0].astype(np.int32))
        sizes.append(np.diff(np.append(0, np.cumsum(counts))[np.append(0, ends)]))
    token = np.concatenate(tokens)
    segment = np.repeat(np.arange(len(order), dtype=np.int32), np.concatenate(sizes))
    del distinct_chunks, batches, tokens

    whole = chunks.is_whole[token]
    word = np.cumsum(whole, dtype=np.int32) - 1
    lengths = np.bincount(segment[whole], minlength=len(order))
    position: Floats = word - (offsets(lengths) - 0.5)[segment]
    position /= lengths.astype(np.int32)[segment]
    runs_on = chunks.is_last[token][whole]
    runs_on[:-1] &= chunks.is_first[token][whole][1:] & (np.diff(segment[whole]) == 0)
    runs_on[-1:] = False
    spelling = chunks.spelling[token]
    places = Places(spelling, segment, position, word, word + 1)
    return Words(chunks.spellings, chunks.keys, places, spelling[whole], runs_on)


def _in_batches(files: Sequence[Material], order: Ints) -> tuple[list[str], list[tuple[Ints, Ints]]]:
    """The distinct chunks as they first come. By batch, each chunk's number and where each segment ends."""
    known: defaultdict[str, int] = defaultdict(count().__next__)
    anew = (np.fromiter(map(known.__getitem__, file.chunks.split()), np.int32) for file in files)
    numbers = np.concatenate(
        [new[np.frombuffer(old.numbers, np.intc)] for new, old in zip(anew, files, strict=True)]
    )
    sizes = ints([size for file in files for size in file.sizes])
    starts, batches = offsets(sizes), np.array_split(order, len(order) // _BATCH + 1)
    in_order = [numbers[ranges(starts[batch], sizes[batch])[0]] for batch in batches]
    first = np.full(len(known), len(numbers))
    np.minimum.at(first, np.concatenate(in_order), np.arange(len(numbers)))
    by_first = np.argsort(first)
    rank = np.argsort(by_first).astype(np.int32)
    ends = (np.cumsum(sizes[batch]) for batch in batches)
    return pick(list(known), by_first), list(zip((rank[each] for each in in_order), ends, strict=True))


def _take_apart(chunks: Sequence[str]) -> _Chunks:
    """Most chunks are one plain word, and only the others need a closer look."""
    words = plain_words(chunks)
    lengths = ints(list(map(len, words)))
    others = np.flatnonzero(lengths == 0)
    counts: list[int] = []
    parts: list[str] = []
    edges: list[int] = []
    for chunk in pick(chunks, others):
        found = TOKENS_IN[chunk]
        counts.append(len(found))
        reached = 0
        for start, end, _, _ in found:
            parts.append(chunk[start:end])
            edges += (end > reached, start == 0, end == len(chunk))
            reached = max(end, reached)

    token_counts = np.ones(len(chunks), np.int64)
    token_counts[others] = counts
    at, _ = stretches(token_counts, others)
    written = np.repeat(np.array(words, object), token_counts)
    written[at] = parts
    flags = np.ones((3, len(written)), bool)
    flags[2] = np.repeat(lengths == ints(list(map(len, chunks))), token_counts)
    flags[:, at] = ints(edges).reshape(-1, 3).T
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    spelling = ints(list(map(numbers.__getitem__, written.tolist())))
    spellings = list(numbers)
    return _Chunks(spellings, keys_of(spellings), token_counts, spelling, *flags)
