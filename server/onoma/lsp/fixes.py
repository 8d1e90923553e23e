"""Applying one fix wherever the same thing is wrong."""

from typing import NamedTuple

from onoma.core.model import Code, Finding
from onoma.core.text import fold
from onoma.formats import edits
from onoma.lsp.view import View


class Likeness(NamedTuple):
    """What findings share when one fix suits them all."""

    code: str
    id: str
    found: str


def likeness(finding: Finding) -> Likeness | None:
    """None for a name that context lets be absent or added: each such place needs a look of its own."""
    if finding.code in (Code.MISSING, Code.INSERTED) and not finding.severity.fails:
        return None
    return Likeness(finding.code.value, finding.concept, fold(finding.found or ""))


def fix_alike(view: View, wanted: Likeness) -> tuple[list[edits.Edit], int]:
    """The preferred fixes of a file's findings of one likeness, and their number."""
    alike = (each for each in view.findings if each.concept == wanted.id and likeness(each) == wanted)
    fixes = [fix for finding in alike if (fix := edits.fix(view.text, finding))]
    return edits.combine(fixes), len(fixes)
