"""The names in a translation's source, as far as the table and the learning tell them."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from onoma import scripture
from onoma.core.memo import Memo
from onoma.core.model import Passage, SourceName
from onoma.core.segments import Segment
from onoma.sources.named import NameFinder
from onoma.sources.original import is_original, original_names
from onoma.sources.parallel import Names
from onoma.sources.translated import linked_names, with_decided
from onoma.table.table import Table
from onoma.workspace.documents import Documents

if TYPE_CHECKING:
    from onoma.link.linker import Linker

_Found = tuple[SourceName, ...]


class SourceNames:
    """It remembers what it has found, so that an edit to the translation searches no source again."""

    def __init__(self, table: Table, language: str | None, guesses: bytes, lexicon: bytes) -> None:
        self.table = table
        self.finder = NameFinder(table, json.loads(guesses or b"{}"), language)
        self._lexicon = lexicon
        self._texts: dict[str, _Found] = {}
        # What was found under an earlier table, and whether a chunk of text may change that.
        self._earlier: dict[str, _Found] = {}
        self._may_differ = Memo[str, bool](bool)
        self._books: dict[Path, tuple[scripture.Numbering, Names]] = {}

    def after(self, earlier: "SourceNames | None") -> Self:
        """Spare it searching again the texts on which a decision has no bearing."""
        if earlier and earlier._texts and (may_differ := self.finder.differences(earlier.finder)):
            self._earlier, self._may_differ = earlier._texts, Memo(may_differ)
        return self

    def of_text(self, segment: Segment) -> _Found:
        """For lines and messages."""
        if (names := self._texts.get(text := segment.text)) is None:
            names = self._earlier.get(text)
            if names is None or any(map(self._may_differ.__getitem__, text.split())):
                names = self.finder.names(segment)
            self._texts[text] = names
        return names

    def of_book(
        self, path: Path, verses: Sequence[Segment], documents: Documents
    ) -> tuple[scripture.Numbering, Names]:
        if path not in self._books:
            numbering = scripture.fit(verses, documents.versification(path))
            self._books[path] = numbering, self._verse_names(verses, numbering)
        return self._books[path]

    def _verse_names(self, source: Sequence[Segment], numbering: scripture.Numbering) -> Names:
        passages = {passage.segment.start: passage for passage in scripture.pair(source, numbering).passages}
        # A function that held `self` would make a cycle.
        finder, linker = self.finder, None if is_original(source) else self._linker
        found: dict[int, _Found] = {}

        def names(verse: Segment) -> _Found:
            if verse.start not in found:
                passage = passages.get(verse.start) or Passage(verse, ())
                if linker is None:
                    learned = original_names(verse, passage.original)
                else:
                    learned = linked_names(passage, linker.link(passage))
                found[verse.start] = with_decided(learned, finder.names(verse))
            return found[verse.start]

        return names

    @cached_property
    def _linker(self) -> "Linker":
        # Most sources need none, and to load it would delay the start of learning.
        from onoma.lexicon.lexicon import Lexicon
        from onoma.link.linker import Linker

        return Linker(
            Lexicon.loads(self._lexicon) if self._lexicon else Lexicon(), Table(), scripture.catalogue()
        )
