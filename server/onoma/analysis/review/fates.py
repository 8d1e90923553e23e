"""What becomes of each spelling of a name, once a review has its rendering."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from onoma.analysis.deciding.approval import renderings_after
from onoma.analysis.review.questions import Place, Question, Review, Spelled
from onoma.analysis.review.variants import Variants
from onoma.core.model import Role
from onoma.core.text import fold
from onoma.core.tokens import LOWER, follows_a_word, is_small, key_of
from onoma.lexicon.forms import sounds
from onoma.lexicon.forms.variation import bare, distance
from onoma.lexicon.judging import respellings
from onoma.lexicon.links import Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.inflection import with_case_of, with_last_marks
from onoma.lexicon.writing.mending import is_slip_of, likeness
from onoma.lexicon.writing.safety import is_another_name, is_common_word
from onoma.scripture.distances import STORY, verses_between
from onoma.table.table import Decision, tidy

# A spelling can be a form of one that is used so many times as often.
_FAR_COMMONER = 3
# A form with more doubt than this, or fewer uses in a language that seldom inflects, is listed as right.
_NO_DOUBT, _ESTABLISHED = 0.1, 4
_SURE_SLIP = 0.9
_SHORTEST_NAME = 4
_ONE_SPELLING, _USUAL_FORMS = 0.7, 3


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


class Row(NamedTuple):
    spelled: Spelled
    fate: Fate
    becomes: str | None = None


class Fates:
    def __init__(
        self,
        review: Review,
        question: Question,
        rendering: str,
        entries: Sequence[Decision],
        marks: Mapping[str, Mark],
    ) -> None:
        """`entries` are what the choice of this rendering writes."""
        self._review, self._question, self._rendering, self._marks = review, question, rendering, marks
        self._chosen = [entry.id for entry in entries if entry.rendering]
        self._stem = review.mender.without_prefix(rendering, [each.text for each in question.spellings])
        self._now = review.translation.linker.renderings
        self._then = renderings_after(review.translation, entries) if entries else self._now
        self._variants = Variants(self._now, question, rendering, self._stem)

    def row(self, spelled: Spelled) -> Row:
        row = self._by_the_rendering(spelled)
        is_open = row.fate is Fate.LEFT or (row.fate is Fate.ACCEPTED and spelled.text not in self._marks)
        if is_open and (meant := self._surely_meant(spelled)):
            its = self.row(meant)
            stays = its.fate in (Fate.RENDERING, Fate.FORM, Fate.ACCEPTED) and not self._is_a_slip(meant)
            if stays or its.becomes:
                return Row(spelled, Fate.CORRECTED, _in_place_of(spelled.text, its.becomes or meant.text))
        return row

    def _surely_meant(self, spelled: Spelled) -> Spelled | None:
        """The far commoner spelling of which this is plainly a slip. To accept it would silence a warning."""
        word = spelled.text
        if (
            not self._is_a_slip(spelled)
            or self.is_anothers(spelled)
            or self._variants.follows_the_source(spelled)
        ):
            return None
        commoner = (
            e for e in self._question.spellings if len(e.places) >= _FAR_COMMONER * len(spelled.places)
        )
        return next((each for each in commoner if self._review.mender.is_inner_slip(word, each.text)), None)

    def _is_a_slip(self, spelled: Spelled) -> bool:
        is_sure = min(self._variants.doubts(spelled), default=0) >= _SURE_SLIP
        return is_sure and not self._is_listed_as_right(spelled.text)

    def _is_listed_as_right(self, word: str) -> bool:
        return any(tidy(word) in self._then.table.decisions[id_].accept for id_ in self._chosen)

    def _by_the_rendering(self, spelled: Spelled) -> Row:
        word, mark = spelled.text, self._marks.get(spelled.text)
        if not self._rendering:
            return Row(spelled, Fate.FORM)
        if tidy(word) == self._rendering:
            return Row(spelled, Fate.RENDERING)
        if not self.governing(spelled.places):
            return Row(spelled, Fate.APART)
        if mark is Mark.OTHER:
            return Row(spelled, Fate.OTHER_WORD)
        if mark is Mark.RIGHT:
            return Row(spelled, Fate.ACCEPTED)
        new = self.mended(word, len(spelled.places))
        if mark is Mark.CORRECT:
            new = self._rendering if new == word else new
        elif fate := self._stays_as(spelled, new):
            return Row(spelled, fate)
        return Row(spelled, Fate.CORRECTED if new else Fate.LEFT, new)

    def mended(self, word: str, uses: int = 1) -> str | None:
        spellings = self._question.spellings
        commoner = [each.text for each in spellings if len(each.places) >= _FAR_COMMONER * uses]
        new = self._review.mender.mend(word, self._stem, commoner)
        edges, proposed = self._now.survey.edges, self._question.rendering or ""
        if new is None and fold(word) == fold(proposed) and not (edges.starts_change or edges.ends_change):
            # The last letter of Jesus is no ending.
            return with_case_of(word, proposed, self._rendering)
        if new is None or new == word:
            return new
        if new == self._stem and not self._review.mender.is_near(word, new):
            # It has no prefix of its own to take the place of the rendering's.
            new = _in_place_of(word, self._rendering)
        # A slip in an affix, or across its joint, is mended by a whole form that the draft has.
        right = [each.text for each in spellings if len(each.places) > uses]
        changes = distance(fold(word), fold(new))
        if changes == 0 or (changes == 1 and key_of(new) in map(key_of, right)):
            return new
        meant = (each for each in right if fold(self._stem) in fold(each) and is_slip_of(word, each))
        return next((_in_place_of(word, each) for each in meant), new)

    def is_right(self, word: str) -> bool:
        return _is_right(self._then, self._chosen[0], word)

    def is_plain_form(self, word: str) -> bool:
        """Whether it will be right without an entry, also after the corrections have been learned."""
        key = key_of(word)
        if not self.is_right(word) or self._then.doubt(self._chosen[0], key).probability > _NO_DOUBT:
            return False
        form = self._now.lexicon.forms.get(key)
        is_established = form and form.linked >= _ESTABLISHED and fold(self._rendering) in fold(word)
        return key == key_of(self._rendering) or self._now.survey.edges.ends_change or bool(is_established)

    def governing(self, places: Sequence[Place]) -> set[str]:
        """The entries of this choice that will govern these places."""
        table, bundled = self._then.table, self._now.bundled
        governing = {
            table.namesake(name._replace(concept=bundled(name.concept)), place.passage.segment.verses)
            for place in places
            if (name := place.name)
        }
        return governing.intersection(self._chosen) if governing else set(self._chosen[:1])

    def is_anothers(self, spelled: Spelled) -> bool:
        """Whether the word is mostly a common word, or is another name and no relative of this one."""
        now, concept, key = self._now, self._question.id, key_of(spelled.text)
        inside = any(follows_a_word(place.passage.segment.text, place.span.start) for place in spelled.places)
        if is_common_word(now, concept, key, inside) and not now.is_mostly_a_name(key):
            return True
        form, kin = now.lexicon.forms.get(key), {*self._question.ids, *now.concept(concept).related}
        is_shared = form is not None and kin.issuperset((*form.uses, *now.decided_as(bare(key))))
        return not is_shared and is_another_name(now, concept, key)

    def may_be_a_word(self, place: Place) -> bool:
        """A common word is surely the name only where the source asks for it and nothing else renders it."""
        mention, spellings = place.mention, self._question.spellings
        if not (mention and is_small(key_of(mention.text))):
            return False
        if not is_common_word(self._now, self._question.id, key_of(mention.text)):
            return False
        here = sum(each.passage is place.passage for its in spellings for each in its.places)
        asked = [name for name in place.passage.names if name.concept == self._now.bundled(mention.concept)]
        return not mention.name or here > sum(name.role is Role.REQUIRED for name in asked)

    def _stays_as(self, spelled: Spelled, new: str | None) -> Fate | None:
        """None for a spelling that is wrong. `new` is what it would become."""
        word, mender, variants = spelled.text, self._review.mender, self._variants
        if self._is_listed_as_right(word):
            return Fate.ACCEPTED
        if self._now.has_stray_capital(word):
            return None
        is_near = mender.is_near(word, self._stem)
        is_right = all(_is_right(self._then, each, word) for each in self.governing(spelled.places))
        if is_right and (new in (None, word) or self._may_be_a_form(spelled, is_near)):
            return Fate.FORM if self.is_plain_form(word) else Fate.ACCEPTED
        if (
            variants.follows_the_source(spelled)
            or self._is_a_relatives(spelled, new)
            or variants.is_its_twin(word)
        ):
            return Fate.ACCEPTED
        is_a_word = len(spelled.places) == 1 and LOWER + key_of(word)[1:] in self._now.lexicon.ordinary
        if (is_a_word and distance(fold(word), fold(self._rendering)) > 1) or all(
            map(self.may_be_a_word, spelled.places)
        ):
            return Fate.OTHER_WORD
        if (new is None or key_of(new)[1:] != key_of(word)[1:]) and self.is_anothers(spelled):
            return Fate.OTHER_WORD
        if self._is_mostly_elsewhere(spelled, is_near):
            return Fate.OTHER_WORD
        if all(self._is_its_neighbour(word, place) for place in spelled.places):
            return Fate.OTHER_WORD
        if new is None:
            return None if is_near else Fate.ACCEPTED
        if variants.is_kept_apart(spelled, new):
            return Fate.ACCEPTED
        # A quite different word may be chosen for its verse, if it is used once or is a common word.
        is_a_gloss = is_small(key_of(self._commonest_case(word))) and not is_small(key_of(self._rendering))
        # A draft that says "the Lord" may spell out the divine name in a few places.
        is_special = len(spelled.places) == 1 or is_a_gloss or variants.spells_out_divine_name(word)
        is_special |= variants.is_another_word_for_it(spelled)
        is_different = not (is_near or mender.is_near(word, self._question.rendering or self._stem))
        is_deliberate = is_different and is_special and not variants.transcribes(spelled)
        is_by_place = new.lower() == word.lower() and self._is_often_small()
        return (
            Fate.ACCEPTED
            if new == word or is_deliberate or is_by_place or self._may_be_grammar(spelled, new)
            else None
        )

    def _is_mostly_elsewhere(self, spelled: Spelled, is_near: bool) -> bool:
        """A word that the source never asks for may only have met the name once: Naphath, beside Taphath."""
        # Nor does it ask where only some editions have the name, unless the word is like the rendering.
        roles = {place.name.role for place in spelled.places if place.name}
        if Role.REQUIRED in roles or (roles and is_near):
            return False
        ids = set(map(self._now.bundled, self._question.ids))
        is_far = [
            ids.isdisjoint(name.concept for name in verse.names)
            and min(verses_between(verse.original[0], ids)) > STORY
            for _, verse, _ in self._review.concordance.places(key_of(spelled.text))
            if verse.original
        ]
        return 2 * sum(is_far) > len(is_far)

    def _is_its_neighbour(self, word: str, place: Place) -> bool:
        """Whether it holds another name of its verse. Two that stand together may be learned crosswise."""
        now, letters = self._now, bare(key_of(word))
        kin = {*self._question.ids, *now.concept(self._question.id).related}
        others = {name.concept for name in place.passage.names if now.bundled(name.concept) not in kin}
        forms = (form.letters for other in others for form in now.right_forms(other)[:1])
        stem = bare(key_of(self._stem))
        # Herod is no better a claim to "Herodiya" than Herodias.
        return any(
            letters.startswith(each) and len(each) >= max(_SHORTEST_NAME, len(stem)) for each in forms
        ) and not letters.startswith(stem)

    def _commonest_case(self, word: str) -> str:
        alike = (each for each in self._question.spellings if fold(each.text) == fold(word))
        return max(alike, key=lambda each: len(each.places)).text

    def _may_be_a_form(self, spelled: Spelled, is_near: bool) -> bool:
        """Where names seldom change, a form has all of the name but its last letters, and is no shorter."""
        word, name = fold(spelled.text), fold(self._stem)
        if self._now.survey.edges.ends_change:
            return True
        if not is_near:
            return not self._variants.transcribes(spelled)
        return name[: -1 - (len(word) > len(name))] in word and word != name[:-1]

    def _may_be_grammar(self, spelled: Spelled, new: str) -> bool:
        """A people's name or a common noun declines, and a translated name is a word like any other."""
        edges, concept = self._now.survey.edges, self._question.profile.concept
        word, new, stem = map(fold, (spelled.text, new, self._stem))
        has_its_end = stem[-2:] in word[len(stem) // 2 :] or (
            stem[-3:-1] in word and edges.is_added(word[-1])
        )
        if (concept.kind == "group" or self._is_often_small()) and not (
            has_its_end and word[-2:] == new[-2:]
        ):
            return True
        has_a_people = any(self._now.concept(id_).kind == "group" for id_ in concept.related)
        # Hebrew has one word for a land and its people. Greek has two, which a translation follows.
        names_both = (concept.kind == "place" or has_a_people) and not concept.id.startswith("G")
        if names_both and self._review.mender.may_be_derived(word, new):
            return True
        # The rendering may be the plural: "the Chaldean army".
        is_singular = new.startswith(word) and self._now.grammar.is_suffix(new.removeprefix(word))
        if names_both and has_a_people and is_singular and len(spelled.places) >= _FAR_COMMONER:
            return True
        return edges.ends_change and distance(word, new) > 1 and sounds.likeness(concept, stem) < sounds.ALIKE

    def _is_often_small(self) -> bool:
        """Whether the draft treats it as a common word, which has a capital only from its place."""
        uses = [(is_small(key_of(each.text)), len(each.places)) for each in self._question.spellings]
        return (
            2 * sum(times for small, times in uses if small) > sum(times for _, times in uses) > _ESTABLISHED
        )

    def _is_a_relatives(self, spelled: Spelled, new: str | None) -> bool:
        """Rome may stand for "Roman", and Philippi for "of Philip". The review of that name spells it."""
        word, now, question = spelled.text, self._now, self._question
        related = [id_ for id_ in now.concept(question.id).related if id_ not in question.ids]
        is_theirs = any(_is_right(now, id_, word) for id_ in related)
        is_listed = not set(related).isdisjoint(now.decided_as(bare(key_of(word))))
        if is_theirs and (is_listed or self._review.is_borrowed(question.id, word)):
            return True
        if new is None or len(spelled.places) >= _FAR_COMMONER:
            return False
        theirs = [form.text for id_ in related for form in now.right_forms(id_)[:_USUAL_FORMS]]
        if any(fold(other).endswith(fold(word)) and fold(self._stem) not in fold(other) for other in theirs):
            return True
        # A relative that is spelled much as this name is tells nothing.
        apart = (other for other in theirs if likeness(other, self._rendering) < _ONE_SPELLING)
        return any(likeness(word, other) >= likeness(word, new) for other in apart)


def _in_place_of(word: str, spelling: str) -> str:
    return with_last_marks(word, with_case_of(word, spelling, spelling))


def _is_right(renderings: Renderings, concept: str, word: str) -> bool:
    key = key_of(word)
    judgement, right = renderings.judge(concept, key), renderings.right_forms(concept)
    if judgement is None or judgement.verdict is not Verdict.RIGHT:
        return False
    return all(form.key != key for form in respellings(renderings.grammar, right))
