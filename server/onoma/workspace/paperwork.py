"""Telling the notes and licences of a project from its translations, when all are plain text."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from onoma.core.problems import Problem
from onoma.workspace.store import Store

_PAPERWORK = re.compile(
    r"(?<![a-z])(?:read[-_ ]?me|licen[cs]es?|copying|copyright|change(?:s|log)|requirements|vref)(?![a-z])"
    r"|^(?:authors|contributors|contributing|credits|notice|notes|todo|install|version|constraints|robots"
    r"|cmakelists|function[-_ ]?words|stop[-_ ]?words)$",
    re.IGNORECASE,
)
# Larger files are taken for translations unread, since one folder may hold hundreds of Bibles.
_LARGEST_MISFIT = 1 << 17
# A file that has merely lost or gained some lines is a translation with a mistake.
_TIMES_AS_LONG = 2


def is_paperwork(path: Path) -> bool:
    return bool(_PAPERWORK.search(path.stem))


def find_misfits(measures: Mapping[Path, Path], meant: Collection[Path], store: Store) -> dict[Path, Problem]:
    """The files that are nowhere near as long as their measure (a source or vref.txt), each with a notice.

    Those `meant` as translations stay. So do all where none fits, for then the lengths are the mistake.
    """
    lengths = {measure: store.line_count(measure) for measure in set(measures.values())}
    misfits = {}
    for path, measure in measures.items():
        own, wanted = None if path in meant else store.line_count(path, _LARGEST_MISFIT), lengths[measure]
        if own and wanted and max(own, wanted) > _TIMES_AS_LONG * min(own, wanted):
            message = (
                f"is not taken for a translation: {measure.name} has {wanted:,} lines, and this has {own:,}. "
                "List it under `exclude` in onoma.yaml to silence this."
            )
            misfits[path] = Problem(message, path)
    matched = {measure for path, measure in measures.items() if path not in misfits}
    return {path: notice for path, notice in misfits.items() if measures[path] in matched}
