"""Writing the safe fixes into a translation's files."""

from pathlib import Path
from typing import NamedTuple

from onoma.analysis.results.outcomes import stored_outcome
from onoma.analysis.translation import Result, Translation
from onoma.core.problems import InputError, Problem
from onoma.formats import edits
from onoma.workspace.files import write_text
from onoma.workspace.snapshot import Snapshot


class Fixed(NamedTuple):
    fixes: int
    # Fixes that the file's encoding rules out.
    notices: list[Problem]
    # The file could not be written.
    problems: list[Problem]
    # The file's text with the fixes, if there are any.
    text: str = ""


def may_have_fixes(translation: Translation, path: Path) -> bool:
    """As far as can be told without checking it. Only a rejected rendering has a safe fix."""
    if not any(decision.reject for decision in translation.table.decisions.values()):
        return False
    outcome = stored_outcome(translation, path)
    return outcome is None or any(row.safe for row in outcome.rows)


def fix_file(snapshot: Snapshot, result: Result, write: bool = True) -> Fixed:
    """Apply the safe fixes among a result's findings. The file keeps its encoding and its line ends."""
    draft = result.draft
    safe = [finding for finding in result.findings if finding.safe]
    if not safe or draft.out_of_step:
        return Fixed(0, [], [])
    file = snapshot.store.file(draft.path, snapshot.documents.encoding(draft.path))
    fixes, notices = [], []
    for finding in safe:
        fix = edits.replace(draft.text, finding.segment, finding.span, finding.suggestions[0])
        if objection := file.objection("".join(edit.text for edit in fix) if fix else finding.expected or ""):
            notices.append(draft.problem_at(finding.segment, objection))
        elif fix:
            fixes.append(fix)
    combined = edits.combine(fixes)
    text = edits.apply(draft.text, combined) if combined else ""
    try:
        if combined and write:
            write_text(draft.path, file, text, snapshot.root)
    except InputError as error:
        return Fixed(0, notices, [error.problem])
    applied = set(combined)
    return Fixed(sum(map(applied.issuperset, fixes)), notices, [], text)
