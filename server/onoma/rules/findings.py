"""The findings of a file, in its order. After an edit, each is moved only when it is asked for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from operator import itemgetter
from typing import overload

from onoma.core.model import SEGMENT_START, Finding, Passage, Severity
from onoma.core.moved import first_from

QUIET = frozenset(severity for severity in Severity if not severity.fails)


class Findings(Sequence[Finding]):
    def __init__(
        self, passages: Sequence[Passage] = (), owners: Sequence[int] = (), unmoved: Sequence[Finding] = ()
    ) -> None:
        """`owners` has the index of each finding's passage. With none, the findings are in their place."""
        self._passages, self._owners = passages, owners
        # For those who do not ask where a finding is. One that an edit has not reached is the same object.
        self.unmoved = unmoved

    def of(self, passages: Sequence[Passage]) -> "Findings":
        """The same, for their passages as those now lie in the file."""
        moved = copy(self)
        moved._passages = passages
        return moved

    @cached_property
    def loud(self) -> Sequence[int]:
        """The indexes of the warnings and errors."""
        return [index for index, each in enumerate(self.unmoved) if each.severity not in QUIET]

    @cached_property
    def quiet(self) -> Mapping[str, Sequence[int]]:
        """Those of the others, by the text of their segment."""
        indexes = defaultdict(list)
        for index, each in enumerate(self.unmoved):
            if each.severity in QUIET:
                indexes[each.segment.text].append(index)
        return indexes

    def with_parts(self, findings: Iterable[Finding]) -> "Findings":
        """Add those of headings, notes and the like, which are in their place."""
        ordered = sorted(findings, key=SEGMENT_START)
        parts = [
            (first_from(self._passages, SEGMENT_START(each) + 1, SEGMENT_START), each) for each in ordered
        ]
        both = sorted((*parts, *zip(self._owners, self.unmoved, strict=True)), key=itemgetter(0))
        return Findings(self._passages, [each[0] for each in both], [each[1] for each in both])

    def __len__(self) -> int:
        return len(self.unmoved)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> list[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | list[Finding]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        finding = self.unmoved[index]
        if finding.segment.part or not self._owners:
            return finding
        return finding.at(self._passages[self._owners[index]].segment)

    def __iter__(self) -> Iterator[Finding]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))
