"""What the changes since a git revision did: the findings that they brought, and the name score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.parallel import beside
from onoma.analysis.results.census import census_of
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Result, Translation
from onoma.core.model import Finding
from onoma.measures.tally import NameCounts
from onoma.rules.findings import Findings
from onoma.workspace.git import RevisionStore
from onoma.workspace.snapshot import Snapshot


class Changes(NamedTuple):
    # Of the files that may read otherwise than they did, with the new findings only.
    results: list[Result]
    # Their names, then and now.
    before: list[NameCounts]
    after: list[NameCounts]
    unchanged: list[Path]


def changes_since(selections: Sequence[Selection], revision: str) -> Iterator[Changes]:
    """Compare each with the texts, the source and the names tables of that revision.

    Both sides use what is learned now. Otherwise an edit to one verse could move findings in others.
    """

    @cache
    def at_revision(now: Snapshot) -> tuple[Snapshot, RevisionStore]:
        inputs = [*filter(None, [now.layout.source]), *now.settings.tables]
        translations = (each.translation for each in selections if each.translation.snapshot is now)
        own = {path for translation in translations for path in _own_files(translation)}
        store = RevisionStore(now.root, revision, inputs, sorted(own))
        named = filter(store.is_file, now.named)
        return Snapshot(now.root, now.options, named, store, now.settings, earlier=now), store

    return (_changes(each, *at_revision(each.translation.snapshot)) for each in selections)


def _changes(selection: Selection, then: Snapshot, store: RevisionStore) -> Changes:
    translation, files, _ = selection
    now, had = translation.snapshot, store.is_file
    earlier = replace(translation, snapshot=then)
    old_files = [path for path in files if had(path)]
    if len(old_files) < len(files) or list(files) == list(translation.files):
        # A new file may hold the text of one that has gone, though too little of it to be a rename.
        old_files += [path for path in earlier.files if not now.store.is_file(path)]
    unchanged = [
        path for path in files if had(path) and earlier.result_key(path) == translation.result_key(path)
    ]
    old_files, changed = ([path for path in each if path not in unchanged] for each in (old_files, files))

    def recall() -> tuple[Counter[object], list[NameCounts]]:
        old = list(map(earlier.check, old_files))
        if store.failure:
            raise store.failure
        marks = (mark for result in old for mark, _ in _marked(result, _place(result.draft.path, files)))
        return Counter(marks), _counts(earlier, old_files)

    # With one cache and one table, the check of a file starts from that of its earlier version.
    is_one_edit = len(changed) == 1 and earlier.tables.key == translation.tables.key
    size = 0 if is_one_edit else sum(map(now.store.size, changed))
    known, before = beside(recall, size, map(translation.check, changed)) or recall()
    results = []
    for result in map(translation.check, changed):
        fresh = []
        for mark, finding in _marked(result, result.draft.path if had(result.draft.path) else None):
            known[mark] -= 1
            if known[mark] < 0:
                fresh.append(finding)
        results.append(result._replace(findings=Findings(unmoved=fresh)))
    return Changes(results, before, _counts(translation, changed), unchanged)


def _own_files(translation: Translation) -> set[Path]:
    """The files in the project that a check of this translation reads."""
    snapshot = translation.snapshot
    files = [*translation.files, *translation.tables.files, *snapshot.layout.source_files]
    files += (each for path in translation.files for each in snapshot.documents.companions(path))
    return {path for path in files if path.is_relative_to(snapshot.root)}


def _place(path: Path, files: Sequence[Path]) -> Path | None:
    """Files that have gone and files that are new share one place."""
    return path if path in files else None


def _marked(result: Result, place: Path | None) -> Iterator[tuple[object, Finding]]:
    """Each finding, with what makes it the same one though lines have moved."""
    sources = {passage.segment.start: passage.source for passage in result.draft.passages}
    for finding in result.findings:
        segment = finding.segment
        key = segment.dismissal_keys(sources.get(segment.start, ()))[0]
        found = finding.found and " ".join(finding.found.split())
        yield (place, key, finding.code, finding.concept, found, finding.severity.fails), finding


def _counts(translation: Translation, files: Sequence[Path]) -> list[NameCounts]:
    return [census_of(translation, path).total for path in files]
