"""What one answer in a review does to the table and to the text. Nothing is written here."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from onoma.analysis.approval import as_rendering, trial
from onoma.analysis.choices import Choice, entries_for
from onoma.analysis.renaming import Left
from onoma.analysis.review import Place, Question, Review, Spelled
from onoma.analysis.uses import Doubt, Use, uses_of
from onoma.core.model import Passage, Role
from onoma.core.problems import InputError
from onoma.core.text import fold
from onoma.core.tokens import LOWER, follows_a_word, is_small, key_of
from onoma.formats import edits
from onoma.lexicon.judging import Known, respellings
from onoma.lexicon.lexicon import NEARBY
from onoma.lexicon.links import Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.respelling import Stem
from onoma.lexicon.safety import is_another_name, is_common_word
from onoma.lexicon.variation import bare
from onoma.scripture.distances import verses_between
from onoma.scripture.referents import referents
from onoma.table.editing.editor import Editor
from onoma.table.table import Decision, tidy

# A spelling can be a form of one that is used so many times as often.
_FAR_COMMONER = 3
# A form with more doubt than this, or fewer uses in a language that seldom inflects, is listed as right.
_NO_DOUBT, _ESTABLISHED = 0.1, 4
# In percent: a word that is less like a spelling is no form of it.
_ALIKE = 65
# In verses: so far from the name in the source, a word that is also a common one may be that.
_STORY = 30
# So many places where the source has the name tell whose story a verse is in.
_NEAREST = 3


class Mark(StrEnum):
    """What the user says of a spelling."""

    CORRECT = "correct"
    RIGHT = "right"
    OTHER = "other"


class Fate(StrEnum):
    """What becomes of a spelling."""

    RENDERING = "rendering"
    # It inflects the rendering, and needs no entry.
    FORM = "form"
    CORRECTED = "corrected"
    ACCEPTED = "accepted"
    OTHER_WORD = "other-word"
    # It is wrong, but its correction might lose an affix.
    LEFT = "left"
    # It is for a bearer of the name whom the draft spells apart.
    APART = "apart"


class Answer(NamedTuple):
    """The empty one accepts the proposal."""

    rendering: str | None = None
    marks: Mapping[str, Mark] = {}
    note: str = ""
    # For a habit: report every place, and not none.
    strict: bool = False
    ignore: bool = False


class Row(NamedTuple):
    spelled: Spelled
    fate: Fate
    becomes: str | None = None


class Change(NamedTuple):
    use: Use
    new: str
    edits: list[edits.Edit]


class Settlement:
    def __init__(self, review: Review, question: Question, answer: Answer) -> None:
        self.question, self._review, self._answer = question, review, answer
        self._translation = review.translation
        self._now = review.translation.linker.renderings
        if unknown := set(answer.marks).difference(each.text for each in question.spellings):
            raise InputError(f"The text has no spelling “{min(unknown)}” of this name.")
        chooses = not answer.ignore and (answer.rendering or question.has_rivals)
        typed = (answer.rendering or question.rendering) if chooses else None
        self.rendering = typed and as_rendering(typed)
        self._entries = entries_for(self._now, Choice(question.id, self.rendering)) if self.rendering else []
        self._chosen = [entry.id for entry in self._entries if entry.rendering]
        self._then = trial(self._translation, self._entries).renderings if self._entries else self._now
        self.rows = list(map(self._row, question.spellings))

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

    def _row(self, spelled: Spelled) -> Row:
        word, key, mark = spelled.text, key_of(spelled.text), self._answer.marks.get(spelled.text)
        if not self.rendering:
            return Row(spelled, Fate.FORM)
        if tidy(word) == self.rendering:
            return Row(spelled, Fate.RENDERING)
        if not (concepts := self._concepts(spelled)):
            return Row(spelled, Fate.APART)
        if mark is Mark.OTHER:
            return Row(spelled, Fate.OTHER_WORD)
        is_right = all(_is_right(self._then, concept, word) for concept in concepts)
        if mark is Mark.RIGHT:
            return Row(spelled, Fate.ACCEPTED)
        new, mender = self._mended(word, len(spelled.places)), self._review.mender
        if mark is Mark.CORRECT:
            new = self.rendering if new == word else new
            return Row(spelled, Fate.CORRECTED if new else Fate.LEFT, new)
        is_near = mender.is_near(word, self.rendering)
        # Where names seldom change, a form has all of the name but its last letters.
        stem = fold(self.rendering)[: -1 - (len(word) > len(self.rendering))]
        may_be_a_form = mender.changes_ends or not is_near or stem in fold(word)
        if is_right and (may_be_a_form or new in (None, word)):
            return Row(spelled, Fate.FORM if self._is_plain_form(word) else Fate.ACCEPTED)
        if self._is_a_relatives(word):
            return Row(spelled, Fate.ACCEPTED)
        if all(map(self._may_be_a_word, spelled.places)):
            return Row(spelled, Fate.OTHER_WORD)
        if (new is None or key_of(new)[1:] != key[1:]) and self._is_anothers(spelled):
            return Row(spelled, Fate.OTHER_WORD)
        # A quite different word that is used once may be chosen for its verse.
        is_deliberate = not is_near and (new is None or len(spelled.places) == 1)
        if new == word or is_deliberate or (new and new.lower() == word.lower() and self._is_often_small):
            return Row(spelled, Fate.ACCEPTED)
        return Row(spelled, Fate.CORRECTED if new else Fate.LEFT, new)

    @property
    def _is_often_small(self) -> bool:
        """Whether the draft treats it as a common word, which has a capital only from its place."""
        uses = [(is_small(key_of(each.text)), len(each.places)) for each in self.question.spellings]
        return (
            2 * sum(times for small, times in uses if small) > sum(times for _, times in uses) > _ESTABLISHED
        )

    def _mended(self, word: str, uses: int = 1) -> str | None:
        commoner = [each.text for each in self.question.spellings if len(each.places) >= _FAR_COMMONER * uses]
        return self._review.mender.mend(word, self.rendering or "", commoner)

    def _is_plain_form(self, word: str) -> bool:
        """Whether it will be right without an entry, also after the corrections have been learned."""
        concept, key = self._chosen[0], key_of(word)
        if not _is_right(self._then, concept, word) or self._then.doubt(concept, key).probability > _NO_DOUBT:
            return False
        form = self._now.lexicon.forms.get(key)
        is_established = (
            form is not None and form.linked >= _ESTABLISHED and fold(self.rendering or "") in fold(word)
        )
        return key == key_of(self.rendering or "") or self._review.mender.changes_ends or is_established

    def _is_a_relatives(self, word: str) -> bool:
        """Rome may stand for "Roman". It is for the review of that name to spell it."""
        related = self._now.concept(self.question.id).related
        is_theirs = any(_is_right(self._now, id_, word) for id_ in related if id_ not in self.question.ids)
        is_listed = not set(related).isdisjoint(self._now.decided_as(bare(key_of(word))))
        return is_theirs and (is_listed or self._review.is_borrowed(self.question.id, word))

    def _concepts(self, spelled: Spelled) -> set[str]:
        """The entries of this choice that will govern the places of a spelling."""
        table, bundled = self._then.table, self._now.bundled
        governing = {
            table.namesake(name._replace(concept=bundled(name.concept)), place.passage.segment.verses)
            for place in spelled.places
            if place.mention and (name := place.mention.name)
        }
        return governing.intersection(self._chosen) if governing else set(self._chosen[:1])

    def _is_anothers(self, spelled: Spelled) -> bool:
        """Whether the word is mostly a common word, or is another name and no relative of this one."""
        now, concept, key = self._now, self.question.id, key_of(spelled.text)
        inside = any(follows_a_word(place.passage.segment.text, place.span.start) for place in spelled.places)
        if is_common_word(now, concept, key, inside) and not now.is_mostly_a_name(key):
            return True
        form, kin = now.lexicon.forms.get(key), {*self.question.ids, *now.concept(concept).related}
        is_shared = form is not None and kin.issuperset((*form.uses, *now.decided_as(bare(key))))
        return not is_shared and is_another_name(now, concept, key)

    @cached_property
    def _outcomes(self) -> list[Change | Left]:
        listed = {row.spelled.text: row for row in self.rows}
        seen: dict[tuple[Path, int], Change | Left] = {}
        for row in self.rows:
            for use in self._uses(row.spelled) if row.fate in (Fate.CORRECTED, Fate.LEFT) else ():
                offset = use.segment.locate(use.span).start
                is_new = listed.get(use.word, row) is row and (use.path, offset) not in seen
                if is_new and (outcome := self._outcome(row, use, offset)):
                    seen[use.path, offset] = outcome
        order = {path: index for index, path in enumerate(self._review.results)}
        return [seen[place] for place in sorted(seen, key=lambda place: (order[place[0]], place[1]))]

    def _outcome(self, row: Row, use: Use, offset: int) -> Change | Left | None:
        """A word that no row lists is the spelling with other affixes, as in a heading."""
        word, doubt = use.word, use.doubt
        new = row.becomes if word == row.spelled.text else self._mended(word)
        if new == word or (word != row.spelled.text and _is_right(self._then, self._chosen[0], word)):
            return None
        text = self._review.results[use.path].draft.text
        if new and not doubt and (change := edits.replace(text, use.segment, use.span, new)):
            return Change(use, new, change)
        doubt = doubt or (Doubt.NOT_WRITABLE if new else Doubt.ENDING)
        return Left(use.path, offset, use.segment.ref, word, doubt)

    def _uses(self, spelled: Spelled) -> Iterator[Use]:
        """Where it renders the name, and then what rename would take for it: in notes, or for a pronoun."""
        for place in spelled.places:
            # In a heading or a note, a word is listed only where it is a warning already.
            if (
                place.mention
                and (place.mention.name or place.passage.segment.part)
                and self._is_governed(place)
            ):
                doubt = Doubt.COMMON_WORD if self._may_be_a_word(place) else None
                yield Use(place.path, place.passage.segment, place.span, doubt)
        if self._is_anothers(spelled):
            return
        stem, every = Stem(spelled.text), self._review.results
        paths = {place.path for place in spelled.places}
        cases = spelled.text, spelled.text.upper()
        results = [
            each
            for path, each in every.items()
            if path in paths or any(word in each.draft.text for word in cases)
        ]
        passages = {(r.draft.path, each.segment.start): each for r in results for each in r.draft.passages}
        table, ids = self._translation.table, self.question.ids
        for use in uses_of(self._translation.linker, results, ids, stem):
            passage = None if use.segment.part else passages.get((use.path, use.segment.start))
            is_dismissed = passage and any(table.is_dismissed(id_, passage) for id_ in ids)
            is_anothers = use.concept or use.doubt is Doubt.OTHER_NAME
            if stem.is_whole_in(use.word) and not (is_dismissed or is_anothers):
                yield use._replace(doubt=use.doubt or self._doubt(use, passage))

    def _is_governed(self, place: Place) -> bool:
        return bool(self._concepts(Spelled("", [place], False)))

    def _lacks_its_capital(self, word: str) -> bool:
        return is_small(key_of(word)) and not is_small(key_of(self.rendering or ""))

    def _may_be_a_word(self, place: Place) -> bool:
        """A common word is surely the name only where the source asks for it and nothing else renders it."""
        mention = place.mention
        if not (mention and is_small(key_of(mention.text))):
            return False
        if not is_common_word(self._now, self.question.id, key_of(mention.text)):
            return False
        here = sum(each.passage is place.passage for its in self.question.spellings for each in its.places)
        asked = [name for name in place.passage.names if name.concept == self._now.bundled(mention.concept)]
        return not mention.name or here > sum(name.role is Role.REQUIRED for name in asked)

    def _doubt(self, use: Use, passage: Passage | None) -> Doubt | None:
        """For a word that the source does not ask for."""
        key, lexicon = key_of(use.word), self._now.lexicon
        twin = LOWER + key[1:]
        if self._lacks_its_capital(use.word) and is_common_word(self._now, self.question.id, key):
            return Doubt.COMMON_WORD
        has_twin = twin != key and (twin in lexicon.ordinary or twin in lexicon.forms)
        if has_twin and passage and passage.original and not self._may_be_meant(passage):
            return Doubt.COMMON_WORD
        places = (
            place for each in self.question.spellings for place in each.places if place.path == use.path
        )
        named = [place for place in places if place.mention and place.mention.name]
        named.sort(key=lambda each: abs(each.passage.segment.start - use.segment.start))
        ours = [self._is_governed(place) for place in named[:_NEAREST]]
        return Doubt.OTHER_BEARER if 2 * sum(ours) < len(ours) else None

    def _may_be_meant(self, passage: Passage) -> bool:
        ids = set(map(self._now.bundled, self.question.ids))
        distance, found = min(verses_between(passage.original[0], ids)), referents(*passage.original)
        if found is None:
            return distance <= _STORY
        return distance <= NEARBY or any(not ids.isdisjoint(bearer.concepts) for bearer in found.everyone)

    def _listing(self, entry: Decision) -> Decision:
        """The entry with what was said of the spellings. A slip that was made once needs no ruling out."""
        rows = [row for row in self.rows if entry.id in self._concepts(row.spelled)]
        words = {fate: [row.spelled.text for row in rows if row.fate is fate] for fate in Fate}
        written = (row.becomes for row in rows if row.becomes)
        accept = [*words[Fate.ACCEPTED], *(new for new in written if not self._is_plain_form(new))]
        rivals = (row.spelled for row in rows if row.fate is Fate.CORRECTED and len(row.spelled.places) > 1)
        reject = tuple(each.text for each in rivals if self._may_be_rejected(each))
        others = tuple(words[Fate.OTHER_WORD])
        return replace(entry, accept=tuple(dict.fromkeys(accept)), reject=reject, other_words=others)

    def _may_be_rejected(self, spelled: Spelled) -> bool:
        """Not if that would make an error of another name, or of any word that stays in the text."""
        word = Known.of(key_of(spelled.text))
        form = self._now.lexicon.forms.get(word.key)
        if (form and not set(self.question.ids).issuperset(form.uses)) or self._is_anothers(spelled):
            return False
        words, changed = (
            self._review.words,
            Counter(key_of(each.use.word) for each in self.changes),
        )
        gone = {key for key, times in changed.items() if times >= words[key]}
        kept = {key_of(row.becomes or row.spelled.text) for row in self.rows if row.fate is not Fate.APART}
        if word.letters in map(bare, kept):
            return False
        alike = process.extract(word.key, list(words), scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=None)
        staying = (bare(key) for key, _, _ in alike if key not in gone and key not in kept)
        return not any(self._now.grammar.relate(word.letters, other).is_grammar for other in staying)


def _is_right(renderings: Renderings, concept: str, word: str) -> bool:
    key = key_of(word)
    standing, right = renderings.judge(concept, key), renderings.right_forms(concept)
    if standing is None or standing.verdict is not Verdict.RIGHT:
        return False
    return all(form.key != key for form in respellings(renderings.grammar, right))
