"""A project's settings: Paratext's, then onoma.yaml, then the command line. A later one wins."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from onoma.core.encoding import codec
from onoma.core.model import THRESHOLD
from onoma.core.problems import InputError, Problem
from onoma.table.file import File
from onoma.table.yaml_nodes import Node, read_yaml, unknown
from onoma.workspace.cache import Cache, Stage
from onoma.workspace.discovery import PARATEXT_SETTINGS, SETTINGS, absolute, is_paratext_settings
from onoma.workspace.store import Store

# In the order in which Paratext numbers them, from 1.
VERSIFICATIONS = ("original", "septuagint", "vulgate", "english", "russian-protestant", "russian-orthodox")


class Options(NamedTuple):
    """What the command line says. Its paths start from the working directory."""

    source: Path | None = None
    tables: tuple[Path, ...] = ()
    language: str | None = None
    strict: bool = False
    threshold: float | None = None


class Settings(NamedTuple):
    source: Path | None = None
    tables: tuple[Path, ...] = ()
    language: str | None = None
    learn: bool = True
    strict: bool = False
    # The probability from which a finding is a warning. `strict` makes it 0.
    threshold: float = THRESHOLD
    # None leaves it to the fit.
    versification: str | None = None
    function_words: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    # The codec of the translation's files, then that of the rest, which Paratext's does not cover.
    encoding: str | None = None
    other_encoding: str | None = None


def read_settings(root: Path, store: Store) -> tuple[Settings, list[Problem]]:
    """What a folder's own files say, less what is mistaken, and the mistakes."""
    settings, mistakes = Settings(), []
    try:
        settings = paratext_settings(root, store)
    except InputError as error:
        mistakes.append(error.problem)
    if path := store.find(root, SETTINGS):
        reader = _Reader(path, store)
        values = reader.read()
        settings = settings._replace(**values, other_encoding=values.get("encoding"))
        mistakes += reader.mistakes
    elif path := store.find(root, "onoma.yml"):
        mistakes.append(Problem(f"is not read. Rename it to {SETTINGS}.", path))
    return settings, mistakes


def paratext_settings(folder: Path, store: Store) -> Settings:
    path = store.find(folder, PARATEXT_SETTINGS)
    if path is None or not is_paratext_settings(path, store):
        return Settings()

    def read() -> Settings:
        from onoma.table import paratext_settings

        found = paratext_settings.read_settings(File(path, store.data(path)))
        versification = VERSIFICATIONS[found.versification - 1]
        return Settings(language=found.language, versification=versification, encoding=found.encoding)

    # Reading XML in any encoding takes longer than the rest of a warm check's start.
    return Cache().get(Stage(("paratext", path), store.digest(path), read, Settings), save=True)


def with_options(settings: Settings, options: Options) -> Settings:
    return settings._replace(
        source=absolute(options.source) if options.source else settings.source,
        tables=(*settings.tables, *map(absolute, options.tables)),
        language=options.language or settings.language,
        strict=options.strict or (settings.strict and options.threshold is None),
        threshold=settings.threshold if options.threshold is None else options.threshold,
    )


class _Reader:
    """onoma.yaml."""

    def __init__(self, path: Path, store: Store) -> None:
        self._path = path
        self._store = store
        self.mistakes: list[Problem] = []

    def read(self) -> dict[str, Any]:
        readers: dict[str, Callable[[Node], object]] = {
            "source": self._existing,
            "tables": lambda node: tuple(map(self._existing, _items(node))),
            "language": self._text,
            "encoding": self._encoding,
            "learn": self._flag,
            "strict": self._flag,
            "threshold": self._probability,
            "versification": self._versification,
            "function_words": self._words,
            "exclude": lambda node: tuple(map(self._text, _items(node))),
        }
        values: dict[str, Any] = {}
        for key, value in self._pairs():
            try:
                if key.text == "version" and value.text == "1":
                    continue
                if key.text not in readers:
                    raise self._mistake(unknown("setting", key.text, readers), key)
                if key.text in values:
                    raise self._mistake(f'"{key.text}" is set twice', key)
                if value.kind != "empty":
                    values[key.text] = readers[key.text](value)
            except InputError as error:
                self.mistakes.append(error.problem)
        return values

    def _pairs(self) -> list[tuple[Node, Node]]:
        try:
            top = read_yaml(self._store.text(self._path), self._path)
            if top.kind not in ("map", "empty"):
                raise self._mistake("write each setting as `name: value`, with a space after the colon", top)
        except InputError as error:
            self.mistakes.append(error.problem)
            return []
        return list(top.pairs)

    def _text(self, node: Node) -> str:
        if node.kind != "text":
            raise self._mistake("one value is expected here", node)
        return node.text.strip()

    def _flag(self, node: Node) -> bool:
        if node.flag is None:
            raise self._mistake("true or false is expected here", node)
        return node.flag

    def _encoding(self, node: Node) -> str:
        if (found := codec(self._text(node))) is None:
            raise self._mistake(f'"{node.text[:50]}" is no known code page, such as cp1252 or koi8-r', node)
        return found

    def _probability(self, node: Node) -> float:
        with suppress(ValueError):
            if 0 <= (value := float(self._text(node))) <= 1:
                return value
        raise self._mistake("a number from 0 to 1 is expected here, such as 0.7", node)

    def _versification(self, node: Node) -> str:
        name = "-".join(self._text(node).lower().split())
        if name not in VERSIFICATIONS:
            raise self._mistake(unknown("versification", name, VERSIFICATIONS), node)
        return name

    def _words(self, node: Node) -> tuple[str, ...]:
        if node.kind == "list":
            return tuple(map(self._text, node.children))
        lines = self._store.text(self._existing(node)).splitlines()
        return tuple(word for line in lines for word in line.partition("#")[0].replace(",", " ").split())

    def _existing(self, node: Node) -> Path:
        # A team shares this file between Windows and other systems.
        written = self._text(node).replace("\\", "/")
        if written.startswith("//"):
            # Merely looking at such a path makes Windows log in to that machine.
            raise self._mistake("a network path is not followed. Map it to a drive letter.", node)
        path = absolute(self._path.parent / written)
        if not (self._store.is_file(path) or self._store.is_folder(path)):
            raise self._mistake(
                f'"{written}" does not exist. A path starts from the folder of this file.', node
            )
        return path

    def _mistake(self, message: str, node: Node) -> InputError:
        return InputError(message, self._path, node.line)


def _items(node: Node) -> list[Node]:
    return list(node.children) if node.kind == "list" else [node]
