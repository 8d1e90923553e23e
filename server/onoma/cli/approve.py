"""`onoma approve`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from onoma.analysis.deciding.approval import (
    approvals,
    as_rendering,
    count_names,
    has_rivals,
    open_guesses,
    other_forms,
    uncontested,
)
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Translation
from onoma.cli.console import counted, printable, say, shown, tell
from onoma.cli.options import PATH, learned, project_options
from onoma.cli.picks import counts, picked, spellings
from onoma.core.model import Concept
from onoma.core.problems import InputError
from onoma.core.steps import at_once
from onoma.core.text import fold
from onoma.lexicon.links import Profile
from onoma.lexicon.whole_names import by_name, whole_name
from onoma.scripture import terms
from onoma.scripture.bearers import introduced
from onoma.table.editing.editor import Editor
from onoma.table.layers import conflicts
from onoma.table.table import Decision
from onoma.workspace.files import update_text
from onoma.workspace.settings import Options

_RIVALS_LISTED = 10


@click.command()
@click.argument("path", type=PATH, default=".")
@click.option(
    "--name",
    "picks",
    multiple=True,
    metavar="NAME[=SPELLING]",
    help="Approve only this name or id, in this spelling if one is given. Repeatable.",
)
@click.option(
    "--bearer",
    metavar="WHO",
    help="Approve the one --name only for this bearer: a verse, words of their description, or their id.",
)
@click.option(
    "--accept", metavar="FORM", multiple=True, help="Another right form of the one --name. Repeatable."
)
@click.option("--all", "weak_too", is_flag=True, help="Approve weak guesses too.")
@click.option("--dry-run", is_flag=True, help="Show what would be approved, and write nothing.")
@project_options
def approve(
    path: Path,
    picks: tuple[str, ...],
    bearer: str | None,
    accept: tuple[str, ...],
    weak_too: bool,
    dry_run: bool,
    options: Options,
) -> None:
    """Write the guessed renderings of the names in PATH into the names table.

    Weak guesses wait for --all, and a name with rival spellings or other forms for --name
    NAME=SPELLING. What is already decided is left as it is.
    """
    if accept and len(picks) != 1:
        raise click.UsageError("--accept needs exactly one --name.")
    if bearer is not None and len(picks) != 1:
        raise click.UsageError("--bearer needs exactly one --name.")
    selections = learned([path], options)
    if picks and len(selections) > 1:
        raise InputError("has several languages. Give the files of one with --name.", path)
    for selection in selections:
        translation = selection.translation
        guesses = [] if picks else _guesses_in(selection)
        wanted = [guess for guess in guesses if guess.sure or weak_too]
        choices = [choice for pick in picks for choice in picked(translation, pick, bearer)]
        decisions = at_once(approvals(translation, choices) if picks else uncontested(translation, wanted))
        decisions = [_accepting(each, accept) for each in decisions if not _is_settled(translation, each)]
        approved = {decision.id for decision in decisions}
        others = at_once(other_forms(translation, decisions)) if picks else {}
        if decisions and not dry_run:
            decisions = _write(translation, decisions)
        if picks or dry_run:
            for decision in decisions:
                say(printable(_describe(translation, decision)))
                if decision.id in others:
                    tell(f"  Not accepted, so they will be findings: {counts(others[decision.id])}")
        verb, names = (
            "Would approve" if dry_run else "Approved",
            counted(count_names(translation, decisions), "name"),
        )
        say(printable(f"{verb} {names} in {shown(translation.table_path)}."))
        if any(decision.reject for decision in decisions):
            tell("`onoma check --fix` replaces the rejected spellings.")
        _tell_what_is_left(
            translation, [each for each in guesses if each.concept.id not in approved], weak_too
        )


def _is_settled(translation: Translation, new: Decision) -> bool:
    entry = translation.table.decisions.get(new.id)
    if entry and entry.rendering and entry.rendering != new.rendering:
        message = (
            f'{translation.catalogue[new.id].name} is already decided as "{entry.rendering}". Change it here.'
        )
        raise InputError(message, entry.path, entry.line)
    return bool(entry and entry.rendering)


def _accepting(decision: Decision, typed: Sequence[str]) -> Decision:
    if not decision.rendering:
        return decision
    accept = tuple(map(as_rendering, typed))
    reject = tuple(form for form in decision.reject if fold(form) not in map(fold, accept))
    return replace(decision, accept=accept, reject=reject)


def _guesses_in(selection: Selection) -> list[Profile]:
    translation = selection.translation
    guesses = open_guesses(translation)
    if set(selection.files) == set(translation.files):
        return guesses
    passages = (passage for path in selection.files for passage in translation.draft(path).passages)
    present = {name.concept for passage in passages for name in translation.linker.names(passage)}
    return [guess for guess in guesses if guess.concept.id in present]


def _write(translation: Translation, decisions: Sequence[Decision]) -> list[Decision]:
    """Returns those written: someone may have decided a name while this process was learning."""
    written: list[Decision] = []

    def change(text: str) -> str:
        editor = Editor(text, translation.catalogue, translation.table_path)
        for decision in decisions:
            entry = editor.decisions.get(decision.id, Decision(decision.id))
            if not entry.rendering and not (conflict := conflicts(entry, decision)):
                editor.add(decision)
                written.append(decision)
            elif not entry.rendering:
                tell(f"{decision.id} was not approved: {conflict}.")
        return editor.text()

    update_text(translation.table_path, change, translation.snapshot.root)
    return written


def _describe(translation: Translation, decision: Decision) -> str:
    concept = translation.catalogue.get(decision.id) or terms.concept(decision.id) or Concept(decision.id, "")
    who = (
        f"{introduced(bearer)} ({decision.of})"
        if (bearer := decision.whom)
        else f"{concept.name} ({decision.id})"
    )
    parts = [f"{who}: {decision.rendering or 'spelled apart, and left open'}"]
    for verb, forms in (("accepts", decision.accept), ("rejects", decision.reject)):
        if forms:
            parts.append(f"{verb} {', '.join(forms)}")
    return "; ".join(parts)


def _tell_what_is_left(translation: Translation, guesses: Sequence[Profile], weak_too: bool) -> None:
    renderings = translation.linker.renderings
    names = by_name(renderings, (guess.concept.id for guess in guesses))
    guesses = [whole_name(renderings, ids[0]) for ids in names]
    contested = [guess for guess in guesses if has_rivals(guess) or guess.sure or weak_too]
    contested.sort(key=lambda guess: -guess.expected)
    if weak := len(guesses) - len(contested):
        tell(f"Left open: {counted(weak, 'name')} with a weak guess. --all approves them too.")
    if contested:
        tell(
            f"Left open: {counted(len(contested), 'name')} with rival spellings or other forms. "
            "Choose with --name NAME=SPELLING, and keep a right form with --accept FORM."
        )
    listed = contested[:_RIVALS_LISTED]
    decisions = [Decision(guess.concept.id, guess.rendering) for guess in listed]
    others = at_once(other_forms(translation, decisions))
    for guess in listed:
        name = guess.concept
        tell(f"  {name.name} ({name.id}): {spellings(guess, others.get(name.id, ()))}")
    if len(contested) > _RIVALS_LISTED:
        tell("  `onoma names` lists the rest.")
