"""The layers of a project's table: Paratext's renderings, the names tables, then the glossaries."""

from pathlib import Path
from typing import NamedTuple

from onoma.core.problems import InputError
from onoma.table.file import File
from onoma.table.loading import PARATEXT_COMPANIONS, read_layer
from onoma.table.table import Layer
from onoma.workspace import cache
from onoma.workspace.discovery import TABLE, TABLE_NAME
from onoma.workspace.layout import Layout, normal_language
from onoma.workspace.settings import Settings
from onoma.workspace.store import Store

PARATEXT_RENDERINGS = "TermRenderings.xml"
_YAML = (".yaml", ".yml")


class Request(NamedTuple):
    """A table, and the languages by which a glossary's columns are chosen."""

    path: Path
    language: str | None = None
    source_language: str | None = None
    encoding: str | None = None


class Layers:
    """Reads each table once, and keeps its last good version while it has mistakes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._latest: dict[Request, tuple[str, Layer]] = {}
        self._good: dict[Request, Layer] = {}

    def usable(self, request: Request) -> Layer:
        self.current(request)
        return self._good.get(_plain(request), Layer())

    def current(self, request: Request) -> Layer:
        request = _plain(request)
        key = cache.digest(*map(self._store.digest, (request.path, *_companions(request.path, self._store))))
        if request not in self._latest or self._latest[request][0] != key:
            layer = self._load(request, key)
            self._latest[request] = key, layer
            if not layer.mistakes:
                self._good[request] = layer
        return self._latest[request][1]

    def remembered(self) -> dict[Request, Layer]:
        """The last good versions that stand in for tables with mistakes."""
        return {request: layer for request, layer in self._good.items() if self._latest[request][1].mistakes}

    def remember(self, layers: dict[Request, Layer]) -> None:
        self._good.update(layers)

    def _load(self, request: Request, key: str) -> Layer:
        if (data := cache.load(request, key)) is not None:
            return Layer.loads(data)
        try:
            file = table_file(request.path, self._store, request.encoding)
            layer = read_layer(file, request.language, request.source_language)
        except InputError as error:
            return Layer(mistakes=(error.problem,))
        if not layer.mistakes and request.path not in self._store.overlays:
            cache.save(request, key, layer.dumps())
        return layer


def table_file(path: Path, store: Store, encoding: str | None = None) -> File:
    companions = [File(each, store.data(each)) for each in _companions(path, store)]
    return File(path, store.data(path), encoding, companions)


def _companions(path: Path, store: Store) -> list[Path]:
    """Paratext's renderings are read together with its settings, term lists and versification."""
    beside = store.listing(path.parent).files if path.suffix.lower() == ".xml" else ()
    return [path.parent / name for name in beside if PARATEXT_COMPANIONS.fullmatch(name)]


def table_files(root: Path, settings: Settings, store: Store, layout: Layout) -> list[Path]:
    """For any language."""
    paratext = store.find(root, PARATEXT_RENDERINGS)
    return [*filter(None, [paratext]), *layout.tables.values(), *settings.tables]


def layered_files(
    root: Path, settings: Settings, store: Store, layout: Layout, language: str | None
) -> list[Path]:
    """For one language, in the order in which they are laid over one another."""
    parts = language.split("-") if language else []
    languages: list[str | None] = ["-".join(parts[:end]) for end in range(1, len(parts) + 1)]
    # Where the settings name the project's language, names.yaml holds renderings in that language.
    if not (language and layout.own_language) or normal_language(layout.own_language or "") in languages:
        languages.insert(0, None)
    own = [layout.tables[each] for each in languages if each in layout.tables]
    return list(
        dict.fromkeys([*filter(None, [store.find(root, PARATEXT_RENDERINGS)]), *own, *settings.tables])
    )


def decisions_file(root: Path, layout: Layout, language: str | None) -> Path:
    """The table that a new decision goes into."""
    if language is not None:
        for each in (language, language.split("-")[0]):
            if each in layout.tables and (each == language or each not in layout.languages):
                return layout.tables[each]
        # The language may be whatever a file's header says.
        name = f"names.{language}.yaml"
        if len(layout.languages) > 1 and language != layout.own_language and TABLE_NAME.fullmatch(name):
            return root / name
    return layout.tables.get(None, root / TABLE)


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in _YAML


def _plain(request: Request) -> Request:
    return Request(request.path) if is_yaml(request.path) else request
