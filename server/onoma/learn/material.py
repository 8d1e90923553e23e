"""What learning needs of one file. It is kept between runs, so only an edited book is read again."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from onoma.core.copies import is_copied_segment
from onoma.core.model import Passage, Role, SourceName
from onoma.core.runs import unspaced_runs
from onoma.core.tokens import TOKENS_IN
from onoma.learn.arrays import Flags, Ints, in_stretches, ints, pick, stretches
from onoma.learn.columns import Column, column_of, numbered
from onoma.learn.vocabulary import plain_words


class NameColumns(NamedTuple):
    """The fields of each source name in turn."""

    concept: Column
    grammar: Column
    variant: Column
    bearer: Column
    # Arrays of floats and of flags.
    position: bytes
    required: bytes


class Material(NamedTuple):
    # By passage: its first verse in the Hebrew or Greek or else 0, its runs of a script without spaces, and
    # how many source names and tokens it has.
    verses: list[int]
    runs: list[str]
    name_counts: list[int]
    sizes: list[int]
    names: NameColumns
    # By token: its spelling, and arrays of whether it is a word and no part of one, and whether only a
    # space parts it from the next word.
    spelling: Column
    is_whole: bytes
    runs_on: bytes


class _Chunks(NamedTuple):
    """The tokens of each distinct stretch between spaces, end to end."""

    spellings: list[str]
    # By chunk.
    token_counts: Ints
    # By token: its spelling, whether it is a word and no part of one, and whether it touches each end.
    spelling: Ints
    is_whole: Flags
    is_first: Flags
    is_last: Flags


def material_of(passages: Iterable[Passage]) -> Material:
    translated = [passage for passage in passages if not (passage.source and is_copied_segment(passage))]
    texts = [passage.segment.text for passage in translated]
    distinct, in_order, sizes = _split(texts)
    chunks = _take_apart(distinct)
    token, chunk = stretches(chunks.token_counts, in_order)
    segment = np.repeat(np.arange(len(texts), dtype=np.int32), sizes)[chunk]
    whole = chunks.is_whole[token]
    words, runs_on = np.flatnonzero(whole), np.zeros(len(token), bool)
    this, following = words[:-1], words[1:]
    is_spaced = chunks.is_last[token[this]] & chunks.is_first[token[following]]
    runs_on[this] = is_spaced & (segment[this] == segment[following])
    has_runs = any(unspaced_runs(" ".join(distinct)))
    return Material(
        [passage.original[0] if passage.original else 0 for passage in translated],
        [" ".join([run[0] for run in unspaced_runs(text)]) if has_runs else "" for text in texts],
        [len(passage.names) for passage in translated],
        np.bincount(segment, minlength=len(texts)).tolist(),
        _name_columns([name for passage in translated for name in passage.names]),
        Column(chunks.spellings, chunks.spelling[token].tobytes()),
        whole.tobytes(),
        runs_on.tobytes(),
    )


def _name_columns(names: Sequence[SourceName]) -> NameColumns:
    required = Role.REQUIRED
    return NameColumns(
        column_of([name.concept for name in names]),
        column_of([name.grammar for name in names]),
        column_of([name.spelling for name in names]),
        column_of([name.bearer for name in names]),
        array("d", [name.position for name in names]).tobytes(),
        bytes([name.role is required for name in names]),
    )


def _split(texts: Sequence[str]) -> tuple[list[str], Ints, Ints]:
    """The distinct stretches between spaces, the number of each in turn, and how many each text has."""
    known: defaultdict[str, int] = defaultdict(count().__next__)
    numbers, sizes = array("i"), []
    for chunks in map(str.split, texts):
        numbers.fromlist([*map(known.__getitem__, chunks)])
        sizes.append(len(chunks))
    return list(known), np.array(numbers), ints(sizes)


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
    at = in_stretches(token_counts, others)
    written = np.repeat(np.array(words, object), token_counts)
    written[at] = parts
    flags = np.ones((3, len(written)), bool)
    flags[2] = np.repeat(lengths == ints(list(map(len, chunks))), token_counts)
    flags[:, at] = ints(edges).reshape(-1, 3).T
    spellings, spelling = numbered(written.tolist())
    return _Chunks(spellings, token_counts, spelling, *flags)
