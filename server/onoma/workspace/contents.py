"""Which files of a project are translations, and what each one pairs with."""

import os
import re
from collections.abc import Callable, Collection
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from onoma import formats
from onoma.core.languages import is_language
from onoma.core.problems import InputError, Problem
from onoma.core.segments import Document
from onoma.formats import Format, Pairing
from onoma.formats.books import book_in_name
from onoma.workspace.discovery import (
    TABLE_NAME,
    is_common_ground,
    is_drafting_project,
    is_hidden,
    is_marked,
    is_passed_by,
    walk,
)
from onoma.workspace.paperwork import find_misfits, is_paperwork
from onoma.workspace.settings import Options, Settings
from onoma.workspace.store import Store
from onoma.workspace.twins import ENGLISH, Twin, languages_in, twins

VREF = "vref.txt"
_TEXT = ".txt"
LANGUAGE_TAG = re.compile(r"(?!po$|nt$|ot$)[a-z]{2}(?:[-_@](?:[A-Za-z]{2}|[A-Za-z]{4,5}|\d{3}))*")


class Contents:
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
        self._twins: dict[Path, Twin | None] = {}

    def over(self, store: Store, edited: Collection[Path]) -> Self:
        """This view, for a store in which some files differ. `still_holds` tells whether it is true."""
        view = copy(self)
        view._store = store
        view._heads = {path: head for path, head in self._heads.items() if path not in edited}
        return view

    def still_holds(self, path: Path, earlier: Self) -> bool:
        """Whether an edited file is the translation that it was."""
        if path in earlier._candidates and self._sets_length(path):
            self.misfits = self._misfits()
            if self.misfits.keys() != earlier.misfits.keys():
                return False
        if not (path in earlier.files and self._store.is_file(path)) or self.is_source(path):
            return False
        return path not in earlier._heads or _traits(earlier.head(path)) == _traits(self.head(path))

    @cached_property
    def files(self) -> list[Path]:
        return [
            path for path in self._candidates if path not in self.misfits and path not in self._twin_sources
        ]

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
        paths = (path for path in self._in_source if not is_paperwork(path))
        return [path for path in paths if self._may_be_text(path.name) or self._is_in_disguise(path)]

    @cached_property
    def _in_source(self) -> list[Path]:
        return self._walk(self.source, lambda folder: folder != self._root) if self.source else []

    def is_source(self, path: Path) -> bool:
        return self._is_given_source(path) or path in self._twin_sources

    def _is_given_source(self, path: Path) -> bool:
        if self.source is None or not path.is_relative_to(self.source):
            return False
        # A project may lie inside the folder of its source.
        return not (self._root.is_relative_to(self.source) and path.is_relative_to(self._root))

    def is_translation(self, path: Path) -> bool:
        if not self._is_candidate(path) or path in self._twin_sources:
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
        return any(LANGUAGE_TAG.fullmatch(piece) or normal_language(piece) in self.tables for piece in name)

    def _is_candidate(self, path: Path) -> bool:
        if path in self._named:
            return True
        if not self._may_be_read(path.name) or not self._is_inside(path) or self._is_given_source(path):
            return False
        if path.suffix.lower() in formats.SUFFIXES:
            return True
        if path in self._settings.tables or TABLE_NAME.fullmatch(path.name):
            return False
        if self._is_in_disguise(path) or self.twin(path):
            return True
        if not self._may_be_text(path.name) or is_paperwork(path):
            return False
        return self.is_scripture(path) or self._line_source(path) is not None

    def matters(self, name: str) -> bool:
        """Whether a file of this name can change the project by coming or going."""
        settings = name.lower().endswith(".vrs")
        return not is_hidden(name) and (settings or self._may_be_read(name))

    def is_scripture(self, path: Path) -> bool:
        if (pairing := self.format(path).pairing) is not Pairing.LINE:
            return pairing is Pairing.VERSE
        return bool(self.vref(path)) or any(s.verses for s in self.head(path).segments)

    def vref(self, path: Path) -> Path | None:
        """The list of references that stands beside a file of plain lines."""
        return None if path.suffix.lower() in formats.SUFFIXES else self._store.find(path.parent, VREF)

    def companion(self, path: Path) -> Path | None:
        """The file that says which verses this one holds."""
        return formats.companion_of(path, self._store.head) or self.vref(path)

    def twin(self, path: Path) -> Twin | None:
        """The file in the source language that this one pairs with by key, cue or paragraph."""
        if path not in self._twins:
            self._twins[path] = self._find_twin(path)
        return self._twins[path]

    def _find_twin(self, path: Path) -> Twin | None:
        suffix = path.suffix.lower()
        format = formats.SUFFIXES.get(suffix) or formats.SHARED_SUFFIXES.get(suffix)
        if format is None or format.pairing is Pairing.VERSE or self._is_given_source(path):
            return None
        if format.pairing is Pairing.INLINE and not self.head(path).has_keys_for_sources:
            return None
        english = twins(path, self._store, ENGLISH, format.unlabelled_source)
        twin = self._given_twin(path, format) or next(english, None)
        return twin if twin and self.format(path).pairing is format.pairing else None

    def _given_twin(self, path: Path, format: Format) -> Twin | None:
        if (source := self.source) is None:
            return None
        theirs = languages_in(source / "-" if self._store.is_folder(source) else source)
        for twin in twins(path, self._store, theirs, format.unlabelled_source):
            if self._is_given_source(twin.path):
                return twin
        if self._store.is_folder(source):
            # Two Bibles may each have a manifest.yaml, and any two folders a README.md.
            is_bible = any(map(self.is_scripture, self.source_files[:3]))
            found = (
                self._namesake(path) if path in self._named or not (is_bible or is_paperwork(path)) else None
            )
        else:
            is_its_like = path.suffix == source.suffix and (
                path.name == source.name or is_language(path.stem)
            )
            found = source if is_its_like or path in self._named else None
        own, other = (next(filter(is_language, languages_in(each)), None) for each in (path, found or source))
        return Twin(found, *((own, other) if own != other else ())) if found else None

    @cached_property
    def _twin_sources(self) -> set[Path]:
        """Those that are not translated from a third, as en-GB may be."""
        found = {twin.path for twin in map(self.twin, self._candidates) if twin}
        return {path for path in found if not self.twin(path)}

    def _is_in_disguise(self, path: Path) -> bool:
        """Whether it needs no twin, though its suffix is one that other files have: Qt's .ts, or RUT.json."""
        format = formats.SHARED_SUFFIXES.get(path.suffix.lower())
        if format is None or (format.pairing is Pairing.TWIN and not book_in_name(path.name)):
            return False
        return self.format(path).pairing in (Pairing.VERSE, Pairing.INLINE)

    def source_language(self, path: Path) -> str | None:
        twin = self.twin(path)
        if twin is None:
            return self.head(path).source_language
        return self.head(twin.path).language or twin.source_language

    def head(self, path: Path) -> Document:
        """The beginning of a file, which tells its format and languages without reading it all."""
        if path not in self._heads:
            whole, manifest = partial(self._store.text, path), formats.companion_of(path, self._store.head)
            beside = self._store.data(manifest).decode(errors="ignore") if manifest else None
            self._heads[path] = formats.read_head(path.as_posix(), self._store.head(path), whole, beside)
        return self._heads[path]

    def _line_source(self, path: Path) -> Path | None:
        """The source of a file that pairs by line: the one file, or its namesake in the folder."""
        if self.source is None or not self._store.is_folder(self.source):
            is_lines = self.source and formats.format_of(self.source.name).pairing is Pairing.LINE
            return self.source if is_lines else None
        return self._namesake(path)

    def _namesake(self, path: Path) -> Path | None:
        parts = _plain_name(path.parts)
        for start in range(len(parts)):
            if (twin := self._sources_by_name.get(parts[start:])) is not None:
                return twin
        return None

    def paired_by_line(self, path: Path) -> Path | None:
        """The source that a file pairs with by line, which it does unless both have verse references."""
        source = self._line_source(path) if self.format(path).pairing is Pairing.LINE else None
        return None if source and self.is_scripture(path) and self.is_scripture(source) else source

    @cached_property
    def _is_deep(self) -> bool:
        is_project = is_marked(self._root, self._store) or is_drafting_project(self._root, self._store)
        return is_project and not is_common_ground(self._root)

    @cached_property
    def _sources_by_name(self) -> dict[tuple[str, ...], Path]:
        top = self.source or self._root
        return {_plain_name(path.relative_to(top).parts): path for path in self._in_source}

    def format(self, path: Path) -> Format:
        return formats.SUFFIXES.get(path.suffix.lower()) or formats.BY_NAME[self.head(path).format]

    def _parts(self, path: Path) -> tuple[str, ...]:
        return path.relative_to(self._root).parts if path.is_relative_to(self._root) else (path.name,)

    def _may_be_read(self, name: str) -> bool:
        return self._may_be_text(name) or os.path.splitext(name)[1].lower() in formats.SHARED_SUFFIXES  # noqa: PTH122

    def _may_be_text(self, name: str) -> bool:
        stem, dot, suffix = name.lower().rpartition(".")
        if dot + suffix in formats.SUFFIXES or dot + suffix == _TEXT:
            return True
        # Parallel corpora are named story.en and story.de.
        source = self._settings.source
        return bool(source and stem == source.stem.lower() and LANGUAGE_TAG.fullmatch(suffix))

    def _is_inside(self, path: Path) -> bool:
        if not path.is_relative_to(self._root) or is_hidden(path.name) or self.is_excluded(path):
            return False
        folders = path.parents[: len(self._parts(path)) - 1]
        return not folders or (self._is_deep and not any(map(is_passed_by, folders)))

    def _enters(self, folder: Path) -> bool:
        if not self._is_deep or self._is_given_source(folder) or self.is_excluded(folder):
            return False
        return not is_marked(folder, self._store)

    def _walk(self, top: Path, enter: Callable[[Path], bool]) -> list[Path]:
        try:
            folders = list(walk(top, self._store, enter))
        except InputError as error:
            self.problems.append(error.problem)
            return []
        return [folder / name for folder, names in folders for name in names if self._may_be_read(name)]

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
        head.has_keys_for_sources,
        any(segment.verses for segment in head.segments),
    )


def _plain_name(parts: tuple[str, ...]) -> tuple[str, ...]:
    """A path without the language in its last name, so that story.es.txt meets story.en.txt."""
    first, *rest = parts[-1].split(".")
    return *parts[:-1], ".".join([first, *(piece for piece in rest if not LANGUAGE_TAG.fullmatch(piece))])
