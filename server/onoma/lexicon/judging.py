"""What a word is as a rendering of one name: right, a slip, or something else."""

from collections.abc import Callable, Iterator, Sequence
from math import log1p
from typing import NamedTuple

from rapidfuzz.distance import Indel, Prefix

from onoma.core.model import Concept
from onoma.core.text import is_unspaced
from onoma.core.tokens import CAPITAL, LOWER, UPPER, is_small, letters_of
from onoma.lexicon.forms.sounds import ALIKE, outline, romanise
from onoma.lexicon.forms.variation import Grammar, Relation, bare
from onoma.lexicon.lexicon import Use
from onoma.lexicon.links import Verdict

UNSEEN = Use(0, False, 0)
_FORMS_COMPARED, _FORMS_GARBLED = 40, 3
# A form this many times commoner than another has the better claim to a word that is like both.
_FAR_COMMONER = 20
# A form can be the base of a commoner one if it has at least this share of its uses.
_SHARE_OF_A_BASE = 0.1
# The uses after which a word that is not spelled like a name is still surely the draft's word for it.
_ESTABLISHED = 6
_SHORTEST_STEM = 3
# The evidence from spelling on which a rendering that is seen once can be trusted.
_WELL_SPELLED = 6
# Below this evidence a word is unlike the name, and needs more than so many uses.
_UNLIKE, _ODD_USES = -5, 10


class Rendering(NamedTuple):
    """A form of a name, with what is known of it."""

    key: str
    letters: str
    text: str
    use: Use = UNSEEN
    decided: bool = False

    @classmethod
    def of(cls, key: str, text: str = "", use: Use = UNSEEN, decided: bool = False) -> "Rendering":
        return cls(key, bare(key), text, use, decided)

    @property
    def first_half(self) -> str:
        return self.letters[: max(_SHORTEST_STEM, len(self.letters) // 2)]


class Judgement(NamedTuple):
    verdict: Verdict
    sure: bool
    # To the nearest form that is right. A form that is right by its own evidence is the same as itself.
    relation: Relation = Relation.SAME


def judge(
    grammar: Grammar, word: Rendering, right: Sequence[Rendering], chosen: bool, is_slip: Callable[[], bool]
) -> Judgement | None:
    """Hold a word against the right forms, the best first. `chosen` says that the team has decided.

    None means that the word is no rendering of the name at all.
    """
    if word.use.times and not chosen and not is_unspaced(word.letters):
        # Learning has found it to be this name, so all that is left to ask is whether it is spelled well.
        slipped = is_slip()
        return (
            Judgement(Verdict.MISSPELLED, True, Relation.SLIP)
            if slipped
            else Judgement(Verdict.RIGHT, word.use.is_sure)
        )
    relation, model = nearest(grammar, word, right)
    overlaps = right and is_unspaced(word.letters) and not set(word.letters).isdisjoint(right[0].letters)
    if overlaps and relation not in (Relation.SAME, Relation.SLIP):
        return _judge_string(word, right[0])
    if model is None:
        if not chosen:
            if not word.use.times:
                return None
            return (
                Judgement(Verdict.MISSPELLED, True, Relation.SLIP)
                if is_slip()
                else Judgement(Verdict.RIGHT, word.use.is_sure)
            )
        is_established = word.use.times >= (2 if word.use.spelled > 3 else _ESTABLISHED)
        return (
            Judgement(Verdict.OUTRANKED, True, relation)
            if is_established and case_allows(right[0], word)
            else None
        )
    if relation is Relation.SAME or (relation.is_grammar and not is_slip()):
        return Judgement(Verdict.RIGHT, model.decided or word.use.is_sure, relation)
    if (chosen and relation is not Relation.DOUBTFUL) or is_slip():
        return Judgement(Verdict.MISSPELLED, True, relation)
    return Judgement(Verdict.RIGHT, model.decided or word.use.is_sure, relation)


def nearest(
    grammar: Grammar, word: Rendering, forms: Sequence[Rendering]
) -> tuple[Relation, Rendering | None]:
    """The form that explains the word best, and how."""
    models: dict[Relation, Rendering] = {}
    for index, known in enumerate(forms[:_FORMS_COMPARED]):
        # The draft's own use can show that a word with another case is a form of the name.
        if word.use.times > known.decided or case_allows(known, word):
            relation = grammar.relate(known.letters, word.letters, thorough=index < _FORMS_GARBLED)
            if not relation.is_grammar and _inflects_each_word(grammar, known, word):
                relation = Relation.AFFIXED
            models.setdefault(relation, known)
            if relation <= Relation.INFLECTED and not known.decided:
                break
    best = min(models, default=Relation.UNRELATED)
    slipped = models.get(Relation.DOUBTFUL) or models.get(Relation.SLIP)
    if best is Relation.SLIP and Relation.AFFIXED in models:
        return Relation.DOUBTFUL, slipped
    if best is Relation.INFLECTED and slipped and slipped.use.times > _FAR_COMMONER * models[best].use.times:
        return Relation.DOUBTFUL, slipped
    return best, None if best is Relation.UNRELATED else models[best]


def _inflects_each_word(grammar: Grammar, known: Rendering, word: Rendering) -> bool:
    if " " not in word.key:
        return False
    ours, theirs = letters_of(known.key).split(" "), letters_of(word.key).split(" ")
    return len(ours) == len(theirs) and all(
        relation.is_grammar for relation in map(grammar.relate, ours, theirs)
    )


def is_trusted(guess: Rendering, concept: Concept, cased: bool) -> bool:
    """A word that neither sounds nor looks like a name may only keep it company, or be half of it."""
    times, spelled = guess.use.times, guess.use.spelled
    is_odd = concept.is_proper and (spelled < _UNLIKE or (is_small(guess.key) and cased))
    return guess.use.is_sure and (times > _ODD_USES if is_odd else times > 2 or spelled >= _WELL_SPELLED)


def respellings(grammar: Grammar, right: Sequence[Rendering]) -> Iterator[Rendering]:
    """The right forms that spell the commonest one's sounds in another way, as Christi does Kristi."""
    usual, others = list(right[:1]), list[Rendering]()
    for form in right[1:]:
        sounds, main = (outline(romanise(known.text)) for known in (form, right[0]))
        begins_alike = 2 * Prefix.similarity(form.letters, right[0].letters) > min(
            len(form.letters), len(right[0].letters)
        )
        if begins_alike or form.decided or nearest(grammar, form, usual)[0].is_grammar:
            usual.append(form)
        elif (
            Indel.normalized_similarity(sounds, main) >= ALIKE or nearest(grammar, form, others)[0].is_grammar
        ):
            others.append(form)
            yield form


def bases(grammar: Grammar, forms: Sequence[Rendering]) -> list[Rendering]:
    """Those that may be the plain form of the first, also if only another case shows it."""
    near = [form for form in forms if _may_be_base(grammar, form, forms[0])]
    best, start = max(form.use.spelled for form in near), forms[0].letters[:_SHORTEST_STEM]

    def is_truer_case(form: Rendering) -> bool:
        relations = (grammar.relate(each.letters, form.letters) for each in near)
        return form.use.spelled > best and form.letters.startswith(start) and Relation.INFLECTED in relations

    return [form for form in forms if form in near or is_truer_case(form)]


def _may_be_base(grammar: Grammar, form: Rendering, usual: Rendering) -> bool:
    """A form that is cut short by no learned affix, and is less like the source, is a slip."""
    relation, _ = nearest(grammar, form, [usual])
    if relation is Relation.AFFIXED and form.letters in usual.letters:
        return form.use.spelled > usual.use.spelled
    return relation.is_grammar


def plainest(forms: Sequence[Rendering]) -> Rendering:
    """Of the forms of one word, the commonest first, the one that a dictionary would list."""
    usual = [form for form in forms if form.use.times >= _SHARE_OF_A_BASE * forms[0].use.times]
    inflects_another = {
        a.key for a in usual for b in usual if b.letters in a.letters and b.letters != a.letters
    }
    plain = [form for form in usual if form.key not in inflects_another]
    return max(plain, key=lambda form: form.use.spelled + log1p(form.use.times))


def _judge_string(word: Rendering, model: Rendering) -> Judgement | None:
    """Without spaces there are no affixes: a string that overlaps the rendering may be cut wrongly."""
    if model.letters in word.letters or not word.use.times:
        return None
    stands_alone = word.use.spelled >= model.use.spelled or word.use.times >= _ESTABLISHED
    is_trimmed = word.letters in model.letters and stands_alone
    if not model.decided and (is_trimmed or 3 * word.use.times > model.use.times):
        return Judgement(Verdict.RIGHT, word.use.is_sure)
    if len(word.letters) == 1:
        return None
    return Judgement(Verdict.MISSPELLED, False, Relation.GARBLED)


def case_allows(known: Rendering, word: Rendering) -> bool:
    """A name with a capital is not the common word without one, and "Lord" is not "LORD"."""
    if known.key[0] == UPPER and word.key[0] == CAPITAL:
        return known.letters != word.letters
    return known.key[0] == LOWER or word.key[0] != LOWER
