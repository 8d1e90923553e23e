"""Glossaries that lie unused in a project's folder. They are offered, and never applied unasked."""

import re
from collections.abc import Iterator
from pathlib import Path

from onoma.core.model import Catalogue
from onoma.core.problems import Problem
from onoma.table.layers import merge, same_ids
from onoma.table.table import Table
from onoma.workspace.snapshot import Snapshot
from onoma.workspace.tables import Request

_TEXT = (".csv", ".tsv", ".tab", ".txt", ".utf8")
_NAME = re.compile(r"(?i)gloss?[aá]|termin[oó]|termbase|(?<![a-z])(?:terms|dnt)(?![a-z])")
_HEADINGS = re.compile(
    r"(?i)\A.*\bsource\b.*[,;\t]\W*target\b|\A[a-z]{2}(?:[-_]\w+)?[,;\t][a-z]{2}(?:[-_]\w+)?\b"
)
# OmegaT keeps them in a folder.
_FOLDERS = ("glossary", "glossaries")


def offers(snapshot: Snapshot, table: Table, asked: Request, bundled: Catalogue | None) -> Iterator[Problem]:
    """For each one with entries that the table lacks. `asked` has the translation's languages."""
    for path in _candidates(snapshot):
        layer = snapshot.layers.read(asked._replace(path=path))
        entries = same_ids(table.decisions.values(), list(merge([layer], bundled).decisions.values()))
        if any(entry.id not in table.decisions for entry in entries):
            how = "List it under `tables` in onoma.yaml, or `onoma import` it; `exclude` ends this notice."
            yield Problem(f"looks like a glossary, and is not used. {how}", path)


def _candidates(snapshot: Snapshot) -> Iterator[Path]:
    root, store, layout = snapshot.root, snapshot.store, snapshot.layout
    folders = [root / name for name in store.listing(root).folders if name.lower() in _FOLDERS]
    for path in (folder / name for folder in (root, *folders) for name in store.listing(folder).files):
        suffix = path.suffix.lower()
        if suffix not in (*_TEXT, ".xlsx", ".tbx") or path.name.startswith((".", "~$")):
            continue
        is_named = suffix == ".tbx" or path.parent != root or _NAME.search(path.stem)
        is_likely = is_named or (suffix in (".csv", ".tsv") and _HEADINGS.search(store.head(path)))
        is_used = path in snapshot.settings.tables or layout.is_source(path) or layout.is_translation(path)
        if is_likely and not is_used and not layout.is_excluded(path):
            yield path
