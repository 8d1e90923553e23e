"""What a draft shows of each concept under a table: its uses, and the doubts about their spelling."""

from fnmatch import fnmatchcase
from functools import cached_property

from onoma.core.memo import OwnMemo
from onoma.core.model import DIVINE_NAME, DIVINE_NAMES, Catalogue, SourceName
from onoma.core.text import fold
from onoma.core.tokens import key_of, letters_of
from onoma.lexicon.concepts import Concepts
from onoma.lexicon.lexicon import Lexicon, Use
from onoma.lexicon.listed_cases import (
    is_same_name,
)
from onoma.lexicon.namesakes import by_bearer
from onoma.lexicon.slips import Doubt, Slips
from onoma.lexicon.survey import survey_of
from onoma.table.table import Table

MOSTLY = 0.6
# From this probability a form does not count as a right rendering.
DOUBTFUL = 0.25
# The evidence from spelling of a transliteration.
_SPELLED_OUT = 3


class Attested(Concepts):
    def __init__(self, lexicon: Lexicon, table: Table, catalogue: Catalogue) -> None:
        super().__init__(table, catalogue)
        self.lexicon, self.survey = lexicon, survey_of(lexicon)
        self.grammar, self._guesses = self.survey.grammar, self.survey.guesses
        self._doubts, self._uses = OwnMemo(self._doubt), OwnMemo(self._uses_for)

    def concepts(self) -> list[str]:
        guessed = (concept for concept in self._guesses if not self.is_title(concept))
        return sorted({*guessed, *self.table.decisions})

    def relatives(self, concept: str) -> tuple[str, ...]:
        related = super().relatives(concept)
        # Where a draft writes "Yahweh", that and a title do not stand for each other.
        if concept in DIVINE_NAMES and self._spells_out_divine_name:
            return tuple(id_ for id_ in related if not self.is_title(id_))
        if self.is_title(concept) and self._spells_out_divine_name:
            return tuple(id_ for id_ in related if id_ not in DIVINE_NAMES)
        return related

    def has_used(self, concept: str, key: str) -> bool:
        return key in self._uses[concept]

    def readings(self, key: str) -> list[str]:
        """The concepts that the draft uses this form for, and their namesakes."""
        uses = self.lexicon.forms[key].uses
        return [id_ for concept in uses for id_ in (concept, *self._namesakes.get(concept, ()))]

    def has_stray_capital(self, word: str) -> bool:
        """Whether the shift key was held too long, as in "MIzpah", and the draft mostly does without."""
        form = self.lexicon.forms.get(key_of(word))
        usual = form.text if form else word
        return (
            word[:2].isupper()
            and word[-1].islower()
            and usual.istitle()
            and not self.grammar.is_prefix(word[0].lower())
        )

    def is_mostly_a_name(self, key: str) -> bool:
        """Whether the draft has this word for a name at least as often as for a title or for nothing."""
        form = self.lexicon.forms.get(key)
        if form is None:
            return key not in self.lexicon.ordinary
        as_title = sum(use.times for concept, use in form.uses.items() if self.is_title(concept))
        return as_title + form.strays <= form.linked - as_title + 1

    def coverage(self, concept: str) -> tuple[int, int]:
        """How many segments rendered the concept when the lexicon was learned, and how many had it."""
        return self.lexicon.coverage.get(self.bundled(concept), (0, 0))

    @property
    def follows_usual_spellings(self) -> bool:
        """Whether the draft mostly writes names as the catalogue does: in English, or as its source."""
        return self.slips.english_share > MOSTLY

    @cached_property
    def slips(self) -> Slips:
        if not self._decided:
            return self._undecided_slips
        # Not itself, which would make a cycle.
        return self.survey.slips(Concepts(self.table, self.catalogue))

    @cached_property
    def _undecided_slips(self) -> Slips:
        return self.survey.undecided_slips(self.catalogue)

    def other_bearer(self, name: SourceName, key: str) -> str | None:
        """The id of the other bearer whose spelling this is, unless the table has it for this one."""
        owner = self.survey.namesakes.owner(self.bundled(name.concept), self.bearer(name), key)
        decision = self.table.decisions.get(name.concept)
        if owner and decision:
            listed = decision.forms
            if any(fnmatchcase(letters_of(key), fold(form)) for form in listed if "*" in form):
                return None
            return None if any(self.survey.namesakes.are_kin(key_of(form), key) for form in listed) else owner
        return owner

    def doubt(self, concept: str, key: str) -> Doubt:
        """How likely a form of the name is to be a slip, and of what."""
        return self._doubts[concept, key]

    def _doubt(self, form: tuple[str, str]) -> Doubt:
        concept, key = form
        id_ = concept if self.is_decided(concept) else self.bundled(concept)
        doubt = (self.slips if self.is_decided(id_) else self._undecided_slips).doubts[id_, key]
        if doubt.probability and self._is_set_apart(concept, key, key_of(doubt.rival)):
            doubt = Doubt()
        is_doubted = doubt.probability >= DOUBTFUL and doubt.rival
        if is_doubted and is_same_name(self.concept(concept), self._text(key), doubt.rival):
            doubt = Doubt()
        if self._is_marked_wrong(key):
            return doubt._replace(probability=1)
        # A word that the team has marked right in Paratext is no slip, though it may be a rival.
        return (
            doubt._replace(probability=doubt.probability / 2) if self.table.marked(self._text(key)) else doubt
        )

    def _is_set_apart(self, concept: str, key: str, usual: str) -> bool:
        """Whether a form differs from the usual one because it is for other bearers of the name."""
        return not self.is_decided(concept) and self.survey.namesakes.is_set_apart(
            self.bundled(concept), key, usual
        )

    def _is_marked_wrong(self, key: str) -> bool:
        return bool(self.table.spellings) and self.correction(self._text(key)) is not None

    def _text(self, key: str) -> str:
        return form.text if (form := self.lexicon.forms.get(key)) else letters_of(key)

    def _uses_for(self, concept: str) -> dict[str, Use]:
        """What was guessed, less the uses for bearers whom another entry governs."""
        bundled = self.bundled(concept)
        guesses, entries = self._guesses.get(bundled, {}), self.table.bearer_entries.get(bundled)
        if not entries or (concept != bundled and concept not in entries.values()):
            return guesses
        own = {
            key: sum(
                times for each, times in by_bearer(bundled, use) if entries.get(each, bundled) == concept
            )
            for key, use in guesses.items()
        }
        return {key: guesses[key]._replace(times=times) for key, times in own.items() if times}

    @cached_property
    def _spells_out_divine_name(self) -> bool:
        uses = self._guesses.get(DIVINE_NAME, {}).values()
        return sum(use.times for use in uses if use.spelled > _SPELLED_OUT) > MOSTLY * sum(
            use.times for use in uses
        )
