"""`onoma names`."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from onoma.analysis.results.census import counting_once, take_census
from onoma.analysis.results.names import NameSummary, State, bearers_named, stored_summaries
from onoma.analysis.results.outcomes import Outcome, outcomes
from onoma.analysis.selection import Selection
from onoma.cli.console import FAILED, counted, print_json, printable, progress, say, shown, tell
from onoma.cli.options import learned, paths_argument, project_options
from onoma.core.text import fold
from onoma.lexicon.links import Profile, Spelling
from onoma.messages.names import shown_name
from onoma.workspace.settings import Options

_STATES = {State.SURE: "guessed", State.WEAK: "guessed?", State.UNKNOWN: "guessed?"}


@click.command()
@paths_argument
@project_options
@click.option("--rivals", is_flag=True, help="List only the names that are spelled in rival ways.")
@click.option("--name", "wanted", metavar="TEXT", help="List only the names whose id or spelling has this.")
@click.option("--bearers", is_flag=True, help="Under each name, list the people and places that have it.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
def names(
    paths: tuple[Path, ...],
    options: Options,
    rivals: bool,
    wanted: str | None,
    bearers: bool,
    form: str,
) -> None:
    """List each name with its renderings, counts and state."""
    lists = []
    checked: list[Outcome] = []
    for selection in learned(paths, options, partial(counting_once, with_outcome=True)):
        translation, files, _ = selection
        with progress("Checking") as report:
            take_census(translation, files, report, with_outcomes=True)
            take_census(translation, translation.files, report)
            own = outcomes(translation, files, report)
        summaries = [
            summary
            for summary in stored_summaries(translation, files, own)
            if (not rivals or _rivals(summary.profile)) and (not wanted or _matches(summary, wanted))
        ]
        lists.append((selection, summaries))
        checked += own
    for remark in dict.fromkeys(remark for each in checked for remark in (*each.notices, *each.problems)):
        tell(remark)
    if form == "json":
        rows = [_row(selection, summary) for selection, summaries in lists for summary in summaries]
        print_json({"version": 1, "names": rows})
    else:
        for selection, summaries in lists:
            if len(lists) > 1:
                say(click.style(printable(shown(selection.path)), bold=True))
            none = "No such name." if wanted else "No name has rival spellings." if rivals else "No names."
            say("\n".join(_lines(selection, summaries, bearers)) if summaries else none)
    sys.exit(FAILED if any(each.problems for each in checked) else 0)


def _rivals(profile: Profile) -> list[Spelling]:
    return [spelling for spelling in profile.spellings if spelling.rival]


def _matches(summary: NameSummary, wanted: str) -> bool:
    profile, concept = summary.profile, summary.profile.concept
    texts = (
        concept.name,
        shown_name(profile),
        concept.lemma,
        profile.rendering or "",
        *(each.text for each in profile.spellings),
    )
    return fold(wanted) in map(fold, summary.ids) or any(fold(wanted) in fold(text) for text in texts)


def _row(selection: Selection, summary: NameSummary) -> dict[str, object]:
    profile = summary.profile
    return {
        "id": profile.concept.id,
        "ids": summary.ids,
        "name": profile.concept.name,
        "source": profile.concept.lemma or profile.concept.name,
        "kind": profile.concept.kind or None,
        "path": shown(selection.path),
        "language": selection.translation.language,
        "rendering": profile.rendering,
        "state": _STATES.get(summary.state, summary.state).rstrip("?"),
        "sure": summary.state in (State.DECIDED, State.SURE),
        "rendered": summary.rendered,
        "expected": summary.expected,
        "findings": summary.findings,
        "forms": [{"text": each.text, "count": each.uses, "rival": each.rival} for each in profile.spellings],
        "bearers": [each._asdict() for each in bearers_named(selection.translation, summary)],
    }


def _lines(selection: Selection, summaries: Sequence[NameSummary], bearers: bool) -> Iterator[str]:
    # The renderings come last, where neither their width nor their direction can disturb a column.
    table = [("id", "name", "state", "rendered", "findings"), *map(_cells, summaries)]
    widths = [min(max(map(len, column)), 24) for column in zip(*table, strict=True)]
    renderings = ["renderings", *(_renderings(summary.profile) for summary in summaries)]
    for cells, last, summary in zip(table, renderings, (None, *summaries), strict=True):
        yield "  ".join([*map(str.ljust, cells, widths), last]).rstrip()
        for each in bearers_named(selection.translation, summary) if bearers and summary else ():
            spelling = f": {each.spelling} ({each.uses})" if each.spelling else ""
            yield printable(f"    {each.id}  {each.description}{spelling}")
    profiles = [summary.profile for summary in summaries]
    contested = [profile for profile in profiles if _rivals(profile) and not profile.decided]
    decided = sum(profile.decided for profile in profiles)
    yield f"{counted(len(profiles), 'name')}: {decided:,} decided, {len(profiles) - decided:,} guessed."
    if contested:
        yield f"{len(contested):,} with rival spellings. List them with --rivals, and choose one like this:"
        choice = f"{contested[0].concept.id}={contested[0].rendering}"
        yield printable(f'  onoma approve "{shown(selection.path)}" --name "{choice}"')


def _cells(summary: NameSummary) -> tuple[str, ...]:
    profile = summary.profile
    state = _STATES.get(summary.state, summary.state)
    counts = f"{summary.rendered}/{summary.expected}", str(summary.findings or "")
    return printable(profile.concept.id), printable(shown_name(profile)), state, *counts


def _renderings(profile: Profile) -> str:
    def listed(spellings: Sequence[Spelling]) -> str:
        return printable(", ".join(f"{spelling.text} ({spelling.uses})" for spelling in spellings))

    forms = [spelling for spelling in profile.spellings if not spelling.rival]
    if profile.rendering and all(form.text != profile.rendering for form in profile.spellings):
        forms.append(Spelling(profile.rendering, 0))
    text = listed(sorted(forms, key=lambda form: form.text != profile.rendering))
    if rivals := _rivals(profile):
        text += click.style(f"  rivals: {listed(rivals)}", fg="yellow", bold=True)
    return text
