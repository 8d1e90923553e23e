"""Merging a glossary into a names table, and writing a table out as a glossary."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from onoma import scripture
from onoma.core.problems import InputError, Problem
from onoma.table.editing.editor import Editor
from onoma.table.file import File
from onoma.table.glossaries import delimited, paratext_export, tbx
from onoma.table.glossaries.entries import entry_of
from onoma.table.glossaries.languages import Languages
from onoma.table.layers import conflicts, same_ids
from onoma.table.table import Decision, Table


class Merged(NamedTuple):
    """What an import did."""

    added: int
    updated: int
    unchanged: int
    # The entries that disagree with a decision: left out, or with `overwrite` written over it.
    clashes: Sequence[Problem]


def merge_into(editor: Editor, incoming: Sequence[Decision], in_force: Table, overwrite: bool) -> Merged:
    """`in_force` has the decisions of the other layers too, which the names table might outrank."""
    added = updated = unchanged = 0
    clashes = []
    for decision in same_ids({**in_force.decisions, **editor.decisions}.values(), incoming):
        before = editor.decisions.get(decision.id)
        standing = filter(None, (before, in_force.decisions.get(decision.id)))
        if clash := next(filter(None, (conflicts(each, decision) for each in standing)), None):
            outcome = "was overwritten" if overwrite else "was kept as it is"
            clashes.append(Problem(f'"{decision.id}" {outcome}: {clash}', decision.path, decision.line))
            if not overwrite:
                continue
        after = editor.add(decision).decisions[decision.id]
        added += before is None
        updated += before is not None and after != before
        unchanged += after == before
    return Merged(added, updated, unchanged, clashes)


def glossary(table: Table, path: Path, languages: Languages, paratext: File) -> tuple[bytes, list[Problem]]:
    """A file in the format that its suffix names, and what that format has no place for.

    `paratext` is the project's own TermRenderings.xml, with no data if it has none yet.
    """
    bundled = scripture.catalogue()
    entries = [entry_of(decision, bundled) for decision in table.decisions.values()]
    match path.suffix.lower():
        case ".csv":
            return delimited.write(entries, ","), []
        case ".tsv":
            return delimited.write(entries, "\t"), []
        case ".xlsx":
            from onoma.table.glossaries import xlsx

            return xlsx.write(entries), []
        case ".tbx":
            return tbx.write(entries, languages), []
        case ".xml":
            return paratext_export.write(table, paratext)
        case ".yaml" | ".yml":
            editor = Editor("", bundled, path)
            for decision in table.decisions.values():
                editor.add(decision)
            return editor.text().encode(), []
    raise InputError("has no known format. End its name with .csv, .tsv, .xlsx, .tbx, .xml or .yaml.", path)
