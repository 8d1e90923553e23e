"""`onoma review`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import click

from onoma.analysis.learning import learn
from onoma.analysis.review.facts import book_facts, question_facts
from onoma.analysis.review.questions import Question, Review
from onoma.analysis.review.settling import Answer, Settlement
from onoma.analysis.stretches import check_ahead
from onoma.analysis.translation import Translation
from onoma.cli.console import print_json, printable, progress, say, shown
from onoma.cli.options import PATH, learned, project_options
from onoma.cli.picks import named
from onoma.cli.prompts import Stop, ask, show_changes
from onoma.core.problems import InputError
from onoma.formats import edits
from onoma.lexicon.whole_names import ids_of
from onoma.messages.language import tr
from onoma.table.editing.editor import Editor
from onoma.workspace.files import update_text, write_text
from onoma.workspace.settings import Options


@click.command()
@click.argument("path", type=PATH, default=".")
@click.option("--name", "names", multiple=True, help="Review only this name or id. Repeatable.")
@click.option("--yes", is_flag=True, help="Accept every proposal without asking.")
@click.option("--dry-run", is_flag=True, help="Show what every proposal would change, and write nothing.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@project_options
def review(path: Path, names: tuple[str, ...], yes: bool, dry_run: bool, form: str, options: Options) -> None:
    """Settle the names in PATH that have rival spellings, and the draft's habits, one at a time.

    Each answer goes into the names table, and corrects the whole translation after a preview.
    --format json lists the open questions with their proposals, and writes nothing.
    """
    if yes and form == "json":
        raise click.UsageError("--format json writes nothing, so it cannot be combined with --yes.")
    selection, *others = learned([path], options)
    if others:
        raise InputError("has several translations. Give the files of one.", path)
    sitting = _Sitting(selection.translation, selection.files, names)
    if form == "json":
        proposals = sitting.proposals()
        facts = [question_facts(sitting.review, each, shown) for each in proposals]
        print_json({"questions": facts, "books": book_facts(sitting.review)})
        return
    if dry_run:
        for settlement in sitting.proposals():
            show_changes(settlement)
        say(tr("Nothing was written."))
    elif yes:
        sitting.accept_all()
    else:
        sitting.ask_each()
    sitting.sum_up()


class _Sitting:
    def __init__(self, translation: Translation, files: Sequence[Path], names: Sequence[str]) -> None:
        self.review, self._files = _review_of(translation), set(files)
        self._wanted = {
            id_
            for name in names
            for each in named(translation, name)
            for id_ in ids_of(translation.linker.renderings, each)
        }
        self._skipped: set[str] = set()
        # Each id with the spellings that an answer has covered.
        self._answered: set[tuple[str, str]] = set()

    def proposals(self) -> list[Settlement]:
        return [Settlement(self.review, question, Answer()) for question in self._to_ask()]

    def accept_all(self) -> None:
        """Corrections teach Onoma more, which may bring up spellings that it had not linked."""
        while questions := self._to_ask():
            # Of two related names, the second is settled in the light of the first.
            taken: set[str] = set()
            settlements = []
            for question in sorted(questions, key=lambda each: each.profile.concept.kind == "group"):
                if taken.isdisjoint(question.profile.concept.related):
                    taken.update(question.ids)
                    settlements.append(Settlement(self.review, question, Answer()))
            for settlement in settlements:
                show_changes(settlement)
            self._learn(self._write(settlements))

    def ask_each(self) -> None:
        is_stale = False
        while (questions := self._to_ask()) or is_stale:
            if not questions:
                self._learn(self.review.translation)
                is_stale = False
                continue
            say(click.style("\n" + tr("Names left to review: {left}.", left=len(questions)), bold=True))
            try:
                settlement = ask(self.review, questions[0])
            except Stop:
                return
            if settlement is None:
                self._skipped.update(questions[0].ids)
            else:
                unsettled = {book.path for book in self.review.books() if book.questions}
                self.review = _review_of(self._write([settlement]))
                is_stale = True
                say(tr("Saved. Places corrected: {count}.", count=len(settlement.changes)))
                for book in self.review.books():
                    if book.path in unsettled and not book.questions:
                        say(printable(tr("{book} is now settled.", book=book.label)))

    def sum_up(self) -> None:
        books = [book for book in self.review.books() if book.path in self._files]
        left = sum(not self._files.isdisjoint(question.paths) for question in self.review.questions)
        settled = [book.label for book in books if not book.questions]
        say(
            "\n"
            + tr(
                "Names left to review: {left}. Books settled: {settled} of {books}.",
                left=left,
                settled=len(settled),
                books=len(books),
            )
        )
        if settled and left:
            say(printable(tr("These are settled: {books}.", books=", ".join(settled))))
        if findings := sum(book.findings for book in books):
            say(tr("Warnings on single verses, which `onoma check` lists: {findings}.", findings=findings))

    def _to_ask(self) -> list[Question]:
        return [
            question
            for question in self.review.questions
            if self._is_new(question) and not self._files.isdisjoint(question.paths)
            if not self._wanted or not self._wanted.isdisjoint(question.ids)
        ]

    def _is_new(self, question: Question) -> bool:
        rivals = ["", *(each.text for each in question.spellings if each.is_rival)]
        is_answered = self._answered.issuperset((question.id, word) for word in rivals)
        return self._skipped.isdisjoint(question.ids) and not is_answered

    def _write(self, settlements: Sequence[Settlement]) -> Translation:
        """What may be refused is tried first. The table goes before the text, which is wrong without it."""
        translation, fixes = self.review.translation, defaultdict(list)
        snapshot = translation.snapshot
        for question in (each.question for each in settlements):
            self._answered.update(product(question.ids, ["", *(each.text for each in question.spellings)]))
        for change in (change for settlement in settlements for change in settlement.changes):
            fixes[change.use.path].append(change.edits)
        writes = []
        for path, its in fixes.items():
            file, combined = snapshot.store.file(path, snapshot.documents.encoding(path)), edits.combine(its)
            if objection := file.objection("".join(edit.text for edit in combined)):
                raise InputError(objection, path)
            writes.append((path, file, edits.apply(self.review.results[path].draft.text, combined)))

        def decide(text: str) -> str:
            editor = Editor(text, translation.catalogue, translation.table_path)
            for settlement in settlements:
                settlement.record(editor)
            return editor.text()

        update_text(translation.table_path, decide, snapshot.root)
        for path, file, text in writes:
            write_text(path, file, text, snapshot.root)
        return replace(translation, snapshot=snapshot.refreshed())

    def _learn(self, translation: Translation) -> None:
        with progress(tr("Learning names")) as report:
            translation = learn(translation, report)
        self.review = _review_of(translation)


def _review_of(translation: Translation) -> Review:
    with progress(tr("Checking names")) as report:
        check_ahead(translation, translation.files, report)
    return Review(translation)
