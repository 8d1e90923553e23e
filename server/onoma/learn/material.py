"""What learning needs of one file. It is kept between runs, so only an edited book is read again."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from onoma.core.model import Passage, SourceName
from onoma.core.runs import unspaced_runs
from onoma.link.copying import is_copied_segment


class Material(NamedTuple):
    # By passage: its first verse in the Hebrew or Greek if it has one, its source's names, its runs of a
    # script without spaces, and how many chunks it has. A chunk is a stretch between spaces.
    verses: list[tuple[int, ...]]
    names: list[tuple[SourceName, ...]]
    runs: list[str]
    sizes: list[int]
    # The distinct chunks with spaces between them, and the number of each chunk in turn, as C ints.
    chunks: str
    numbers: bytes


def material_of(passages: Iterable[Passage]) -> Material:
    translated = [passage for passage in passages if not (passage.source and is_copied_segment(passage))]
    texts = [passage.segment.text for passage in translated]
    known: defaultdict[str, int] = defaultdict(count().__next__)
    numbers, sizes = array("i"), []
    for chunks in map(str.split, texts):
        numbers.fromlist([*map(known.__getitem__, chunks)])
        sizes.append(len(chunks))
    vocabulary = " ".join(known)
    has_runs = any(unspaced_runs(vocabulary))
    return Material(
        [passage.original[:1] for passage in translated],
        [passage.names for passage in translated],
        [" ".join([run[0] for run in unspaced_runs(text)]) if has_runs else "" for text in texts],
        sizes,
        vocabulary,
        numbers.tobytes(),
    )
