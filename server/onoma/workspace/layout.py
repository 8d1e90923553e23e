"""Which files of a project are translations, and which of them belong together."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from onoma import formats
from onoma.core.problems import InputError, Problem
from onoma.core.segments import Document
from onoma.formats import Format, Pairing
from onoma.formats.books import book_in_name
from onoma.workspace.discovery import TABLE_NAME, is_common_ground, is_hidden, is_marked, is_passed_by, walk
from onoma.workspace.paperwork import find_misfits, is_paperwork
from onoma.workspace.settings import Options, Settings
from onoma.workspace.store import Store

VREF = "vref.txt"
_TEXT = ".txt"
_TEMPLATE = ".pot"
_LANGUAGE_TAG = re.compile(r"(?!po$|nt$|ot$)[a-z]{2}(?:[-_@](?:[A-Za-z]{2}|[A-Za-z]{4,5}|\d{3}))*")


class Identity(NamedTuple):
    """What the files of one translation have in common."""

    language: str | None
    scripture: bool
    # Tells apart two translations of the same text: a path from the root, or a pattern of names.
    edition: str = ""


class Layout:
    """A view of the project's folders, which is made anew when a file comes or goes."""

    def __init__(
        self, root: Path, settings: Settings, store: Store, named: Collection[Path], options: Options
    ) -> None:
        """`named` files are translations whatever they look like. `settings` include the options."""
        self._root = root
        self._settings = settings
        self._store = store
        self._named = named
        self._language = options.language
        # The language that the project's own settings give.
        self.own_language = (
            normal_language(settings.language) if settings.language and not options.language else None
        )
        # What kept the search for files from ending.
        self.problems: list[Problem] = []
        # A key that is the same for as long as nothing changes but the text of translations.
        self.version = object()
        self._heads: dict[Path, Document] = {}

    def over(self, store: Store, edited: Collection[Path]) -> "Layout":
        """This layout, for a store in which some files differ. `still_holds` tells whether it is true."""
        layout = copy(self)
        layout._store = store
        layout._heads = {path: head for path, head in self._heads.items() if path not in edited}
        return layout

    def still_holds(self, path: Path, earlier: "Layout") -> bool:
        """Whether an edited file is the translation that it was."""
        if path in earlier._candidates and self._sets_length(path):
            self.misfits = self._misfits()
            if self.misfits.keys() != earlier.misfits.keys():
                return False
        if not (path in earlier.files and self._store.is_file(path)) or self.is_source(path):
            return False
        return path not in earlier._heads or _traits(earlier.head(path)) == _traits(self.head(path))

    @cached_property
    def translations(self) -> dict[Identity, list[Path]]:
        files = defaultdict(list)
        for path in self.files:
            files[self.identity(path)].append(path)
        return dict(files)

    @cached_property
    def files(self) -> list[Path]:
        return [path for path in self._candidates if path not in self.misfits]

    @cached_property
    def misfits(self) -> dict[Path, Problem]:
        """Notes and the like, which only lie beside vref.txt or share a project with a source of one file."""
        return self._misfits()

    def _misfits(self) -> dict[Path, Problem]:
        measures = {
            path: measure for path in self._candidates if (measure := self._sets_length(path)) is not None
        }
        meant = {path for path in measures if path in self._named or self._names_a_language(path)}
        return find_misfits(measures, meant, self._store)

    @cached_property
    def languages(self) -> set[str | None]:
        return set(map(self.language, self.files))

    @cached_property
    def tables(self) -> dict[str | None, Path]:
        """The names tables by language. The one for every language is under None."""
        matches = filter(None, map(TABLE_NAME.fullmatch, self._store.listing(self._root).files))
        return {match[1] and normal_language(match[1]): self._root / match[0] for match in matches}

    @cached_property
    def source(self) -> Path | None:
        """The source, spelled from the root if it lies inside, whatever links led to either."""
        if self._settings.source is None:
            return None
        source, root = (Path(os.path.realpath(path)) for path in (self._settings.source, self._root))
        return self._root / source.relative_to(root) if source.is_relative_to(root) else self._settings.source

    @cached_property
    def source_files(self) -> list[Path]:
        if self.source is None or not self._store.is_folder(self.source):
            return [self.source] if self.source else []
        paths = self._walk(self.source, lambda folder: folder != self._root)
        return [path for path in paths if not is_paperwork(path)]

    def is_source(self, path: Path) -> bool:
        if self.source is None or not path.is_relative_to(self.source):
            return False
        # A project may lie inside the folder of its source.
        return not (self._root.is_relative_to(self.source) and path.is_relative_to(self._root))

    def is_translation(self, path: Path) -> bool:
        if not self._is_candidate(path):
            return False
        return path.suffix.lower() in formats.SUFFIXES or path not in self.misfits

    @cached_property
    def _candidates(self) -> list[Path]:
        found = {*self._walk(self._root, self._enters), *self._store.overlays, *self._named}
        return sorted(filter(self._is_candidate, found))

    def _sets_length(self, path: Path) -> Path | None:
        """The file whose lines this one must match, if nothing but its place says that it does."""
        if self.format(path).pairing is not Pairing.LINE or any(
            each.verses for each in self.head(path).segments
        ):
            return None
        return self.vref(path) or (self.source if self._line_source(path) == self.source else None)

    def _names_a_language(self, path: Path) -> bool:
        name = path.name.split(".")
        return any(_LANGUAGE_TAG.fullmatch(piece) or normal_language(piece) in self.tables for piece in name)

    def _is_candidate(self, path: Path) -> bool:
        if path in self._named:
            return True
        if not self._may_be_text(path.name) or not self._is_inside(path) or self.is_source(path):
            return False
        if path.suffix.lower() in formats.SUFFIXES:
            return path.suffix.lower() != _TEMPLATE
        if is_paperwork(path) or path in self._settings.tables:
            return False
        return self.is_scripture(path) or self._line_source(path) is not None

    def matters(self, name: str) -> bool:
        """Whether a file of this name can change the project by coming or going."""
        settings = name.lower().endswith((".yaml", ".yml", ".xml", ".vrs"))
        return not is_hidden(name) and (settings or self._may_be_text(name))

    def is_scripture(self, path: Path) -> bool:
        if (pairing := self.format(path).pairing) is not Pairing.LINE:
            return pairing is Pairing.VERSE
        return bool(self.vref(path)) or any(s.verses for s in self.head(path).segments)

    def vref(self, path: Path) -> Path | None:
        """The list of references that stands beside a file of plain lines."""
        return None if path.suffix.lower() in formats.SUFFIXES else self._store.find(path.parent, VREF)

    def head(self, path: Path) -> Document:
        """The beginning of a file, which tells its format and languages without reading it all."""
        if path not in self._heads:
            self._heads[path] = formats.read_head(
                path.name, self._store.head(path), partial(self._store.text, path)
            )
        return self._heads[path]

    def _line_source(self, path: Path) -> Path | None:
        """The source of a file that pairs by line: the one file, or its namesake in the folder."""
        if self.source is None or not self._store.is_folder(self.source):
            return self.source if self.source and self.source.suffix.lower() not in formats.SUFFIXES else None
        parts = _plain_name(path.parts)
        for start in range(len(parts)):
            if (twin := self._sources_by_name.get(parts[start:])) is not None:
                return twin
        return None

    def paired_by_line(self, path: Path) -> Path | None:
        """The source that a file pairs with by line, which it does unless both have verse references."""
        source = self._line_source(path) if self.format(path).pairing is Pairing.LINE else None
        return None if source and self.is_scripture(path) and self.is_scripture(source) else source

    def identity(self, path: Path) -> Identity:
        return Identity(self.language(path), self.is_scripture(path), self._edition(path))

    def language(self, path: Path) -> str | None:
        if self._language and path in self._named:
            return normal_language(self._language)
        if self.format(path).pairing is Pairing.INLINE and (declared := self.head(path).language):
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
    def _is_deep(self) -> bool:
        return is_marked(self._root, self._store) and not is_common_ground(self._root)

    @cached_property
    def _sources_by_name(self) -> dict[tuple[str, ...], Path]:
        top = self.source or self._root
        lines = (path for path in self.source_files if path.suffix.lower() not in formats.SUFFIXES)
        return {_plain_name(path.relative_to(top).parts): path for path in lines}

    @cached_property
    def _tags_are_languages(self) -> bool:
        """One name like `ar` or `mt` may mean anything. Beside another, it is a language."""
        return len(set(map(self._tag, self.files)) - {None}) > 1

    @cached_property
    def _editions(self) -> dict[Path, str]:
        """Files that translate the same book or source file are split by folder, and else by name."""
        editions = {}
        by_language = defaultdict(list)
        for path in self.files:
            if self.format(path).pairing is not Pairing.INLINE and not self._stands_alone(path):
                by_language[self.language(path)].append(path)
        for paths in by_language.values():
            # Names can mislead, but they spare the opening of any file where no two of them agree.
            if len({self._subject(path, book_in_name(path.name)) for path in paths}) == len(paths):
                continue
            books = {path: self.head(path).book for path in paths}
            rivals = defaultdict(set)
            for path, book in books.items():
                rivals[self._subject(path, book)].add((path.parent, _name_pattern(path, book)))
            by_folder = any(len({folder for folder, _ in places}) > 1 for places in rivals.values())
            by_name = any(len({folder for folder, _ in places}) < len(places) for places in rivals.values())
            for path, book in books.items():
                folder = self._parts(path)[:-1] if by_folder else ()
                editions[path] = "/".join((*folder, _name_pattern(path, book) if by_name else ""))
        return editions

    def _subject(self, path: Path, book: str | None) -> str | Path:
        return (book if self.is_scripture(path) else self._line_source(path)) or path

    def _edition(self, path: Path) -> str:
        if self.format(path).pairing is Pairing.INLINE:
            return ""
        return "/".join(self._parts(path)) if self._stands_alone(path) else self._editions.get(path, "")

    def _stands_alone(self, path: Path) -> bool:
        """Whether a file of lines is a whole translation, so that its neighbours are other ones."""
        if self.format(path).pairing is not Pairing.LINE:
            return False
        if self.is_scripture(path):
            return bool(self.vref(path)) or book_in_name(path.name) is None
        return self._line_source(path) in (None, self.source)

    def format(self, path: Path) -> Format:
        return formats.SUFFIXES.get(path.suffix.lower()) or formats.BY_NAME[self.head(path).format]

    def _labels(self, path: Path) -> list[str]:
        """The parts of a path that may name a language, the innermost first."""
        *folders, name = self._parts(path)
        # The names of books are short too: Am, Ps, Mt.
        pieces = [] if self.format(path).pairing is Pairing.VERSE else name.split(".")
        if self.is_scripture(path) and not self.vref(path):
            pieces = pieces[1:]
        return [*reversed(pieces), *reversed(folders)]

    def _tag(self, path: Path) -> str | None:
        return next(map(normal_language, filter(_LANGUAGE_TAG.fullmatch, self._labels(path))), None)

    def _parts(self, path: Path) -> tuple[str, ...]:
        return path.relative_to(self._root).parts if path.is_relative_to(self._root) else (path.name,)

    def _may_be_text(self, name: str) -> bool:
        stem, dot, suffix = name.lower().rpartition(".")
        if dot + suffix in formats.SUFFIXES or dot + suffix == _TEXT:
            return True
        # Parallel corpora are named story.en and story.de.
        source = self._settings.source
        return bool(source and stem == source.stem.lower() and _LANGUAGE_TAG.fullmatch(suffix))

    def _is_inside(self, path: Path) -> bool:
        if not path.is_relative_to(self._root) or is_hidden(path.name) or self.is_excluded(path):
            return False
        folders = path.parents[: len(self._parts(path)) - 1]
        return not folders or (self._is_deep and not any(map(is_passed_by, folders)))

    def _enters(self, folder: Path) -> bool:
        if not self._is_deep or self.is_source(folder) or self.is_excluded(folder):
            return False
        return not is_marked(folder, self._store)

    def _walk(self, top: Path, enter: Callable[[Path], bool]) -> list[Path]:
        try:
            folders = list(walk(top, self._store, enter))
        except InputError as error:
            self.problems.append(error.problem)
            return []
        return [folder / name for folder, names in folders for name in names if self._may_be_text(name)]

    def is_excluded(self, path: Path) -> bool:
        return bool(self._settings.exclude) and self._excludes("/".join(self._parts(path)))

    @cached_property
    def _excludes(self) -> Callable[[str], bool]:
        from pathspec import GitIgnoreSpec

        # A team shares its settings between Windows and other systems.
        patterns = (re.sub(r"^\./", "/", each.replace("\\", "/")) for each in self._settings.exclude)
        return GitIgnoreSpec.from_lines(each.removesuffix("/**").rstrip("/") for each in patterns).match_file


def normal_language(tag: str) -> str:
    """pt_br as pt-BR."""
    first, *rest = re.split("[-_]", tag.strip())
    return "-".join((first.lower(), *(part.upper() if len(part) == 2 else part.title() for part in rest)))


def _traits(head: Document) -> object:
    return (
        head.format,
        head.book,
        head.language,
        head.source_language,
        any(segment.verses for segment in head.segments),
    )


def _plain_name(parts: tuple[str, ...]) -> tuple[str, ...]:
    """A path without the language in its last name, so that story.es.txt meets story.en.txt."""
    first, *rest = parts[-1].split(".")
    return *parts[:-1], ".".join([first, *(piece for piece in rest if not _LANGUAGE_TAG.fullmatch(piece))])


def _name_pattern(path: Path, book: str | None) -> str:
    """What the books of one Bible share in their names: 08RUTabc.SFM and 41MATabc.SFM have abc.SFM."""
    if book is None or book not in path.name:
        return path.suffix
    return re.sub(r"\d", "", path.name.replace(book, "", 1))
