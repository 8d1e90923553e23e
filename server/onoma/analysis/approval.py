"""Turning guesses into decisions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from onoma.analysis.translation import Translation
from onoma.core.model import Passage
from onoma.core.problems import InputError
from onoma.core.text import fold, words
from onoma.core.tokens import key_of
from onoma.lexicon.links import Profile, Verdict
from onoma.lexicon.variation import Grammar
from onoma.link.linker import Linker
from onoma.table.layers import overlay
from onoma.table.table import Decision, Table, tidy

# Two spellings this alike are one word, so choosing one rules out the other.
_ONE_WORD = 0.6


def open_guesses(translation: Translation) -> list[Profile]:
    """The names that have a guessed rendering, and that the team has neither decided nor set aside."""
    linker, decisions = translation.linker, translation.table.decisions
    checked = (name for name in linker.concepts() if name not in decisions or not decisions[name].ignore)
    guesses = [each for each in map(linker.profile, checked) if each.rendering and not each.decided]
    return sorted(guesses, key=lambda guess: fold(guess.concept.name))


def has_rivals(profile: Profile) -> bool:
    return any(spelling.rival for spelling in profile.spellings)


def sure_guesses(translation: Translation) -> list[str]:
    """The names that may be approved without a look at each."""
    return [guess.concept.id for guess in open_guesses(translation) if guess.sure and not has_rivals(guess)]


def as_rendering(typed: str) -> str:
    """What someone has typed as a name's rendering, as the table keeps it."""
    rendering = tidy(typed)
    if not words(rendering) or "*" in rendering:
        raise InputError(f"“{rendering}” cannot be the rendering of a name.")
    return rendering


def approvals(translation: Translation, choices: Mapping[str, str | None]) -> list[Decision]:
    """The decisions that give each name the spelling chosen for it, or with None its guessed one.

    Approving a guess keeps right what was right. A chosen spelling rejects those it was chosen over.
    """
    linker = translation.linker
    choices = {name: typed and as_rendering(typed) for name, typed in choices.items()}
    guesses = {name: linker.profile(name) for name in choices}
    chosen = {name: form for name in choices if (form := choices[name] or guesses[name].rendering)}
    confirmed = {name for name, form in chosen.items() if form in _right_spellings(guesses[name])}
    passed_over = {
        (name, fold(each.text))
        for name in filter(choices.get, chosen)
        for each in guesses[name].spellings
        if each.rival
    }
    decisions, decided = _keeping_forms(translation, chosen, confirmed, passed_over)
    grammar = linker.renderings.grammar
    # A form that is right for some other name must not be fixed away.
    owners: Counter[str] = Counter()
    for name in linker.concepts() if any(choices.values()) else ():
        owners.update(set(map(fold, _right_spellings(linker.profile(name)))))
    for name in filter(choices.get, chosen):
        own = set(map(fold, _right_spellings(guesses[name])))
        rivals = (each.text for each in decided.profile(name).spellings if each.rival)
        free = (text for text in rivals if owners[fold(text)] <= (fold(text) in own))
        reject = (
            text
            for text in free
            if text not in decisions[name].forms and _respells(grammar, text, chosen[name])
        )
        decisions[name] = replace(decisions[name], reject=tuple(reject))
    return list(decisions.values())


def _keeping_forms(
    translation: Translation,
    chosen: Mapping[str, str],
    confirmed: set[str],
    passed_over: set[tuple[str, str]],
) -> tuple[dict[str, Decision], Linker]:
    """The decisions, and the linker as it would be after them.

    A confirmed name accepts the words that render it now and no longer would, such as a changed stem,
    except the rival spellings that were passed over, and words such as "God" that are mostly no name.
    """
    linker = translation.linker
    # One passage for each form is enough to try it in.
    examples = {
        (name, text): passage
        for draft in (translation.drafts() if confirmed else ())
        for passage in draft.passages
        if any(name.concept in confirmed for name in linker.names(passage))
        for name, text in sorted(_renderings(linker, passage))
        if name in confirmed and text != chosen[name] and (name, fold(text)) not in passed_over
        if linker.renderings.is_mostly_a_name(key_of(text))
    }
    decisions = {name: Decision(name, form) for name, form in chosen.items()}
    # A form that one name accepts stops passing as an inflection of another, so look again.
    while True:
        decided = _trial(translation, decisions.values())
        lost = [form for form, passage in examples.items() if form not in _renderings(decided, passage, True)]
        if not lost:
            return decisions, decided
        for name, text in lost:
            del examples[name, text]
            decisions[name] = overlay(decisions[name], Decision(name, accept=(text,)))


def _right_spellings(profile: Profile) -> set[str]:
    return {spelling.text for spelling in profile.spellings if not spelling.rival}


def _trial(translation: Translation, decisions: Iterable[Decision]) -> Linker:
    """The linker as it would be after these decisions."""
    in_force = translation.table.decisions
    laid = {new.id: overlay(in_force.get(new.id, new), new) for new in decisions}
    return Linker(translation.linker.renderings.lexicon, Table({**in_force, **laid}), translation.catalogue)


def _renderings(linker: Linker, passage: Passage, weak_too: bool = False) -> set[tuple[str, str]]:
    """Each name with the word that renders it. A weak link to a common word is no form worth keeping."""
    return {
        (each.concept, tidy(each.text))
        for each in linker.link(passage).mentions
        if each.name
        and each.verdict is Verdict.RIGHT
        and (weak_too or each.sure or each.text != each.text.lower())
    }


def _respells(grammar: Grammar, text: str, rendering: str) -> bool:
    """Whether the rendering can stand in a word's place, with no affix to lose."""
    word, plain = fold(text), fold(rendering)
    changes = Levenshtein.distance(plain, word)
    has_affix = any(
        cut + Levenshtein.distance(plain, rest) == changes
        for cut in range(1, changes + 1)
        for rest in (word[cut:], word[:-cut])
    )
    has_affix |= word[-1] != plain[-1] and grammar.is_suffix(word[-1])
    return not has_affix and _ONE_WORD <= Levenshtein.normalized_similarity(word, plain) < 1
