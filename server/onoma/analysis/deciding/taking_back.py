"""Each thing that the table says of a name, and taking one back."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.translation import Translation
from onoma.core.model import Passage
from onoma.core.problems import InputError
from onoma.lexicon.whole_names import ids_of
from onoma.messages.language import tr
from onoma.table.editing.editor import Editor
from onoma.table.places import Places
from onoma.table.table import Decision, Table


class Act(StrEnum):
    CHOOSE = "choose"
    ACCEPT = "accept"
    REJECT = "reject"
    OTHER_WORD = "other-word"
    DISMISS = "dismiss"
    IGNORE = "ignore"
    STRICT = "strict"
    LENIENT = "lenient"
    NOTE = "note"


class Made(NamedTuple):
    """One decision."""

    act: Act
    value: str = ""

    def entry(self, concept: str) -> Decision:
        blank, value = Decision(concept), self.value
        return {
            Act.CHOOSE: replace(blank, rendering=value),
            Act.ACCEPT: replace(blank, accept=(value,)),
            Act.REJECT: replace(blank, reject=(value,)),
            Act.OTHER_WORD: replace(blank, other_words=(value,)),
            Act.DISMISS: replace(blank, dismiss=(value,)),
            Act.IGNORE: replace(blank, ignore=True),
            Act.STRICT: replace(blank, strict=True),
            Act.LENIENT: replace(blank, strict=False),
            Act.NOTE: replace(blank, note=value),
        }[self.act]


def made_on(translation: Translation, concept: str) -> list[Made]:
    """Under any id of the name."""
    return list(dict.fromkeys(made for entry in _entries(translation, concept) for made in parts_of(entry)))


def silenced_in(translation: Translation, passage: Passage) -> Iterator[tuple[str, Made]]:
    """The names that are dismissed in a passage or not checked, each with the decision that says so."""
    in_source = {name.concept for name in translation.linker.names(passage)}
    for entry in translation.table.decisions.values():
        if entry.ignore and entry.id in in_source:
            yield entry.id, Made(Act.IGNORE)
        if entry.dismiss and Table({entry.id: entry}).is_dismissed(entry.id, passage):
            for made in parts_of(entry):
                alone = Table({entry.id: made.entry(entry.id)})
                if made.act is Act.DISMISS and alone.is_dismissed(entry.id, passage):
                    yield entry.id, made


def take_back(editor: Editor, translation: Translation, concept: str, made: Made) -> None:
    """A choice takes with it the spellings that it ruled out. Doing it twice changes nothing."""
    holding = [entry for entry in _entries(translation, concept) if made in parts_of(entry)]
    if not holding:
        raise InputError(tr("The names table has no such decision."))
    for id_ in (entry.id for entry in holding):
        written = editor.decisions.get(id_)
        if written and made in parts_of(written):
            ruled_out = written.reject if made.act is Act.CHOOSE else ()
            editor.retract(replace(made.entry(id_), reject=(*ruled_out, *made.entry(id_).reject)))
        elif (path := _glossary(translation, id_)) is not None:
            raise InputError(tr("This decision comes from {file}. Change it there.", file=path.name))


def _glossary(translation: Translation, concept: str) -> Path | None:
    """The file besides the names table that a decision must be in, if there is one."""
    path = translation.table.decisions[concept].path
    others = [each for each in translation.tables.files if each != translation.table_path]
    return path if path in others else next(iter(others), None)


def _entries(translation: Translation, concept: str) -> list[Decision]:
    decisions, ids = translation.table.decisions, ids_of(translation.linker.renderings, concept)
    return [decisions[id_] for id_ in ids if id_ in decisions]


def parts_of(entry: Decision) -> list[Made]:
    in_full = Places(entry.dismiss).in_full if entry.dismiss else {}
    values = {
        Act.CHOOSE: [entry.rendering],
        Act.ACCEPT: entry.accept,
        Act.REJECT: entry.reject,
        Act.OTHER_WORD: entry.other_words,
        Act.DISMISS: [in_full.get(key, key) for key in entry.dismiss],
        Act.NOTE: [entry.note],
    }
    flags = {Act.IGNORE: entry.ignore, Act.STRICT: entry.strict, Act.LENIENT: entry.strict is False}
    listed = [Made(act, value) for act, its in values.items() for value in its if value]
    return [*(Made(act) for act, is_set in flags.items() if is_set), *listed]
