"""The concept table in force: the team's decisions, laid over what was guessed from the draft."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

from onoma.concepts.table import Decision, Table
from onoma.linking.lexicon import Form, Lexicon, Use
from onoma.linking.links import Profile, Spelling, Verdict
from onoma.linking.slips import is_slip
from onoma.linking.tokens import CAPITAL, LOWER, UPPER, key_of
from onoma.linking.variation import Grammar, Relation, bare
from onoma.model import Catalogue, Concept
from onoma.text import is_unspaced

# Log odds from which a link counts as good evidence.
_SURE_ODDS = 3
_FORMS_COMPARED = 40
_UNSEEN = Use(0, 0, 0)


class Known(NamedTuple):
    """A form that is right for a concept."""

    key: str
    letters: str
    text: str
    use: Use
    decided: bool = False


class Standing(NamedTuple):
    """What a form is, as a rendering of one concept."""

    verdict: Verdict
    sure: bool
    relation: Relation = Relation.SAME


class _Entry(NamedTuple):
    # The best first.
    right: list[Known]
    guessed: dict[str, Standing | None]


class Renderings:
    def __init__(self, lexicon: Lexicon, table: Table, catalogue: Catalogue) -> None:
        self.lexicon, self.table, self._catalogue = lexicon, table, catalogue
        self.grammar = Grammar(lexicon.changes)
        self._entries: dict[str, _Entry] = {}
        self._relatives: dict[str, tuple[str, ...]] = {}
        self.judge = lru_cache(maxsize=1 << 16)(self._judge)

    def concept(self, id_: str) -> Concept:
        return self._catalogue.get(id_) or Concept(id_, id_)

    def is_decided(self, concept: str) -> bool:
        decision = self.table.decisions.get(concept)
        return decision is not None and bool(decision.rendering)

    def is_title(self, concept: str) -> bool:
        return self.concept(concept).kind == "title"

    def right_forms(self, concept: str) -> list[Known]:
        return self._entry(concept).right

    def relatives(self, concept: str) -> tuple[str, ...]:
        """The concepts whose renderings will do for this one. The team's choice overrides them."""
        if concept not in self._relatives:
            related = self.concept(concept).related
            self._relatives[concept] = () if self.is_decided(concept) else related
        return self._relatives[concept]

    def readings(self, key: str) -> list[str]:
        """The concepts that the draft uses this form for, and their namesakes."""
        form = self.lexicon.forms.get(key)
        return [
            id_
            for concept in (form.uses if form else ())
            for id_ in (concept, *self._namesakes.get(concept, ()))
        ]

    def coverage(self, concept: str) -> tuple[int, int]:
        return self.lexicon.coverage.get(self._bundled(concept), (0, 0))

    def concepts(self) -> list[str]:
        guessed = (concept for concept in self._guesses if not self.is_title(concept))
        return sorted({*guessed, *self.table.decisions})

    def profile(self, concept: str) -> Profile:
        entry = self._entry(concept)
        spellings = [
            Spelling(_commonest(form), use.times, standing.verdict is not Verdict.RIGHT)
            for key, standing in entry.guessed.items()
            if standing
            for form in (self.lexicon.forms[key],)
            for use in (form.uses[self._bundled(concept)],)
        ]
        best = entry.right[0] if entry.right else None
        sure = best is not None and (best.decided or best.use.odds >= _SURE_ODDS)
        return Profile(
            self.concept(concept),
            best.text if best else None,
            self.is_decided(concept),
            sure,
            tuple(spellings),
            *self.coverage(concept),
        )

    def _bundled(self, concept: str) -> str:
        decision = self.table.decisions.get(concept)
        return decision.of if decision and decision.of else concept

    @cached_property
    def _namesakes(self) -> dict[str, list[str]]:
        namesakes = defaultdict(list)
        for decision in self.table.decisions.values():
            if decision.of:
                namesakes[decision.of].append(decision.id)
        return dict(namesakes)

    @cached_property
    def _guesses(self) -> dict[str, list[tuple[str, Use]]]:
        guesses = defaultdict(list)
        for key, form in self.lexicon.forms.items():
            for concept, use in form.uses.items():
                guesses[concept].append((key, use))
        return dict(guesses)

    def _entry(self, concept: str) -> _Entry:
        if concept not in self._entries:
            self._entries[concept] = self._sort_out(concept)
        return self._entries[concept]

    def _sort_out(self, concept: str) -> _Entry:
        """Judge each guessed form, the best attested first, by the right forms before it."""
        decision = self.table.decisions.get(concept) or Decision(concept)
        guesses = dict(self._guesses.get(self._bundled(concept), ()))
        decided = [
            Known(key, bare(key), form, guesses.get(key, _UNSEEN), decided=True)
            for form in decision.forms
            if "*" not in form
            for key in (key_of(form),)
        ]
        rejected = {bare(key_of(form)) for form in decision.reject}
        taken = self._taken_by_namesakes(concept)
        chosen = self.is_decided(concept)
        entry = _Entry(decided if chosen else [], {})
        for key in sorted(guesses, key=lambda key: self._rank(key, guesses[key])):
            form, use = self.lexicon.forms[key], guesses[key]
            if bare(key) in rejected:
                standing: Standing | None = Standing(Verdict.REJECTED, True)
            elif bare(key) in taken and entry.right:
                standing = None
            elif any(key == known.key for known in decided):
                standing = Standing(Verdict.RIGHT, True)
            else:
                standing = self._compare(concept, key, use, entry.right)
            entry.guessed[key] = standing
            if standing and standing.verdict is Verdict.RIGHT and all(key != known.key for known in decided):
                entry.right.append(Known(key, bare(key), _commonest(form), use))
        if not chosen:
            entry.right.extend(decided)
            entry.right.sort(key=lambda known: -known.use.times)
        return entry

    def _rank(self, key: str, use: Use) -> tuple[int, int, int, int, str]:
        return -use.times, -_attested(self.lexicon.forms[key]), -use.spelled, len(key), key

    def _taken_by_namesakes(self, concept: str) -> set[str]:
        namesakes = (self.table.decisions[id_] for id_ in self._namesakes.get(concept, ()))
        return {bare(key_of(form)) for namesake in namesakes for form in namesake.forms}

    def _judge(self, concept: str, key: str) -> Standing | None:
        """What any word is as a rendering of this concept; None if it is nothing of the kind."""
        entry = self._entry(concept)
        if key in entry.guessed:
            return entry.guessed[key]
        return self._compare(concept, key, _UNSEEN, entry.right)

    def _compare(self, concept: str, key: str, use: Use, right: list[Known]) -> Standing | None:
        letters = bare(key)
        models = [k for k in right[:_FORMS_COMPARED] if _case_allows(k, key) or use.times > k.decided]
        relations = [self.grammar.relate(known.letters, letters) for known in models]
        relation = min(relations, default=Relation.UNRELATED)
        if relation is Relation.UNRELATED and not (
            models and is_unspaced(letters) and set(letters) & set(models[0].letters)
        ):
            if self.is_decided(concept):
                return Standing(Verdict.OUTRANKED, True, relation) if use.times > 1 else None
            return Standing(Verdict.RIGHT, use.odds >= _SURE_ODDS, relation) if use.times else None
        model = models[relations.index(relation)]
        if is_unspaced(letters) and relation not in (Relation.SAME, Relation.SLIP):
            return self._compare_strings(letters, use, model)
        if relation.is_grammar:
            # An ending seen once does not clear a word that is one slip from a common form.
            near = [
                k
                for k, r in zip(models, relations, strict=True)
                if r is Relation.SLIP and k.use.times > 20 * model.use.times
            ]
            if not near or relation is Relation.SAME:
                return Standing(Verdict.RIGHT, model.decided or use.odds >= _SURE_ODDS, relation)
            relation, model = Relation.DOUBTFUL, near[0]
        if self.is_decided(concept):
            if relation is Relation.DOUBTFUL and not self._is_slip(letters, use, relation, model):
                return Standing(Verdict.RIGHT, True, relation)
            return Standing(Verdict.MISSPELLED, True, relation)
        if self._is_another_name(key, use, relation):
            return Standing(Verdict.RIGHT, use.odds >= _SURE_ODDS, relation)
        if self._is_slip(letters, use, relation, model):
            return Standing(Verdict.MISSPELLED, True, relation)
        if relation is Relation.DOUBTFUL:
            return Standing(Verdict.RIGHT, use.odds >= _SURE_ODDS, relation)
        return Standing(Verdict.MISSPELLED, False, relation)

    def _compare_strings(self, letters: str, use: Use, model: Known) -> Standing | None:
        """Without spaces there are no affixes: a string that overlaps the rendering was cut wrongly."""
        if model.letters in letters or not use.times:
            return None
        if not model.decided and (use.spelled >= model.use.spelled or 3 * use.times > model.use.times):
            return Standing(Verdict.RIGHT, use.odds >= _SURE_ODDS, Relation.UNRELATED)
        return Standing(Verdict.MISSPELLED, False, Relation.GARBLED) if len(letters) > 1 else None

    def _is_another_name(self, key: str, use: Use, relation: Relation) -> bool:
        """Whether a near miss is a name in its own right, as Joram is beside Jehoram."""
        form = self.lexicon.forms.get(key)
        if form is None or not use.times:
            return False
        return _attested(form) > 2 * use.times + 1 or (relation is Relation.GARBLED and use.times > 1)

    def _is_slip(self, letters: str, use: Use, relation: Relation, model: Known) -> bool:
        return is_slip(self.grammar, letters, use, model.letters, model.use, relation)


def _commonest(form: Form) -> str:
    return next(iter(form.spellings))


def _attested(form: Form) -> int:
    return sum(form.spellings.values())


def _case_allows(known: Known, key: str) -> bool:
    """A name with a capital is not the common word without one, and "Lord" is not "LORD"."""
    case = known.key[0]
    if case == UPPER and key[0] == CAPITAL:
        return known.letters != bare(key)
    return case == LOWER or key[0] != LOWER
