"""`onoma approve`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from onoma import scripture
from onoma.analysis.approval import (
    approvals,
    as_rendering,
    has_rivals,
    open_guesses,
    other_forms,
    uncontested,
)
from onoma.analysis.selection import Selection
from onoma.analysis.translation import Translation
from onoma.cli.console import counted, printable, say, shown, tell
from onoma.cli.options import PATH, learned, project_options
from onoma.core.files import update_text
from onoma.core.model import Concept
from onoma.core.problems import InputError
from onoma.core.text import fold
from onoma.lexicon.links import Profile, Spelling
from onoma.scripture import terms
from onoma.table.editing.editor import Editor
from onoma.table.layers import conflicts, for_scripture
from onoma.table.names_table import canonical_id, strongs_number
from onoma.table.table import Decision, tidy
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
    "--accept", metavar="FORM", multiple=True, help="Another right form of the one --name. Repeatable."
)
@click.option("--all", "weak_too", is_flag=True, help="Approve weak guesses too.")
@click.option("--dry-run", is_flag=True, help="Show what would be approved, and write nothing.")
@project_options
def approve(
    path: Path,
    picks: tuple[str, ...],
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
    selections = learned([path], options)
    if picks and len(selections) > 1:
        raise InputError("has several languages. Give the files of one with --name.", path)
    for selection in selections:
        translation = selection.translation
        guesses = [] if picks else _guesses_in(selection)
        wanted = [guess for guess in guesses if guess.sure or weak_too]
        choices: dict[str, str | None] = {
            guess.concept.id: None for guess in uncontested(translation, wanted)
        }
        for pick in picks:
            choices.update(_picked(translation, pick))
        decisions = [_accepting(decision, accept) for decision in approvals(translation, choices)]
        others = other_forms(translation, decisions) if picks else {}
        if decisions and not dry_run:
            decisions = _write(translation, decisions)
        if picks or dry_run:
            for decision in decisions:
                say(printable(_describe(translation, decision)))
                if decision.id in others:
                    tell(f"  Not accepted, so they will be findings: {_counts(others[decision.id])}")
        verb, names = "Would approve" if dry_run else "Approved", counted(len(decisions), "name")
        say(printable(f"{verb} {names} in {shown(translation.table_path)}."))
        if any(decision.reject for decision in decisions):
            tell("`onoma check --fix` replaces the rejected spellings.")
        _tell_what_is_left(
            translation, [each for each in guesses if each.concept.id not in choices], weak_too
        )


def _accepting(decision: Decision, typed: Sequence[str]) -> Decision:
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


def _picked(translation: Translation, pick: str) -> Iterator[tuple[str, str | None]]:
    name, _, spelling = map(tidy, pick.partition("="))
    profiles = _named(translation, name)
    if not profiles:
        raise InputError(f'No name is called "{name}". `onoma names` lists them.')
    if translation.linker.renderings.correction(spelling) is not None:
        raise InputError(f'"{spelling}" is marked as wrong in Paratext\'s word list. Change that first.')
    if spelling and len(profiles) > 1 and any(each.rendering for each in profiles):
        attested = [each for each in profiles if any(form.text == spelling for form in each.spellings)]
        if not attested:
            ids = ", ".join(f"{each.concept.id} ({each.rendering})" for each in profiles)
            raise InputError(f'Several names are called "{name}". Give one of their ids: {ids}.')
        profiles = attested
    for profile in profiles:
        if profile.decided:
            if spelling not in ("", profile.rendering):
                entry = translation.table.decisions[profile.concept.id]
                message = f'{name} is already decided as "{profile.rendering}". Change it here.'
                raise InputError(message, entry.path, entry.line)
        elif not spelling and (has_rivals(profile) or not profile.rendering):
            found = f"is spelled {_spellings(profile)}" if profile.spellings else "has no guess"
            raise InputError(f'{name} {found}. Choose with --name "{name}=SPELLING".')
        else:
            yield profile.concept.id, spelling or None


def _named(translation: Translation, name: str) -> list[Profile]:
    """The names that have this id, else this source form, else this spelling in the draft."""
    linker = translation.linker
    if (concept := canonical_id(name)) in translation.catalogue:
        return [linker.profile(concept)]
    profiles, wanted = list(map(linker.profile, linker.concepts())), fold(name)
    if named := [each for each in profiles if wanted in (fold(each.concept.name), fold(each.concept.lemma))]:
        return named
    uses = {
        each: form.uses for each in profiles for form in each.spellings[::-1] if fold(form.text) == wanted
    }
    if not uses and translation.identity.scripture:
        # It is not drafted yet, or is a key term that nobody has listed.
        bundled, entry = (
            scripture.catalogue(),
            Decision(concept, source=() if strongs_number(name) else (name,)),
        )
        ids = (each.id for each in for_scripture([entry], bundled))
        return [linker.profile(id) for id in ids if id in bundled or terms.concept(id)]
    # A related name may borrow the word now and then. Only the name that it mostly renders is meant.
    usual = max(uses, key=uses.__getitem__, default=None)
    return [each for each in uses if usual and each.concept.name == usual.concept.name]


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
    parts = [f"{concept.name} ({decision.id}): {decision.rendering}"]
    for verb, forms in (("accepts", decision.accept), ("rejects", decision.reject)):
        if forms:
            parts.append(f"{verb} {', '.join(forms)}")
    return "; ".join(parts)


def _tell_what_is_left(translation: Translation, guesses: Sequence[Profile], weak_too: bool) -> None:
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
    others = other_forms(translation, [Decision(guess.concept.id, guess.rendering) for guess in listed])
    for guess in listed:
        name = guess.concept
        tell(f"  {name.name} ({name.id}): {_spellings(guess, others.get(name.id, ()))}")
    if len(contested) > _RIVALS_LISTED:
        tell("  `onoma names` lists the rest.")


def _spellings(profile: Profile, others: Iterable[Spelling] = ()) -> str:
    listed = {profile.rendering, *(form.text for form in others)}
    return _counts(form for form in profile.spellings if form.rival or form.text in listed)


def _counts(forms: Iterable[Spelling]) -> str:
    return ", ".join(f"{form.text} ({form.uses})" for form in forms)
