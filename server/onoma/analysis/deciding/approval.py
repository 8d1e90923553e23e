"""Turning guesses into decisions."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from onoma.analysis.deciding.choices import Choice, entries_for
from onoma.analysis.translation import Translation
from onoma.core.model import Catalogue, Passage, SourceName
from onoma.core.problems import InputError
from onoma.core.segments import Segment
from onoma.core.steps import Steps, one_by_one
from onoma.core.text import fold, words
from onoma.core.tokens import LOWER, key_of
from onoma.lexicon.forms.sounds import ALIKE, likeness
from onoma.lexicon.forms.variation import distance
from onoma.lexicon.judging import Rendering
from onoma.lexicon.links import Profile, Spelling, Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.whole_names import by_name, whole_name
from onoma.lexicon.writing.agreement import ONE_WORD
from onoma.lexicon.writing.safety import follows_the_source, is_safe
from onoma.link.linker import Linker
from onoma.messages.language import tr
from onoma.table.layers import overlay
from onoma.table.table import Decision, Table, tidy

# The uses of a spelling that may all be slips, and leads in likeness to the source, in log odds.
_SCARCE, _NEARER, _FAR_NEARER = 2, 3, 5
_USUAL_SHARE = 0.25


def open_guesses(translation: Translation) -> list[Profile]:
    """The names that have a guessed rendering, and that the team has neither decided nor set aside."""
    linker, decisions = translation.linker, translation.table.decisions
    checked = (name for name in linker.concepts() if name not in decisions or not decisions[name].ignore)
    guesses = [each for each in map(linker.profile, checked) if each.rendering and not each.decided]
    return sorted(guesses, key=lambda guess: fold(guess.concept.name))


def profiles_of(linker: Linker) -> Steps[list[Profile]]:
    """Of every name. The linker remembers them."""
    return one_by_one(map(linker.profile, linker.concepts()))


def has_rivals(profile: Profile) -> bool:
    return any(spelling.rival for spelling in profile.spellings)


def sure_guesses(translation: Translation) -> Steps[list[Decision]]:
    """The names that may be approved without a look at each."""
    yield from profiles_of(translation.linker)
    sure = [guess for guess in open_guesses(translation) if guess.sure]
    return (yield from uncontested(translation, sure))


def uncontested(translation: Translation, guesses: Iterable[Profile]) -> Steps[list[Decision]]:
    """The guesses with no rival spelling, whose approval leaves every form right that is right now."""
    renderings = translation.linker.renderings
    kept = [
        guess
        for guess in guesses
        if not has_rivals(guess) and not has_rivals(whole_name(renderings, guess.concept.id))
    ]
    # Leaving a name open takes no form from another, so one look is enough.
    decisions = [Decision(guess.concept.id, guess.rendering) for guess in kept]
    lost = yield from other_forms(translation, decisions)
    return [new for new in decisions if new.id not in lost]


def other_forms(translation: Translation, decisions: Sequence[Decision]) -> Steps[dict[str, list[Spelling]]]:
    """By name, the words that render it now and would be findings after these decisions.

    Left out are rejected words, weak links to common words, and words such as "God" that are mostly no name
    and seldom this one.
    """
    before, after = translation.linker.renderings, trial(translation, decisions)

    def is_lost(name: str, form: Rendering) -> bool:
        is_usual = form.use.times > max(_SCARCE, _USUAL_SHARE * before.coverage(name)[0])
        is_linked = form.use.is_sure or form.key[0] != LOWER
        if not (is_linked and (is_usual or before.is_mostly_a_name(form.key))):
            return False
        passage = Passage(Segment("", form.text, 0, len(form.text)), (SourceName(name, 0),))
        verdicts = {mention.verdict for mention in after.link(passage).mentions if mention.name}
        return verdicts.isdisjoint((Verdict.RIGHT, Verdict.REJECTED))

    # The forms of a bearer who is set apart are no longer the id's.
    forms = (
        (new.id, form)
        for new in decisions
        for form in before.right_forms(new.id)
        if new.rendering and after.renderings.has_used(new.id, form.key)
    )
    lost: dict[str, list[Spelling]] = {}
    for name, form in forms:
        if is_lost(name, form):
            lost.setdefault(name, []).append(Spelling(form.text, form.use.times))
        yield
    return lost


def as_rendering(typed: str) -> str:
    """What someone has typed as a name's rendering, as the table keeps it."""
    rendering = tidy(typed)
    if not words(rendering) or "*" in rendering:
        raise InputError(tr("“{rendering}” cannot be the rendering of a name.", rendering=rendering))
    return rendering


def approvals(translation: Translation, choices: Iterable[Choice]) -> Steps[list[Decision]]:
    """The decisions that these choices make, all of which the caller must show.

    A spelling that was typed or pointed at rejects those it was chosen over. Nothing is accepted.
    """
    linker = translation.linker
    entries: dict[str, Decision] = {}
    chosen: dict[str, str] = {}
    for choice in choices:
        rendering = choice.rendering and as_rendering(choice.rendering)
        for entry in entries_for(linker.renderings, choice._replace(rendering=rendering)):
            if entry.rendering or entry.id not in entries:
                entries[entry.id] = entry
            if rendering and entry.rendering:
                chosen[entry.id] = entry.rendering
    decisions = list(entries.values())
    if not chosen:
        return decisions
    decided = renderings_after(translation, decisions)
    # A form that is right for some other name must not be fixed away.
    others = (each for each in (yield from profiles_of(linker)) if each.concept.id not in chosen)
    taken = set[str]().union(*map(_right_spellings, others))

    def rivals(name: str) -> Iterator[str]:
        if (rendering := chosen.get(name)) is None or follows_the_source(decided, rendering):
            return
        for text, _, is_rival in decided.profile(name).spellings:
            is_free = is_rival and fold(text) not in taken
            if (
                is_free
                and _respells(decided, text, rendering)
                and not _is_truer(decided, name, text, rendering)
                and not _is_a_toss_up(linker.renderings, name, text, rendering)
            ):
                # Listed in capitals, they would pass for the word's own, as in LORD, and be lost.
                yield text.title() if text.isupper() and not rendering.isupper() else text

    decisions = [replace(new, reject=tuple(dict.fromkeys(rivals(new.id)))) for new in decisions]
    sure = set((yield from _safely_replaced(translation, decisions)))
    return [
        replace(new, reject=tuple(form for form in new.reject if (new.id, fold(form)) in sure))
        for new in decisions
    ]


def count_names(translation: Translation, decisions: Iterable[Decision]) -> int:
    """How many names these decisions settle. One may have several ids."""
    renderings = translation.linker.renderings
    return len(by_name(renderings, (new.of or new.id for new in decisions if new.rendering)))


def _safely_replaced(translation: Translation, decisions: Sequence[Decision]) -> Steps[list[tuple[str, str]]]:
    """The rejected words that are surely a spelling of their name in some place, folded.

    A draft may spell two bearers of a name apart, as Enoch and Hanoch. So a chosen spelling that it has
    rules out a word only for a bearer who has both, and not where the source's spelling explains that.
    """
    disputed = {new.rendering for new in decisions if new.reject}
    chosen = {new.id: new.rendering for new in decisions if new.rendering in disputed}
    linker = trial(translation, decisions)
    bearers: defaultdict[str, set[str | None]] = defaultdict(set)
    safe = []
    for passage in (each for draft in (translation.drafts() if chosen else ()) for each in draft.passages):
        yield
        if chosen.keys().isdisjoint(name.concept for name in linker.names(passage)):
            continue
        for each in linker.link(passage).mentions:
            if each.name and (new := chosen.get(each.concept)):
                if each.verdict is Verdict.RIGHT:
                    bearers[each.concept].add(None if each.name.spelling else each.name.bearer)
                elif is_safe(linker.renderings, each, passage.segment.text, new):
                    safe.append((each.concept, each.name.bearer, fold(each.text)))
    # An id that never has the rendering, beside one of its Testament that has, is the source's own variant.
    spelled = {(name[0], chosen[name]) for name in bearers}
    return [
        (name, word)
        for name, bearer, word in safe
        if (bearer in bearers[name] if name in bearers else (name[0], chosen[name]) not in spelled)
    ]


def _is_truer(renderings: Renderings, name: str, text: str, rendering: str) -> bool:
    """Whether a word follows the source where the rendering is scarce, or borrowed as Priscilla is."""
    word, chosen = (renderings.lexicon.forms.get(key_of(each)) for each in (text, rendering))
    if not (word and chosen and name in word.uses and name in chosen.uses):
        return False
    if chosen.linked <= _SCARCE and word.uses[name].spelled >= chosen.uses[name].spelled + _FAR_NEARER:
        # The rendering may itself be a slip, which a fix would copy.
        return True
    # A Hebrew name and its Greek one share their spelling by right.
    lent = sum(use.times for other, use in chosen.uses.items() if other != name and other[0] == name[0])
    # A longer name that holds all of this one sounds as much like it, so more than a slip also counts.
    is_own = distance(fold(text), fold(rendering)) > 2 and likeness(renderings.concept(name), text) >= ALIKE
    is_nearer = word.uses[name].spelled >= chosen.uses[name].spelled
    return lent >= chosen.uses[name].times and (is_own or is_nearer)


def _is_a_toss_up(renderings: Renderings, name: str, text: str, rendering: str) -> bool:
    """Whether the rendering is only the guess, and the guess won by neither its uses nor its letters.

    Either word may then be the slip. A short text shows too little of how it spells for that to be told.
    """
    word, chosen = (renderings.lexicon.forms.get(key_of(each)) for each in (text, rendering))
    if not (word and chosen and name in word.uses and name in chosen.uses and renderings.grammar.is_learned):
        return False
    if rendering != whole_name(renderings, name).rendering or chosen.linked > _SCARCE:
        return False
    lead = chosen.uses[name].spelled - word.uses[name].spelled
    return lead < (_NEARER if chosen.linked <= word.linked else 0)


def _right_spellings(profile: Profile) -> set[str]:
    return {fold(spelling.text) for spelling in profile.spellings if not spelling.rival}


def trial(translation: Translation, decisions: Iterable[Decision]) -> Linker:
    """The linker as it would be after these decisions."""
    return Linker(translation.linker.renderings.lexicon, *_after(translation, decisions))


def renderings_after(translation: Translation, decisions: Iterable[Decision]) -> Renderings:
    return Renderings(translation.linker.renderings.lexicon, *_after(translation, decisions))


def _after(translation: Translation, decisions: Iterable[Decision]) -> tuple[Table, Catalogue]:
    in_force = translation.table.decisions
    laid = {new.id: overlay(in_force.get(new.id, new), new) for new in decisions}
    table, catalogue = replace(translation.table, decisions={**in_force, **laid}), translation.catalogue
    if any(new.bearer for new in laid.values()):
        catalogue = dict(ChainMap(dict(catalogue), table.own_concepts(catalogue)))
    return table, catalogue


def _respells(renderings: Renderings, text: str, rendering: str) -> bool:
    """Whether the rendering can stand in a word's place, with no affix to lose or gain."""
    word, plain, grammar = fold(text), fold(rendering), renderings.grammar
    changes = Levenshtein.distance(plain, word)
    has_affix = any(
        cut + Levenshtein.distance(plain, rest) == changes
        for cut in range(1, changes + 1)
        for rest in (word[cut:], word[:-cut])
    )
    has_affix |= word[-1] != plain[-1] and grammar.is_suffix(word[-1])
    # A particle may stand between the words of a name.
    has_affix |= word.count(" ") > plain.count(" ") > 0
    # Timnath-heres is not Timnath-serah.
    parts = [each.replace("-", " ").split() for each in (word, plain)]
    pairs = zip(*parts, strict=True) if len(parts[0]) == len(parts[1]) else [(word, plain)]
    is_alike = all(Levenshtein.normalized_similarity(*pair) >= ONE_WORD for pair in pairs)
    return is_alike and word != plain and not has_affix
