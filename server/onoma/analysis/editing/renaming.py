"""Respelling a name throughout a translation, and in its table."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from onoma.analysis.deciding.choices import Choice, entries_for
from onoma.analysis.editing.file_index import indexes_of
from onoma.analysis.editing.uses import (
    Doubt,
    Occurrence,
    family_of,
    linked_for,
    linked_in,
    plain_spelling,
    uses_of,
)
from onoma.analysis.translation import Result, Translation
from onoma.core.segments import Span
from onoma.core.steps import Steps
from onoma.core.text import WORD, fold
from onoma.core.tokens import key_of
from onoma.formats import edits, seams
from onoma.lexicon.forms.respelling import Endings, Stem, ends_otherwise, respell
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.renderings import Renderings
from onoma.link.linker import Linker
from onoma.messages.decisions import WHY_LEFT
from onoma.messages.language import tr
from onoma.messages.names import introduced
from onoma.scripture.bearers import Bearer
from onoma.table.editing.editor import Editor
from onoma.table.table import Decision, tidy

# A summary names so many words for each doubt, and so many places.
_SHOWN = 3


class Left(NamedTuple):
    """A word that is or may be the name, and stays as it is."""

    path: Path
    # In the file.
    offset: int
    # Its verse or message, else its file's name.
    ref: str
    word: str
    doubt: Doubt


class Renaming:
    """Works out the edits, and writes nothing."""

    def __init__(self, linker: Linker, origin: Mention, new: str, person: Bearer | None = None) -> None:
        """With `person`, the other bearers of the name keep their spelling."""
        renderings = linker.renderings
        self.old, self.new = plain_spelling(renderings, origin), new
        self.edits: dict[Path, list[edits.Edit]] = {}
        self.renamed = 0
        self.left: list[Left] = []
        self._linker, self._renderings, self._stem = linker, renderings, Stem(self.old)
        self._family, self._person = family_of(renderings, origin.concept, self.old, person), person
        # Where the new name is the old one and more, a word that has it whole is done.
        self._longer = Stem(new) if fold(self.old) in fold(new) and fold(self.old) != fold(new) else None
        self._ids: set[str] = set()

    def linked(self, translation: Translation, path: Path) -> Steps[Result]:
        """What `through` needs of a file. Only a new ending takes the other names as models."""
        if ends_otherwise(self.old, self.new):
            return linked_in(translation, path)
        return linked_for(translation, path, self._family, self._stem)

    def through(self, results: Sequence[Result]) -> Steps[Self]:
        """Finds the edits, and the words to leave, in all the files of the translation."""
        files = yield from indexes_of(results)
        uses = yield from uses_of(self._linker, files, self._family, self._stem, self._person)
        forms, parts = [], (self._stem.parts[use.word] for use in uses)
        if ends_otherwise(self.old, self.new) and any(each and each.suffix for each in parts):
            forms = yield from _inflected_names(self._renderings, results)
        endings, by_file = Endings(forms), defaultdict(list)
        for use in uses:
            by_file[use.path].append(use)
        known = {_head(use.word) for use in uses if not use.doubt}
        self._ids = {use.concept for use in uses if not use.doubt}
        for result in results:
            yield from self._rename_in(result, by_file[result.draft.path], endings)
            yield from self._leave_what_is_not_text(result, by_file[result.draft.path], known)
        return self

    @property
    def changes_the_table(self) -> bool:
        return bool(self._for_person or self._is_first_choice or self._listing)

    def record(self, editor: Editor) -> None:
        """Respell the entries that have the old spelling. Only the name pointed at gets new ones."""
        if self._for_person:
            for entry in self._for_person:
                if entry.id in editor.decisions and tidy(self.old) in editor.decisions[entry.id].forms:
                    editor.rename(entry.id, self.old, self.new)
                else:
                    editor.add(entry)
            return
        if self._is_first_choice:
            editor.choose(self._family[0], self.new)
            renamed = {self._family[0], *self._ids}.difference(self._listing)
            for entry in self._entries():
                # A bearer who is spelled apart must not be overruled by the choice.
                if (entry.id if entry.rendering else entry.of) in renamed:
                    editor.add(entry)
        for concept in self._listing:
            is_chosen = self._renderings.table.decisions[concept].rendering == tidy(self.old)
            if is_chosen or concept in editor.decisions:
                editor.rename(concept, self.old, self.new)
            else:
                editor.accept(concept, self.new)

    def summary(self) -> str:
        what = tr("“{old}” becomes “{new}”.", old=self.old, new=self.new)
        if self._person and any(each.doubt is Doubt.OTHER_BEARER for each in self.left):
            what = tr(
                "“{old}” becomes “{new}” for {bearer}.",
                old=self.old,
                new=self.new,
                bearer=introduced(self._person),
            )
        sentences = [
            what,
            tr("Uses changed: {uses}. Files changed: {files}.", uses=self.renamed, files=len(self.edits)),
        ]
        for doubt in Doubt:
            if left := [each for each in self.left if each.doubt is doubt]:
                words = _some([f"“{word}”" for word, _ in Counter(each.word for each in left).most_common()])
                places = _some(list(dict.fromkeys(each.ref for each in left)))
                sentences.append(
                    tr(
                        "Left {count} ({why}): {words} in {places}.",
                        count=len(left),
                        why=WHY_LEFT[doubt.name],
                        words=words,
                        places=places,
                    )
                )
        return " ".join(sentences)

    def _entries(self, only: bool = False) -> list[Decision]:
        choice = Choice(self._family[0], self.new, self._person.id if self._person else "", only)
        return entries_for(self._renderings, choice)

    @cached_property
    def _for_person(self) -> list[Decision]:
        """Where the name's own entry is for others too, or for others alone, the person needs their own."""
        renderings, person, concept = self._renderings, self._person, self._family[0]
        entry, bundled = renderings.table.decisions.get(concept), renderings.bundled(concept)
        if person is None or (entry and entry.verses):
            return []
        shares = any(each.doubt is Doubt.OTHER_BEARER for each in self.left)
        if not shares and any(each.id == bundled for each in self._entries()):
            return []
        is_chosen = entry is not None and entry.rendering == tidy(self.old)
        if not is_chosen and not renderings.survey.namesakes.is_called(bundled, person.id, key_of(self.old)):
            return []
        ids = set(map(renderings.bundled, self._ids))
        return [each for each in self._entries(only=True) if each.of in ids]

    def _is_spelled_so(self, word: str) -> bool:
        return self._stem.is_whole_in(word) or self._renderings.survey.namesakes.are_kin(
            key_of(word), key_of(self.old)
        )

    @property
    def _listing(self) -> list[str]:
        decisions, old = self._renderings.table.decisions, tidy(self.old)
        return [each for each in self._family if each in decisions and old in decisions[each].forms]

    @property
    def _is_first_choice(self) -> bool:
        """Renaming a slip or a rarer spelling decides nothing about the usual one."""
        profile = self._renderings.profile(self._family[0])
        usual = profile.rendering or self.old
        is_usual = any(each.text == self.old and not each.rival for each in profile.spellings)
        return not profile.decided and (is_usual or usual == self.old) and bool(self._stem.parts[usual])

    def _rename_in(self, result: Result, uses: list[Occurrence], endings: Endings) -> Steps[None]:
        path, text, changes = result.draft.path, result.draft.text, []
        for use in uses:
            yield
            word, doubt = use.word, use.doubt
            if doubt is Doubt.OTHER_BEARER and not self._is_spelled_so(word):
                continue
            if self._is_done(word):
                continue
            spelling = None if doubt else respell(word, self._stem, self.new, endings)
            if spelling and word in (spelling, seams.fitted(use.segment.text, use.span, spelling)):
                continue
            if spelling and use.is_compared_with(self.new):
                spelling, doubt = None, Doubt.COMPARED
            if spelling and (change := edits.replace(text, use.segment, use.span, spelling)):
                changes.append(change)
                continue
            doubt = doubt or (Doubt.NOT_WRITABLE if spelling else Doubt.ENDING)
            self.left.append(Left(path, use.segment.locate(use.span).start, use.segment.ref, word, doubt))
        if changes:
            self.edits[path] = edits.combine(changes)
            self.renamed += len(changes)

    def _is_done(self, word: str) -> bool:
        if self._longer:
            return self._longer.is_whole_in(word)
        return fold(self.new) in fold(word) and not self._stem.is_whole_in(word)

    def _leave_what_is_not_text(self, result: Result, uses: list[Occurrence], known: set[str]) -> Steps[None]:
        seen = {use.segment.locate(use.span).start for use in uses}
        path, text, document = result.draft.path, result.draft.text, result.draft.document
        for line in re.finditer(r"[^\r\n]+", text) if document.book else ():
            for start, end in self._stem.find(line[0]):
                word, offset = line[0][start:end], line.start() + start
                if _head(word) not in known or word.islower() != self.old.islower() or self._is_done(word):
                    continue
                segment = document.segment_at(offset)
                at = segment.text_offset(offset) if segment else 0
                is_verse_text = segment and segment.locate(Span(at, at + 1)).start == offset
                if not is_verse_text and offset not in seen:
                    ref = segment.ref if segment else path.name
                    self.left.append(Left(path, offset, ref, word, Doubt.NOT_TEXT))
            yield


def _inflected_names(renderings: Renderings, results: Sequence[Result]) -> Steps[list[tuple[str, str]]]:
    """Each word that renders a name, with what an apostrophe joins to it, and that name's plain spelling."""
    plain: dict[tuple[str, str], str] = {}
    forms = set()
    for result in results:
        for passage, links in zip(result.draft.passages, result.links, strict=True):
            for mention in links.mentions:
                word = WORD.match(passage.segment.text, mention.span.start)
                if word and mention.name and mention.verdict is Verdict.RIGHT:
                    if (mention.concept, mention.text) not in plain:
                        plain[mention.concept, mention.text] = plain_spelling(renderings, mention)
                    forms.add((word[0], plain[mention.concept, mention.text]))
            yield
    return list(forms)


def _head(word: str) -> str:
    return fold(word).partition("'")[0]


def _some(items: Sequence[str]) -> str:
    shown, more = ", ".join(items[:_SHOWN]), len(items) - _SHOWN
    return tr("{items} and {count} more", items=shown, count=more) if more > 0 else shown
