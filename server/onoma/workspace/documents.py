"""Reading a project's translation and source files, each by the conventions of its folder."""

from pathlib import Path
from typing import NamedTuple

from onoma import formats
from onoma.core.encoding import NotText, may_hold_conflict, refuse_conflict
from onoma.core.problems import InputError, Problem
from onoma.core.segments import Document
from onoma.formats.rereading import Reread, reread
from onoma.scripture import Versification, load_versification
from onoma.workspace.cache import Cache, Stage, digest
from onoma.workspace.layout import Layout
from onoma.workspace.settings import VERSIFICATIONS, Settings, paratext_settings
from onoma.workspace.store import Store

CUSTOM_VERSIFICATION = "custom.vrs"


class Reading(NamedTuple):
    text: str
    # Its problems and notices have their path. A file that cannot be read has only a problem.
    document: Document
    # If only a part of the file was read for it.
    reread: Reread | None = None


class _Conventions(NamedTuple):
    encoding: str | None
    versification: str | None
    custom: Path | None


class Documents:
    def __init__(self, root: Path, settings: Settings, store: Store, layout: Layout, cache: Cache) -> None:
        self._root = root
        self._settings = settings
        self._store = store
        self._layout = layout
        self._cache = cache
        self._digests: dict[Path, str] = {}
        self._settings_of: dict[Path, str] = {}

    def read(self, path: Path) -> Reading:
        return self._cache.get(self.reading(path))

    def reading(self, path: Path) -> Stage[Reading]:
        kind = None if path in self._store.overlays else Reading
        return Stage(("read", path), self.digest(path), lambda: self._read(path), kind, _plain, _plain)

    def reread(self, path: Path) -> Reread | None:
        """How the file as it is now came from the version before. Nothing is read to tell."""
        is_current = self._cache.last_key(("read", path)) == self.digest(path)
        return self.read(path).reread if is_current else None

    def digest(self, path: Path) -> str:
        """Of all that decides how the file is read and numbered."""
        if path not in self._digests:
            has_code_page = self._conventions(path).encoding not in (None, "utf-8")
            is_recoded = has_code_page and path not in self._store.overlays
            self._digests[path] = digest(self.setting(path), is_recoded, self._store.digest(path))
        return self._digests[path]

    def setting(self, path: Path) -> str:
        """The digest of all that but the file's own text."""
        if path not in self._settings_of:
            companions = map(self._store.digest, self.companions(path))
            self._settings_of[path] = digest(path, self._conventions(path), *companions)
        return self._settings_of[path]

    def companions(self, path: Path) -> list[Path]:
        """The files that number its verses, and its twin."""
        twin = self._layout.twin(path)
        files = self._layout.companion(path), self._conventions(path).custom, twin and twin.path
        return list(filter(None, files))

    @property
    def source_digest(self) -> str:
        return digest(*map(self.digest, self._layout.source_files))

    def encoding(self, path: Path) -> str | None:
        """The encoding that the file's project states. What the file itself says outranks it."""
        return self._conventions(path).encoding or formats.format_of(path.name).code_page

    def versification(self, path: Path) -> Versification | None:
        """The one that is declared for a file. A mistake in custom.vrs raises InputError."""
        _, scheme, custom = self._conventions(path)
        number = VERSIFICATIONS.index(scheme) + 1 if scheme else None
        if custom is not None:
            return load_versification(number, self._store.text(custom), custom)
        return load_versification(number) if number else None

    def _read(self, path: Path) -> Reading:
        try:
            text = self._store.text(path, self.encoding(path))
            companion = self._layout.companion(path)
            last: Reading | None = None if companion else self._cache.last(("read", path))
            quick = last and reread(path.as_posix(), text, last.text, last.document)
            if quick and not may_hold_conflict(quick[1].excerpt.new):
                return Reading(text, *quick)
            # An editor's text has not been through `decode`.
            refuse_conflict(text, path)
            document = formats.read(path.as_posix(), text, self._store.text(companion) if companion else None)
        except InputError as error:
            unread = isinstance(error, NotText) and formats.unread(path.name, "")
            problem = Problem(unread, path) if unread else error.problem
            return Reading("", Document(formats.format_of(path.name).name, problems=(problem,)))
        problems, notices = _at(path, document.problems), _at(path, document.notices)
        return Reading(text, document._replace(problems=problems, notices=notices))

    def _conventions(self, path: Path) -> _Conventions:
        is_own = path.is_relative_to(self._root) and not self._layout.is_source(path)
        folder = self._root if is_own else path.parent

        def make() -> _Conventions:
            try:
                settings = self._settings if is_own else paratext_settings(folder, self._store)
            except InputError:
                # Another project's mistake only leaves the numbering to the fit.
                settings = Settings()
            encoding = settings.encoding or self._settings.other_encoding
            # A source in the project's own folder does not share the project's numbering.
            if not is_own and folder == self._root:
                return _Conventions(encoding, None, None)
            return _Conventions(
                encoding, settings.versification, self._store.find(folder, CUSTOM_VERSIFICATION)
            )

        return self._cache.get(Stage(("conventions", folder, is_own), self._layout.version, make))


def _plain(reading: Reading) -> Reading:
    return Reading(reading.text, reading.document._replace(segments=tuple(reading.document.segments)))


def _at(path: Path, problems: tuple[Problem, ...]) -> tuple[Problem, ...]:
    return tuple(problem._replace(path=path) for problem in problems)
