"""A project's files at one moment. A change gives a new snapshot, which shares the old one's cache."""

from collections.abc import Collection, Iterable
from enum import Enum
from pathlib import Path

from onoma.core.problems import Problem
from onoma.table.table import Layer
from onoma.workspace.cache import Cache
from onoma.workspace.contents import VREF
from onoma.workspace.discovery import PARATEXT_SETTINGS, SETTINGS, TABLE_NAME, absolute, is_table
from onoma.workspace.documents import CUSTOM_VERSIFICATION, Documents
from onoma.workspace.layout import Layout
from onoma.workspace.settings import Options, Settings, read_settings, with_options
from onoma.workspace.store import Store
from onoma.workspace.tables import Layers, Request, is_yaml, table_files

_CONVENTIONS = (PARATEXT_SETTINGS.lower(), CUSTOM_VERSIFICATION, VREF)


class Kind(Enum):
    TRANSLATION = "translation"
    SOURCE = "source"
    TABLE = "table"
    SETTINGS = "settings"


class Snapshot:
    """Each file is read when it is first needed, and once. Paths are absolute. Nothing here writes."""

    def __init__(
        self,
        root: Path,
        options: Options | None = None,
        named: Iterable[Path] = (),
        store: Store | None = None,
        settings: Settings | None = None,
        good_layers: dict[Request, Layer] | None = None,
        earlier: "Snapshot | None" = None,
    ) -> None:
        """`named` files are translations whatever they look like. Given `settings` are used as they are.

        Where the settings or a table have a mistake, their last good version stays in use.
        """
        self.root = absolute(root)
        self.options = options or Options()
        self.named = frozenset(named)
        self.cache: Cache = earlier.cache if earlier else Cache()
        store = store or Store()
        read, self._mistakes = (settings, []) if settings else read_settings(self.root, store)
        earlier_good = earlier._good if earlier else None
        self._good: Settings | None = earlier_good if self._mistakes else read
        self.settings = settings or with_options(self._good or read, self.options)
        self._read_from(store, Layout(self.root, self.settings, store, self.named, self.options), good_layers)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets the unsaved text, and reads the rest for itself."""
        store = Store(self.store.overlays)
        return Snapshot, (self.root, self.options, self.named, store, self.settings, self.layers.stand_ins())

    @property
    def mistakes(self) -> list[Problem]:
        """In the settings, and what kept the search for files from ending."""
        return [*self._mistakes, *self.layout.problems]

    @property
    def problems(self) -> list[Problem]:
        """Those and the names tables' mistakes. A glossary can only be read for a translation's languages."""
        layers = (self.layers.read(Request(path)) for path in self._table_files() if is_yaml(path))
        return [*self.mistakes, *(mistake for layer in layers for mistake in layer.mistakes)]

    def kind(self, path: Path) -> Kind | None:
        """What a file is to the project; None if it is nothing."""
        if path.parent == self.root and path.name.lower() == SETTINGS:
            return Kind.SETTINGS
        if path.parent == self.root and TABLE_NAME.fullmatch(path.name):
            return Kind.TABLE if is_table(path, self.store) or self.layout.files else None
        if path in self._table_files():
            return Kind.TABLE
        if self.layout.is_translation(path):
            return Kind.TRANSLATION
        return Kind.SOURCE if self.layout.is_source(path) else None

    def text(self, path: Path) -> str:
        """Raises InputError if the file cannot be read."""
        return self.store.text(path, self.documents.encoding(path))

    def with_text(self, path: Path, text: str | None) -> "Snapshot":
        """With an editor's text for a file, which need not exist. None goes back to the disk."""
        if self.store.overlays.get(path) == text:
            return self
        edited = self._edited(self.store.with_text(path, text), [path])
        if edited.layout.still_holds(path, self.layout):
            return edited
        matters = self.kind(path) or edited.kind(path) or path.name.lower() in _CONVENTIONS
        return self._reopened(edited.store) if matters else edited

    def refreshed(self) -> "Snapshot":
        """With the changes on disk. It is this one if there are none."""
        store, changed = self.store.refreshed(self.layout.matters)
        if not changed:
            return self
        edited = self._edited(store, changed)
        is_alike = all(edited.layout.still_holds(path, self.layout) for path in changed)
        return edited if is_alike else self._reopened(store)

    def _edited(self, store: Store, paths: Collection[Path]) -> "Snapshot":
        """The quick way, which keeps the settings and the layout."""
        edited = object.__new__(Snapshot)
        vars(edited).update(vars(self))
        edited._read_from(store, self.layout.over(store, paths), self.layers.good)
        return edited

    def _reopened(self, store: Store) -> "Snapshot":
        return Snapshot(self.root, self.options, self.named, store, None, self.layers.good, self)

    def _read_from(self, store: Store, layout: Layout, good_layers: dict[Request, Layer] | None) -> None:
        self.store, self.layout = store, layout
        self.layers = Layers(store, self.cache, good_layers or {})
        self.documents = Documents(self.root, self.settings, store, layout, self.cache)

    def _table_files(self) -> list[Path]:
        return table_files(self.root, self.settings, self.store, self.layout)
