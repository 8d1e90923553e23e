"""A project: its settings, its files as the user sees them, and its translations."""

from collections.abc import Collection, Iterable
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.translation import Translation
from onoma.core.problems import Problem
from onoma.table.table import Layer
from onoma.workspace.discovery import PARATEXT_SETTINGS, SETTINGS, TABLE_NAME, absolute, is_table
from onoma.workspace.documents import CUSTOM_VERSIFICATION, Documents
from onoma.workspace.layout import VREF, Identity, Layout
from onoma.workspace.settings import Options, Settings, read_settings, with_options
from onoma.workspace.store import Store
from onoma.workspace.tables import Layers, Request, is_yaml, table_files

_CONVENTIONS = (PARATEXT_SETTINGS.lower(), CUSTOM_VERSIFICATION, VREF)


class Kind(Enum):
    TRANSLATION = "translation"
    SOURCE = "source"
    TABLE = "table"
    SETTINGS = "settings"


class Project:
    """Use it from one thread at a time. Paths are absolute. Nothing here writes into the project."""

    def __init__(
        self,
        root: Path,
        options: Options | None = None,
        named: Iterable[Path] = (),
        store: Store | None = None,
        settings: Settings | None = None,
    ) -> None:
        """`named` files are translations whatever they look like. Given `settings` are used as they are."""
        self.root = absolute(root)
        self.options = options or Options()
        self.named = frozenset(named)
        self.store = store or Store()
        self.layers = Layers(self.store)
        self._given = settings
        self._good: Settings | None = None
        self._translations: dict[Identity, Translation] = {}
        self._configure()

    @property
    def problems(self) -> list[Problem]:
        """The mistakes in the settings and tables. The last good version of each stays in use."""
        # A glossary can only be read for the languages of a translation.
        tables = (self.layers.current(Request(path)) for path in self._table_files() if is_yaml(path))
        lists = [self.mistakes, *(layer.mistakes for layer in tables)]
        lists += [translation.mistakes for translation in self._translations.values()]
        return list(dict.fromkeys(mistake for mistakes in lists for mistake in mistakes))

    @property
    def mistakes(self) -> list[Problem]:
        """The problems that are not those of a table."""
        return [*self._mistakes, *self.layout.problems]

    def kind(self, path: Path) -> Kind | None:
        """What a file is to the project; None if it is nothing."""
        if path.parent == self.root and path.name.lower() == SETTINGS:
            return Kind.SETTINGS
        if path.parent == self.root and TABLE_NAME.fullmatch(path.name):
            return Kind.TABLE if is_table(path, self.store) or self.files() else None
        if path in self._table_files():
            return Kind.TABLE
        if self.layout.is_translation(path):
            return Kind.TRANSLATION
        return Kind.SOURCE if self.layout.is_source(path) else None

    def files(self) -> list[Path]:
        """The translation files, in every language."""
        return self.layout.files

    def text(self, path: Path) -> str:
        """Raises InputError if the file cannot be read."""
        return self.store.text(path, self.documents.encoding(path))

    def translation(self, path: Path) -> Translation:
        """The one that a file belongs to. Ask again after an edit, which may change the file's language."""
        return self.translation_of(self.layout.identity(path))

    def translation_of(self, identity: Identity) -> Translation:
        if identity not in self._translations:
            self._translations[identity] = Translation(self, identity)
        return self._translations[identity]

    def translations(self) -> list[Translation]:
        return list(dict.fromkeys(map(self.translation, self.files())))

    def set_text(self, path: Path, text: str | None) -> None:
        """Use an editor's text for a file, which need not exist. None goes back to the disk."""
        if self.store.overlays.get(path) == text:
            return
        was_known = self.kind(path) is not None
        self.store.set_text(path, text)
        if self.layout.outlasts(path):
            self._forget(path)
        elif was_known or self.kind(path) is not None or path.name.lower() in _CONVENTIONS:
            self._configure()

    def refresh(self) -> bool:
        """Take in the changes on disk, and say whether there were any."""
        changed = self.store.refresh(self.layout.matters)
        self.notice(changed)
        return bool(changed)

    def notice(self, changed: Collection[Path]) -> None:
        """Drop what depends on these files, which the store has found changed."""
        if all(map(self.layout.outlasts, changed)):
            for path in changed:
                self._forget(path)
        else:
            self._configure()

    def lesson(self, identity: Identity) -> "Lesson":
        overlays, layers = dict(self.store.overlays), self.layers.remembered()
        return Lesson(self.root, self.options, self.named, self.settings, overlays, layers, identity)

    def _configure(self) -> None:
        self._mistakes: list[Problem] = []
        if self._given is None:
            settings, self._mistakes = read_settings(self.root, self.store)
            if not self._mistakes:
                self._good = settings
        self.settings: Settings = self._given or with_options(self._good or settings, self.options)
        self.layout = Layout(self.root, self.settings, self.store, self.named, self.options)
        self.documents = Documents(self.root, self.settings, self.store, self.layout)
        for translation in self._translations.values():
            translation.forget()

    def _forget(self, path: Path) -> None:
        self.documents.forget(path)
        for translation in self._translations.values():
            translation.forget(path)

    def _table_files(self) -> list[Path]:
        return table_files(self.root, self.settings, self.store, self.layout)


class Lesson(NamedTuple):
    """What it takes to learn a translation elsewhere. It shares nothing with the project it came from."""

    root: Path
    options: Options
    named: frozenset[Path]
    settings: Settings
    overlays: dict[Path, str]
    last_good: dict[Request, Layer]
    identity: Identity

    def translation(self) -> Translation:
        """A copy of the translation that has learned nothing yet."""
        project = Project(self.root, self.options, self.named, Store(self.overlays), self.settings)
        project.layers.remember(self.last_good)
        return project.translation_of(self.identity)
