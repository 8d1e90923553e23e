"""What a team has yet to settle: the names with rival spellings, and the draft's habits."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, Self

from onoma.analysis.editing.file_index import FileIndex, index_of
from onoma.analysis.review.concordance import Concordance, concordance_of
from onoma.analysis.translation import Result, Translation
from onoma.core.composing import composed
from onoma.core.memo import OwnMemo
from onoma.core.model import DIVINE_NAMES, Code, Finding, Passage, Reason, SourceName
from onoma.core.segments import Segment, Span
from onoma.core.steps import Steps, ahead, one_by_one, stepwise
from onoma.core.text import line_starts, word_spans
from onoma.core.tokens import key_of
from onoma.lexicon.forms import sounds
from onoma.lexicon.links import Mention, Profile, Verdict
from onoma.lexicon.whole_names import by_name, ids_of, whole_name
from onoma.lexicon.writing.mending import Mender, likeness

_SAMPLES = 3
# In characters, on each side of the word in a sample.
_CONTEXT = 45
# The harm of a rival spelling in a place where it is no finding, as against a probability.
_UNREPORTED = 0.3
# So many spellings are weighed as the rendering, and the usual one has this much of a lead.
_COMPARED, _USUAL = 12, 1.3
# A spelling that is so many times rarer than another is not taken for its stem.
_SELDOM = 3
# In log odds of spelling the source: the least, what each adds to a spelling's claim, and a lead over
# the usual word which shows that to be no spelling of the name.
_UNLIKE, _NEARER, _NO_SPELLING = -12, 1.03, 25
_MISSPELT = (Verdict.MISSPELLED, Verdict.REJECTED)
_ONE_STEM = 0.75


class Habit(StrEnum):
    LEFT_OUT = "left-out"
    SUPPLIED = "supplied"


class Place(NamedTuple):
    path: Path
    passage: Passage
    span: Span
    # None where the name is absent.
    mention: Mention | None = None

    @property
    def name(self) -> SourceName | None:
        """The source's name that the word renders."""
        return self.mention.name if self.mention else None


class Spelled(NamedTuple):
    """One way in which the text, as it is now, writes a name."""

    text: str
    places: list[Place]
    is_rival: bool


class Question(NamedTuple):
    profile: Profile
    ids: list[str]
    # The rendering to propose. None if the draft has no word for the name.
    rendering: str | None
    # The commonest first.
    spellings: list[Spelled]
    habit: Habit | None
    habit_places: list[Place]
    # About how many places a reader would find wrong.
    harm: float

    @property
    def id(self) -> str:
        return self.ids[0]

    @property
    def has_rivals(self) -> bool:
        return any(each.is_rival for each in self.spellings)

    @property
    def paths(self) -> set[Path]:
        rivals = (place for each in self.spellings if each.is_rival for place in each.places)
        return {place.path for place in (*rivals, *self.habit_places)}


class Book(NamedTuple):
    path: Path
    label: str
    # The questions that concern it. With none, it is settled.
    questions: int
    # Its warnings and errors on single verses, which no question covers.
    findings: int


class _ByName(NamedTuple):
    places: defaultdict[str, list[Place]]
    findings: defaultdict[str, list[tuple[Path, Finding]]]


def samples(places: Sequence[Place]) -> list[Place]:
    """From the start, the middle and the end of the translation."""
    last = len(places) - 1
    return [
        places[at] for at in sorted({last * step // (_SAMPLES - 1) for step in range(_SAMPLES)}) if places
    ]


def quoted(segment: Segment, span: Span, context: int = _CONTEXT) -> tuple[str, str, str]:
    """A word, between the whole words that come before and after it."""
    text, first, last = segment.text, max(span.start - context, 0), span.end + context
    for start, end in word_spans(text):
        first = start if start < first < end else first
        last = end if start < last < end else last
    before, after = segment.shown(Span(first, span.start)), segment.shown(Span(span.end, last))
    return "…" * (first > 0) + before, segment.shown(span), after + "…" * (last < len(text))


class Review:
    """The open questions of a translation at one moment. Each part is worked out when it is first needed."""

    def __init__(self, translation: Translation) -> None:
        self.translation, self._renderings = translation, translation.linker.renderings
        checked = map(translation.check, translation.files)
        self.results = {result.draft.path: result for result in checked if not result.draft.out_of_step}
        self.line_starts, self.passages = OwnMemo(self._line_starts), OwnMemo(self._passages)
        self.composed = OwnMemo(self._composed)
        self._indexes: dict[Path, FileIndex] = {}
        # By id, with the spellings that foresight.py adds.
        self.foreseen: dict[str, Question] = {}

    def prepared(self) -> Steps[Self]:
        """The same, with the parts that take long worked out."""
        yield from ahead(self, Review._by_name, Review.questions)
        if any(question.has_rivals for question in self.questions):
            yield from ahead(self, Review.concordance)
        return self

    @cached_property
    def mender(self) -> Mender:
        return Mender(self._renderings)

    @stepwise
    def questions(self) -> Steps[list[Question]]:
        """The most harmful first."""
        names = by_name(self._renderings, sorted(self._by_name.places))
        every = yield from one_by_one(map(self._question, names))
        unsettled = (each for each in every if each.has_rivals or each.habit)
        return sorted(unsettled, key=lambda each: (-round(each.harm, 6), each.profile.concept.name))

    def books(self) -> list[Book]:
        questions = Counter(path for question in self.questions for path in question.paths)
        covered = {
            (place.path, place.passage.segment.start, place.span)
            for question in self.questions
            for each in question.spellings
            for place in (each.places if each.is_rival else ())
        }

        def book(path: Path, result: Result) -> Book:
            loud = (
                each for each in result.findings if each.severity.fails and each.reason is not Reason.HABIT
            )
            findings = sum((path, each.segment.start, each.span) not in covered for each in loud)
            return Book(path, result.draft.document.book or path.name, questions[path], findings)

        return [book(path, result) for path, result in self.results.items() if result.draft.passages]

    def absences(self, question: Question) -> list[Place]:
        return [
            each for id_ in question.ids for each in self._by_name.places.get(id_, ()) if not each.mention
        ]

    def index(self, path: Path) -> Steps[FileIndex]:
        if path not in self._indexes:
            self._indexes[path] = yield from index_of(self.results[path])
        return self._indexes[path]

    def _passages(self, path: Path) -> dict[int, Passage]:
        """By their start."""
        return {each.segment.start: each for each in self.results[path].draft.passages}

    def _composed(self, path: Path) -> str:
        return composed(self.results[path].draft.text)

    def _line_starts(self, path: Path) -> list[int]:
        return line_starts(self.results[path].draft.text)

    @stepwise
    def _by_name(self) -> Steps[_ByName]:
        found = _ByName(defaultdict(list), defaultdict(list))
        for path, result in self.results.items():
            for finding in result.findings:
                found.findings[finding.concept].append((path, finding))
            for concept, place in self._named(result):
                found.places[concept].append(place)
                yield
        return found

    def _named(self, result: Result) -> Iterator[tuple[str, Place]]:
        path, table = result.draft.path, self.translation.table
        doubted = {(each.segment.start, each.span) for each in result.findings if each.severity.fails}
        for passage, links in zip(result.draft.passages, result.links, strict=True):
            for mention in links.mentions:
                is_the_name = mention.name or mention.sure or mention.verdict is Verdict.REJECTED
                if not is_the_name and mention.verdict is Verdict.MISSPELLED:
                    # After a decision, that is a warning on one verse.
                    is_open = not self._renderings.is_decided(mention.concept)
                    is_the_name = is_open and (passage.segment.start, mention.span) in doubted
                if is_the_name and not table.is_dismissed(mention.concept, passage):
                    yield mention.concept, Place(path, passage, mention.span, mention)
            for name in () if links.copied else links.absent:
                if not table.is_dismissed(name.concept, passage):
                    yield name.concept, Place(path, passage, Span(0, 0))
        for segment, links in result.parts:
            for mention in links.mentions:
                if mention.verdict in _MISSPELT and (segment.start, mention.span) in doubted:
                    yield mention.concept, Place(path, Passage(segment, ()), mention.span, mention)

    def _is_wrong(self, mention: Mention, rivals: set[str]) -> bool:
        """Another bearer's spelling is a mistake of that verse, and no reason to review the name."""
        key = key_of(mention.text)
        if mention.name and mention.verdict is Verdict.OUTRANKED:
            return not self._renderings.other_bearer(mention.name, key)
        return mention.verdict is not Verdict.RIGHT or key in rivals

    def _question(self, ids: list[str]) -> Question:
        profile = whole_name(self._renderings, ids[0])
        places = [place for id_ in ids for place in self._by_name.places.get(id_, ())]
        places += self._under_another_name(profile, ids, places)
        by_word: defaultdict[str, list[Place]] = defaultdict(list)
        for place in places:
            if place.mention:
                by_word[place.mention.text].append(place)
        findings = [each for id_ in ids for each in self._by_name.findings[id_]]
        doubts = {
            (path, f.segment.start, f.span): f.probability
            for path, f in findings
            if f.code is not Code.INSERTED
        }
        rivals = {key_of(each.text) for each in profile.spellings if each.rival}

        def harm(place: Place) -> float:
            mention = place.mention
            if mention is None or not self._is_wrong(mention, rivals):
                return 0
            doubt = doubts.get((place.path, place.passage.segment.start, place.span), 0)
            # A common word that stands for a decided name is a matter for its verse.
            if profile.decided and not self._renderings.is_mostly_a_name(key_of(mention.text)):
                return 0
            return max(doubt, _UNREPORTED * bool(mention.name))

        spellings = [Spelled(text, its, any(map(harm, its))) for text, its in by_word.items()]
        spellings.sort(key=lambda each: -len(each.places))
        habit, habitual = self._habit(ids, places, [finding for _, finding in findings])
        rendering = self._proposed(profile, spellings) if any(each.is_rival for each in spellings) else None
        total = sum(map(harm, places)) + _UNREPORTED * len(habitual)
        return Question(profile, ids, rendering or profile.rendering, spellings, habit, habitual, total)

    def _under_another_name(self, profile: Profile, ids: list[str], own: list[Place]) -> list[Place]:
        """A rival spelling may be linked to another name of its verse: Galilee's, to Galilean."""
        unseen = {each.text for each in profile.spellings if each.rival}
        unseen -= {place.mention.text for place in own if place.mention}
        linker, found = self.translation.linker, {}
        for path, passage, _, _ in own if unseen else ():
            name = next((each for each in linker.names(passage) if each.concept in ids), None)
            if name and any(word in passage.segment.text for word in unseen):
                for mention in linker.link(passage).mentions:
                    if mention.text in unseen and self._renderings.is_decided(mention.concept):
                        ours = mention._replace(concept=name.concept, name=name)
                        found[path, passage.segment.start, ours.span] = Place(path, passage, ours.span, ours)
        return list(found.values())

    def _habit(
        self, ids: list[str], places: list[Place], findings: list[Finding]
    ) -> tuple[Habit | None, list[Place]]:
        decisions = self.translation.table.decisions
        if any(decisions[id_].strict is not None for id_ in ids if id_ in decisions):
            return None, []
        if any(finding.reason is Reason.HABIT and finding.severity.fails for finding in findings):
            return Habit.LEFT_OUT, [place for place in places if place.mention is None]
        if ids[0] in DIVINE_NAMES and self._renderings.survey.habits.supplies_divine_name:
            supplied = [place for place in places if place.mention and not place.mention.name]
            return Habit.SUPPLIED if supplied else None, supplied
        return None, []

    def _proposed(self, profile: Profile, spellings: list[Spelled]) -> str | None:
        """The usual form, unless most uses are more like another. It has no affix, and is no other name."""
        usual, concept = profile.rendering, profile.concept
        if usual is None or profile.decided:
            return usual
        needs_capital = self._renderings.survey.habits.cased and concept.kind != "term"

        def cased(word: str) -> str:
            is_a_name = needs_capital and word.islower() and sounds.likeness(concept, word) >= sounds.ALIKE
            return word[0].upper() + word[1:] if is_a_name else word

        uses, nearness = Counter[str](), defaultdict[str, int](lambda: _UNLIKE)
        for word, places, _ in spellings[:_COMPARED]:
            uses[cased(word)] += len(places)
            form = self._renderings.lexicon.forms.get(key_of(word))
            scores = (use.spelled for use in (form.uses.values() if form else ()))
            nearness[cased(word)] = max(nearness[cased(word)], *scores, _UNLIKE)

        def is_plain(word: str) -> bool:
            stems = (other for other in uses if _SELDOM * uses[other] >= uses[word])
            is_own = concept.kind == "group" or not self.is_borrowed(concept.id, word, by_peoples=False)
            return is_own and not any(self.mender.has_affix(word, other) for other in stems)

        def merit(word: str) -> tuple[bool, float]:
            support = sum(times * likeness(word, other) ** 2 for other, times in uses.items())
            lead = _USUAL if word == cased(usual) and uses[word] == max(uses.values(), default=0) else 1
            return is_plain(word), lead * support * _NEARER ** max(nearness[word], 0)

        # Where names decline, only learning can tell which form a dictionary would list.
        is_spelled = max(nearness.values(), default=_UNLIKE) - nearness[cased(usual)] < _NO_SPELLING
        declines = self._renderings.survey.edges.ends_change or (needs_capital and cased(usual).islower())
        best = usual if declines and is_spelled else max([cased(usual), *uses], key=merit)
        return self._after_its_land(profile, best) or best

    def is_borrowed(self, concept: str, word: str, by_peoples: bool = True) -> bool:
        """Whether the word renders some other name at least as often."""
        renderings = self._renderings
        form = renderings.lexicon.forms.get(key_of(word))
        if form is None:
            return False
        own = {renderings.bundled(id_) for id_ in ids_of(renderings, concept)}
        own.update(id_ for id_ in form.uses if not by_peoples and renderings.concept(id_).kind == "group")
        return 2 * sum(use.times for id_, use in form.uses.items() if id_ in own) <= form.linked

    def _after_its_land(self, profile: Profile, word: str) -> str | None:
        """A people is spelled as its land or its ancestor is, where the draft names that more often."""
        renderings = self._renderings
        if profile.concept.kind != "group" or self._renderings.survey.edges.ends_change:
            return None
        for id_ in profile.concept.related:
            # Of two peoples, only the rarer follows the other.
            if renderings.coverage(id_)[0] - (renderings.concept(id_).kind == "group") >= profile.rendered:
                entries = (id_, *renderings.table.bearer_entries.get(id_, {}).values())
                lands = (self._question(ids_of(renderings, each)).rendering for each in entries)
                land = next(filter(None, lands), None)
                new = self.mender.mend(word, land) if land else None
                if new and key_of(new) in renderings.lexicon.forms and likeness(new, word) >= _ONE_STEM:
                    return new
        return None

    @stepwise
    def concordance(self) -> Steps[Concordance]:
        cache, slot = self.translation.snapshot.cache, ("concordance", self.translation.identity)
        passages: list[tuple[Path, Passage]] = []
        for path, result in self.results.items():
            passages += zip(repeat(path), result.draft.passages)
            passages += ((path, Passage(part, ())) for part, _ in result.parts)
            yield
        earlier: Concordance | None = cache.last(slot)
        concordance = yield from (earlier.edited if earlier else concordance_of)(passages)
        cache.put(slot, None, concordance)
        return concordance
