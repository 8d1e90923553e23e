"""Which files of a project belong together as one translation."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from onoma.formats import Pairing
from onoma.formats.books import book_in_name
from onoma.workspace.contents import LANGUAGE_TAG, Contents, normal_language
from onoma.workspace.editions import editions

_MESSAGES = (Pairing.INLINE, Pairing.TWIN)


class Identity(NamedTuple):
    """What the files of one translation have in common."""

    language: str | None
    scripture: bool
    # Tells apart two translations of the same text: a path from the root, or a pattern of names.
    edition: str = ""


class Layout(Contents):
    """A project's files, sorted by language and edition."""

    @cached_property
    def translations(self) -> dict[Identity, list[Path]]:
        files = defaultdict(list)
        for path in self.files:
            files[self.identity(path)].append(path)
        return dict(files)

    @cached_property
    def languages(self) -> set[str | None]:
        return set(map(self.language, self.files))

    def identity(self, path: Path) -> Identity:
        return Identity(self.language(path), self.is_scripture(path), self._edition(path))

    def language(self, path: Path) -> str | None:
        if self._language and path in self._named:
            return normal_language(self._language)
        may_declare = self.format(path).pairing in _MESSAGES or self.format(path).companion
        twin = self.twin(path)
        if may_declare and (declared := self.head(path).language or (twin and twin.language)):
            return normal_language(declared)
        for label in self._labels(path):
            if normal_language(label) in self.tables:
                return normal_language(label)
        if (tag := self._tag(path)) and self._tags_are_languages:
            return tag
        if self._settings.language:
            return normal_language(self._settings.language)
        if tag and self.format(path).pairing is Pairing.INLINE:
            return tag
        languages = [language for language in self.tables if language]
        return languages[0] if len(languages) == 1 else None

    @cached_property
    def _tags_are_languages(self) -> bool:
        """One name like `ar` or `mt` may mean anything. Beside another, it is a language."""
        return len(set(map(self._tag, self.files)) - {None}) > 1

    def _labels(self, path: Path) -> list[str]:
        """The parts of a path that may name a language, the innermost first."""
        *folders, name = self._parts(path)
        # The names of books are short too: Am, Ps, Mt.
        pieces = [] if self.format(path).pairing is Pairing.VERSE else name.split(".")
        if self.is_scripture(path) and not self.vref(path):
            pieces = pieces[1:]
        return [*reversed(pieces), *reversed(folders)]

    def _tag(self, path: Path) -> str | None:
        return next(map(normal_language, filter(LANGUAGE_TAG.fullmatch, self._labels(path))), None)

    def _edition(self, path: Path) -> str:
        if self.format(path).pairing in _MESSAGES:
            return ""
        if self.format(path).companion:
            return self._editions.get(self.companion(path) or path, "")
        return "/".join(self._parts(path)) if self._stands_alone(path) else self._editions.get(path, "")

    @cached_property
    def _editions(self) -> dict[Path, str]:
        found = {}
        by_language = defaultdict(list)
        # A drafting tool's, each of which holds one book in many files.
        projects = defaultdict(set)
        for path in self.files:
            if self.format(path).companion:
                projects[self.language(path), self.head(path).book].add(self.companion(path))
            elif self.format(path).pairing not in _MESSAGES and not self._stands_alone(path):
                by_language[self.language(path)].append(path)
        for manifest in (each for rivals in projects.values() if len(rivals) > 1 for each in rivals if each):
            found[manifest] = "/".join(self._parts(manifest.parent))
        for paths in by_language.values():
            found |= editions(paths, lambda path: self.head(path).book, self._subject, self._parts)
        return found

    def _subject(self, path: Path, book: str | None) -> str | Path:
        return (book if self.is_scripture(path) else self._line_source(path)) or path

    def _stands_alone(self, path: Path) -> bool:
        """Whether a file of lines is a whole translation, so that its neighbours are other ones."""
        if self.format(path).pairing is not Pairing.LINE:
            return False
        if self.is_scripture(path):
            return bool(self.vref(path)) or book_in_name(path.name) is None
        return self._line_source(path) in (None, self.source)
