"""What the paths of a command line mean: which files, of which translations."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.translation import Translation, translation_of
from onoma.core.languages import primary_language
from onoma.core.problems import InputError, Problem
from onoma.formats import TITLES
from onoma.workspace.discovery import absolute, find_root, walk
from onoma.workspace.layout import Identity
from onoma.workspace.settings import Options
from onoma.workspace.snapshot import Kind, Snapshot
from onoma.workspace.store import Store


class Selection(NamedTuple):
    """Some files of a translation. It learns from all of its files."""

    translation: Translation
    files: Sequence[Path]
    # What to call them: the PATH as it was given, or else the file or folder that holds them.
    path: Path


def select(paths: Sequence[Path], options: Options) -> list[Selection]:
    """The files that the paths name, by translation. Nothing is learned yet."""
    return _Finder(paths, options).select(paths)


def rivals(paths: Sequence[Path], options: Options) -> list[Selection]:
    """A selection for each path, or for each translation in it. Nothing is learned yet.

    Those with one source and one language share a translation, which learns from them all.
    """
    finder = _Finder(paths, options)
    selections = [
        each if found[1:] else each._replace(path=path)
        for path in paths
        for found in [finder.select([path])]
        for each in found
    ]
    fields: dict[object, list[Translation]] = defaultdict(list)
    for translation in dict.fromkeys(selection.translation for selection in selections):
        if source := translation.snapshot.settings.source:
            language = translation.language and primary_language(translation.language)
            fields[source, language, translation.identity.scripture].append(translation)
    pools = {
        each: pool for field in fields.values() if field[1:] for pool in [_pool(field)] for each in field
    }
    return [each._replace(translation=pools.get(each.translation, each.translation)) for each in selections]


def passed_over(
    paths: Sequence[Path], selections: Sequence[Selection]
) -> tuple[list[Problem], list[Problem]]:
    """Below the paths: the folders that could not be read, and the text that is taken for no translation."""
    tops = list(map(absolute, paths))
    projects = [selection.translation.snapshot for selection in selections]

    def below(found: Iterable[dict[Path, Problem]]) -> list[Problem]:
        every = {path: problem for each in found for path, problem in each.items()}
        return [every[path] for path in sorted(every) if any(map(path.is_relative_to, tops))]

    return below(each.store.forbidden for each in projects), below(each.layout.misfits for each in projects)


def _pool(translations: Sequence[Translation]) -> Translation:
    first, *others = sorted(translations, key=lambda translation: translation.files[0])
    files = sorted(file for translation in translations for file in translation.files)
    project = first.snapshot
    tables = [path for other in others if other.snapshot is not project for path in other.tables.files]
    settings = project.settings._replace(tables=(*tables, *project.settings.tables))
    pooled = Snapshot(project.root, project.options, files, project.store, settings) if tables else project
    return Translation(pooled, Identity(first.language, first.identity.scripture), pooled=tuple(files))


class _Finder:
    def __init__(self, paths: Sequence[Path], options: Options) -> None:
        for path in (*paths, *filter(None, [options.source]), *options.tables):
            try:
                path.stat()
            except OSError as error:
                raise InputError(f"cannot be read: {error.strerror}", path) from None
        self._options = options
        self._store = Store()
        self._named: dict[Path, list[Path]] = defaultdict(list)
        for path in map(absolute, paths):
            if not path.is_dir():
                self._named[find_root(path, self._store)].append(path)
        self.projects: dict[Path, Snapshot] = {}
        self.other_languages: set[str] = set()

    def select(self, paths: Sequence[Path]) -> list[Selection]:
        chosen: dict[Translation, set[Path]] = defaultdict(set)
        for translation, file in chain.from_iterable(map(self._files, paths)):
            chosen[translation].add(file)
        if not chosen:
            raise _nothing_in(paths, self)
        selections = (
            Selection(each, sorted(files), Path(os.path.commonpath([*files])))
            for each, files in chosen.items()
        )
        return sorted(selections, key=lambda selection: selection.files[0])

    def _files(self, path: Path) -> Iterator[tuple[Translation, Path]]:
        path = absolute(path)
        project = self._project(find_root(path, self._store))
        if path in project.named:
            yield translation_of(project, path), path
            return
        # A table, the settings or the source stands for all the files that depend on it.
        top = path if path.is_dir() else project.root
        for inner in self._projects_in(top, project) if path.is_dir() else [project]:
            for file in inner.layout.files:
                if file.is_relative_to(top) and self._is_wanted(inner, file):
                    yield translation_of(inner, file), file

    def _is_wanted(self, project: Snapshot, file: Path) -> bool:
        wanted, language = self._options.language, project.layout.language(file)
        if wanted and language and primary_language(wanted) != primary_language(language):
            self.other_languages.add(language)
            return False
        return True

    def _projects_in(self, folder: Path, outer: Snapshot) -> list[Snapshot]:
        layout = outer.layout
        folders = walk(
            folder, self._store, lambda path: not (layout.is_source(path) or layout.is_excluded(path))
        )
        roots = [find_root(path, self._store) for path, names in folders if any(map(layout.matters, names))]
        return list(map(self._project, dict.fromkeys([outer.root, *roots])))

    def _project(self, root: Path) -> Snapshot:
        if root not in self.projects:
            project = Snapshot(root, self._options, store=self._store)
            if named := [path for path in self._named[root] if self._is_draft(project, path)]:
                project = Snapshot(root, self._options, named, self._store)
            self.projects[root] = project
        return self.projects[root]

    def _is_draft(self, project: Snapshot, path: Path) -> bool:
        kind = project.kind(path)
        # With --source, a copy of the source, or the source itself, may be put to the test.
        return kind in (Kind.TRANSLATION, None) or (kind is Kind.SOURCE and self._options.source is not None)


def _nothing_in(paths: Sequence[Path], finder: _Finder) -> InputError:
    for project in finder.projects.values():
        forbidden = filter(None, map(project.store.forbidden.get, map(absolute, paths)))
        for problem in (*forbidden, *project.problems):
            return InputError(*problem)
    if finder.other_languages:
        reason = f"The files are in {', '.join(sorted(finder.other_languages))}, which --language leaves out."
    else:
        reason = (
            f"Onoma reads {TITLES}. A file that holds neither verse references nor its own source needs "
            "one: the same file in English, as locales/en.json is for locales/de.json, or --source."
        )
    return InputError(f"nothing to check. {reason}", paths[0] if len(paths) == 1 else None)
