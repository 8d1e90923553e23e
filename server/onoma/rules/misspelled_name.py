"""A word is a near miss of the name's rendering, and neither inflection nor the source explains it.

Replace it or, if it is right, accept it as a form of the name.
"""

from collections.abc import Iterator, Sequence

from onoma.core.model import Code, Finding, Reason
from onoma.core.tokens import follows_a_word, key_of
from onoma.lexicon.forms.variation import Relation, distance
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.listed_cases import is_same_name
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing import suggestions
from onoma.lexicon.writing.grafting import grafted
from onoma.lexicon.writing.inflection import with_case_of
from onoma.rules import inserted_name
from onoma.rules.surroundings import DECIDED, Surroundings

# A rival that is so likely to be a slip itself is no fix.
_SURE_SLIP = 0.8
_NO_GRAMMAR = (Relation.SLIP, Relation.GARBLED)


def check(here: Surroundings, earlier: Sequence[Finding]) -> Iterator[Finding]:
    for mention in here.links.mentions:
        if mention.verdict is not Verdict.MISSPELLED or any(each.is_on(mention.span) for each in earlier):
            continue
        # A supplied name is surely that name only in its own story.
        if not mention.name and not inserted_name.weigh(here, mention)[1]:
            continue
        key, renderings = key_of(mention.text), here.renderings
        # A change that grammar might explain is the model's to judge, even after a decision.
        is_decided = renderings.is_decided(mention.concept)
        judgement = renderings.judge(mention.concept, key)
        is_overruled = (
            is_decided
            and judgement is not None
            and (judgement.relation in _NO_GRAMMAR or not renderings.survey.habits.are_known)
        )
        doubt = renderings.doubt(mention.concept, key)
        probability = max(
            doubt.probability, DECIDED * (is_overruled or renderings.has_stray_capital(mention.text))
        )
        is_loose = _is_spare(here, mention) or not (mention.name or is_decided)
        if is_loose and not follows_a_word(here.segment.text, mention.span.start):
            # It may be a common word with a capital from its place, as "Many" is beside Mary.
            probability = here.excused(probability)
        form, forms = renderings.lexicon.forms.get(key), suggestions.for_slip(renderings, mention)
        is_outdone = (
            doubt.rival
            and forms
            and renderings.doubt(mention.concept, key_of(doubt.rival)).probability > _SURE_SLIP
        )
        forms = _with_rival(forms, mention.text, "" if is_decided or is_outdone else doubt.rival)
        finding = Finding(
            Code.MISSPELLED,
            mention.concept,
            here.segment,
            mention.span,
            probability,
            Reason.RIVAL if form and form.linked > 1 else None,
            mention.text,
            _keeping_grammar(renderings, mention, forms),
            mention.name,
        )
        yield here.fitted(finding)


def _is_spare(here: Surroundings, mention: Mention) -> bool:
    """Whether the source asks for the name here, and has got it from another word."""
    bundled = here.renderings.bundled
    rendered = (bundled(each.concept) for each in here.links.mentions if each.name)
    return not mention.name and bundled(mention.concept) in rendered


def _keeping_grammar(renderings: Renderings, mention: Mention, forms: Sequence[str]) -> tuple[str, ...]:
    """None that only trades one small word for another, and the first with the word's own affixes."""
    word, concept = mention.text, renderings.concept(mention.concept)
    forms = [form for form in forms if not is_same_name(concept, word, form)]
    first = (grafted(renderings.survey.edges, word, form) for form in forms[:1])
    return tuple(dict.fromkeys((*first, *forms)))


def _with_rival(forms: tuple[str, ...], word: str, rival: str) -> tuple[str, ...]:
    """The rival comes first where it is nearest, though it is in doubt too or a related name's."""
    is_nearest = rival and all(distance(rival, word) < distance(form, word) for form in forms[:1])
    return tuple(dict.fromkeys((with_case_of(word, rival, rival), *forms))) if is_nearest else forms
