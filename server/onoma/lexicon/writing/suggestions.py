"""Choosing the form of a name that a place needs, and the forms to offer next."""

from collections.abc import Iterable
from itertools import product
from math import log

from rapidfuzz.distance import OSA

from onoma.core.model import Concept, SourceName
from onoma.core.segments import Span
from onoma.core.text import APOSTROPHES, fold
from onoma.core.tokens import TOKENS_IN, follows_a_word, key_of
from onoma.lexicon import contexts
from onoma.lexicon.forms.listed import affixed
from onoma.lexicon.forms.sounds import ALIKE, likeness
from onoma.lexicon.forms.variation import bare, distance
from onoma.lexicon.judging import Rendering
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.inflection import (
    Inflection,
    affixes_of,
    base_of,
    in_place,
    reinflect,
    starts_a_sentence,
    with_case_of,
    with_last_marks,
)
from onoma.lexicon.writing.mending import Mender
from onoma.scripture.bearers import Bearer, bearer_of, called, same_name
from onoma.scripture.distances import FAR, verses_between

_MOST, _USUAL_FORMS = 6, 12
_MODELS = 3
# In log odds: what it is worth to keep an affix of the replaced word, and to add none where it has none.
_KEEPS_AFFIX, _STAYS_PLAIN = 2.5, 0.7
# The share of like names that must have an affix before it is offered on a name that never had it.
_USUAL_AFFIX = 0.05
# A name that is used this often has shown whether its last letters change.
_EVERY_CASE_SEEN = 50


def for_place(
    renderings: Renderings, name: SourceName, text: str, span: Span, replaced: Mention | None = None
) -> tuple[str, ...]:
    """The forms of a name that could stand at a span of the text, the likeliest first."""
    concept = name.concept
    forms = forms_for(renderings, name) or _borrowed_forms(renderings, concept)
    if not forms:
        return ()
    word, base = (replaced.text, base_of(renderings, replaced)) if replaced else ("", "")
    if replaced and replaced.concept == concept and replaced.verdict is Verdict.REJECTED:
        base = _without_ending(renderings, concept, base)
    affixes = affixes_of(word, base) or Inflection()
    around = (*neighbours_at(text, span), *(contexts.roles(name.grammar) if name.grammar else ()))
    prefix = fold(renderings.survey.joints.prefix(text[span.start : span.end]) or affixes.prefix)
    suffix = fold(affixes.suffix)
    # The name's commonest form shows what is no affix at all.
    prefix = "" if forms[0].letters.startswith(prefix) else prefix
    suffix = "" if forms[0].letters.endswith(suffix) else suffix
    rare = (form for form in forms[_USUAL_FORMS:] if _kept(prefix, suffix, form.letters))
    spellings = _spellings(renderings, [*forms[:_USUAL_FORMS], *rare])
    scores = {spelling: log(uses) for spelling, uses in spellings.items()}
    for spelling, share in _analogous(renderings, forms).items():
        if share >= _USUAL_AFFIX or _kept(prefix, suffix, fold(spelling)):
            scores.setdefault(spelling, log(share))
    fits = contexts.fits(renderings.lexicon.contexts, around, scores) if len(scores) > 1 else {}
    for spelling, fit in fits.items():
        scores[spelling] += fit
        # The prefix esika- is not e-, though it begins so.
        is_other = fold(renderings.survey.joints.prefix(spelling)) not in ("", prefix)
        scores[spelling] += _KEEPS_AFFIX * _kept("" if is_other else prefix, suffix, fold(spelling))
        if word and not (prefix or suffix) and _is_plain(spelling, spellings):
            scores[spelling] += _STAYS_PLAIN
    ranked = sorted(scores, key=lambda spelling: -scores[spelling])
    if forms[0].decided:
        # The chosen rendering is what a fix writes. Only the replaced word's affixes may change it.
        plain = renderings.profile(concept).rendering or forms[0].text
        is_affixed = not affixes.dropped or len(suffix) > 1
        # An ending adapts its first letter to the name: -nin after a vowel, -in after a consonant.
        core = suffix[1:] if len(suffix) > 2 else suffix
        alike = (form for form in ranked if is_affixed and _kept(prefix, core, fold(form)))
        first = _reinflected(renderings, forms, word, base, plain) or next(alike, plain)
        ranked.insert(0, with_last_marks(word, first))
    placed = (_prefix_in_place(renderings, text, span, form) for form in ranked)
    fixes = _first_few(in_place(text, span, base, form) for form in placed)
    # Where the likeliest form is the one that stands there, no other would be better.
    return () if word and fixes[0] == word else fixes


def forms_for(renderings: Renderings, name: SourceName) -> list[Rendering]:
    """The right forms of a name for the bearer who stands there, the best first."""
    forms, namesakes = renderings.right_forms(name.concept), renderings.survey.namesakes
    concept, bearer = renderings.bundled(name.concept), renderings.bearer(name)
    if renderings.is_decided(name.concept) or not (others := namesakes.apart_from(concept, bearer)):
        return forms
    own = namesakes.forms(concept, bearer)
    theirs = {key for other in others for key in namesakes.forms(concept, other)}
    kept = [
        form for form in forms if form.key not in theirs or namesakes.is_called(concept, bearer, form.key)
    ]
    # Joshua's own spelling may be known only from the other Testament.
    kept = kept or [
        form for id_ in same_name(concept) for form in renderings.right_forms(id_) if own[form.key]
    ]
    return sorted(kept, key=lambda form: -own[form.key]) or forms


def name_of(renderings: Renderings, bearer: Bearer, verse: int) -> SourceName:
    """The name to supply for someone in a verse BBBCCCVVV: their own, unless the book has yet to give it.

    So it is Saul until he is called Paul, and Barnabas though Joseph is the commoner name.
    """
    testament, own = "H" if verse < 40_000_000 else "G", same_name(bearer.concepts[0])

    def fit(id_: str) -> tuple[bool, bool, bool, int]:
        is_rendered = id_[0] == testament and bool(renderings.right_forms(id_))
        is_given = verses_between(verse, [id_])[0] < FAR
        return is_rendered, is_given, id_ in own, renderings.coverage(id_)[0]

    name = SourceName(max(bearer.concepts, key=fit), 0, bearer=bearer.id)
    return name._replace(concept=renderings.table.namesake(name, None))


def _analogous(renderings: Renderings, forms: list[Rendering]) -> dict[str, float]:
    """The forms that a rare name would have if it went as others do, and how likely each is."""
    shares: dict[str, float] = {}
    siblings = {form.text for form in forms}
    for form in forms[:_MODELS] if sum(form.use.times for form in forms) < _EVERY_CASE_SEEN else ():
        for spelling, share in renderings.survey.paradigms.beside(form.text, siblings).items():
            is_cut_short = spelling in form.text and not renderings.survey.edges.ends_change
            # Of a name that the draft lacks, nothing shows which longer affixes suit it.
            is_derived = not (form.use.times or form.decided) and len(spelling) > len(form.text) + 1
            if not (is_cut_short or is_derived):
                shares[spelling] = max(share, shares.get(spelling, 0))
    return shares


def _prefix_in_place(renderings: Renderings, text: str, span: Span, form: str) -> str:
    """A prefix before the name's capital, as in uPhethro, has one of its own only to begin a sentence."""
    capital = next((at for at, letter in enumerate(form) if at and letter.isupper()), 0)
    prefix = form[:capital].rstrip("-")
    if not prefix.isalpha() or form.isupper() or not renderings.grammar.is_prefix(fold(prefix)):
        return form
    if starts_a_sentence(text, span.start):
        return form[0].upper() + form[1:]
    return form[0].lower() + form[1:] if follows_a_word(text, span.start) else form


def _without_ending(renderings: Renderings, concept: str, listed: str) -> str:
    """A table may reject a word together with its ending, which the rendering then needs too."""
    others = [form.letters for form in renderings.rejected_forms(concept)]
    rendering = renderings.right_forms(concept)[0].letters if renderings.is_decided(concept) else ""
    for size in range(3, len(listed) - 1):
        stem, ending = bare(key_of(listed[:size])), fold(listed[size:])
        is_stem = stem in others or (distance(stem, rendering) < 2 and stem[-1:] == rendering[-1:])
        if is_stem and renderings.grammar.is_suffix(ending):
            return listed[:size]
    return listed


def _reinflected(
    renderings: Renderings, forms: list[Rendering], word: str, base: str, plain: str
) -> str | None:
    """`plain` with the word's affixes, if the name has that form or they are learned ones that fit it."""
    prefix, suffix, dropped = affixes_of(word, base) or Inflection()
    if not fold(plain).endswith(dropped):
        return None
    inflected, grammar = reinflect(word, base, plain), renderings.grammar
    if any(form.letters == bare(key_of(inflected)) for form in forms):
        return inflected
    may_be_listed = (prefix or suffix) and not (dropped or grammar.is_learned)
    if may_be_listed and (listed := affixed(prefix, plain, suffix)):
        return listed
    # An ending fits a name that ends as the replaced one does. On another it is a guess.
    fits = not suffix or fold(plain)[-1:] == fold(base)[-1:]
    is_known = dropped and sum(form.use.times for form in forms) >= _EVERY_CASE_SEEN
    is_learned = grammar.is_prefix(bare(key_of(prefix))) and grammar.is_suffix(bare(key_of(suffix)))
    return inflected if fits and is_learned and not is_known else None


def for_slip(renderings: Renderings, mention: Mention) -> tuple[str, ...]:
    """The forms that a misspelled word could have been meant for, the nearest first."""
    word, name = mention.text, mention.name
    forms = forms_for(renderings, name) if name else renderings.right_forms(mention.concept)
    spellings, letters = _spellings(renderings, forms), bare(key_of(word))

    if renderings.follows_usual_spellings and not renderings.is_decided(mention.concept):
        is_borne = name and name.bearer and renderings.bundled(name.concept) == name.concept
        english = called(bearer_of(name), name.concept) if name and is_borne else None
        spellings.setdefault(english or renderings.concept(mention.concept).name, 0)
    spellings.pop(word, None)
    rival, inflects = renderings.doubt(mention.concept, key_of(word)).rival, renderings.slips.is_inflection
    if rival and not inflects(bare(key_of(rival)), letters):
        # The word's stem is in doubt, so another case of that stem would mend nothing and spoil the clause.
        spellings = {s: uses for s, uses in spellings.items() if not inflects(bare(key_of(s)), letters)}

    def rank(spelling: str) -> tuple[int, ...]:
        its = bare(key_of(spelling))
        return (
            distance(its, letters),
            distance(spelling.lower(), word.lower()),
            # Letters out of order are likelier than a changed one, and that than a whole syllable added.
            sorted(its) != sorted(letters),
            OSA.distance(its, letters),
            # A slip is likelier inside a word than in place of its affix.
            (spelling[0] != word[0]) + (spelling[-1] != word[-1]),
            -spellings[spelling],
        )

    ranked = sorted(spellings, key=rank)
    if ranked and rank(ranked[0])[0] > 1:
        mended = _mended(renderings, forms, word) or _respelled(renderings, word, ranked)
        if mended:
            ranked.insert(0, mended)
    if correction := renderings.correction(word):
        ranked.insert(0, correction)
    placed = (with_last_marks(word, with_case_of(word, each, each)) for each in ranked)
    return _first_few(each for each in placed if _changes(word, each))


def _respelled(renderings: Renderings, word: str, spellings: list[str]) -> str | None:
    """The first spelling with the word's affixes in place of its own, if those are plainly grammar."""
    mender, nearest = Mender(renderings), spellings[0]
    plain = mender.without_prefix(nearest, [word, *spellings])
    # Each word of a name may decline, and only the last would be mended.
    if not mender.is_near(word, plain) or (" " in plain and renderings.survey.edges.ends_change):
        return None
    new = mender.mend(word, plain)
    return new if new and renderings.slips.is_inflection(bare(key_of(nearest)), bare(key_of(new))) else None


def _first_few(forms: Iterable[str]) -> tuple[str, ...]:
    """Distinct ones. A name may have hundreds, which need not all be fitted to their place."""
    few: dict[str, None] = {}
    for form in forms:
        few[form] = None
        if len(few) == _MOST:
            break
    return tuple(few)


def _changes(word: str, new: str) -> bool:
    """Whether a fix does more than move optional marks."""
    return key_of(word) != key_of(new) or word[1:2].isupper() != new[1:2].isupper()


def _spellings(renderings: Renderings, forms: list[Rendering]) -> dict[str, int]:
    """Each way in which these forms are written, and about how often."""
    spellings: dict[str, int] = {}
    for known in forms:
        form = renderings.lexicon.forms.get(known.key)
        if form is None or known.decided:
            spellings[known.text] = max(known.use.times, 1)
        else:
            for spelling, uses in form.spellings.items():
                spellings[spelling] = max(uses * known.use.times // form.linked, 1)
    return spellings


def _borrowed_forms(renderings: Renderings, concept: str) -> list[Rendering]:
    """For a name with no rendering yet: its usual spelling if the draft follows those, else a relative's."""
    known = renderings.concept(concept)
    if renderings.follows_usual_spellings:
        spellings = dict.fromkeys((renderings.slips.in_english(known), known.name))
        return [Rendering.of(key_of(text), text) for text in spellings]
    # A relative may be quite another word, as Aram is beside Syria.
    forms = [
        form._replace(decided=False)
        for relative in known.related
        if not (renderings.is_title(relative) or _is_someone_else(known, renderings.concept(relative)))
        for form in renderings.right_forms(relative)[:_USUAL_FORMS]
        if form.decided or likeness(known, form.text) >= ALIKE
        if not form.decided or renderings.concept(relative).name == known.name
    ]
    return sorted(forms, key=lambda form: -form.use.times)


def _is_someone_else(one: Concept, other: Concept) -> bool:
    """Joanna is named after John, but his name is no fix for hers."""
    are_people = one.kind == other.kind == "person"
    return are_people and one.name != other.name and other.id not in same_name(one.id)


def neighbours_at(text: str, span: Span) -> tuple[str, ...]:
    before = "".join(text[: span.start].rsplit(None, 1)[-1:])
    after = "".join(text[span.end :].split(None, 1)[:1])
    left = [token.key for token in TOKENS_IN[before] if token.end == len(before)]
    right = [token.key for token in TOKENS_IN[after] if token.start == 0]
    return (
        *contexts.neighbours(left[0] if left else "", "<"),
        *contexts.neighbours(right[0] if right else "", ">"),
    )


def _is_plain(spelling: str, others: Iterable[str]) -> bool:
    """Whether it is no other form with an affix."""
    letters = fold(spelling)
    return not any(other in letters and other != letters for other in map(fold, others))


def _kept(prefix: str, suffix: str, letters: str) -> int:
    return (bool(prefix) and letters.startswith(prefix)) + (bool(suffix) and letters.endswith(suffix))


def _mended(renderings: Renderings, forms: list[Rendering], word: str) -> str | None:
    """The word with its stem put right and its own affixes kept."""
    edges, paradigms = renderings.survey.edges, renderings.survey.paradigms
    starts = [at for at in range(len(word) - 3) if edges.is_prefix(bare(key_of(word[:at])))]
    ends = [
        at
        for at in range(3, len(word) + 1)
        if word[at : at + 1] in tuple(APOSTROPHES) or edges.is_added(bare(key_of(word[at:])))
    ]
    siblings, repairs = {form.text for form in forms}, []
    for form in forms[:_MOST]:
        for model, share in paradigms.beside(form.text, siblings).items():
            # A form that is only cut short, or ends otherwise than the word, would be a guess.
            has_its_affix = model not in form.text and (model[-1] == word[-1] or model == word[:-1])
            inflects = form.text in model or edges.ends_change or edges.starts_change
            if has_its_affix and inflects and distance(model.lower(), word.lower()) == 1:
                repairs.append((-share, model))
        for start, end in product(starts, ends):
            stem, suffix = word[start:end], word[end:]
            # The slip must lie inside the stem, or the affixes may be part of it.
            is_inside = stem[-1:] == form.text[-1] and (not start or stem[0] == form.text[0])
            # "Jews" has its ending already.
            is_doubled = suffix and form.text.endswith(suffix) and form.text.removesuffix(suffix) in siblings
            if (
                len(stem) > 3
                and is_inside
                and not is_doubled
                and distance(form.text.lower(), stem.lower()) == 1
            ):
                repairs.append((-len(stem), word[:start] + form.text + suffix))
    return min(repairs)[1] if repairs else None
