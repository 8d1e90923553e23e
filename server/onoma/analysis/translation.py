"""One translation of a snapshot, and the stages that take its files from text to findings.

Each stage is a function of what its key lists, so nothing is ever dropped: a result is used for as
long as its key is the same.
"""

from collections import ChainMap
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from onoma import formats, scripture
from onoma.analysis.stages.draft import Draft
from onoma.analysis.stages.tables import Tables, read_tables
from onoma.core.model import Catalogue, Concept, Finding, Passage
from onoma.core.problems import Problem
from onoma.core.segments import Segment
from onoma.lexicon.links import Links
from onoma.messages.findings import message
from onoma.rules.findings import Findings
from onoma.table.table import Table
from onoma.workspace.cache import Stage, digest
from onoma.workspace.layout import Identity
from onoma.workspace.snapshot import Snapshot
from onoma.workspace.tables import decisions_file

# What does the work loads on first use, since a check that the cache answers needs none of it.
if TYPE_CHECKING:
    from onoma.analysis.stages.pairing import Pairer
    from onoma.analysis.stages.parts import CheckedParts
    from onoma.analysis.stages.source_names import SourceNames
    from onoma.link import Linked
    from onoma.link.linker import Linker
    from onoma.link.parts import PartLinker
    from onoma.measures.function_words import FunctionWords
    from onoma.rules.checker import Checked
    from onoma.sources.usage import Usage

T = TypeVar("T")


@dataclass(frozen=True)
class Learned:
    """All that is derived from a whole translation and its source, as plain data. Empty is nothing."""

    lexicon: bytes = b""
    # The source's names: guessed from its capitals, or learned if it is a translation of Scripture.
    guesses: bytes = b""
    source_lexicon: bytes = b""
    # Where names are guessed, how both sides use their words.
    usage: bytes = b""

    @cached_property
    def source_key(self) -> str:
        return digest(self.guesses, self.source_lexicon)

    @cached_property
    def key(self) -> str:
        return digest(self.source_key, self.lexicon, self.usage)


class Basis(NamedTuple):
    """What the pairing of a file depends on, besides its text."""

    identity: Identity
    source: object
    setting: str


class Result(NamedTuple):
    draft: Draft
    findings: Findings
    # One for each of the draft's passages.
    links: Sequence[Links]
    # A book's headings, notes and the like, which no score counts.
    parts: Sequence[tuple[Segment, Links]] = ()


@dataclass(frozen=True)
class Translation:
    """The files that share a language and a table. `learning.learn` gives it something to check with."""

    snapshot: Snapshot
    identity: Identity
    learned: Learned = Learned()
    # Rival translations, which are learned together, in place of the identity's own files.
    pooled: tuple[Path, ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        return Translation, (self.snapshot, self.identity, self.learned, self.pooled)

    @property
    def language(self) -> str | None:
        return self.identity.language

    @property
    def files(self) -> Sequence[Path]:
        return self.pooled or self.snapshot.layout.translations.get(self.identity, ())

    @cached_property
    def tables(self) -> Tables:
        key = self.snapshot.layout.version
        return self._cached("tables", key, lambda: read_tables(self.snapshot, self.identity, self.files))

    @property
    def table(self) -> Table:
        return self.tables.in_force

    @property
    def table_path(self) -> Path:
        """Where decisions are written. It may not exist yet."""
        return decisions_file(self.snapshot.root, self.snapshot.layout, self.language)

    @property
    def mistakes(self) -> list[Problem]:
        """In the settings, and in the tables that this translation uses."""
        return [*self.snapshot.mistakes, *self.tables.mistakes]

    @cached_property
    def catalogue(self) -> Catalogue:
        key = self._source_key, self.tables.key
        return self._cached("catalogue", key, lambda: self.catalogue_under(self.table))

    def catalogue_under(self, table: Table) -> Catalogue:
        """For a table that tells the source's names as this one does."""
        bundled = scripture.catalogue() if self.identity.scripture else {}
        # Most Scripture has none to find, and to load the finder would delay the start of learning.
        has_forms = self.learned.guesses or any(each.source for each in self.table.decisions.values())
        own, found = table.own_concepts(bundled), self.source_names.finder.catalogue if has_forms else {}
        if not (own or found):
            return bundled
        namesakes = {id_: own[id_] for id_, entry in table.decisions.items() if entry.of and id_ in own}
        return dict(ChainMap(table.key_terms, dict(bundled), namesakes, dict(found), own))

    @cached_property
    def decidable(self) -> Catalogue:
        """The catalogue, and the words that only a finding takes for names."""
        if self.usage is None:
            return self.catalogue
        source, target = self.usage.source, self.usage.target
        words = {key: Concept(key, "") for key in target.uses}
        words |= {key: Concept(key, key if key in source.lower else key.capitalize()) for key in source.uses}
        return words | dict(self.catalogue)

    @cached_property
    def usage(self) -> "Usage | None":
        if not (data := self.learned.usage):
            return None
        from onoma.sources.usage import Usage

        return self._cached("usage", data, lambda: Usage.loads(data))

    @cached_property
    def linker(self) -> "Linker":
        from onoma.lexicon.lexicon import Lexicon
        from onoma.link.linker import Linker

        # Results outlast a decision only under one lexicon, so that stands for all that was learned.
        data, key = self.learned.lexicon, self.learned.key
        lexicon = self._cached("lexicon", key, lambda: Lexicon.loads(data) if data else Lexicon())
        basis = self._source_key, self.tables.key, key
        earlier: Linker | None = self.snapshot.cache.last(self._slot("linker"))
        return self._cached(
            "linker", basis, lambda: Linker(lexicon, self.table, self.catalogue).after(earlier)
        )

    @property
    def part_linker(self) -> "PartLinker":
        from onoma.link.parts import PartLinker

        return self._cached("part linker", self.linker, lambda: PartLinker(self.linker))

    @cached_property
    def function_words(self) -> "FunctionWords":
        return self.snapshot.cache.get(self.choosing_function_words(), save=True)

    def choosing_function_words(self) -> "Stage[FunctionWords]":
        from onoma.measures.function_words import FunctionWords, choose_function_words

        documents, own = self.snapshot.documents, self.snapshot.settings.function_words
        texts = (segment.text for path in self.files for segment in documents.read(path).document.segments)
        slot = "function words", self.snapshot.root, self.identity, self.pooled
        make = partial(choose_function_words, own, self.language, lambda: texts)
        return Stage(slot, (own, *map(documents.digest, self.files)), make, FunctionWords)

    def pairing(self, path: Path) -> Stage[Draft]:
        """Only Scripture that is not open is kept between runs. Reading leaves what an edit needs."""
        cache, documents, slot = self.snapshot.cache, self.snapshot.documents, ("pair", path)
        basis = self.pairing_basis(path)

        def make() -> Draft:
            is_edit = cache.last(slot) and cache.last_key(slot)[0] == basis
            return self._pairer().draft(path, cache.last(slot) if is_edit else None)

        kind = Draft if self.identity.scripture and path not in self.snapshot.store.overlays else None
        return Stage(slot, (basis, documents.digest(path)), make, kind, Draft.pack, Draft.unpack)

    def pairing_basis(self, path: Path) -> Basis:
        return Basis(self.identity, self._source_key, self.snapshot.documents.setting(path))

    def draft(self, path: Path) -> Draft:
        draft = self.snapshot.cache.get(self.pairing(path))
        return draft._replace(text=self.snapshot.text(path), lacks_text=False) if draft.lacks_text else draft

    def drafts(self) -> list[Draft]:
        return list(map(self.draft, self.files))

    def undrafted(self, path: Path) -> Sequence[Passage]:
        """The file's empty segments, paired with their source."""
        return self._pairer().undrafted(path)

    def parts(self, path: Path, save: bool = False) -> Sequence[Segment]:
        """A book's headings, notes and the like."""

        def make() -> tuple[Segment, ...]:
            draft = self.draft(path)
            return formats.read_parts(path.name, draft.text, draft.document)

        key = self.snapshot.documents.digest(path)
        return self.snapshot.cache.get(Stage(("read parts", path), key, make, tuple[Segment, ...]), save)

    def unnamed(self, *files: Path) -> list[Passage]:
        """Their passages, without the search for their source's names, which is most of pairing."""
        from onoma.analysis.stages.pairing import Pairer
        from onoma.analysis.stages.source_names import SourceNames

        pairer = Pairer(self.snapshot.layout, self.snapshot.documents, SourceNames(Table(), None, b"", b""))
        return [passage for path in files for passage in pairer.draft(path).passages]

    def link(self, path: Path) -> "Linked":
        from onoma.link import link

        cache, slot = self.snapshot.cache, ("link", path)

        def make() -> "Linked":
            return link(self.linker, self.draft(path).passages, cache.last(slot))

        return cache.get(Stage(slot, self.result_key(path), make))

    def check(self, path: Path) -> Result:
        """Every finding comes from here."""
        linked, checked, outside = self.stages(path)
        findings = checked.findings
        if outside and outside.findings:
            findings = findings.with_parts(outside.findings)
        return Result(self.draft(path), findings, linked.links, outside.parts if outside else ())

    def stages(self, path: Path) -> "tuple[Linked, Checked, CheckedParts | None]":
        """The work of a check, without putting its findings together."""
        from onoma.analysis.stages.parts import check_parts
        from onoma.rules.checker import check

        cache, linked, key = self.snapshot.cache, self.link(path), self.result_key(path)
        threshold = self.threshold

        def verses() -> "Checked":
            return check(linked, threshold, cache.last(("check", path)), self.usage)

        def parts() -> "CheckedParts":
            earlier, reread = cache.last(("check parts", path)), self.snapshot.documents.reread(path)
            draft, read = self.draft(path), partial(self.parts, path)
            return check_parts(self.part_linker, draft, read, linked, threshold, earlier, reread)

        checked = cache.get(Stage(("check", path), key, verses))
        outside = cache.get(Stage(("check parts", path), key, parts)) if self.identity.scripture else None
        return linked, checked, outside

    @property
    def threshold(self) -> float:
        return 0 if self.snapshot.settings.strict else self.snapshot.settings.threshold

    def result_key(self, path: Path) -> tuple[object, ...]:
        """Changes whenever the file's links or findings may. See results/unreached.py for its order."""
        settings, text = self.snapshot.settings, self.snapshot.documents.digest(path)
        return self.tables.key, self._source_key, self.learned.key, settings, text

    def message(self, finding: Finding) -> str:
        return message(finding, self.linker.profile)

    @property
    def _source_key(self) -> object:
        return self.identity, self.tables.naming_key, self.learned.source_key

    @property
    def source_names(self) -> "SourceNames":
        from onoma.analysis.stages.source_names import SourceNames

        facts = self.table, self.tables.source_language, self.learned.guesses, self.learned.source_lexicon
        earlier: SourceNames | None = self.snapshot.cache.last(self._slot("source names"))
        return self._cached("source names", self._source_key, lambda: SourceNames(*facts).after(earlier))

    def _pairer(self) -> "Pairer":
        from onoma.analysis.stages.pairing import Pairer

        return Pairer(self.snapshot.layout, self.snapshot.documents, self.source_names)

    def _cached(self, name: str, key: object, make: Callable[[], T]) -> T:
        return self.snapshot.cache.get(Stage(self._slot(name), key, make))

    def _slot(self, name: str) -> Hashable:
        return name, self.identity, self.pooled


def translation_of(snapshot: Snapshot, path: Path) -> Translation:
    """The one that a file belongs to."""
    return Translation(snapshot, snapshot.layout.identity(path))


def translations_of(snapshot: Snapshot) -> list[Translation]:
    return [Translation(snapshot, identity) for identity in snapshot.layout.translations]
