"""A draft as arrays: where each source name and each word stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from onoma.linking.arrays import Flags, Floats, Ints, ints, offsets, ranges
from onoma.linking.sounds import spellings_of
from onoma.linking.tokens import LOWER, tokens_in
from onoma.model import Catalogue, Concept, Passage, Role


class Names:
    """Every occurrence of a name in the source, in the order of the segments."""

    def __init__(self, passages: Sequence[Passage], catalogue: Catalogue) -> None:
        names = [name for passage in passages for name in passage.names]
        ids = sorted({name.concept for name in names})
        numbers = {id_: number for number, id_ in enumerate(ids)}
        self.segments = len(passages)
        self.concepts = [catalogue.get(id_) or Concept(id_, id_) for id_ in ids]
        self.spellings = [spellings_of(concept) or ("",) for concept in self.concepts]
        self.is_title = np.array([concept.kind == "title" for concept in self.concepts], bool)
        self.is_proper = np.array([c.kind in ("person", "place") for c in self.concepts], bool)
        related = [[numbers[id_] for id_ in c.related if id_ in numbers] for c in self.concepts]
        self._related = ints(list(chain.from_iterable(related)))
        self._related_counts = ints([len(others) for others in related])

        self.concept = ints([numbers[name.concept] for name in names])
        self.segment = np.repeat(np.arange(len(passages)), ints([len(p.names) for p in passages]))
        self.position: Floats = np.array([name.position for name in names], float)
        self.required: Flags = np.array([name.role == Role.REQUIRED for name in names], bool)
        # A visit is a concept in a segment, however often it stands there.
        self.visits, self.visit = np.unique(self.concept * self.segments + self.segment, return_inverse=True)
        self.segment_counts = np.bincount(self.visits // self.segments, minlength=len(ids))

    def relatives(self, concepts: Ints) -> tuple[Ints, Ints]:
        """Each relative of each of these concepts, and the index of the one that it is related to."""
        counts = self._related_counts
        index, owner = ranges(offsets(counts)[concepts], counts[concepts])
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

    def __post_init__(self) -> None:
        self.keys = sorted(set(self.spelling_keys))
        numbers = {key: number for number, key in enumerate(self.keys)}
        self.form_of_spelling = ints([numbers[key] for key in self.spelling_keys])
        self.form = self.form_of_spelling[self.places.spelling]
        self.uses = np.bincount(self.form, minlength=len(self.keys))
        self.has_capital: Flags = np.array([key[0] != LOWER for key in self.keys], bool)
        # Where no word has a capital, the lack of one says nothing.
        self.is_small: Flags = ~self.has_capital & (self.has_capital.mean() > 0.02 if self.keys else False)
        samples = dict(zip(self.spelling_keys[::-1], self.spellings[::-1], strict=True))
        self.samples = [samples[key] for key in self.keys]

    def joined(self, spellings: list[str], keys: list[str], places: Places) -> "Words":
        """These words together with others, which are numbered on from them."""
        moved = places._replace(
            spelling=places.spelling + len(self.spellings),
            start=places.start + len(self.sequence),
            end=places.end + len(self.sequence),
        )
        order = np.argsort(np.concatenate([self.places.segment, places.segment]), kind="stable")
        both = Places(*(np.concatenate(pair)[order] for pair in zip(self.places, moved, strict=True)))
        return Words(self.spellings + spellings, self.spelling_keys + keys, both, self.sequence, self.runs_on)


def spaced_words(texts: Sequence[str]) -> Words:
    """Split the texts at white space, so that each distinct chunk is taken apart only once."""
    chunk_numbers: defaultdict[str, int] = defaultdict(count().__next__)
    chunks: list[int] = []
    chunk_ends = []
    for text in texts:
        chunks += map(chunk_numbers.__getitem__, text.split())
        chunk_ends.append(len(chunks))

    spelling_numbers: dict[str, int] = {}
    keys: list[str] = []
    spellings, token_counts, is_whole, runs_on, starts_bare = [], [], [], [], []
    for chunk in chunk_numbers:
        tokens = tokens_in(chunk)
        token_counts.append(len(tokens))
        reached = 0
        for start, end, key, _ in tokens:
            number = spelling_numbers.setdefault(chunk[start:end], len(keys))
            if number == len(keys):
                keys.append(key)
            spellings.append(number)
            is_whole.append(end > reached)
            runs_on.append(end == len(chunk))
            starts_bare.append(start == 0)
            reached = max(reached, end)

    counts, in_order = ints(token_counts), ints(chunks)
    token, chunk_index = ranges(offsets(counts)[in_order], counts[in_order])
    segment = np.repeat(np.arange(len(texts)), np.diff(ints(chunk_ends), prepend=0))[chunk_index]
    whole = np.array(is_whole, bool)[token]
    word = np.cumsum(whole) - 1
    lengths = np.bincount(segment[whole], minlength=len(texts))
    position = (word - offsets(lengths)[segment] + 0.5) / lengths[segment]
    spelling = ints(spellings)[token]
    followed = np.array(runs_on, bool)[token[whole]]
    followed[:-1] &= np.array(starts_bare, bool)[token[whole][1:]] & (np.diff(segment[whole]) == 0)
    followed[-1:] = False
    places = Places(spelling, segment, position, word, word + 1)
    return Words(list(spelling_numbers), keys, places, spelling[whole], followed)
