"""Spellings that a translator may have kept apart from the rendering on purpose."""

from collections import Counter
from collections.abc import Iterable

from rapidfuzz.distance import Indel

from onoma.analysis.review.questions import Question, Spelled
from onoma.core.model import DIVINE_NAMES, THRESHOLD, Concept, SourceName
from onoma.core.text import fold
from onoma.core.tokens import key_of
from onoma.lexicon.forms import sounds
from onoma.lexicon.forms.variation import distance
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.safety import follows_the_source
from onoma.scripture.bearers import called, known_bearer
from onoma.table.table import tidy

# A word that sounds so much like the source's name is that name, however it is spelled, or is no try at it.
_SOUNDS_IT, _UNLIKE = 0.85, 0.7
# Two words that sound less alike are no spellings of each other.
_UNRELATED = 0.5
# Two known spellings that are more alike than the first can be told apart only in a close copy of each.
_DISTINCT, _COPIED = 0.85, 0.9
# A word does not keep to a variant of the source so many times by chance.
_NO_CHANCE = 3


class Variants:
    def __init__(self, renderings: Renderings, question: Question, rendering: str, stem: str) -> None:
        """`stem` is the rendering without its prefix."""
        self._renderings, self._question, self._rendering, self._stem = renderings, question, rendering, stem
        self._concept = question.profile.concept
        self._usual = _names(each for each in question.spellings if fold(stem) in fold(each.text))
        # Whoever has picked a rendering has held it against the other spellings.
        self._is_weighed = question.profile.decided or rendering != tidy(question.rendering or "")

    def follows_the_source(self, spelled: Spelled) -> bool:
        """Whether the source has another spelling wherever it stands, or another name: Joshua, not Jesus."""
        renderings, names = self._renderings, _names([spelled])
        if follows_the_source(renderings, spelled.text) != follows_the_source(renderings, self._rendering):
            return True
        ours, theirs = ({*map(self._called, each)} for each in (names, self._usual))
        return bool(ours and theirs) and ours.isdisjoint(theirs)

    def is_kept_apart(self, spelled: Spelled, new: str) -> bool:
        """Whether the source, or else tradition, gives a reason for it that a majority does not outweigh."""
        word, names = spelled.text, _names([spelled])
        if all(self._names_another(place.passage.names, word, new) for place in spelled.places):
            return True
        if self._is_weighed or sounds.romanise(word) == sounds.romanise(new):
            return False
        if self._follows_a_variant(word, new, names):
            return True
        if self._is_reported(spelled):
            # It may be a slip of the name's other word, as Chus is of Cush and not of Ethiopia.
            is_another_word = sounds.likeness(Concept("", new), word) < _UNRELATED
            return is_another_word and self._has_its_own_tradition(word, new)
        # A translated name is a word like any other, with a plural of its own.
        is_translated = sounds.likeness(self._concept, self._stem) < _UNLIKE
        return is_translated or self._has_its_own_tradition(word, new)

    def is_another_word_for_it(self, spelled: Spelled) -> bool:
        """It does not sound like the name, as Babylonians for Chaldeans, or the rendering does not."""
        ours, its = (sounds.likeness(self._concept, each) for each in (spelled.text, self._rendering))
        is_english = fold(spelled.text) == fold(self._concept.name)
        is_unlike = ours < _UNLIKE or (its < sounds.ALIKE and not is_english)
        return is_unlike and not (self._is_weighed or self._is_reported(spelled))

    def _is_reported(self, spelled: Spelled) -> bool:
        """Whether it is a likely slip before anything is decided."""
        return max(self.doubts(spelled), default=0) >= THRESHOLD

    def doubts(self, spelled: Spelled) -> list[float]:
        concepts = {place.mention.concept for place in spelled.places if place.mention}
        return [self._renderings.doubt(concept, key_of(spelled.text)).probability for concept in concepts]

    def is_its_twin(self, word: str) -> bool:
        """One Hebrew word may name two peoples, which translations tell apart: Ephrathite, Ephraimite."""
        concept = self._concept
        if concept.kind != "group" or concept.id[0] != "H" or distance(fold(word), fold(self._stem)) < 2:
            return False
        lands = (each for each in map(self._renderings.concept, concept.related) if each.kind != "group")
        names = {each.name: each for each in lands if each.id[0] == "H"}
        ours, its = (
            max(names, key=lambda name: sounds.likeness(names[name], text), default="")
            for text in (word, self._stem)
        )
        return ours != its

    def spells_out_divine_name(self, word: str) -> bool:
        concept = self._concept
        if concept.id not in DIVINE_NAMES:
            return False
        return sounds.likeness(concept, self._rendering) < sounds.ALIKE <= sounds.likeness(concept, word)

    def transcribes(self, spelled: Spelled) -> bool:
        """Whether it and the rendering are two tries at the same name of the same person."""
        names = _names([spelled])
        bearers = {name.bearer for name in _names(e for e in self._question.spellings if e is not spelled)}
        return (
            bool(names)
            and all(name.bearer in bearers and not name.spelling for name in names)
            and sounds.likeness(self._concept, spelled.text) >= _SOUNDS_IT
            and sounds.likeness(self._concept, self._rendering) >= sounds.ALIKE
        )

    def _names_another(self, names: Iterable[SourceName], word: str, new: str) -> bool:
        """Whether the verse has a namesake whose English name is more like the word: Josech, not Joses."""
        kin = {*self._question.ids, *self._concept.related}
        bearers = (known_bearer(name.bearer) for name in names if name.bearer and name.concept in kin)
        least = max(_closeness(word, self._concept.name), (sounds.ALIKE, 0))
        return self._concept.kind == "person" and any(
            _closeness(word, bearer.name) > max(_closeness(new, bearer.name), least)
            for bearer in bearers
            if _nearness(bearer.name, self._concept.name) < _DISTINCT
        )

    def _follows_a_variant(self, word: str, new: str, names: list[SourceName]) -> bool:
        """Whether the source differs in its places as the word does, however seldom: Peniel, and Penuel."""
        # Greek spells every Hebrew name otherwise.
        languages = {name.concept[0] for name in names}
        theirs = Counter(self._written(name) for name in self._usual if name.concept[0] in languages)
        usual, ours = max(theirs, key=theirs.__getitem__, default=""), list(map(self._written, names))
        if not (usual and ours) or usual in ours:
            return False
        if sum(bool(name.spelling) for name in names) >= _NO_CHANCE:
            return True
        return _lead(new, word, usual) >= 0 and all(_lead(word, new, each) > 0 for each in ours)

    def _has_its_own_tradition(self, word: str, new: str) -> bool:
        """Whether each is nearest to another known spelling: Bileam the town, and Balaam."""
        concept = self._concept
        kin = (id_ for id_ in concept.related if id_[0] == concept.id[0] and id_ not in self._question.ids)
        names = (each.name for each in map(self._renderings.concept, kin) if each.kind == concept.kind)
        known = [concept.name, *concept.spellings, *names]
        ours, its = (max(known, key=lambda each: _nearness(text, each)) for text in (word, new))
        if _lead(word, new, ours) <= 0 or _lead(new, word, its) <= 0:
            return False
        return _nearness(ours, its) < _DISTINCT or min(_nearness(word, ours), _nearness(new, its)) >= _COPIED

    def _called(self, name: SourceName) -> str:
        """The name in English, or else the id of a bearer whom English calls otherwise."""
        concept = self._concept_of(name)
        is_renamed = name.bearer and called(known_bearer(name.bearer), concept.id) != self._concept.name
        return name.bearer if is_renamed else concept.name

    def _written(self, name: SourceName) -> str:
        """As the Hebrew or Greek has it there."""
        concept = self._concept_of(name)
        return name.spelling or concept.transliteration or concept.name

    def _concept_of(self, name: SourceName) -> Concept:
        return self._renderings.concept(self._renderings.bundled(name.concept))


def _names(spellings: Iterable[Spelled]) -> list[SourceName]:
    return [place.name for each in spellings for place in each.places if place.name]


def _nearness(word: str, spelling: str) -> float:
    return Indel.normalized_similarity(sounds.romanise(word), sounds.romanise(spelling))


def _closeness(word: str, spelling: str) -> tuple[float, float]:
    """By sounds, and then by letters."""
    return sounds.likeness(Concept("", spelling), word), _nearness(word, spelling)


def _lead(word: str, other: str, spelling: str) -> float:
    return sounds.lead_of(*map(sounds.romanise, (word, other, spelling)))
