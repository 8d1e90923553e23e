"""The layers of a project's table: Paratext's renderings, the names tables, then the glossaries."""

from pathlib import Path
from typing import NamedTuple

from onoma.core.problems import InputError
from onoma.table.file import File
from onoma.table.loading import PARATEXT_COMPANIONS, read_layer
from onoma.table.table import Layer
from onoma.workspace.cache import Cache, Stage
from onoma.workspace.contents import normal_language
from onoma.workspace.discovery import TABLE, TABLE_NAME
from onoma.workspace.layout import Layout
from onoma.workspace.settings import Settings
from onoma.workspace.store import Store

PARATEXT_RENDERINGS = "TermRenderings.xml"
PARATEXT_SPELLINGS = "SpellingStatus.xml"
_YAML = (".yaml", ".yml")


class Request(NamedTuple):
    """A table, and the languages by which a glossary's columns are chosen."""

    path: Path
    language: str | None = None
    source_language: str | None = None
    encoding: str | None = None


class Layers:
    """Reads each table once, and keeps its last good version while it has mistakes."""

    def __init__(self, store: Store, cache: Cache, good: dict[Request, Layer]) -> None:
        self._store = store
        self._cache = cache
        self.good = dict(good)

    def read(self, request: Request) -> Layer:
        """The last good version, with the mistakes of the present one."""
        path, store = request.path, self._store
        request = Request(path) if is_yaml(path) else request

        def make() -> Layer:
            try:
                file = table_file(path, store, request.encoding)
            except InputError as error:
                return Layer(mistakes=(error.problem,))
            return read_layer(file, request.language, request.source_language)

        key = tuple(map(store.digest, (path, *_companions(path, store))))
        layer = self._cache.get(Stage(request, key, make, Layer), save=path not in store.overlays)
        if not layer.mistakes:
            self.good[request] = layer
        return self.good.get(request, Layer())._replace(mistakes=layer.mistakes)

    def stand_ins(self) -> dict[Request, Layer]:
        """The last good versions of the tables that have mistakes."""
        return {request: layer for request, layer in self.good.items() if self.read(request).mistakes}


def table_file(path: Path, store: Store, encoding: str | None = None) -> File:
    companions = [File(each, store.data(each)) for each in _companions(path, store)]
    return File(path, store.data(path), encoding, companions)


def _companions(path: Path, store: Store) -> list[Path]:
    """Paratext's renderings are read together with its settings, term lists and versification."""
    beside = store.listing(path.parent).files if path.suffix.lower() == ".xml" else ()
    return [path.parent / name for name in beside if PARATEXT_COMPANIONS.fullmatch(name)]


def _paratext_files(root: Path, store: Store) -> list[Path]:
    return list(filter(None, (store.find(root, name) for name in (PARATEXT_RENDERINGS, PARATEXT_SPELLINGS))))


def paratext_renderings(root: Path, store: Store) -> File:
    """A project that has none yet has no data, but may have term lists."""
    path = store.find(root, PARATEXT_RENDERINGS)
    if path is None:
        path = root / PARATEXT_RENDERINGS
        return File(path, b"", None, [File(each, store.data(each)) for each in _companions(path, store)])
    return table_file(path, store)


def table_files(root: Path, settings: Settings, store: Store, layout: Layout) -> list[Path]:
    """For any language."""
    return [*_paratext_files(root, store), *layout.tables.values(), *settings.tables]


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
    return list(dict.fromkeys([*_paratext_files(root, store), *own, *settings.tables]))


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
