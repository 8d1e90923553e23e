"""Where a file has each name and any letters, so that a search for many names reads it only once."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from onoma.analysis.translation import Result
from onoma.core.segments import Segment
from onoma.core.steps import Steps
from onoma.lexicon.forms.respelling import folded_text
from onoma.lexicon.links import Links

# It is told from the links of a passage without names by its identity.
NOT_LOOKED_AT = Links((), ())


class FileIndex(NamedTuple):
    result: Result
    # In order, with headings and notes. Those have no links here, and nor has a verse without a source.
    segments: list[tuple[Segment, Links | None]]
    # Their folded texts on a line each, and where each line ends.
    letters: str
    ends: list[int]
    # By id, the segments that have a word for it.
    mentioned: dict[str, list[int]]
    # Where each verse, line or message starts, and by id, which of those have it in their source.
    starts: list[int]
    named: dict[str, list[int]]

    def having(self, letters: str, ids: Sequence[str]) -> list[tuple[Segment, Links | None]]:
        """The segments with these folded letters, or with a word for one of these names."""
        found = {at for id_ in ids for at in self.mentioned.get(id_, ())}.union(self._with_letters(letters))
        return [self.segments[at] for at in sorted(found)]

    def naming(self, ids: Sequence[str]) -> list[int]:
        """Indexes of `starts`, in order."""
        return sorted({at for id_ in ids for at in self.named.get(id_, ())})

    def _with_letters(self, letters: str) -> Iterator[int]:
        start = 0
        while 0 <= (start := self.letters.find(letters, start)) < len(self.letters):
            yield (at := bisect_right(self.ends, start))
            start = self.ends[at]


def index_of(result: Result) -> Steps[FileIndex]:
    passages, own = result.draft.passages, result.draft.document.segments
    linked = {each.segment.start: links for each, links in zip(passages, result.links, strict=True)}
    starts, segments, texts = [segment.start for segment in own], list[tuple[Segment, Links | None]](), []
    mentioned, named = defaultdict(list), defaultdict(list)
    for segment in sorted((*own, *(part for part, _ in result.parts)), key=attrgetter("start")):
        links = None if segment.part else linked.get(segment.start)
        if links is NOT_LOOKED_AT:
            continue
        for mention in links.mentions if links else ():
            mentioned[mention.concept].append(len(segments))
        for name in filter(None, (*links.absent, *(each.name for each in links.mentions)) if links else ()):
            named[name.concept].append(bisect_left(starts, segment.start))
        segments.append((segment, links))
        texts.append(folded_text(segment.text) + "\n")
        yield
    ends = list(accumulate(map(len, texts)))
    return FileIndex(result, segments, "".join(texts), ends, mentioned, starts, named)


def indexes_of(results: Iterable[Result]) -> Steps[list[FileIndex]]:
    indexes = []
    for result in results:
        indexes.append((yield from index_of(result)))
    return indexes
