"""One translation of a project: the files that share a language, a table and what is learned from them."""

from collections import ChainMap
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from onoma import scripture
from onoma.analysis.draft import Draft
from onoma.analysis.sharing import for_each_file
from onoma.core.model import Catalogue, Finding, Passage
from onoma.core.problems import Problem
from onoma.lexicon.lexicon import Lexicon
from onoma.lexicon.links import Links
from onoma.sources.original import is_original
from onoma.table.layers import merge, unknown_ids, with_bundled_sources
from onoma.table.table import Table
from onoma.workspace import cache
from onoma.workspace.layout import Identity
from onoma.workspace.tables import Request, decisions_file, layered_files

# The linker and the rules load on first use, since a check that the cache answers needs neither.
if TYPE_CHECKING:
    from onoma.analysis.pairing import Pairer
    from onoma.analysis.project import Lesson, Project
    from onoma.link.linker import Linker
    from onoma.measures.function_words import FunctionWords
    from onoma.measures.tally import NameCounts
    from onoma.rules.checker import Checker

Progress = Callable[[float], None]


class Learned(NamedTuple):
    """All that is derived from a whole translation and its source, as plain data. Empty is nothing."""

    lexicon: bytes = b""
    # The source's names: guessed from its capitals, or learned if it is a translation of Scripture.
    guesses: bytes = b""
    source_lexicon: bytes = b""

    def dumps(self) -> bytes:
        return b"".join(len(part).to_bytes(8) + part for part in self)

    @classmethod
    def loads(cls, data: bytes) -> "Learned":
        parts = []
        while data:
            end = 8 + int.from_bytes(data[:8])
            parts.append(data[8:end])
            data = data[end:]
        return cls(*parts)


class Result(NamedTuple):
    draft: Draft
    findings: Sequence[Finding]
    # What kept all or a part of the file from being checked, and what was coped with. Each has a path.
    problems: Sequence[Problem]
    notices: Sequence[Problem]
    # One for each of the draft's passages.
    links: Sequence[Links]

    def name_counts(self) -> "list[NameCounts]":
        """Of the passages that have names, from which the file's name score is made."""
        from onoma.measures.tally import count_names

        pairs = zip(self.draft.passages, self.links, strict=True)
        return [count_names(passage, links) for passage, links in pairs if links.mentions or links.absent]


class Translation:
    """It follows its project's changes, except that it learns only when told to."""

    def __init__(self, project: "Project", identity: Identity, files: Sequence[Path] | None = None) -> None:
        """Given `files`, it holds those: rival translations, which are learned together."""
        self.project = project
        self.identity = identity
        self.language = identity.language
        self.learned = Learned()
        self._files = files
        self._drafts: dict[Path, Draft] = {}
        # Drafts from the cache, without their text. None marks a file that is not worth looking up:
        # the cache seldom has one that is being edited.
        self._stored: dict[Path, Draft | None] = {}
        self._results: dict[Path, Result] = {}

    @cached_property
    def files(self) -> Sequence[Path]:
        layout = self.project.layout
        return self._files or [path for path in layout.files if layout.identity(path) == self.identity]

    @cached_property
    def source_language(self) -> str | None:
        if self.identity.scripture:
            return None
        heads = map(self.project.layout.head, self.files)
        return next((head.source_language for head in heads if head.source_language), None)

    @cached_property
    def is_from_original(self) -> bool:
        """Whether the source is the Hebrew and Greek: the bundled index, or a given text."""
        layout = self.project.layout
        if not self.identity.scripture:
            return False
        heads = (layout.head(path).segments for path in layout.source_files)
        return layout.source is None or is_original(next(filter(None, heads), ()))

    @cached_property
    def written_table(self) -> Table:
        """What the team's tables say, with nothing added: what is imported into, and exported."""
        layers = list(map(self.project.layers.usable, self._requests))
        has_entries = any(layer.decisions for layer in layers)
        return merge(layers, scripture.catalogue() if has_entries and self.is_from_original else None)

    @cached_property
    def table(self) -> Table:
        return self.written_table if self.identity.scripture else with_bundled_sources(self.written_table)

    @property
    def table_files(self) -> list[Path]:
        """The layers of the table. A later one wins."""
        project = self.project
        return layered_files(project.root, project.settings, project.store, project.layout, self.language)

    @property
    def table_path(self) -> Path:
        """Where decisions are written. It may not exist yet."""
        return decisions_file(self.project.root, self.project.layout, self.language)

    @property
    def mistakes(self) -> list[Problem]:
        """In the settings, and in the tables that this translation uses."""
        layers = map(self.project.layers.current, self._requests)
        return [*self.project.mistakes, *(mistake for layer in layers for mistake in layer.mistakes)]

    @cached_property
    def table_notices(self) -> list[Problem]:
        """The entries that could not be placed."""
        notices: list[Problem] = []
        for layer in map(self.project.layers.usable, self._requests):
            notices += layer.notices
            if self.identity.scripture and layer.decisions:
                notices += unknown_ids(layer, scripture.catalogue())
        return notices

    @cached_property
    def catalogue(self) -> Catalogue:
        bundled = scripture.catalogue() if self.identity.scripture else {}
        own = self.table.own_concepts(bundled)
        found = self._pairer.finder.catalogue
        if not (own or found):
            return bundled
        namesakes = {
            id_: own[id_] for id_, decision in self.table.decisions.items() if id_ in own and decision.of
        }
        return dict(ChainMap(dict(bundled), namesakes, dict(found), own))

    @cached_property
    def linker(self) -> "Linker":
        from onoma.link.linker import Linker

        lexicon = Lexicon.loads(self.learned.lexicon) if self.learned.lexicon else Lexicon()
        return Linker(lexicon, self.table, self.catalogue)

    @cached_property
    def function_words(self) -> "FunctionWords":
        from onoma.measures.function_words import choose_function_words

        def texts() -> list[str]:
            return [
                s.text for path in self.files for s in self.project.documents.read(path).document.segments
            ]

        return choose_function_words(self.project.settings.function_words, self.language, texts)

    def draft(self, path: Path) -> Draft:
        if path not in self._drafts:
            stored = self._stored[path] if path in self._stored else self._stored_draft(path)
            self._stored[path] = None
            self._drafts[path] = (
                stored._replace(text=self.project.text(path)) if stored else self._pairer.draft(path)
            )
        return self._drafts[path]

    def stored_passages(self, progress: Progress) -> list[Passage]:
        """Scripture by way of the cache, so that learning after an edit reads only that book."""

        def stored(path: Path) -> Draft | None:
            if path in self._drafts:
                return self._drafts[path]
            self._stored[path] = self._stored.get(path) or self._stored_draft(path)
            return self._stored[path]

        def made(path: Path) -> Draft:
            draft = self.draft(path)
            if not draft.problems:
                cache.save(("draft", path), self._draft_key(path), draft.dumps())
            return draft

        drafts = for_each_file(self.files, self.project.store, stored, made, progress)
        return [passage for draft in drafts for passage in draft.passages]

    def drafts(self) -> list[Draft]:
        return list(map(self.draft, self.files))

    def undrafted(self, path: Path) -> Sequence[Passage]:
        """The file's empty segments, paired with their source."""
        return self._pairer.undrafted(path)

    def check(self, path: Path) -> Result:
        """Check one file with what has been learned so far. Every finding comes from here."""
        if path not in self._results:
            draft = self.draft(path)
            checked = self._checker.check(draft.passages)
            self._results[path] = Result(
                draft, checked.findings, draft.problems, draft.notices, checked.links
            )
        return self._results[path]

    def result_key(self, path: Path) -> str:
        """Changes whenever the result of `check` may."""
        return cache.digest(self._context, self.project.documents.digest(path))

    def learn(self, progress: Progress | None = None) -> bool:
        """Learn from the files as they are now, unless the cache has that. Say whether anything changed.

        `progress` gets the share that is done, and may raise to cancel.
        """
        files = map(self.project.documents.digest, self.files)
        key = cache.digest(self.project.settings.learn, self._naming, *files)
        if (data := cache.load(self._slot, key)) is not None:
            return self.use(Learned.loads(data))
        from onoma.analysis.study import study

        before = learned = self.learned
        try:
            learned = study(self, progress or (lambda fraction: None))
        finally:
            self.use(learned)
        cache.save(self._slot, key, learned.dumps())
        cache.trim()
        return learned != before

    def recall(self) -> bool:
        """Use what was last learned, though the files may have changed since. Say whether there was any."""
        if entry := cache.latest(self._slot):
            self.use(Learned.loads(entry.data))
        return entry is not None

    def lesson(self) -> "Lesson":
        """The work of `learn`, to be done in another thread or process."""
        return self.project.lesson(self.identity)

    def use(self, learned: Learned) -> bool:
        """Check with this from now on. Say whether it differs from what was in use."""
        old, self.learned = self.learned, learned
        if (old.guesses, old.source_lexicon) != (learned.guesses, learned.source_lexicon):
            self._drop("_pairer", "catalogue", "_source_key")
            self._drafts.clear()
            self._stored.clear()
        if old != learned:
            self._drop("linker", "function_words", "_checker", "_context")
            self._results.clear()
        return old != learned

    def forget(self, path: Path | None = None) -> None:
        """Drop what was derived from one file, or from anything."""
        if path is None:
            members = vars(Translation)
            self._drop(*(name for name in members if isinstance(members[name], cached_property)))
            self._drafts.clear()
            self._stored.clear()
            self._results.clear()
        else:
            self._drafts.pop(path, None)
            self._stored[path] = None
            self._results.pop(path, None)

    def _stored_draft(self, path: Path) -> Draft | None:
        data = cache.load(("draft", path), self._draft_key(path))
        return Draft.loads(path, data) if data else None

    def _draft_key(self, path: Path) -> str:
        return cache.digest(self._naming, self._source_key, self.project.documents.digest(path))

    def _drop(self, *properties: str) -> None:
        for name in properties:
            vars(self).pop(name, None)

    @cached_property
    def _requests(self) -> list[Request]:
        encoding = self.project.settings.other_encoding
        return [Request(path, self.language, self.source_language, encoding) for path in self.table_files]

    @cached_property
    def _pairer(self) -> "Pairer":
        from onoma.analysis.pairing import Pairer

        layout, documents = self.project.layout, self.project.documents
        _, guesses, source_lexicon = self.learned
        return Pairer(layout, documents, self.table, self.source_language, guesses, source_lexicon)

    @cached_property
    def _checker(self) -> "Checker":
        from onoma.rules.checker import Checker

        return Checker(self.linker, self.project.settings.strict)

    @cached_property
    def _context(self) -> str:
        order = list(self.table.decisions)
        settings = self.project.settings, self.identity, self.source_language
        return cache.digest(settings, self._naming, self.table.digest, order, *self.learned)

    @cached_property
    def _source_key(self) -> str:
        return cache.digest(self.learned.guesses, self.learned.source_lexicon)

    @property
    def _slot(self) -> object:
        return "learned", self.project.root, self.identity, self.project.settings.source, self._files

    @cached_property
    def _naming(self) -> str:
        """Of what tells the source's names. Renderings do not, so choosing one costs no relearning."""
        entries = [(d.id, d.source, d.of, d.verses, d.kind) for d in self.table.decisions.values()]
        naming = [entry for entry in entries if entry[1] or entry[3]]
        return cache.digest(naming, self.project.documents.source_digest)
