"""`onoma decide`."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import click

from onoma.analysis.deciding.approval import as_rendering
from onoma.analysis.deciding.taking_back import Act, Made, made_on, take_back
from onoma.analysis.translation import Translation
from onoma.cli.console import printable, say, shown
from onoma.cli.options import PATH, learned, project_options
from onoma.cli.picks import named
from onoma.core.model import Passage
from onoma.core.problems import InputError
from onoma.core.text import count_line_ends, fold
from onoma.lexicon.whole_names import by_name, ids_of
from onoma.messages.decisions import MADE
from onoma.messages.language import tr
from onoma.messages.names import shown_name
from onoma.table.editing.editor import Editor
from onoma.table.table import Table, dismissal_key, tidy
from onoma.workspace.discovery import absolute
from onoma.workspace.files import update_text
from onoma.workspace.settings import Options


@click.command()
@click.argument("name")
@click.argument("path", type=PATH, default=".")
@click.option(
    "--dismiss",
    metavar="PLACE",
    multiple=True,
    help="The name is right as it is in this verse, message or FILE:LINE. Repeatable.",
)
@click.option("--accept", metavar="FORM", multiple=True, help="Another right form. Repeatable.")
@click.option("--reject", metavar="FORM", multiple=True, help="A form that is ruled out. Repeatable.")
@click.option("--other-word", metavar="WORD", multiple=True, help="A word that is not this name. Repeatable.")
@click.option("--ignore", is_flag=True, help="Stop checking the name.")
@click.option(
    "--strict/--lenient", default=None, help="Whether each verse that leaves it out or adds it is reported."
)
@click.option("--note", metavar="TEXT", help="The reason, which the hover shows. An empty one removes it.")
@click.option(
    "--undo", is_flag=True, help="Take these decisions back. Alone, it takes back the chosen rendering."
)
@project_options
def decide(
    name: str,
    path: Path,
    dismiss: tuple[str, ...],
    accept: tuple[str, ...],
    reject: tuple[str, ...],
    other_word: tuple[str, ...],
    ignore: bool,
    strict: bool | None,
    note: str | None,
    undo: bool,
    options: Options,
) -> None:
    """Record decisions on one NAME, or take them back. With no option, list them.

    NAME is an id, an English or source name, or a spelling in the translation. To choose a rendering,
    use `onoma review` or `onoma approve`.
    """
    selection, *others = learned([path], options)
    if others:
        raise InputError("has several translations. Give the files of one.", path)
    translation = selection.translation
    concept = _one_name(translation, name)
    called, standing = shown_name(translation.linker.profile(concept)), made_on(translation, concept)
    forms = {Act.ACCEPT: accept, Act.REJECT: reject, Act.OTHER_WORD: other_word}
    flags = {Act.IGNORE: ignore, Act.STRICT: strict, Act.LENIENT: strict is False}
    asked = [
        Made(act, tidy(word) if undo or "*" in word else as_rendering(word))
        for act, its in forms.items()
        for word in its
    ]
    asked += [Made(act) for act, is_given in flags.items() if is_given]
    for place in dismiss:
        asked += (
            _dismissals(translation, place, standing)
            if undo
            else [Made(Act.DISMISS, _key(translation, place))]
        )
    removed = asked if undo else []
    if note is not None and (undo or not tidy(note)):
        removed = [*removed, *(each for each in standing if each.act is Act.NOTE)]
    elif note:
        asked.append(Made(Act.NOTE, tidy(note)))
    if undo and not asked and note is None:
        removed = [each for each in standing if each.act is Act.CHOOSE]
    if undo and not removed:
        raise InputError("The names table has no such decision.")
    added = [] if undo else asked
    if not (added or removed):
        lines = [MADE[act].format(name=called, value=value) for act, value in standing]
        say("\n".join(map(printable, lines or [tr("Nothing is decided on {name}.", name=called)])))
        return

    def change(text: str) -> str:
        editor = Editor(text, translation.catalogue, translation.table_path)
        for made in removed:
            take_back(editor, translation, concept, made)
        for made in added:
            for id_ in _ids_for(translation, concept, made):
                editor.add(made.entry(id_))
        return editor.text()

    update_text(translation.table_path, change, translation.snapshot.root)
    file = shown(translation.table_path)
    for heading, decisions in (
        (tr("Taken back in {file}:", file=file), removed),
        (tr("Written in {file}:", file=file), added),
    ):
        if decisions:
            say(printable(heading))
        for act, value in decisions:
            say(printable("  " + MADE[act].format(name=called, value=value)))


def _one_name(translation: Translation, name: str) -> str:
    concepts = [ids[0] for ids in by_name(translation.linker.renderings, named(translation, tidy(name)))]
    if not concepts:
        raise InputError(f'No name is called "{name}". `onoma names` lists them.')
    if len(concepts) > 1:
        message = 'Several names are called "{name}". Give one of their ids: {ids}.'
        raise InputError(message.format(name=name, ids=", ".join(concepts)))
    return concepts[0]


def _ids_for(translation: Translation, concept: str, made: Made) -> list[str]:
    """A dismissal goes to the id that has a finding there. All else holds for the whole name."""
    renderings = translation.linker.renderings
    ids = [id_ for id_ in ids_of(renderings, concept) if id_ == concept or renderings.coverage(id_)[1]]
    if made.act is not Act.DISMISS or len(ids) == 1:
        return ids
    there = [translation.linker.link(each) for each in _passages(translation) if _covers(made.value, each)]
    present = {each.concept for links in there for each in links.mentions}
    present.update(each.concept for links in there for each in links.absent)
    return [id_ for id_ in ids if id_ in present] or [concept]


def _key(translation: Translation, place: str) -> str:
    """What the table will list. A place that the translation lacks would be a dismissal of nothing."""
    if passage := _at_line(translation, place):
        return dismissal_key(passage)
    if not any(_covers(place, passage) for passage in _passages(translation)):
        message = 'The translation has no verse, message or line "{place}".'
        raise InputError(message.format(place=place))
    return tidy(place)


def _dismissals(translation: Translation, place: str, standing: Sequence[Made]) -> list[Made]:
    """Those that are written so, else those that cover the place."""
    listed = [each for each in standing if each.act is Act.DISMISS]
    if same := [each for each in listed if fold(each.value) == fold(tidy(place))]:
        return same
    key = _key(translation, place)
    passages = [each for each in _passages(translation) if _covers(key, each)]
    covering = [each for each in listed if any(_covers(each.value, passage) for passage in passages)]
    return covering or [Made(Act.DISMISS, key)]


def _at_line(translation: Translation, place: str) -> Passage | None:
    file, _, line = place.rpartition(":")
    if not (file and line.isdecimal() and (path := absolute(Path(file))) in translation.files):
        return None
    draft = translation.draft(path)

    def is_on_line(passage: Passage) -> bool:
        first, last = (
            1 + count_line_ends(draft.text, 0, at) for at in (passage.segment.start, passage.segment.end)
        )
        return first <= int(line) <= last

    return next(filter(is_on_line, draft.passages), None)


def _passages(translation: Translation) -> Iterator[Passage]:
    return (passage for draft in translation.drafts() for passage in draft.passages)


def _covers(key: str, passage: Passage) -> bool:
    return _dismissing(key).is_dismissed("", passage)


@cache
def _dismissing(key: str) -> Table:
    return Table({"": Made(Act.DISMISS, key).entry("")})
