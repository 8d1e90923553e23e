"""`onoma check`."""

import sys
from collections.abc import Sequence
from math import isnan
from pathlib import Path

import click

from onoma.analysis.results.outcomes import outcome_of, outcomes, reporting
from onoma.analysis.selection import Selection, passed_over, select
from onoma.cli.console import FAILED, FINDINGS, counted, progress, tell
from onoma.cli.options import paths_argument, project_options, with_learning
from onoma.cli.output import PRINTERS, Run, Scores
from onoma.core.model import THRESHOLD, Severity
from onoma.core.problems import Problem
from onoma.workspace.settings import Options


@click.command()
@paths_argument
@project_options
@click.option("--strict", is_flag=True, help="Raise every finding to a warning.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    metavar="P",
    help=f"The probability from which a finding is a warning.  [default: {THRESHOLD}]",
)
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what is left.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and write nothing.")
@click.option("--since", metavar="GIT_REV", help="Report only what the changes since then brought.")
@click.option("--format", "form", type=click.Choice(list(PRINTERS)), default="text", show_default=True)
@click.option(
    "--show",
    type=click.Choice([severity.value for severity in Severity]),
    help="The lowest severity to list.  [default: warning; hint for json and sarif]",
)
@click.option("--sort", type=click.Choice(["probability", "place"]), default="probability", show_default=True)
def check(
    paths: tuple[Path, ...],
    options: Options,
    strict: bool,
    threshold: float | None,
    fix: bool,
    diff: bool,
    since: str | None,
    form: str,
    show: str | None,
    sort: str,
) -> None:
    """Report missing, inserted, swapped and misspelled names.

    PATH is a file or a folder, by default the current one. The exit code is 0 if there is no warning
    or error, 1 if there is one, and 2 if something could not be checked.
    """
    if threshold and isnan(threshold):
        raise click.BadParameter("nan is no probability.", param_hint="--threshold")
    if diff and form != "text":
        raise click.UsageError("--diff prints a diff, so it cannot be combined with --format.")
    options = options._replace(strict=strict, threshold=threshold)
    selections = with_learning(select(paths, options), None if fix or diff or since else reporting)
    run = Run(by_place=sort == "place")
    run.problems, run.notices = passed_over(paths, selections)
    for selection in selections:
        run.problems += selection.translation.mistakes
        run.notices += selection.translation.tables.notices
    if fix or diff:
        _fix(selections, since, run, diff)
    if run.fixed and not diff:
        run.notices.append(Problem(f"Fixed {counted(run.fixed, 'name')}."))
        selections = with_learning(select(paths, options), None if since else reporting)
    if since is None:
        for translation, files, _ in selections:
            with progress("Checking") as report:
                run.outcomes += outcomes(translation, files, report)
    else:
        _compare(selections, since, run)
    _conclude(run)
    for notice in (*run.notices, *run.problems):
        tell(notice)
    if diff:
        tell(f"Would fix {counted(run.fixed, 'name')}. Nothing was written.")
        sys.exit(FAILED if run.problems else FINDINGS if run.fixed else 0)
    PRINTERS[form](run, Severity(show or (Severity.HINT if form in ("json", "sarif") else Severity.WARNING)))
    if run.problems:
        sys.exit(FAILED)
    sys.exit(FINDINGS if any(Severity(row.severity).fails for _, row in run.rows()) else 0)


def _fix(selections: Sequence[Selection], since: str | None, run: Run, diff: bool) -> None:
    from onoma.analysis.editing.fixing import fix_file, may_have_fixes
    from onoma.analysis.results.changes import changes_since
    from onoma.cli.diff import print_diff

    sound = [selection for selection in selections if not selection.translation.mistakes]
    if len(sound) < len(selections):
        run.notices.append(Problem("Nothing is fixed while a table or the settings have a mistake."))
    changes = changes_since(sound, since) if since else None
    for translation, files, _ in sound:
        with_fixes = (path for path in files if may_have_fixes(translation, path))
        results = next(changes).results if changes else map(translation.check, with_fixes)
        for result in results:
            fixes, notices, problems, text = fix_file(translation.snapshot, result, write=not diff)
            if diff and fixes:
                print_diff(result.draft.path, result.draft.text, text)
            run.fixed += fixes
            run.notices += notices
            run.problems += problems


def _compare(selections: Sequence[Selection], revision: str, run: Run) -> None:
    from onoma.analysis.results.census import take_census
    from onoma.analysis.results.changes import changes_since
    from onoma.measures.scores import score_names
    from onoma.measures.tally import NameCounts

    before, after = list[NameCounts](), list[NameCounts]()
    for selection, changes in zip(selections, changes_since(selections, revision), strict=True):
        with progress("Checking") as report:
            same = take_census(selection.translation, changes.unchanged, report)
        run.outcomes += (outcome_of(selection.translation, result) for result in changes.results)
        run.outcomes += (census.outcome for census in same)
        before += (*changes.before, *(census.total for census in same))
        after += (*changes.after, *(census.total for census in same))
    run.scores = Scores(revision, score_names(before).name_score, score_names(after).name_score)


def _conclude(run: Run) -> None:
    run.outcomes.sort(key=lambda outcome: outcome.path)
    run.problems = list(dict.fromkeys([*run.problems, *(p for each in run.outcomes for p in each.problems)]))
    run.notices = list(dict.fromkeys([*(n for each in run.outcomes for n in each.notices), *run.notices]))
    if not run.segments and not run.problems:
        reason = "no segment is drafted yet" if run.undrafted else "no drafted segment has a source"
        if any(outcome.nameless for outcome in run.outcomes):
            reason = "no source name is known"
        run.problems.append(Problem(f"Nothing to check: {reason}."))
