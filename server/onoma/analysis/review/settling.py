"""What one answer in a review does to the table and to the text. Nothing is written here."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from heapq import nsmallest
from pathlib import Path
from typing import NamedTuple, Self

from rapidfuzz import fuzz, process

from onoma.analysis.deciding.approval import as_rendering
from onoma.analysis.deciding.choices import Choice, entries_for
from onoma.analysis.editing.renaming import Left
from onoma.analysis.editing.uses import Doubt, Occurrence, uses_of
from onoma.analysis.review.fates import Fate, Fates, Mark, Row
from onoma.analysis.review.foresight import with_foreseen
from onoma.analysis.review.questions import Place, Question, Review, Spelled
from onoma.core.model import Passage
from onoma.core.problems import InputError
from onoma.core.segments import Span
from onoma.core.steps import Steps, ahead, at_once, one_by_one, stepwise
from onoma.core.text import fold
from onoma.core.tokens import LOWER, is_small, key_of
from onoma.formats import edits, seams
from onoma.lexicon.forms.respelling import Stem
from onoma.lexicon.forms.variation import bare
from onoma.lexicon.judging import Rendering
from onoma.lexicon.lexicon import NEARBY
from onoma.lexicon.writing.safety import is_common_word, suits_its_ending, suits_its_prefix, with_its_piece
from onoma.messages.language import tr
from onoma.scripture.distances import STORY, verses_between
from onoma.scripture.referents import referents
from onoma.table.editing.editor import Editor
from onoma.table.table import Decision, tidy

# In percent: a word that is less like a spelling is no form of it.
_ALIKE = 65
# So many places where the source has the name tell whose story a verse is in.
_NEAREST = 3


class Answer(NamedTuple):
    """The empty one accepts the proposal."""

    rendering: str | None = None
    marks: Mapping[str, Mark] = {}
    note: str = ""
    # For a habit: report every place, and not none.
    strict: bool = False
    ignore: bool = False


class Change(NamedTuple):
    use: Occurrence
    new: str
    edits: list[edits.Edit]
    # The word that goes, without an ending that adapts.
    spelling: str


class Settlement:
    def __init__(self, review: Review, question: Question, answer: Answer) -> None:
        question = at_once(with_foreseen(review, question))
        self.question, self._review, self._answer = question, review, answer
        self._translation = review.translation
        self._now = review.translation.linker.renderings
        if unknown := set(answer.marks).difference(each.text for each in question.spellings):
            raise InputError(tr("The text has no spelling “{word}” of this name.", word=min(unknown)))
        chooses = not answer.ignore and (answer.rendering or question.has_rivals)
        typed = (answer.rendering or question.rendering) if chooses else None
        self.rendering = typed and as_rendering(typed)
        self._entries = entries_for(self._now, Choice(question.id, self.rendering)) if self.rendering else []
        self._fates = Fates(review, question, self.rendering or "", self._entries, answer.marks)

    @classmethod
    def prepared(cls, review: Review, question: Question, answer: Answer) -> Steps[Self]:
        yield from with_foreseen(review, question)
        settlement = cls(review, question, answer)
        yield from ahead(settlement, cls.rows)
        return settlement

    def with_changes(self) -> Steps[Self]:
        yield from ahead(self, Settlement._outcomes)
        return self

    @stepwise
    def rows(self) -> Steps[list[Row]]:
        return one_by_one(map(self._fates.row, self.question.spellings))

    @property
    def changes(self) -> list[Change]:
        return [each for each in self._outcomes if isinstance(each, Change)]

    @property
    def left(self) -> list[Left]:
        return [each for each in self._outcomes if isinstance(each, Left)]

    def edits_by_file(self) -> dict[Path, list[edits.Edit]]:
        fixes = defaultdict(list)
        for change in self.changes:
            fixes[change.use.path].append(change.edits)
        return {path: edits.combine(its) for path, its in fixes.items()}

    def record(self, editor: Editor) -> None:
        for decision in self.decisions:
            if wrong := tuple(row.spelled.text for row in self.rows if row.fate is Fate.CORRECTED):
                editor.retract(Decision(decision.id, accept=wrong))
            editor.add(decision)

    @cached_property
    def decisions(self) -> list[Decision]:
        answer, ids = self._answer, self.question.ids
        entries = {entry.id: self._listing(entry) if entry.rendering else entry for entry in self._entries}
        for id_ in ids if answer.ignore or self.question.habit else ():
            entry = entries.get(id_, Decision(id_))
            entries[id_] = (
                replace(entry, ignore=True) if answer.ignore else replace(entry, strict=answer.strict)
            )
        note = tidy(answer.note) or None
        return [
            replace(each, note=note) if each.rendering or each.id in ids else each
            for each in entries.values()
        ]

    @stepwise
    def _outcomes(self) -> Steps[list[Change | Left]]:
        listed = {row.spelled.text: row for row in self.rows}
        seen: dict[tuple[Path, int], Change | Left] = {}
        for row in (each for each in self.rows if each.fate in (Fate.CORRECTED, Fate.LEFT)):
            for use in (*self._listed_uses(row.spelled), *(yield from self._other_uses(row.spelled))):
                offset = use.segment.locate(use.span).start
                is_new = listed.get(use.word, row) is row and (use.path, offset) not in seen
                if is_new and (outcome := self._outcome(row, use, offset)):
                    seen[use.path, offset] = outcome
                yield
        order = {path: index for index, path in enumerate(self._review.results)}
        return [seen[place] for place in sorted(seen, key=lambda place: (order[place[0]], place[1]))]

    def _outcome(self, row: Row, use: Occurrence, offset: int) -> Change | Left | None:
        """A word that no row lists is the spelling with other affixes, as in a heading."""
        word, doubt = use.word, use.doubt
        new = row.becomes if word == row.spelled.text else self._fates.mended(word)
        if new and new != word and fold(row.becomes or "")[:-1] not in fold(new):
            new = None
        if new == word or (word != row.spelled.text and self._fates.is_right(word)):
            return None
        if new and seams.fitted(use.segment.text, use.span, new) == word:
            return None
        text = self._review.results[use.path].draft.text
        use = use._replace(span=with_its_piece(use.segment.text, use.span, new or ""))
        if not (new and suits_its_prefix(self._now, use.segment.text, use.span, new)):
            doubt = doubt or Doubt.ENDING
        elif use.is_compared_with(new) or use.is_compared_with(self.rendering or new):
            doubt = doubt or Doubt.COMPARED
        elif not doubt:
            span, new = self._with_its_ending(use, new)
            if change := edits.replace(text, use.segment, span, new):
                return Change(use._replace(span=span), new, change, use.word)
        return Left(use.path, offset, use.segment.ref, word, doubt or Doubt.NOT_WRITABLE)

    def _with_its_ending(self, use: Occurrence, new: str) -> tuple[Span, str]:
        endings, text, (start, end) = self._now.survey.set_off_endings, use.segment.text, use.span
        if not (ending := endings.at(text, end)) or suits_its_ending(self._now, text, use.span, new):
            return use.span, new
        return Span(start, end + len(ending)), new + endings.moved(ending, new)

    def _listed_uses(self, spelled: Spelled) -> Iterator[Occurrence]:
        for place in spelled.places:
            # In a heading or a note, a word is listed only where it is a warning already.
            if (
                place.mention
                and (place.mention.name or place.passage.segment.part)
                and self._is_governed(place)
            ):
                doubt = Doubt.COMMON_WORD if self._fates.may_be_a_word(place) else None
                doubt = Doubt.OTHER_BEARER if self._may_be_a_namesakes(place, spelled) else doubt
                yield Occurrence(place.path, place.passage.segment, place.span, doubt)

    def _other_uses(self, spelled: Spelled) -> Steps[list[Occurrence]]:
        """What rename would take for it besides: in notes, or for a pronoun."""
        if self._fates.is_anothers(spelled):
            return []
        stem, review = Stem(spelled.text), self._review
        paths, cases = {place.path for place in spelled.places}, {spelled.text, spelled.text.upper()}
        files = []
        for path in review.results:
            if path in paths or any(word in review.composed[path] for word in cases):
                files.append((yield from review.index(path)))
        table, ids, uses = self._translation.table, self.question.ids, []
        for use in (yield from uses_of(self._translation.linker, files, ids, stem)):
            passage = None if use.segment.part else review.passages[use.path].get(use.segment.start)
            is_dismissed = passage and any(table.is_dismissed(id_, passage) for id_ in ids)
            is_anothers = use.concept or use.doubt is Doubt.OTHER_NAME
            if stem.is_whole_in(use.word) and not (is_dismissed or is_anothers):
                uses.append(use._replace(doubt=use.doubt or self._doubt(use, passage)))
            yield
        return uses

    def _is_governed(self, place: Place) -> bool:
        return bool(self._fates.governing([place]))

    def _may_be_a_namesakes(self, place: Place, spelled: Spelled) -> bool:
        """In a verse with two bearers of a name, only the order of words tells which is which."""
        name = place.name
        here = {each.bearer for each in place.passage.names if name and each.bearer != name.bearer} - {""}
        return bool(here) and any(
            each.name and each.name.bearer in here for each in spelled.places if not self._is_governed(each)
        )

    def _lacks_its_capital(self, word: str) -> bool:
        return is_small(key_of(word)) and not is_small(key_of(self.rendering or ""))

    def _doubt(self, use: Occurrence, passage: Passage | None) -> Doubt | None:
        """For a word that the source does not ask for."""
        key, lexicon = key_of(use.word), self._now.lexicon
        twin = LOWER + key[1:]
        if self._lacks_its_capital(use.word) and is_common_word(self._now, self.question.id, key):
            return Doubt.COMMON_WORD
        has_twin = twin != key and (twin in lexicon.ordinary or twin in lexicon.forms)
        if has_twin and passage and passage.original and not self._may_be_meant(passage):
            return Doubt.COMMON_WORD
        named = nsmallest(
            _NEAREST,
            self._named.get(use.path, ()),
            key=lambda each: abs(each.passage.segment.start - use.segment.start),
        )
        ours = [self._is_governed(place) for place in named]
        return Doubt.OTHER_BEARER if 2 * sum(ours) < len(ours) else None

    @cached_property
    def _named(self) -> dict[Path, list[Place]]:
        """Where a spelling stands for the name in the source."""
        named = defaultdict(list)
        for place in (place for each in self.question.spellings for place in each.places):
            if place.name:
                named[place.path].append(place)
        return named

    def _may_be_meant(self, passage: Passage) -> bool:
        ids = set(map(self._now.bundled, self.question.ids))
        distance, found = min(verses_between(passage.original[0], ids)), referents(*passage.original)
        if found is None:
            return distance <= STORY
        return distance <= NEARBY or any(not ids.isdisjoint(bearer.concepts) for bearer in found.everyone)

    def _listing(self, entry: Decision) -> Decision:
        """The entry with what was said of the spellings. A slip that was made once needs no ruling out."""
        rows = [row for row in self.rows if entry.id in self._fates.governing(row.spelled.places)]
        words = {fate: [row.spelled.text for row in rows if row.fate is fate] for fate in Fate}
        written = (row.becomes for row in rows if row.becomes)
        accept = [*words[Fate.ACCEPTED], *(new for new in written if not self._fates.is_plain_form(new))]
        rivals = (row.spelled for row in rows if row.fate is Fate.CORRECTED and len(row.spelled.places) > 1)
        reject = tuple(each.text for each in rivals if self._may_be_rejected(each))
        others = tuple(words[Fate.OTHER_WORD])
        return replace(entry, accept=tuple(dict.fromkeys(accept)), reject=reject, other_words=others)

    def _may_be_rejected(self, spelled: Spelled) -> bool:
        """Not if that would make an error of another name, or of any word that stays in the text."""
        word = Rendering.of(key_of(spelled.text))
        form = self._now.lexicon.forms.get(word.key)
        if (form and not set(self.question.ids).issuperset(form.uses)) or self._fates.is_anothers(spelled):
            return False
        words, changed = self._review.concordance, Counter(key_of(each.spelling) for each in self.changes)
        gone = {key for key, times in changed.items() if times >= words.count(key)}
        kept = {key_of(row.becomes or row.spelled.text) for row in self.rows if row.fate is not Fate.APART}
        if word.letters in map(bare, kept):
            return False
        alike = process.extract(word.key, words.keys, scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=None)
        staying = (bare(key) for key, _, _ in alike if key not in gone and key not in kept)
        return not any(self._now.grammar.relate(word.letters, other).is_grammar for other in staying)
