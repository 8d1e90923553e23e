"""Which words render each concept: the team's decisions, laid over what was guessed from the draft."""

from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

from onoma.core.memo import OwnMemo
from onoma.core.model import DIVINE_NAME, Catalogue, Concept
from onoma.core.text import is_unspaced
from onoma.core.tokens import is_small, key_of
from onoma.lexicon.attested import DOUBTFUL, MOSTLY, Attested
from onoma.lexicon.forms.sounds import ALIKE, likeness
from onoma.lexicon.forms.variation import Relation, bare, distance
from onoma.lexicon.judging import (
    UNSEEN,
    Judgement,
    Rendering,
    bases,
    is_trusted,
    judge,
    nearest,
    plainest,
    respellings,
)
from onoma.lexicon.lexicon import Lexicon, Use
from onoma.lexicon.links import Profile, Spelling, Verdict
from onoma.lexicon.listed_cases import (
    bare_name,
    inflects_another_name,
    listed_base,
    nearest_or_listed,
)
from onoma.lexicon.slips import is_alike
from onoma.table.table import Decision, Table

# Beside a divine name that is spelled out, a word with a smaller share of its uses is a lapse.
_LAPSES = 0.02
_USUAL_FORMS = 8
# So many uses make a regular case of what looks like a slip.
_A_CASE = 5


class _Entry(NamedTuple):
    # The best first.
    right: list[Rendering]
    rejected: list[Rendering]
    guessed: dict[str, Judgement | None]


class Renderings(Attested):
    def __init__(self, lexicon: Lexicon, table: Table, catalogue: Catalogue) -> None:
        super().__init__(lexicon, table, catalogue)
        self._entries, self._profiles = OwnMemo(self._sort_out), OwnMemo(self._profile)
        self._unseen = OwnMemo(self._judge_new)

    def take_over(self, earlier: "Renderings", changed: Container[str]) -> None:
        """What was worked out under another table, for the names on which the difference has no bearing."""
        self._entries.update(each for each in earlier._entries.items() if each[0] not in changed)
        self._profiles.update(each for each in earlier._profiles.items() if each[0] not in changed)
        self._unseen.update(each for each in earlier._unseen.items() if each[0][0] not in changed)
        self._doubts.update(each for each in earlier._doubts.items() if each[0][0] not in changed)

    def right_forms(self, concept: str) -> list[Rendering]:
        """The chosen rendering first, else the commonest."""
        return self._entries[concept].right

    def rejected_forms(self, concept: str) -> list[Rendering]:
        return self._entries[concept].rejected

    def judge(self, concept: str, key: str) -> Judgement | None:
        """What any word is as a rendering of this concept; None if it is nothing of the kind."""
        guessed = self._entries[concept].guessed
        return guessed[key] if key in guessed else self._unseen[concept, key]

    def profile(self, concept: str) -> Profile:
        return self._profiles[concept]

    def _profile(self, concept: str) -> Profile:
        entry = self._entries[concept]
        usual = entry.right[0].key if entry.right else ""
        rivals = {
            form.key
            for form in respellings(self.grammar, entry.right)
            if not self._is_set_apart(concept, form.key, usual)
        }
        spellings = tuple(
            Spelling(
                form.text,
                self._uses[concept][key].times,
                (judgement.verdict is not Verdict.RIGHT and key != usual) or key in rivals,
            )
            for key, judgement in entry.guessed.items()
            if judgement and (form := self.lexicon.forms[key])
        )
        best = entry.right[0] if entry.right else None
        rendered, expected = self.coverage(concept)
        is_usual, cased = rendered >= MOSTLY * (expected - 1), self.survey.habits.cased
        sure = best is not None and (
            best.decided or (is_usual and is_trusted(best, self.concept(concept), cased))
        )
        rendering = best.text if best else None
        if best and not best.decided:
            usual_forms = entry.right[:_USUAL_FORMS]
            plain = plainest(bases(self.grammar, usual_forms))
            rendering = bare_name(self.concept(concept), plain, usual_forms)
        decided = self.is_decided(concept)
        return Profile(self.concept(concept), rendering, decided, sure, spellings, rendered, expected)

    @cached_property
    def _undecided(self) -> "Renderings":
        return Renderings(self.lexicon, Table(), self.catalogue)

    def _sort_out(self, concept: str) -> _Entry:
        """Judge each guessed form, the best attested first, by the right forms before it."""
        guesses, forms = self._uses[concept], self.lexicon.forms
        decision = self.table.decisions.get(concept)
        listed = _listed(decision.forms, guesses) if decision else {}
        chosen = self.is_decided(concept)
        rejected = _listed(decision.reject, guesses) if decision else {}
        entry = _Entry([*listed.values()] if chosen else [], [*rejected.values()], {})
        namesakes: list[Decision] = [self.table.decisions[id_] for id_ in self._namesakes.get(concept, ())]
        taken = {bare(key_of(form)) for each in namesakes if each.verses for form in each.forms}
        if self.concept(concept).kind == "term":
            # Learning may settle on one word of a chosen phrase, which is no rival of it.
            taken.update(bare(key_of(word)) for form in listed.values() for word in form.text.split())

        kin = {self.bundled(concept), *self.concept(concept).related}

        def rank(key: str) -> tuple[int, int, int, int, str]:
            # Among equals, a word's uses for some other name speak against it, and not for it.
            uses = (use.times if id_ in kin else -use.times for id_, use in forms[key].uses.items())
            return -guesses[key].times, -sum(uses), -guesses[key].spelled, len(key), key

        unexplained = []
        for key in sorted(guesses, key=rank):
            word = Rendering.of(key, forms[key].text, guesses[key], key in listed)
            if word.decided:
                judgement: Judgement | None = Judgement(Verdict.RIGHT, True)
            elif word.letters in taken or self._replaces_divine_name(concept, word, entry):
                judgement = None
            else:
                judgement = self._judge(concept, entry, word)
                if not judgement or judgement.verdict is not Verdict.RIGHT:
                    unexplained.append(word)
            entry.guessed[key] = judgement
            # Of spellings that all contradict each other, the best attested is still the rendering.
            is_first = (
                not chosen and not entry.right and judgement and judgement.verdict is Verdict.MISSPELLED
            )
            if not word.decided and judgement and self._is_marked_wrong(key):
                correction = self.correction(word.text)
                if correction and not chosen and key_of(correction) not in guesses:
                    entry.right.append(Rendering.of(key_of(correction), correction, word.use))
            elif is_first or (
                judgement and judgement.verdict is Verdict.RIGHT and not (chosen and word.decided)
            ):
                entry.right.append(word)
        if not chosen:
            entry.right.extend(known for key, known in listed.items() if key not in guesses)
        elif unexplained and self.survey.habits.are_known:
            self._admit_cases(concept, entry, unexplained)
            entry.right[len(listed) :] = sorted(entry.right[len(listed) :], key=lambda form: rank(form.key))
        return entry

    def _admit_cases(self, concept: str, entry: _Entry, words: list[Rendering]) -> None:
        """A common form may be explained only by a rarer one: Христа by Христу, and that by Христос."""
        while cases := [word for word in words if self._is_a_case(concept, entry, word)]:
            entry.right.extend(cases)
            entry.guessed.update(
                (word.key, Judgement(Verdict.RIGHT, word.use.is_sure, Relation.INFLECTED)) for word in cases
            )
            words = [word for word in words if word not in cases]

    def _is_a_case(self, concept: str, entry: _Entry, word: Rendering) -> bool:
        # A rival spelling has cases too, and a rare one of those may have passed.
        listed = [form for form in entry.right if form.decided and form.first_half in word.letters]
        if not listed or is_unspaced(word.letters):
            return False
        declines = any(self.survey.edges.declines(form.letters, word.letters) for form in listed)
        if not (declines or nearest(self.grammar, word, entry.right)[0].is_grammar):
            return False
        # The choice makes the rendering a stronger rival, which says nothing against its cases.
        doubt = self._undecided_slips.doubts[self.bundled(concept), word.key]
        if doubt.probability >= DOUBTFUL and not (declines and word.use.times >= _A_CASE):
            return False
        judgement = self._judge(concept, entry._replace(right=[*listed, word]), word)
        return judgement is not None and judgement.verdict is Verdict.RIGHT

    def _replaces_divine_name(self, concept: str, word: Rendering, entry: _Entry) -> bool:
        """Where a draft nearly always writes "Yahweh", a "Lord" or "Jehovah" is no rendering."""
        if concept != DIVINE_NAME or not entry.right or not self._spells_out_divine_name:
            return False
        usual = entry.right[0]
        return word.use.times < _LAPSES * usual.use.times and not is_alike(word.letters, usual.letters)

    def _judge_new(self, form: tuple[str, str]) -> Judgement | None:
        concept, key = form
        return self._judge(concept, self._entries[concept], Rendering.of(key))

    def _judge(self, concept: str, entry: _Entry, word: Rendering) -> Judgement | None:
        if (concept, word.key) in self._other_words:
            return None
        chosen, language = self.is_decided(concept), self.table.language
        judgement = judge(
            self.grammar,
            word,
            entry.right,
            chosen,
            lambda: self._is_slip(concept, word),
        )
        if entry.rejected:
            relation, model = nearest_or_listed(self.grammar, word, entry.rejected, language)
            as_right, _ = nearest_or_listed(self.grammar, word, entry.right, language)
            if model and (relation is Relation.SAME or (relation.is_grammar and not as_right.is_grammar)):
                # A changed letter makes another spelling, unless it is a rarer case of the rejected one.
                is_case = relation is Relation.INFLECTED and word.use.times <= max(model.use.times, 1)
                is_ruled_out = is_case or model.letters in word.letters
                return Judgement(Verdict.REJECTED if is_ruled_out else Verdict.MISSPELLED, True, relation)
        if chosen and not self.grammar.is_learned and not (judgement and judgement.relation is Relation.SAME):
            if listed_base(word, entry.right, language):
                judgement = Judgement(Verdict.RIGHT, True, Relation.INFLECTED)
            elif inflects_another_name(self, concept, word, judgement):
                return None
        if judgement and self._is_marked_wrong(word.key):
            return Judgement(Verdict.MISSPELLED, True, Relation.SLIP)
        if judgement is None and chosen and entry.right and self._is_passed_over(concept, word, entry.right):
            return Judgement(Verdict.OUTRANKED, True, Relation.UNRELATED)
        return judgement

    def _is_slip(self, concept: str, word: Rendering) -> bool:
        if self.is_decided(concept) and not self.survey.habits.are_known:
            # A text too short to show its grammar is trusted, unless it lapses into English.
            known = self.concept(concept)
            return bool(known.lemma) and word.letters == bare(key_of(known.name))
        return self.doubt(concept, word.key).probability >= DOUBTFUL

    def _is_passed_over(self, concept: str, word: Rendering, right: list[Rendering]) -> bool:
        """Whether the draft has this word as the name, however seldom, so that a fix must replace it."""
        known = self.concept(concept)
        # A copy of the source is another finding.
        if not word.use.times or bare(key_of(known.lemma or known.name)) in word.letters:
            return False
        if is_unspaced(word.letters) or not self.is_mostly_a_name(word.key):
            return False
        spellings = self._undecided.profile(self.bundled(concept)).spellings
        was_rival = Spelling(word.text, word.use.times, True) in spellings
        if is_small(word.key) and not is_small(right[0].key):
            return (2 if was_rival else 3) * distance(word.letters, right[0].letters) <= len(word.letters)
        if was_rival or len(word.letters) < 4:
            return was_rival
        sounds = Concept("", word.text)
        return word.use.spelled > 3 or any(likeness(sounds, form.text) >= ALIKE for form in right[:3])


def _listed(forms: tuple[str, ...], guesses: dict[str, Use]) -> dict[str, Rendering]:
    """The forms of a table's entry, by key. Those with wildcards are no model for other words."""
    listed: dict[str, Rendering] = {}
    for form in forms:
        if "*" not in form and (key := key_of(form)) not in listed:
            listed[key] = Rendering.of(key, form, guesses.get(key, UNSEEN), decided=True)
    return listed
